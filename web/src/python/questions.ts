// What page/ can be asked: for each name, the input and the answer.
export type Card = number | string;
export type Chance = { value: number; text: string };
export type PadKey = { card: Card; left: number };
export type Call = { verb: string; reason: string; isDraw: boolean };

/** With no seat, a move is for the player who was picked, or else for whoever is due. */
export type Move =
  | { kind: "flip"; card: Card; seat?: number | null }
  | { kind: "stay"; seat?: number | null }
  | { kind: "give"; seat: number };

/** What else happens at a table. Numbers are as they were typed. */
export type Change =
  | { kind: "scores"; scores: string[] }
  | { kind: "reshuffle" }
  | { kind: "join"; name: string; after: number | null; total: string }
  | { kind: "leave"; seat: number }
  | { kind: "rename"; seat: number; name: string }
  | { kind: "total"; seat: number; total: string }
  | { kind: "goal"; goal: string };

export type Entry = Move | Change;

/** These are stored, so later releases must read them. page/older.py reads those of 0.2.0. */
export type Action =
  | ["enter", Entry]
  | ["pick", seat: number]
  | ["edit", start: number, stop: number, Entry | null]
  | ["drop", indexes: number[]]
  | ["undo" | "redo" | "cancel"];

/** A match file, and all that was done since. */
export type Journal = { start: string; actions: Action[] };

export type Player = {
  name: string;
  total: number;
  /** What the hand is worth, and what a round that has just ended brought. */
  score: number;
  scored: number | null;
  hand: Card[];
  isBust: boolean;
  status: "playing" | "stayed" | "frozen" | "bust" | "joining" | "left" | "won" | "lost";
  canReceive: boolean;
};

/** The players, and what can be entered next. */
export type Seating = {
  players: Player[];
  goal: number;
  round: number;
  pad: PadKey[];
  seat: number;
  prompt: string;
  waiting: Card | null;
  bust: Chance;
  canStay: boolean;
  winner: number | null;
};

export type Table = Seating & {
  sheet: string[][];
  cardsLeft: number;
  canUndo: boolean;
  canRedo: boolean;
  news: string[];
  isNotable: boolean;
  isNewRound: boolean;
  isMending: boolean;
  refusal: string | null;
  /** The refused card, if a reshuffle would let it in. */
  afterReshuffle: Move | null;
};

export type Advice = {
  chances: Chance[];
  call: Call | null;
  aims: { seat: number; chance: Chance }[]; // best first
};

export type Line = {
  index: number;
  text: string;
  details: string[];
  card: Card | null;
  entry: Change | Pick<Move, "kind">;
};

/** A mend that waits. The entries before `at` fit, and `later` are the rest. */
export type Mend = {
  question: string;
  at: number;
  players: Player[];
  later: Line[];
  misfits: number[];
};

export type History = { rounds: Line[][]; mend: Mend | null; news: string[]; isMended: boolean };
export type Summary = { headline: string; players: Pick<Player, "name" | "total">[] };

export type Totals = { total: string; goal: string; rivals: { total: string; isOut: boolean }[] };
export type Quick = Totals & { cards: Card[] };

export type QuickHand = {
  hand: Card[];
  score: number;
  pad: PadKey[];
  bust: Chance;
  isBust: boolean;
  ending: string;
  nextTotal: string;
  /** Who has won, if anyone. */
  result: string;
  note: string;
};

/** `rows` starts with the headings. `bars` has a length from 0 to 1 for each later row. */
export type Section = { title: string; rows: string[][]; bars?: number[]; note?: string };
export type Report = { figures: [string, string][]; notes: string[]; sections: Section[] };

type Fields = Record<string, string>;

export type Questions = {
  new_match: [{ names: string[]; goal: string; first: number }, string];
  rematch: [Journal, string];
  read_match: [{ bytes: number[] }, string];
  match_file: [Journal, string];
  refusal: [Journal, string | null];
  table: [Journal, Table];
  summary: [Journal, Summary];
  history: [Journal, History];
  past: [Journal & { from: number; to: number }, Seating & { named: number | null }];
  advice: [Journal & { muted: number[] }, Advice];
  chart: [Journal, (Chance | null)[][]];
  quick_hand: [Quick, QuickHand];
  quick_call: [Quick, Call];
  flip7_deck: [Fields, Fields];
  deck_reading: [Fields, { notes: string[]; shared: string }];
  deck: [Fields, Report];
  deck_call: [Fields, Call];
  deck_race: [Fields, Report];
  stay_at: [Fields, Section];
  scratch: [Fields | { symbols: Fields[] }, Report];
  symbol_rows: [{ text: string }, { symbols: Fields[]; note: string }];
  /** The file and the library that reads it are in base 64. Each sheet has a name and a text. */
  sheets: [{ of: "deck" | "symbols"; file: string; library: string }, [string, string][]];
};
