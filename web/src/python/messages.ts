// What passes between the page and a worker.
export type Runtime = Record<"worker" | "wasm" | "stdlib" | "packages", Blob>;

export type Reply =
  | { progress: number }
  | { value: unknown }
  | { refusal: string } // of the input
  | { crash: string }; // the worker is of no more use
