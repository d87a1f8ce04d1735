import { useEffect, useRef } from "preact/hooks";
import { Bar } from "../parts/results";
import type { Advice, Table } from "../python/questions";
import type { Answer } from "../python/useAnswer";
import { Hand } from "./cards";

type Props = { table: Table; advice?: Answer<Advice>; onPick(seat: number): void };

export function Players({ table, advice, onPick }: Props) {
  const { players, seat: moving, waiting, winner } = table;
  const list = useRef<HTMLOListElement>(null);
  useEffect(() => list.current?.children[moving]?.scrollIntoView({ block: "nearest" }), [moving]);
  return (
    <section class={advice ? "players" : "players unadvised"} aria-label="Players">
      <div class="heads" aria-hidden="true">
        <span>{winner === null && !waiting && "Tap a player to go out of turn"}</span>
        <span>Total</span>
        {advice && <span>To win</span>}
      </div>
      <ol ref={list}>
        {players.map(({ name, total, score, scored, hand, isBust, status, canReceive }, seat) => {
          const isMoving = seat === (winner ?? moving);
          const isOff = waiting ? !canReceive : status !== "playing";
          const standing = status === "joining" ? "next round" : status;
          const tag = isMoving && winner === null ? "to play" : standing;
          return (
            <li key={seat} class={`seat-${seat % 8} ${status}`}>
              <button
                type="button"
                aria-current={isMoving}
                aria-disabled={isOff}
                onClick={() => isOff || onPick(seat)}
              >
                <span class="who">
                  <span>
                    <bdi>{name}</bdi>{" "}
                    {tag !== "playing" && tag !== "lost" && <span class="tag">{tag}</span>}
                  </span>
                  <Hand cards={hand} isBust={isBust} />
                </span>
                <span class="total">
                  <span class="unseen">total </span>
                  <b>{total}</b>{" "}
                  <small>{scored === null ? hand.length > 0 && `+${score}` : `(+${scored})`}</small>
                </span>
                {advice && status !== "left" && (
                  <span class="chance">
                    <b key={!advice.value}>{advice.value?.chances[seat]?.text ?? "…"}</b>
                    <span class="unseen"> to win</span>
                    <Bar value={advice.last?.chances[seat]?.value ?? 0} />
                  </span>
                )}
              </button>
            </li>
          );
        })}
      </ol>
    </section>
  );
}
