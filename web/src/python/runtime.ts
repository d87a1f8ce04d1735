// Fetches Python's files once. They are then held, so an open page never needs the network again.
import { Store } from "../store";
import type { Runtime } from "./messages";

declare const RUNTIME: Record<keyof Runtime, { url: string; size: number }>;

const PATIENCE_MS = 30_000;
const total = Object.values(RUNTIME).reduce((sum, file) => sum + file.size, 0);
let received = 0;

export const loading = new Store<{
  fetched: number;
  isStarting?: boolean;
  isReady?: boolean;
  failure?: string;
}>({
  fetched: 0,
});

export function failToLoad(failure: string) {
  loading.set({ failure, ...loading.get() }); // the first cause is the one to tell
}

const stall = new AbortController();
const waitForData = () => setTimeout(() => stall.abort(), PATIENCE_MS);
let timer = waitForData();

async function download({ url, size }: { url: string; size: number }) {
  const response = await fetch(url, { signal: stall.signal });
  if (!response.ok) throw new Error(`the server answered ${response.status} for ${url}`);
  const count = new TransformStream<Uint8Array, Uint8Array>({
    transform(chunk, output) {
      clearTimeout(timer);
      timer = waitForData();
      received += chunk.length;
      loading.set({ ...loading.get(), fetched: received / total });
      output.enqueue(chunk);
    },
  });
  const data = await new Response(response.body?.pipeThrough(count)).arrayBuffer();
  if (data.byteLength !== size) throw new Error(`${url} arrived damaged`);
  return new Blob([data], { type: response.headers.get("Content-Type") ?? "" });
}

async function downloadAll() {
  if (typeof WebAssembly === "undefined")
    throw new Error("this browser has WebAssembly turned off");
  const files = Object.entries(RUNTIME).map(async ([name, file]) => [name, await download(file)]);
  return Object.fromEntries(await Promise.all(files)) as Runtime;
}

/** Stays pending after a failure, which `loading` tells of. */
export const runtime = new Promise<Runtime>((resolve) =>
  downloadAll().then(resolve, (error: Error) =>
    failToLoad(error.name === "Error" ? error.message : "the connection was lost"),
  ),
);
