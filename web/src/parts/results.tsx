import type { ComponentChildren } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { address, linkTo, MAX_QUERY } from "../address";
import type { Call, Report, Section } from "../python/questions";
import type { Answer } from "../python/useAnswer";
import { useStore } from "../store";
import { Button, Problem } from "./controls";
import { Named } from "./Named";

/** Long enough that a word is typed whole before it is solved. */
export const TYPING = { delay: 300 };

export const TOO_LONG = "Not copied: this is too long for a link";

type LatestProps<T> = { answer: Answer<T>; children(value: T): ComponentChildren };

/** An answer. An earlier one only holds its place, greyed out and inert. */
export function Latest<T>({ answer, children }: LatestProps<T>) {
  const shown = answer.isWorking ? answer.last : answer.value;
  return shown ? (
    <div class="stack" inert={answer.isWorking}>
      {children(shown)}
    </div>
  ) : null;
}

/** An answer, or the work on it, or why there is none. */
export function Result<T>({ answer, doing, children }: LatestProps<T> & { doing: string }) {
  return (
    <div
      class={answer.isWorking && answer.last ? "result stale" : "result"}
      aria-busy={answer.isWorking}
    >
      {answer.isWorking && (
        <div class="working panel">
          <div>
            {doing}
            <progress
              aria-label={doing}
              key={!answer.progress}
              value={answer.progress || undefined}
            />
          </div>
          <Button onClick={answer.cancel}>Cancel</Button>
        </div>
      )}
      {answer.isCancelled && (
        <div class="working panel" role="status">
          <span>Cancelled.</span>
          <Button onClick={answer.retry}>Solve</Button>
        </div>
      )}
      <Problem text={answer.error} />
      <Latest answer={answer}>{children}</Latest>
    </div>
  );
}

export function Verdict({ call, names }: { call: Call; names?: string[] }) {
  return (
    <p class="verdict">
      <strong class={call.isDraw ? "draw" : "stay"}>{call.verb}</strong>{" "}
      <span>
        <Named text={call.reason} names={names} />
      </span>
    </p>
  );
}

export function Grid({ title, rows: [headings = [], ...rows], bars, note }: Section) {
  const box = useRef<HTMLElement>(null);
  const [isCut, setCut] = useState(false);
  useLayoutEffect(() => {
    const wide = box.current as HTMLElement;
    const sizes = new ResizeObserver(() => setCut(wide.scrollWidth > wide.clientWidth));
    for (const each of [wide, ...wide.children]) sizes.observe(each);
    return () => sizes.disconnect();
  }, []);
  return (
    <section class="panel">
      <h2>{title}</h2>
      {isCut && <small>Scroll sideways for more →</small>}
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: a wide table scrolls by keyboard */}
      <section class="wide" tabIndex={0} aria-label={title} ref={box}>
        <table>
          <thead>
            <tr>
              {headings.map((text, place) =>
                text ? <th key={place}>{text}</th> : <td key={place} />,
              )}
              {bars && <td class="bars" />}
            </tr>
          </thead>
          <tbody>
            {rows.map(([name, ...cells], row) => (
              <tr key={row}>
                <th scope="row">{name}</th>
                {cells.map((text, place) => (
                  <td key={place}>{text}</td>
                ))}
                {bars && (
                  <td class="bars">
                    <Bar value={bars[row] ?? 0} />
                  </td>
                )}
              </tr>
            ))}
          </tbody>
        </table>
      </section>
      {note && <small>{note}</small>}
    </section>
  );
}

export function Bar({ value }: { value: number }) {
  return <span class="meter" style={{ "--value": value }} />;
}

export function Figures({ figures }: Report) {
  return (
    <dl class="figures">
      {figures.map(([label, text]) => (
        <div key={label} class="panel">
          <dt>{label}</dt>
          <dd>{text}</dd>
        </div>
      ))}
    </dl>
  );
}

export function Findings({ notes, sections }: Report) {
  return (
    <>
      {notes.map((note) => (
        <p key={note} class="panel">
          {note}
        </p>
      ))}
      {sections.map((section) => (
        <Grid key={section.title} {...section} />
      ))}
    </>
  );
}

/** `refusal` says why there is no link to copy. */
export function CopyLink({ refusal }: { refusal?: string }) {
  const [copy, setCopy] = useState({ about: "", text: "" });
  const { view, query } = useStore(address);
  // The browser's own address may lag behind the input.
  const { href } = new URL(linkTo(view), location.href);
  const why = refusal ?? (`${query}`.length > MAX_QUERY ? TOO_LONG : undefined);
  const about = why ?? href;
  const share = async () => {
    try {
      if (!why) await navigator.clipboard.writeText(href);
      setCopy({ about, text: why ?? "Link copied" });
    } catch {
      setCopy({ about, text: "Copy it from the address bar" });
    }
  };
  return (
    <Button onClick={share}>
      <span aria-live="polite">{copy.about === about ? copy.text : "Copy link"}</span>
    </Button>
  );
}
