import { useEffect, useState } from "preact/hooks";
import { Button, Check, Field, Footer, OpenFile, Problem, Select } from "../parts/controls";
import { referee, warmUp } from "../python/workers";
import { changes } from "../storage";
import { useStore } from "../store";
import { allMatches, begin, currentMatch, open, remove, type Saved } from "./matches";

export function Setup() {
  useStore(changes);
  const [previous] = useState(currentMatch);
  const [typed, setTyped] = useState(previous?.names ?? ["", "", ""]);
  const [goal, setGoal] = useState(`${previous?.goal ?? 200}`);
  const [first, setFirst] = useState("0");
  const [isAdvised, setAdvised] = useState(true);
  const [isStarting, setStarting] = useState(false);
  const [problem, setProblem] = useState("");
  const names = typed.map((name, seat) => name.trim() || `Player ${seat + 1}`);
  const matches = allMatches();
  useEffect(() => warmUp(isAdvised), [isAdvised]);

  async function start(event: Event) {
    event.preventDefault();
    if (isStarting) return;
    setStarting(true);
    try {
      const file = await referee.ask("new_match", { names, goal, first: Number(first) });
      begin(file, isAdvised ? [] : [...names.keys()]);
    } catch (error) {
      setProblem((error as Error).message);
      setStarting(false);
    }
  }

  return (
    <main class="page narrow stack">
      <div>
        <h1>Flip 7 companion</h1>
        <p class="lead">
          Tap each card as it is turned over. It keeps the score, and tells you when to draw, whom
          to aim at and who is likely to win. Or just <a href="#quick">check one hand</a>.
        </p>
      </div>
      <form class="panel stack" onSubmit={start}>
        <fieldset class="seats">
          <legend>Players, in seat order</legend>
          {typed.map((name, seat) => (
            <div key={seat} class={`seat-${seat % 8}`}>
              <input
                aria-label={`Player ${seat + 1}`}
                placeholder={`Player ${seat + 1}`}
                autocomplete="off"
                autocapitalize="words"
                value={name}
                onInput={(event) => setTyped(typed.with(seat, event.currentTarget.value))}
              />
              <Button
                class="plain"
                icon="close"
                label={`Remove player ${seat + 1}`}
                isOff={typed.length <= 2}
                onClick={() => {
                  setTyped(typed.toSpliced(seat, 1));
                  setFirst("0");
                }}
              />
            </div>
          ))}
          <Button icon="add" onClick={() => setTyped([...typed, ""])}>
            Add a player
          </Button>
        </fieldset>
        <div class="fields">
          <Field label="Goal" value={goal} onInput={setGoal} isWhole />
          <Select
            label="Dealt first"
            value={first}
            onInput={setFirst}
            options={names.map((name, seat) => [`${seat}`, name])}
          />
        </div>
        <Check label="Show advice and chances" isOn={isAdvised} onChange={setAdvised} />
        <Problem text={problem} />
        <button type="submit" class="primary">
          {isStarting ? "Starting…" : "Start the match"}
        </button>
      </form>
      <section class="panel stack">
        <h2>Saved matches</h2>
        <small>Every match stays on this device until you delete it.</small>
        {matches.map((saved) => (
          <SavedMatch key={saved.id} saved={saved} />
        ))}
        <Import />
      </section>
      <Footer />
    </main>
  );
}

function SavedMatch({ saved }: { saved: Saved }) {
  const names = saved.names.join(", ");
  const date = new Date(saved.id).toLocaleString([], { dateStyle: "medium", timeStyle: "short" });
  return (
    <div class="saved">
      <Button onClick={() => open(saved.id)}>
        <bdi>{names}</bdi> <small>{date}</small>
      </Button>
      <Button
        class="plain"
        icon="close"
        label={`Delete the match of ${names}, ${date}`}
        onClick={() => confirm(`Delete the match of ${names} for good?`) && remove(saved.id)}
      />
    </div>
  );
}

function Import() {
  const [problem, setProblem] = useState("");
  return (
    <>
      <OpenFile
        label="Import a match"
        onText={async (text) => begin(await referee.ask("read_match", { text }))}
        onError={setProblem}
      />
      <Problem text={problem} />
    </>
  );
}
