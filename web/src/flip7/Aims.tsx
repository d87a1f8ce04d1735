import { useEffect, useRef } from "preact/hooks";
import { Button } from "../parts/controls";
import { Named } from "../parts/Named";
import type { Action, Advice, Player, Table } from "../python/questions";
import type { Answer } from "../python/useAnswer";

type Props = { table: Table; advice?: Answer<Advice>; onAction(action: Action): void };

/** Those who may get the waiting card, in seat order, each with the giver's chance to win. */
export function Aims({ table: { players, seat: giver }, advice, onAction }: Props) {
  const aims = advice?.value?.aims ?? [];
  const best = aims[0]?.seat;
  const giverName = players[giver]?.name ?? "";
  const isCrowded = players.filter(({ canReceive }) => canReceive).length > 6;
  const list = useRef<HTMLDivElement>(null);
  useEffect(() => {
    if (best !== undefined)
      list.current?.querySelector(".primary")?.scrollIntoView({ block: "nearest" });
  }, [best]);
  return (
    <div class={isCrowded ? "choices many" : "choices"} ref={list}>
      {players.map(({ name, canReceive }, seat) => {
        const chance = aims.find((aim) => aim.seat === seat)?.chance;
        const why = `${seat === best ? "best: " : ""}${giverName} wins ${chance?.text}`;
        return (
          canReceive && (
            <Button
              key={seat}
              class={seat === best ? "aim primary" : "aim"}
              onClick={() => onAction(["enter", { kind: "give", seat }])}
            >
              <bdi>{name}</bdi>{" "}
              {advice && <small>{chance ? <Named text={why} names={[giverName]} /> : "…"}</small>}
            </Button>
          )
        );
      })}
    </div>
  );
}

/** The same choice in the past, where it needs no advice. */
export function Receivers({ players, onSeat }: { players: Player[]; onSeat(seat: number): void }) {
  return (
    <div class="row receivers">
      {players.map(
        ({ name, canReceive }, seat) =>
          canReceive && (
            <Button key={seat} class="primary" onClick={() => onSeat(seat)}>
              <bdi class="name">{name}</bdi>
            </Button>
          ),
      )}
    </div>
  );
}
