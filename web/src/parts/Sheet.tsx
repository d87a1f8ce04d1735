// A window over the page, which the browser's Back closes. Each has an entry in the history.
import type { ComponentChildren } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { Button } from "./controls";

/** Bottom first. */
let open: HTMLDialogElement[] = [];
const place = () => ({ url: location.href, sheets: Number(history.state?.sheets ?? 0) });
let last = place();

function show(dialog: HTMLDialogElement) {
  dialog.showModal();
  open.push(dialog);
  if (place().sheets < open.length) history.pushState({ sheets: open.length }, "");
  last = place();
  return () => {
    open = open.filter((each) => each !== dialog);
  };
}

// A sheet that is closed by hand leaves its entry, since going back takes time and could undo the
// user's next step. The next sheet takes that entry over, or else Back passes through it.
addEventListener("popstate", () => {
  const [from, to] = [last, place()];
  last = to;
  const closing = open.slice(to.sheets);
  for (const dialog of closing.toReversed()) dialog.close();
  if (!closing.length && to.url === from.url && to.sheets < from.sheets) history.back();
});

type Props = { title: string; onClose(): void; children: ComponentChildren };

export function Sheet({ title, onClose, children }: Props) {
  const dialog = useRef<HTMLDialogElement>(null);
  useLayoutEffect(() => show(dialog.current as HTMLDialogElement), []);
  return (
    <dialog ref={dialog} aria-label={title} closedby="any" onClose={onClose}>
      <div class="title">
        <h2>{title}</h2>
        <Button class="plain" icon="close" label="Close" onClick={() => dialog.current?.close()} />
      </div>
      <div class="stack">{children}</div>
    </dialog>
  );
}
