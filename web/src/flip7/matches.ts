// The matches on this device. Each is a journal that only grows, so a tap is saved before
// Python has seen it, and tabs add to each other's work. Python skips what the rules refuse.
import type { Action, Journal } from "../python/questions";
import { referee } from "../python/workers";
import { keys, read, write } from "../storage";

export type Saved = Journal & {
  /** When it began here, which also tells it from the others. */
  id: number;
  names: string[];
  goal: number;
  /** The seats that get no advice. */
  muted: number[];
};

const keyOf = (id: number) => `match.${id}`;

function isSaved(found?: Partial<Saved>): found is Saved {
  return (
    typeof found?.start === "string" &&
    [found.actions, found.names, found.muted].every(Array.isArray)
  );
}

export function currentMatch() {
  const found = read<Saved>(keyOf(read<number>("current") ?? 0));
  return isSaved(found) ? found : undefined;
}

export function allMatches() {
  return keys("match.")
    .map((key) => read<Saved>(key))
    .filter(isSaved)
    .sort((one, other) => other.id - one.id);
}

export function open(id: number) {
  write("current", id);
  location.hash = "flip7";
}

export function begin(start: string, muted: number[] = []) {
  const id = Date.now();
  const { names, goal } = JSON.parse(start);
  write(keyOf(id), { id, start, actions: [], names, goal, muted } satisfies Saved);
  navigator.storage?.persist?.(); // asks the browser not to clear it when space is short
  open(id);
}

export function change(id: number, edit: (saved: Saved) => Partial<Saved>) {
  const saved = read<Saved>(keyOf(id));
  if (saved) write(keyOf(id), { ...saved, ...edit(saved) });
}

export const act = (id: number, action: Action) =>
  change(id, ({ actions }) => ({ actions: [...actions, action] }));

export const remove = (id: number) => write(keyOf(id), null);

export async function exportMatch({ id, start, actions }: Saved) {
  const text = await referee.ask("match_file", { start, actions });
  const link = document.createElement("a");
  link.href = URL.createObjectURL(new Blob([text], { type: "application/json" }));
  link.download = `flip7-${new Date(id).toLocaleDateString("sv")}.json`; // year first
  link.click();
}
