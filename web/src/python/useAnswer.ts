import { useLayoutEffect, useState } from "preact/hooks";
import type { Questions } from "./questions";
import { solver } from "./workers";

export type Answer<T> = {
  /** For the input as it is now, and never for an earlier one. */
  value?: T;
  /** The latest value for any input, to hold the layout still while the next is worked out. */
  last?: T;
  error?: string;
  progress?: number;
  isWorking: boolean;
  isCancelled: boolean;
  cancel(): void;
  retry(): void;
};

/** Keeps an answer up to date with its input. Null asks nothing; `delay` waits for typing to end. */
export function useAnswer<Name extends keyof Questions>(
  name: Name,
  input: Questions[Name][0] | null,
  { delay = 0, python = solver } = {},
): Answer<Questions[Name][1]> {
  type Value = Questions[Name][1];
  type State = { key?: string; value?: Value; last?: Value; error?: string; progress?: number };
  const key = JSON.stringify(input);
  const [state, setState] = useState<State>({});
  const [cancelled, setCancelled] = useState<string>();
  const isCancelled = cancelled === key;
  const isWanted = input !== null && !isCancelled;

  useLayoutEffect(() => {
    if (!isWanted) return;
    setCancelled(undefined);
    const job = new AbortController();
    const update = (change: State) => {
      if (!job.signal.aborted) setState(({ last }) => ({ key, last, ...change }));
    };
    const onProgress = (progress: number) => update({ progress });
    const ask = () =>
      python.ask(name, JSON.parse(key), { signal: job.signal, onProgress }).then(
        (value) => update({ value, last: value }),
        (error: Error) => update({ error: error.message, last: undefined }),
      );
    const timer = delay ? setTimeout(ask, delay) : void ask();
    return () => {
      clearTimeout(timer);
      job.abort();
    };
  }, [name, key, isWanted, delay, python]);

  const current = state.key === key && isWanted ? state : {};
  return {
    ...current,
    last: state.last,
    isWorking: isWanted && current.value === undefined && current.error === undefined,
    isCancelled,
    cancel: () => setCancelled(key),
    retry: () => setCancelled(undefined),
  };
}
