// What quick mode remembers. The totals are kept for the next visit, and the hand is not.
import { useState } from "preact/hooks";
import type { Card, Quick, Totals } from "../python/questions";
import { useStored } from "../storage";
import { GOAL } from "./matches";

export const NO_RIVAL = { total: "", isOut: false };
export const NO_TOTALS: Totals = { total: "", goal: `${GOAL}`, rivals: [NO_RIVAL] };
const MOST_STEPS = 100;

/** The fields of `values` that are among `change`'s, or with `isAmong` false those that are not. */
const part = (values: Partial<Quick>, change: object, isAmong = true): Partial<Quick> =>
  Object.fromEntries(Object.entries(values).filter(([name]) => name in change === isAmong));

export function useQuick() {
  const [stored, store] = useStored("quick", NO_TOTALS);
  const [cards, setCards] = useState<Card[]>([]);
  /** What each step replaced. */
  const [past, setPast] = useState<Partial<Quick>[]>([]);
  const input: Quick = { total: stored.total, goal: stored.goal, rivals: stored.rivals, cards };

  function put({ cards, ...totals }: Partial<Quick>) {
    if (cards) setCards(cards);
    if (Object.keys(totals).length) store(totals);
  }

  return {
    input,
    canUndo: past.length > 0,
    /** A change that Undo takes back. */
    step(change: Partial<Quick>) {
      setPast([...past, part(input, change)].slice(-MOST_STEPS));
      put(change);
    },
    /** What is typed stays, whatever is undone afterwards. */
    type(change: Partial<Totals>) {
      const steps = past.map((step) => part(step, change, false));
      setPast(steps.filter((step) => Object.keys(step).length));
      put(change);
    },
    undo() {
      put(past.at(-1) ?? {});
      setPast(past.slice(0, -1));
    },
  };
}
