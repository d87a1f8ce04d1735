// The address after the #: the view, then its input as a query. It never reaches a server.
import { Store, useStore } from "./store";

function parse() {
  const [, view = "", query = ""] = location.hash.match(/^#([^?]*)\??(.*)/) ?? [];
  return { view, query: new URLSearchParams(query) };
}

export const address = new Store(parse());
addEventListener("hashchange", () => address.set(parse()));

/** The latest address of each view, so that leaving it and coming back loses no input. */
const visited = new Map<string, string>();
const remember = ({ view, query }: ReturnType<typeof parse>) => visited.set(view, `${query}`);
remember(address.get());
address.listen(remember);

export const linkTo = (view: string) =>
  `#${view}${visited.get(view) ? `?${visited.get(view)}` : ""}`;

/** Every browser takes an address this long. */
export const MAX_QUERY = 60_000;

/** After a step, the browser's Back returns to the input as it was. */
export function setQuery(query: URLSearchParams, isStep = false, state: unknown = null) {
  const { view } = address.get();
  address.set({ view, query });
  try {
    history[isStep ? "pushState" : "replaceState"](state, "", linkTo(view));
  } catch {
    // Safari allows only so many in a row, and the next one catches up.
  }
}

/** A view's input: `example` when the address has none, and otherwise what the address says. */
export function useQuery(example: string) {
  const { query } = useStore(address);
  return new URLSearchParams(`${query}` || example);
}
