// Runs Pyodide. The first message has its files, and each later one is a question for page/.
import { type Lockfile, loadPyodide } from "pyodide";
import type { Reply, Runtime } from "../python/messages";

declare const LOCK_FILE: Lockfile;

const reply = (message: Reply) => postMessage(message);
// A traceback ends with its cause.
const crash = (error: unknown) => reply({ crash: `${error}`.trim().split("\n").at(-1) ?? "" });

// Not all work takes a memory limit, so the heap has one too: those 256 MiB, and Python's own.
const [MOST_BYTES, PAGE_BYTES] = [(256 + 64) * 2 ** 20, 2 ** 16];
const { grow } = WebAssembly.Memory.prototype;
WebAssembly.Memory.prototype.grow = function (pages: number) {
  if (this.buffer.byteLength + pages * PAGE_BYTES > MOST_BYTES) throw new RangeError("too large");
  return grow.call(this, pages);
};

async function start({ wasm, stdlib, packages }: Runtime) {
  // Pyodide only takes addresses, and the page has already fetched what is there.
  self.fetch = async (url) =>
    `${url}`.endsWith(".wasm")
      ? new Response(wasm, { headers: { "Content-Type": "application/wasm" } })
      : new Response(stdlib);
  // Where it cannot start, as when memory is short, Pyodide warns and then waits for ever.
  console.warn = (cause) => cause instanceof Error && crash(cause);
  const pyodide = await loadPyodide({
    indexURL: `${origin}/`,
    lockFileContents: LOCK_FILE,
    env: { PUSHLUCK_BACKEND: "compiled" },
  });
  pyodide.unpackArchive(await packages.arrayBuffer(), "zip");
  return pyodide.pyimport("page").answer;
}

self.onmessage = async ({ data: runtime }: MessageEvent<Runtime>) => {
  try {
    const answer = await start(runtime);
    self.onmessage = ({ data: question }: MessageEvent<string>) => {
      try {
        reply(JSON.parse(answer(question, (progress: number) => reply({ progress }))));
      } catch (error) {
        crash(error);
      }
    };
    reply({ value: null });
  } catch (error) {
    crash(error);
  }
};
