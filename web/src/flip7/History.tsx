import type { ComponentChildren } from "preact";
import { useEffect, useMemo, useRef, useState } from "preact/hooks";
import { Button, Problem } from "../parts/controls";
import { Icon } from "../parts/Icon";
import { Sheet } from "../parts/Sheet";
import type { Action, Line, Mend, History as Past } from "../python/questions";
import { useAnswer } from "../python/useAnswer";
import { referee } from "../python/workers";
import { Receivers } from "./Aims";
import { Hand } from "./cards";
import { Editor } from "./Editor";
import { act, type Saved } from "./matches";

const OPEN_ROUNDS = 2;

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
  const onLine = useRef(setLine);
  onLine.current = (line) => now && setLine(line);
  const close = () => {
    if (mend) act(id, ["cancel"]);
    onClose();
  };
  // Opening an entry should not draw them all again.
  const entries = useMemo(
    () => history && <Entries {...history} onLine={(line) => onLine.current(line)} />,
    [history],
  );

  return (
    <Sheet title="History" onClose={close}>
      <small>
        {history?.rounds.length || mend
          ? "Latest first. Tap an entry to change it, remove it, or insert one that was missed."
          : "Nothing yet."}
      </small>
      {entries}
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

function Entries({ rounds, mend, onLine }: Past & Pick<LinesProps, "onLine">) {
  const sections = rounds.map((lines, round) => (
    <Round key={round} number={round + 1} isRecent={round >= rounds.length - OPEN_ROUNDS}>
      <Lines {...{ lines, onLine }} />
    </Round>
  ));
  return (
    <>
      {mend && mend.later.length > 0 && (
        <section>
          <h3>Still to be replayed</h3>
          <Lines lines={mend.later} {...{ mend, onLine }} />
        </section>
      )}
      {sections.toReversed()}
    </>
  );
}

type RoundProps = { number: number; isRecent: boolean; children: ComponentChildren };

/** An older round is folded, so that a long history is quick to draw and to scroll through. */
function Round({ number, isRecent, children }: RoundProps) {
  const [isChosen, setChosen] = useState<boolean>();
  const isOpen = isChosen ?? isRecent;
  return (
    <section>
      <h3>
        <button
          type="button"
          class="plain round"
          aria-expanded={isOpen}
          onClick={() => setChosen(!isOpen)}
        >
          Round {number} <Icon name="down" />
        </button>
      </h3>
      {isOpen && children}
    </section>
  );
}

type LinesProps = { lines: Line[]; mend?: Mend; onLine(line: Line): void };

function Lines({ lines, mend, onLine }: LinesProps) {
  const list = useRef<HTMLOListElement>(null);
  const at = mend?.at;
  useEffect(() => {
    if (at !== undefined) list.current?.lastElementChild?.scrollIntoView({ block: "center" });
  }, [at]);
  return (
    <ol class="events" reversed ref={list}>
      {lines.toReversed().map((line) => (
        <li key={line.index} class={mend?.misfits.includes(line.index) ? "misfit" : undefined}>
          <small>{line.index + 1}</small>
          {/* Past the first entry that does not fit, no one knows how the table stood. */}
          <Button class="plain" isOff={line.index > (at ?? Infinity)} onClick={() => onLine(line)}>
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
