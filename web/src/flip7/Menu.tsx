import { Button, Check, Footer } from "../parts/controls";
import { Sheet } from "../parts/Sheet";
import type { Change, Table } from "../python/questions";
import { CHANGES, KINDS } from "./ChangeForm";
import { exportMatch } from "./files";
import { Keeping } from "./Keeping";
import { change, type Saved } from "./matches";

type Props = { saved: Saved; table: Table; onChange(kind: Change["kind"]): void; onClose(): void };

export function Menu({ saved, table, onChange, onClose }: Props) {
  const seats = [...table.players.keys()];
  const mute = (muted: number[]) => change(saved.id, () => ({ muted }));
  return (
    <Sheet title="This match" onClose={onClose}>
      <div class="row">
        <a class="button" href="#new">
          New or other match
        </a>
        <Button icon="export" onClick={() => exportMatch(saved)}>
          Export
        </Button>
      </div>
      <fieldset>
        <legend>At the table</legend>
        <div class="changes">
          {KINDS.map((kind) => (
            <Button key={kind} onClick={() => onChange(kind)}>
              {CHANGES[kind].title}
            </Button>
          ))}
        </div>
      </fieldset>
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
          The bust risk is exact. Chances to win come from a model of the rounds ahead, unless the
          call says that they are exact. The call is the best play for them.
        </small>
      </fieldset>
      <Keeping />
      <Footer />
    </Sheet>
  );
}
