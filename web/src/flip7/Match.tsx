import { useEffect, useState } from "preact/hooks";
import { askToKeep } from "../keeping";
import { Button, Footer, Problem } from "../parts/controls";
import { Grid } from "../parts/results";
import { Sheet } from "../parts/Sheet";
import type { Action, Change } from "../python/questions";
import { useAnswer } from "../python/useAnswer";
import { referee } from "../python/workers";
import { changes } from "../storage";
import { useStore } from "../store";
import { blankChange, CHANGES, ChangeForm } from "./ChangeForm";
import { Chart } from "./Chart";
import { Dock } from "./Dock";
import { exportMatch } from "./files";
import { History } from "./History";
import { Keeping } from "./Keeping";
import { Menu } from "./Menu";
import { act, attempt, currentMatch, follow, rematch, type Saved } from "./matches";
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
  const [sheet, setSheet] = useState<"history" | "menu" | Change["kind"]>();

  const { last: table, value: now, error } = useAnswer("table", journal, { python: referee });
  const isAdvised = muted.length < names.length;
  // These wait for the table, which so has the processor to itself.
  const advice = useAnswer("advice", isAdvised && now ? { ...journal, muted } : null);
  const chart = useAnswer("chart", advice.value ? journal : null);
  useEffect(() => {
    if (now) follow(saved, now);
    if (now?.isMending) setSheet("history"); // as after a reload
  }, [saved, now]);
  useEffect(askToKeep, []);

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
    onAction(table.waiting ? ["enter", { kind: "give", seat }] : ["pick", seat]);
  const onSubmit = async (change: Change) => {
    const refusal = await attempt(id, ["enter", change]);
    if (!refusal) onClose();
    return refusal;
  };
  const isOver = table.winner !== null;

  return (
    <main class="match" aria-busy={!now}>
      <div class="toolbar">
        <h1>
          {isOver ? "Final scores" : `Round ${table.round}`}{" "}
          <small>
            to {table.goal} ·{" "}
            {table.cardsLeft ? `${table.cardsLeft} in the pile` : "shuffle the discards"}
          </small>
        </h1>
        <Button
          class="plain repeats"
          icon="redo"
          label="Redo"
          isOff={!table.canRedo}
          onClick={() => onAction(["redo"])}
        />
        {!isOver && (
          <Button class="plain link" icon="write" onClick={() => setSheet("scores")}>
            Scores
          </Button>
        )}
        <Button class="plain" icon="history" label="History" onClick={() => setSheet("history")} />
        <Button class="plain" icon="menu" label="Menu" onClick={() => setSheet("menu")} />
      </div>
      <div class="board stack spread">
        <Players table={table} advice={isAdvised && !isOver ? advice : undefined} onPick={onPick} />
        {isOver && (
          <div class="farewell">
            <Keeping>
              <Button icon="export" onClick={() => exportMatch(saved)}>
                Export this match
              </Button>
            </Keeping>
          </div>
        )}
        {table.sheet.length > 0 && <Grid title="Score sheet" rows={table.sheet} />}
        {isAdvised && chart.last && table.round > 1 && (
          <section class="panel trend" aria-busy={!chart.value}>
            <h2>Chances to win</h2>
            <Chart names={names} points={chart.last} isOver={isOver} />
          </section>
        )}
      </div>
      <Dock
        table={table}
        advice={isOver || muted.includes(table.seat) ? undefined : advice}
        onAction={onAction}
        onRematch={() => rematch(saved)}
      />
      {sheet === "history" ? (
        <History saved={saved} onClose={onClose} />
      ) : sheet === "menu" ? (
        <Menu {...{ saved, table, onClose }} onChange={setSheet} />
      ) : (
        sheet && (
          <Sheet title={CHANGES[sheet].title} onClose={onClose}>
            <ChangeForm initial={blankChange(sheet, table)} {...{ table, onSubmit }} takesFocus />
          </Sheet>
        )
      )}
    </main>
  );
}
