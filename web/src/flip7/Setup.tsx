import { useEffect, useState } from "preact/hooks";
import { Button, Check, Field, Footer, Problem, Select } from "../parts/controls";
import { referee, warmUp } from "../python/workers";
import { begin, currentMatch, GOAL, unadvisedIn } from "./matches";
import { SavedMatches } from "./SavedMatches";

export function Setup() {
  const [previous] = useState(currentMatch);
  const [typed, setTyped] = useState(
    previous?.names.filter((_, seat) => !previous.gone?.includes(seat)) ?? ["", "", ""],
  );
  const [goal, setGoal] = useState(`${previous?.goal ?? GOAL}`);
  const [first, setFirst] = useState("0");
  // Limits on advice follow the names, whatever their seats.
  const wasMuted = previous ? unadvisedIn(previous) : [];
  const wasAdvised = wasMuted.length !== previous?.names.length;
  const [isAdvised, setAdvised] = useState(wasAdvised);
  const [isStarting, setStarting] = useState(false);
  const [problem, setProblem] = useState("");
  const names = typed.map((name, seat) => name.trim() || `Player ${seat + 1}`);
  const muted = names.filter((name) => !isAdvised || (wasAdvised && wasMuted.includes(name)));
  useEffect(() => warmUp(isAdvised), [isAdvised]);

  async function start(event: Event) {
    event.preventDefault();
    if (isStarting) return;
    setStarting(true);
    try {
      begin(await referee.ask("new_match", { names, goal, first: Number(first) }), muted);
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
          Tap each card as it is turned over, or type each round's scores. It tells you when to
          draw, whom to aim at and who is likely to win. Or just <a href="#quick">check one hand</a>
          .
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
                class="plain repeats"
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
          <Button class="repeats" icon="add" onClick={() => setTyped([...typed, ""])}>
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
        {isAdvised && muted.length > 0 && (
          <small>As last time, not for {muted.join(", ")}. The match's menu changes that.</small>
        )}
        <div class="foot">
          <Problem text={problem} />
          <button type="submit" class="primary">
            {isStarting ? "Starting…" : "Start the match"}
          </button>
        </div>
      </form>
      <SavedMatches />
      <Footer />
    </main>
  );
}
