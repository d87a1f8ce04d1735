// The foot of the screen, within reach of a thumb: what happened, what to do, and the keys.
import { useLayoutEffect, useRef } from "preact/hooks";
import { Button, Problem } from "../parts/controls";
import { Icon } from "../parts/Icon";
import { Named } from "../parts/Named";
import { Bar, Verdict } from "../parts/results";
import type { Action, Advice, Chance, Table } from "../python/questions";
import type { Answer } from "../python/useAnswer";
import { Aims } from "./Aims";
import { Pad } from "./cards";

type Props = {
  table: Table;
  /** Absent for a player who gets none. */
  advice?: Answer<Advice>;
  onAction(action: Action): void;
  onRematch(): void;
};

export function Dock({ table, advice, onAction, onRematch }: Props) {
  const { players, waiting, winner, isNewRound, afterReshuffle } = table;
  const names = players.map(({ name }) => name);
  const call = advice?.value?.call;
  const dock = useRef<HTMLElement>(null);
  const hadFocus = dock.current?.contains(document.activeElement);
  // The keys change with the task, and the focus must not be lost with the old ones.
  useLayoutEffect(() => {
    if (hadFocus && document.activeElement === document.body) dock.current?.focus();
  });
  const undo = (
    <Button
      class="repeats"
      icon="undo"
      label="Undo"
      isOff={!table.canUndo}
      onClick={() => onAction(["undo"])}
    />
  );

  return (
    <section class="dock" aria-label="Play" ref={dock} tabIndex={-1}>
      <div class={winner === null ? "say steady" : "say"} role="status" aria-atomic="false">
        {table.refusal ? (
          <div class="refusal">
            <Problem text={table.refusal} />
            {afterReshuffle && (
              <Button
                onClick={() => {
                  onAction(["enter", { kind: "reshuffle" }]);
                  onAction(["enter", afterReshuffle]);
                }}
              >
                We reshuffled
              </Button>
            )}
          </div>
        ) : (
          <p class={`news ${isNewRound ? "big" : table.isNotable ? "notable" : ""}`}>
            <span>
              <Named text={table.news.join(" ")} names={names} />
            </span>
          </p>
        )}
        <div class={`turn seat-${(winner ?? table.seat) % 8} ${winner === null ? "" : "won"}`}>
          <h2>
            {winner !== null && <Icon name="cup" />}
            <Named text={table.prompt} names={names} />
          </h2>
          {advice && !waiting && (table.canStay || table.bust.value > 0) && (
            <Risk bust={table.bust} />
          )}
        </div>
        {!isNewRound && !table.refusal && winner === null && (
          <div class="call">
            {call ? (
              <Verdict call={call} names={names} />
            ) : (
              advice && <Pending {...advice} isShown={table.canStay} />
            )}
          </div>
        )}
      </div>
      {waiting || winner !== null ? (
        // Undo stays where the pad has it, so that a second tap on it undoes again.
        <div class="pad">
          {waiting && <Aims {...{ table, advice, onAction }} />}
          {waiting ? (
            <p class="wide-key lead">Tap whoever gets it.</p>
          ) : (
            <Button class="wide-key primary" onClick={onRematch}>
              Rematch
            </Button>
          )}
          {undo}
          {!waiting && (
            <a class="double button" href="#new">
              New match
            </a>
          )}
        </div>
      ) : (
        <Pad keys={table.pad} onCard={(card) => onAction(["enter", { kind: "flip", card }])}>
          {undo}
          <Button
            class="primary double"
            isOff={!table.canStay}
            onClick={() => onAction(["enter", { kind: "stay" }])}
          >
            Stay
          </Button>
        </Pad>
      )}
    </section>
  );
}

export function Risk({ bust }: { bust: Chance }) {
  return (
    <span class="risk">
      <span>
        <b>{bust.text}</b> to bust
      </span>
      <Bar value={bust.value} />
    </span>
  );
}

export function Pending({
  error,
  isWorking,
  progress,
  isShown,
}: Answer<unknown> & { isShown: boolean }) {
  if (error) return <p class="problem">No advice: {error}</p>;
  return isWorking && isShown ? (
    <p class="pending" aria-hidden="true">
      Working out the call… {progress ? <progress value={progress} /> : null}
    </p>
  ) : null;
}
