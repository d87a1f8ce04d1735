import { useState } from "preact/hooks";
import { Button, Footer, Problem } from "../parts/controls";
import { Grid } from "../parts/results";
import type { Action, Table } from "../python/questions";
import { useAnswer } from "../python/useAnswer";
import { referee } from "../python/workers";
import { changes } from "../storage";
import { useStore } from "../store";
import { Chart } from "./Chart";
import { Dock } from "./Dock";
import { History } from "./History";
import { Menu } from "./Menu";
import { act, currentMatch, type Saved } from "./matches";
import { Players } from "./Players";
import { Setup } from "./Setup";

export function CurrentMatch() {
  useStore(changes);
  const saved = currentMatch();
  return saved ? <Match key={saved.id} saved={saved} /> : <Setup />;
}

function Match({ saved }: { saved: Saved }) {
  const { id, start, actions, names, muted } = saved;
  const journal = { start, actions };
  const [sheet, setSheet] = useState<"history" | "menu">();
  // A player picked out of turn has one move.
  const [pick, setPick] = useState({ seat: 0, at: -1 });
  const picked = pick.at === actions.length ? pick.seat : null;

  const moment = { ...journal, seat: picked };
  const { last: table, value: now, error } = useAnswer("table", moment, { python: referee });
  const isAdvised = muted.length < names.length;
  // These wait for the table, which so has the processor to itself.
  const advice = useAnswer("advice", isAdvised && now ? { ...moment, muted } : null);
  const chart = useAnswer("chart", advice.value ? journal : null);

  if (!table) {
    return (
      <main class="page narrow stack">
        <h1>Your match is saved</h1>
        <p class="lead">{names.join(", ")}</p>
        <Problem text={error} />
        <a class="button" href="#new">
          New or other match
        </a>
        <Footer />
      </main>
    );
  }

  const onAction = (action: Action) => act(id, action);
  const onClose = () => setSheet(undefined);
  const onPick = (seat: number) =>
    table.waiting
      ? onAction(["give", seat])
      : setPick({ seat, at: seat === table.due ? -1 : actions.length });
  const isOver = table.winner !== null;

  return (
    <main class="match" aria-busy={!now}>
      <div class="toolbar">
        <h1>
          {isOver ? "Final scores" : `Round ${table.rounds.length + 1}`}{" "}
          <small>
            to {table.goal} ·{" "}
            {table.cardsLeft ? `${table.cardsLeft} in the pile` : "shuffle the discards"}
          </small>
        </h1>
        <Button
          class="plain"
          icon="redo"
          label="Redo"
          isOff={!table.canRedo}
          onClick={() => onAction(["redo"])}
        />
        <Button class="plain" icon="history" label="History" onClick={() => setSheet("history")} />
        <Button class="plain" icon="menu" label="Menu" onClick={() => setSheet("menu")} />
      </div>
      <div class="board stack spread">
        <Players table={table} advice={isAdvised && !isOver ? advice : undefined} onPick={onPick} />
        {isAdvised && chart.last && table.rounds.length > 0 && (
          <section class="panel trend" aria-busy={!chart.value}>
            <h2>Chances to win</h2>
            <Chart names={names} points={chart.last} isOver={isOver} />
          </section>
        )}
        {table.rounds.length > 0 && <Grid title="Score sheet" rows={scoreSheet(table)} />}
      </div>
      <Dock
        table={table}
        advice={isOver || muted.includes(table.seat) ? undefined : advice}
        picked={picked}
        onAction={onAction}
      />
      {sheet === "history" && <History {...{ journal, onAction, onClose }} />}
      {sheet === "menu" && <Menu {...{ saved, table, onAction, onClose }} />}
    </main>
  );
}

function scoreSheet({ players, rounds }: Table) {
  return [
    ["round", ...players.map(({ name }) => name)],
    ...rounds.map((scores, round) => [round + 1, ...scores].map(String)),
    ["total", ...players.map(({ total }) => `${total}`)],
  ];
}
