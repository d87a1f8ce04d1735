import { useState } from "preact/hooks";
import { Button, Problem } from "../parts/controls";
import { Sheet } from "../parts/Sheet";
import type { Action, Journal } from "../python/questions";
import { useAnswer } from "../python/useAnswer";
import { referee } from "../python/workers";
import { Hand, Pad } from "./cards";

type Props = {
  journal: Journal;
  onAction(action: Action): void;
  onClose(): void;
};

export function History({ journal, onAction, onClose }: Props) {
  const { last: history, value: now, error } = useAnswer("history", journal, { python: referee });
  const [wrong, setWrong] = useState<{ index: number; text: string }>();
  // What came of an action is told only if it was taken here.
  const [known] = useState(journal.actions.length);
  const outcome = journal.actions.length > known ? now : undefined;
  const [corrected, warning] = outcome?.corrected ?? [];
  const rounds = history?.rounds.map((events, round) => ({ events, round })) ?? [];
  return (
    <Sheet title="History" onClose={onClose}>
      <small>
        {rounds.length
          ? "Latest first. Tap a card to correct it. To mend a Stay or an aim, undo back to it."
          : "Nothing yet."}
      </small>
      {rounds.toReversed().map(({ events, round }) => (
        <section key={round}>
          <h3>Round {round + 1}</h3>
          <ol class="events" reversed>
            {events.toReversed().map(({ index, text, card }) => (
              <li key={index}>
                <small>{index + 1}</small>
                {card === null ? (
                  <p>{text}</p>
                ) : (
                  <Button class="plain" onClick={() => setWrong({ index, text })}>
                    <span>
                      <span class="unseen">Correct:</span> {text}
                    </span>
                    <span aria-hidden="true">
                      <Hand cards={[card]} />
                    </span>
                  </Button>
                )}
              </li>
            ))}
          </ol>
        </section>
      ))}
      <div class="foot" aria-live="polite">
        <Problem text={error ?? outcome?.refusal} />
        {corrected && (
          <div class={warning ? "outcome warning" : "outcome"}>
            <p>
              {corrected} <b>{warning}</b>
            </p>
            <Button icon="undo" onClick={() => onAction(["undo"])}>
              Undo
            </Button>
          </div>
        )}
        {outcome?.undone[0] && <p class="outcome">{outcome.undone[0]}</p>}
      </div>
      {wrong && history && (
        <Sheet title="Which card was it?" onClose={() => setWrong(undefined)}>
          <p>{wrong.text}</p>
          <Pad
            keys={history.cards.map((card) => ({ card }))}
            onCard={(card) => {
              onAction(["correct", wrong.index, card]);
              setWrong(undefined);
            }}
          />
        </Sheet>
      )}
    </Sheet>
  );
}
