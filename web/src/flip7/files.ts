// A match as a file, which the command line reads and writes too.
import { Refusal, referee } from "../python/workers";
import { begin, type Saved } from "./matches";

/** Room for some 100,000 entries. */
const MOST_BYTES = 4 * 2 ** 20;
const NAMED_PLAYERS = 4;
const NOT_A_MATCH = "this is not a saved match";

/** Such as flip7-2026-03-14-20-15-07-Ada-Bo.json, so that no two matches share one. */
function fileName({ id, names }: Saved) {
  const began = new Date(id).toLocaleString("sv"); // year first
  const players = names.slice(0, NAMED_PLAYERS).map((name) => [...name].slice(0, 12).join(""));
  const words = ["flip7", began, ...players].join(" ").match(/[\p{L}\p{M}\p{N}]+/gu) ?? [];
  return `${words.join("-")}.json`;
}

export async function exportMatch(saved: Saved) {
  const text = await referee.ask("match_file", { start: saved.start, actions: saved.actions });
  const link = document.createElement("a");
  link.href = URL.createObjectURL(new Blob([text], { type: "application/json" }));
  link.download = fileName(saved);
  link.click();
}

export async function importMatch(file: File) {
  try {
    if (file.size > MOST_BYTES) throw new Refusal(`${NOT_A_MATCH}: it is larger than 4 MiB`);
    const bytes = [...new Uint8Array(await file.arrayBuffer())];
    begin(await referee.ask("read_match", { bytes }));
  } catch (error) {
    // A file that is nested too deeply overflows the browser's stack before Python can refuse it.
    throw new Error(error instanceof Refusal ? error.message : NOT_A_MATCH);
  }
}
