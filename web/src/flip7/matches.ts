// The matches on this device. Each is a journal that only grows, so a tap is saved before
// Python has seen it, and tabs add to each other's work. Python skips what the rules refuse.
import type { Action, Journal, Table } from "../python/questions";
import { referee } from "../python/workers";
import { keys, read, readForTab, write, writeForTab } from "../storage";

export type Saved = Journal & {
  /** When it began here, which also tells it from the others. */
  id: number;
  /** These three are as last seen, for the screens that cannot wait for Python. */
  names: string[];
  goal: number;
  gone?: number[];
  /** The seats that get no advice. */
  muted: number[];
};

/** The published goal, which a form offers before Python has started. */
export const GOAL = 200;

const keyOf = (id: number) => `match.${id}`;

function isSaved(found?: Partial<Saved>): found is Saved {
  return (
    typeof found?.start === "string" &&
    [found.actions, found.names, found.muted].every(Array.isArray)
  );
}

// A new tab starts on the match that was opened last. After that, no other tab can move it.
writeForTab("current", readForTab("current") ?? read("current") ?? 0);

export function currentMatch() {
  const found = read<Saved>(keyOf(readForTab<number>("current") ?? 0));
  return isSaved(found) ? found : undefined;
}

export function allMatches() {
  return keys("match.")
    .map((key) => read<Saved>(key))
    .filter(isSaved)
    .sort((one, other) => other.id - one.id);
}

export function open(id: number) {
  writeForTab("current", id);
  write("current", id);
  location.hash = "flip7";
}

/** `unadvised` names the players who get no advice. */
export function begin(start: string, unadvised: string[] = []) {
  const id = Date.now();
  const { names, goal } = JSON.parse(start) as Saved;
  const muted = names.flatMap((name, seat) => (unadvised.includes(name) ? seat : []));
  write(keyOf(id), { id, start, actions: [], names, goal, muted } satisfies Saved);
  open(id);
}

export const unadvisedIn = ({ names, muted }: Saved) =>
  names.filter((_, seat) => muted.includes(seat));

export async function rematch(saved: Saved) {
  const { start, actions } = saved;
  begin(await referee.ask("rematch", { start, actions }), unadvisedIn(saved));
}

export function change(id: number, edit: (saved: Saved) => Partial<Saved>) {
  const saved = read<Saved>(keyOf(id));
  if (saved) write(keyOf(id), { ...saved, ...edit(saved) });
}

export const act = (id: number, action: Action) =>
  change(id, ({ actions }) => ({ actions: [...actions, action] }));

/** For a form, which stays open if its entry is refused. Resolves to the reason, or to null. */
export async function attempt(id: number, action: Action) {
  act(id, action);
  const { start = "", actions = [] } = read<Saved>(keyOf(id)) ?? {};
  return referee.ask("refusal", { start, actions });
}

/** Catches up with who is at the table. A limit on advice follows its player to a new seat. */
export function follow(saved: Saved, { players, goal }: Table) {
  const names = players.map(({ name }) => name);
  const seats = [...names.keys()];
  const gone = seats.filter((seat) => players[seat]?.status === "left");
  const seen = [saved.names, saved.goal, saved.gone ?? []];
  if (JSON.stringify(seen) === JSON.stringify([names, goal, gone])) return;
  const oldSeat = (seat: number) =>
    names.length === saved.names.length ? seat : saved.names.indexOf(names[seat] ?? "");
  const isUnadvised = saved.muted.length === saved.names.length;
  const muted = seats.filter((seat) => isUnadvised || saved.muted.includes(oldSeat(seat)));
  change(saved.id, () => ({ names, goal, gone, muted }));
}

export const remove = (id: number) => write(keyOf(id), null);
