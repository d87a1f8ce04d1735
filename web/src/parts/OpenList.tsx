import { useState } from "preact/hooks";
import { solver } from "../python/workers";
import { Button, OpenFile, textOf } from "./controls";

declare const WORKBOOK_LIBRARY: { url: string };

const MAX_WORKBOOK_BYTES = 20 * 2 ** 20;
const WORKBOOK_STARTS = ["80,75,3,4", "208,207,17,224"]; // a zip, and an older Office file

const base64 = (blob: Blob) =>
  new Promise<string>((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(`${reader.result}`.replace(/.*,/, ""));
    reader.onerror = () => reject(reader.error);
    reader.readAsDataURL(blob);
  });

/** The name and text of each sheet that could be the list. A text file is one sheet. */
async function sheetsOf(file: File, of: "deck" | "symbols"): Promise<[string, string][]> {
  const start = new Uint8Array(await file.slice(0, 4).arrayBuffer());
  if (!WORKBOOK_STARTS.includes(`${start}`)) return [["", await textOf(file)]];
  if (file.size > MAX_WORKBOOK_BYTES) throw new Error("it is larger than 20 MiB");
  const response = await fetch(WORKBOOK_LIBRARY.url).catch(() => undefined);
  if (!response?.ok) throw new Error("the reader of workbooks did not load; try again online");
  const library = await base64(await response.blob());
  return solver.ask("sheets", { of, file: await base64(file), library });
}

type Props = {
  of: "deck" | "symbols";
  /** Runs when a file is chosen, to stop any work that the opening would wait for. */
  onStart(): void;
  onText(text: string): unknown;
  onError(why: string): void;
};

export function OpenList({ of, onStart, onText, onError }: Props) {
  const [choices, setChoices] = useState<[string, string][]>([]);
  const [isOpening, setIsOpening] = useState(false);
  const take = async (text: string) => {
    setChoices([]);
    await onText(text);
  };
  const open = async (file: File) => {
    onStart();
    setChoices([]);
    setIsOpening(true);
    const sheets = await sheetsOf(file, of).finally(() => setIsOpening(false));
    if (sheets.length > 1) setChoices(sheets);
    else await take(sheets[0]?.[1] ?? "");
  };
  return (
    <>
      <OpenFile label="Open a list" onFile={open} onError={onError} />
      {isOpening && <small class="row sheets">Opening the list…</small>}
      {choices.length > 0 && (
        <div class="row sheets" role="status">
          <span>Which sheet has the list?</span>
          {choices.map(([name, text]) => (
            <Button
              key={name}
              onClick={() => take(text).catch((error) => onError(`${name}: ${error.message}`))}
            >
              {name}
            </Button>
          ))}
        </div>
      )}
    </>
  );
}
