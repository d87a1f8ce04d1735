// Two Pythons: one for the rules, which is never busy for long, and one for everything slow.
import type { Reply } from "./messages";
import type { Questions } from "./questions";
import { failToLoad, loading, runtime } from "./runtime";

/** Python cannot be interrupted, only replaced. Unwanted work gets this long to end by itself. */
const GRACE_MS = 1500;

/**
 * Pyodide avoids a crash on iPadOS 18 (its issue 5670) by telling an iPad from a Mac by this number,
 * which workers lack. It looks as soon as its script runs, so a message would come too late.
 */
const TOUCH_POINTS = `"use strict"; navigator.maxTouchPoints ??= ${navigator.maxTouchPoints};`;

/** Python's own reason for not taking an input, where any other error is a crash. */
export class Refusal extends Error {}

type Options = { signal?: AbortSignal; onProgress?: (fraction: number) => void };

export class Python {
  #worker?: Promise<Worker>;
  #queue: Promise<unknown> = Promise.resolve();

  start() {
    if (!loading.get().isStarting) loading.set({ ...loading.get(), isStarting: true });
    this.#worker ??= runtime.then(async (files) => {
      const { type } = files.worker;
      const script = URL.createObjectURL(new Blob([TOUCH_POINTS, files.worker], { type }));
      const worker = new Worker(script);
      try {
        await this.#exchange(worker, files, {});
      } catch (error) {
        failToLoad(`Python did not start (${(error as Error).message})`);
        throw error;
      } finally {
        URL.revokeObjectURL(script);
      }
      loading.set({ ...loading.get(), isReady: true });
      return worker;
    });
    return this.#worker;
  }

  /** Questions are answered in the order asked. */
  ask<Name extends keyof Questions>(name: Name, input: Questions[Name][0], options: Options = {}) {
    const answer = this.#queue.then(async () => {
      const worker = await this.start();
      options.signal?.throwIfAborted();
      return this.#exchange(worker, JSON.stringify([name, input]), options);
    });
    this.#queue = answer.catch(() => {});
    return answer as Promise<Questions[Name][1]>;
  }

  #exchange(worker: Worker, message: unknown, { signal, onProgress }: Options) {
    let timer: ReturnType<typeof setTimeout>;
    const done = new AbortController();
    return new Promise((resolve, reject) => {
      const discard = (why: string) => {
        worker.terminate();
        this.#worker = undefined;
        reject(new Error(why));
      };
      const giveUp = () => {
        timer = setTimeout(discard, GRACE_MS, "cancelled");
      };
      signal?.addEventListener("abort", giveUp, { signal: done.signal });
      worker.onerror = (event) => discard(event.message ?? "its worker was blocked");
      worker.onmessage = ({ data }: MessageEvent<Reply>) => {
        if ("progress" in data) onProgress?.(data.progress);
        else if ("value" in data) resolve(data.value);
        else if ("refusal" in data) reject(new Refusal(data.refusal));
        else discard(data.crash);
      };
      worker.postMessage(message);
    }).finally(() => {
      done.abort();
      clearTimeout(timer);
    });
  }
}

export const referee = new Python();
export const solver = new Python();

/** Starts them before they are asked, and in turn, since taps matter more than advice. */
export function warmUp(needsSolver: boolean) {
  referee
    .start()
    .then(async () => {
      if (needsSolver) await solver.start();
    })
    .catch(() => {}); // `loading` tells of it
}
