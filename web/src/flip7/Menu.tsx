import { useState } from "preact/hooks";
import { Button, Check, Field, Footer, Problem, Select } from "../parts/controls";
import { Sheet } from "../parts/Sheet";
import type { Action, Table } from "../python/questions";
import { change, exportMatch, type Saved } from "./matches";

type Props = { saved: Saved; table: Table; onAction(action: Action): void; onClose(): void };

export function Menu({ saved, table, onAction, onClose }: Props) {
  const seats = [...table.players.keys()];
  const mute = (muted: number[]) => change(saved.id, () => ({ muted }));
  const [seat, setSeat] = useState("0");
  const [total, setTotal] = useState("");
  return (
    <Sheet title="This match" onClose={onClose}>
      <div class="row">
        <a class="button whole" href="#new">
          New or other match
        </a>
        <a class="button" href="#quick">
          Quick mode
        </a>
        <Button onClick={() => exportMatch(saved)}>Export</Button>
      </div>
      <fieldset>
        <legend>Advice</legend>
        <Check
          label="Show advice and chances"
          isOn={saved.muted.length < seats.length}
          onChange={(isOn) => mute(isOn ? [] : seats)}
        />
        <div class="checks">
          {table.players.map(({ name }, each) => (
            <Check
              key={each}
              label={`For ${name}`}
              isOn={!saved.muted.includes(each)}
              onChange={(isOn) =>
                mute(isOn ? saved.muted.filter((other) => other !== each) : [...saved.muted, each])
              }
            />
          ))}
        </div>
        <small>
          The bust risk is exact. Chances to win come from a model of the rounds ahead, and the call
          is the best play for them.
        </small>
      </fieldset>
      <fieldset>
        <legend>Join a match under way, or mend a total</legend>
        <div class="row ends">
          <Select
            label="Player"
            value={seat}
            onInput={setSeat}
            options={table.players.map((player, each) => [
              `${each}`,
              `${player.name}: ${player.total}`,
            ])}
          />
          <Field label="Total" value={total} onInput={setTotal} isWhole />
          <Button
            isOff={!total.trim()}
            onClick={() => {
              onAction(["set_total", Number(seat), total]);
              setTotal("");
            }}
          >
            Set
          </Button>
        </div>
        <Problem text={table.refusal} seeksView />
      </fieldset>
      <Footer />
    </Sheet>
  );
}
