import { useState } from "preact/hooks";
import { Button, Problem, Sheet } from "../parts/controls";
import type { Action, Journal } from "../python/questions";
import { useAnswer } from "../python/useAnswer";
import { referee } from "../python/workers";
import { Hand, Pad } from "./cards";

type Props = {
  journal: Journal;
  refusal: string | null;
  onAction(action: Action): void;
  onClose(): void;
};

export function History({ journal, refusal, onAction, onClose }: Props) {
  const { last: history, error } = useAnswer("history", journal, { python: referee });
  const [wrong, setWrong] = useState<{ index: number; text: string }>();
  const rounds = history?.rounds.map((events, round) => ({ events, round })) ?? [];
  return (
    <Sheet title="History" onClose={onClose}>
      <Problem text={error ?? refusal} />
      <small>{rounds.length ? "Latest first. Tap a card to correct it." : "Nothing yet."}</small>
      {rounds.toReversed().map(({ events, round }) => (
        <section key={round}>
          <h3>Round {round + 1}</h3>
          <ol class="events" reversed>
            {events.toReversed().map(({ index, text, card }) => (
              <li key={index}>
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
