// The Deck view's input. A list may hold private notes, so its text stays out of the address:
// it is kept beside it, and the address gets the cards alone once they have been read.
import { MAX_QUERY, setQuery, useQuery } from "./address";

export type Fields = Record<string, string>;

const EXAMPLE = "deck=1:1 2:2 3:3 4:4 5:5 6:6 7:7 8:8";

type Draft = { query: string; fields: Fields };
let latest: Draft | undefined; // outlasts a visit to another view; the history outlasts a reload

export const isList = (deck = "") => /[\n\t]/.test(deck.trim());

/** Whether it is another list altogether, with at most its headings in common. */
export function isAnotherList(before: string, after: string) {
  const [old, lines] = [new Set(before.trim().split("\n")), after.trim().split("\n")];
  const kept = lines.filter((line) => old.has(line)).length;
  return isList(before) && kept <= 1 && lines.length - kept > 1;
}

export const withoutColumns = (fields: Fields) =>
  Object.fromEntries(Object.entries(fields).filter(([key]) => !key.endsWith("_column")));

/** `shared` stands for the deck. Without it, or if it is too long, the link has no deck. */
export function linkFor(fields: Fields, shared = isList(fields.deck) ? "" : fields.deck) {
  const { deck: _, ...others } = withoutColumns(fields);
  const given = Object.entries(others).filter(([, text]) => text);
  const query = new URLSearchParams([["deck", shared ?? ""], ...given]);
  return `${query}`.length > MAX_QUERY ? undefined : query;
}

export function saveFields(fields: Fields, isStep = false, shared?: string) {
  const query = linkFor(fields, shared) ?? new URLSearchParams("deck=");
  if (!isStep && latest?.fields === fields && latest.query === `${query}`) return;
  latest = { query: `${query}`, fields };
  setQuery(query, isStep, { draft: latest });
}

export function useFields() {
  const query = useQuery(EXAMPLE);
  const drafts: (Draft | undefined)[] = [latest, history.state?.draft];
  return drafts.find((draft) => draft?.query === `${query}`)?.fields ?? Object.fromEntries(query);
}
