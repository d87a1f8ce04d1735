import { useEffect, useRef, useState } from "preact/hooks";
import { Button, Problem } from "../parts/controls";
import { Sheet } from "../parts/Sheet";
import type { Action, Line, Mend } from "../python/questions";
import { useAnswer } from "../python/useAnswer";
import { referee } from "../python/workers";
import { Receivers } from "./Aims";
import { Hand } from "./cards";
import { Editor } from "./Editor";
import { act, type Saved } from "./matches";

export function History({ saved, onClose }: { saved: Saved; onClose(): void }) {
  const { id, start, actions } = saved;
  const answer = useAnswer("history", { start, actions }, { python: referee });
  const { last: history, value: now, error } = answer;
  const [line, setLine] = useState<Line>();
  // What came of an action is told only if it was taken here.
  const [known] = useState(actions.length);
  const outcome = actions.length > known ? now : undefined;
  const mend = history?.mend;
  // An entry's number holds only for the history that it came from.
  const onAction = (action: Action) => now && act(id, action);
  const onLine = (line: Line) => now && setLine(line);
  const close = () => {
    if (mend) act(id, ["cancel"]);
    onClose();
  };
  const rounds = history?.rounds.map((lines, round) => ({ lines, round })) ?? [];

  return (
    <Sheet title="History" onClose={close}>
      <small>
        {rounds.length || mend
          ? "Latest first. Tap an entry to change it, remove it, or insert one that was missed."
          : "Nothing yet."}
      </small>
      {mend && mend.later.length > 0 && (
        <Lines title="Still to be replayed" lines={mend.later} {...{ mend, onLine }} />
      )}
      {rounds.toReversed().map(({ lines, round }) => (
        <Lines key={round} title={`Round ${round + 1}`} {...{ lines, onLine }} />
      ))}
      <div class="foot" aria-live="polite" aria-busy={answer.isWorking}>
        <Problem text={error} />
        {mend ? (
          <Decision {...{ mend, onAction }} />
        ) : (
          outcome?.news[0] && (
            <div class="outcome">
              <p>{outcome.news.join(" ")}</p>
              {outcome.isMended && (
                <Button icon="undo" onClick={() => onAction(["undo"])}>
                  Undo
                </Button>
              )}
            </div>
          )
        )}
      </div>
      {line && <Editor {...{ saved, line }} onClose={() => setLine(undefined)} />}
    </Sheet>
  );
}

type LinesProps = { title: string; lines: Line[]; mend?: Mend; onLine(line: Line): void };

function Lines({ title, lines, mend, onLine }: LinesProps) {
  const list = useRef<HTMLOListElement>(null);
  const at = mend?.at;
  useEffect(() => {
    if (at !== undefined) list.current?.lastElementChild?.scrollIntoView({ block: "center" });
  }, [at]);
  return (
    <section>
      <h3>{title}</h3>
      <ol class="events" reversed ref={list}>
        {lines.toReversed().map((line) => (
          <li key={line.index} class={mend?.misfits.includes(line.index) ? "misfit" : undefined}>
            <small>{line.index + 1}</small>
            {/* Past the first entry that does not fit, no one knows how the table stood. */}
            <Button
              class="plain"
              isOff={line.index > (at ?? Infinity)}
              onClick={() => onLine(line)}
            >
              <span>
                <span class="unseen">Mend:</span> {line.text}
                {line.details.map((detail) => (
                  <small key={detail}>{detail}</small>
                ))}
              </span>
              {line.card !== null && (
                <span aria-hidden="true">
                  <Hand cards={[line.card]} />
                </span>
              )}
            </Button>
          </li>
        ))}
      </ol>
    </section>
  );
}

/** What a mend waits for: who got a card, or what becomes of the entries that no longer fit. */
function Decision({ mend, onAction }: { mend: Mend; onAction(action: Action): void }) {
  const { question, at, players, misfits } = mend;
  return (
    <div class={misfits.length ? "decision warning" : "decision"}>
      <p>
        <b>{question}</b>{" "}
        {misfits.length > 0 && `Nothing has changed yet. Tap entry ${at + 1} to mend it, or:`}
      </p>
      <Receivers
        players={players}
        onSeat={(seat) => onAction(["edit", at, at, { kind: "give", seat }])}
      />
      <div class="row">
        {misfits.length > 0 && (
          <Button onClick={() => onAction(["drop", misfits])}>
            {misfits.length > 1 ? `Drop all ${misfits.length}` : "Drop it"}
          </Button>
        )}
        <Button onClick={() => onAction(["cancel"])}>Cancel my change</Button>
      </div>
    </div>
  );
}
