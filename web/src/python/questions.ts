// What page/ can be asked: for each name, the input and the answer.
export type Card = number | string;
export type Chance = { value: number; text: string };
export type PadKey = { card: Card; left: number };
export type Call = { verb: string; reason: string; isDraw: boolean };

/** A method of `Match`, and its arguments. */
export type Action =
  | ["flip", Card, number | null]
  | ["stay", number | null]
  | ["give", number]
  | ["correct", number, Card]
  | ["set_total", number, string]
  | ["undo" | "redo"];

/** A match file, and all that was done since. */
export type Journal = { start: string; actions: Action[] };
/** `seat` is a player who moves out of turn. */
export type Moment = Journal & { seat: number | null };

export type Player = {
  name: string;
  total: number;
  /** Of the round in play, or of one that has just ended. */
  score: number;
  hand: Card[];
  isBust: boolean;
  status: "playing" | "stayed" | "frozen" | "bust" | "won" | "lost";
  canReceive: boolean;
};

export type Table = {
  players: Player[];
  goal: number;
  rounds: number[][];
  cardsLeft: number;
  pad: PadKey[];
  due: number | null;
  seat: number;
  prompt: string;
  waiting: Card | null;
  bust: Chance;
  canChoose: boolean;
  canUndo: boolean;
  canRedo: boolean;
  news: string[];
  isNotable: boolean;
  isNewRound: boolean;
  winner: number | null;
  refusal: string | null;
};

export type Advice = {
  chances: Chance[];
  call: Call | null;
  aims: { seat: number; chance: Chance }[]; // best first
};

export type History = {
  cards: Card[];
  rounds: { index: number; text: string; card: Card | null }[][];
  /** What came of the last action. A correction has a second sentence if it is to be warned of. */
  corrected: string[];
  undone: string[];
  refusal: string | null;
};

export type Quick = {
  cards: Card[];
  total: string;
  goal: string;
  rivals: { total: string; isOut: boolean }[];
};

export type QuickHand = {
  hand: Card[];
  score: number;
  pad: PadKey[];
  bust: Chance;
  isBust: boolean;
  ending: string;
  nextTotal: string;
};

/** `rows` starts with the headings. `bars` has a length from 0 to 1 for each later row. */
export type Section = { title: string; rows: string[][]; bars?: number[]; note?: string };
export type Report = { figures: [string, string][]; notes: string[]; sections: Section[] };

type Fields = Record<string, string>;

export type Questions = {
  new_match: [{ names: string[]; goal: string; first: number }, string];
  read_match: [{ text: string }, string];
  match_file: [Journal, string];
  table: [Moment, Table];
  history: [Journal, History];
  summary: [Journal, string];
  advice: [Moment & { muted: number[] }, Advice];
  chart: [Journal, Chance[][]];
  quick_hand: [Quick, QuickHand];
  quick_call: [Quick, Call];
  flip7_deck: [Fields, Fields];
  deck: [Fields, Report];
  deck_call: [Fields, Call];
  stay_at: [Fields, Section];
  scratch: [Fields | { symbols: Fields[] }, Report];
};
