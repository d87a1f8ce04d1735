// Mends one entry of the history, with the keys and forms of the table as it stood then.
import { useEffect, useRef, useState } from "preact/hooks";
import { Button, Problem, Select } from "../parts/controls";
import { Sheet } from "../parts/Sheet";
import type { Change, Entry, Line, Seating } from "../python/questions";
import { useAnswer } from "../python/useAnswer";
import { referee } from "../python/workers";
import { Receivers } from "./Aims";
import { blankChange, CHANGES, ChangeForm, KINDS } from "./ChangeForm";
import { Pad } from "./cards";
import { attempt, type Saved } from "./matches";

/** Which entries give way to the new one, counted from the entry that was tapped. */
const PLACES = { Change: [0, 1], "Insert before": [0, 0], "Insert after": [1, 1] } as const;
type Place = keyof typeof PLACES;

const isChange = (entry: Line["entry"]): entry is Change => entry.kind in CHANGES;

type Props = { saved: Saved; line: Line; onClose(): void };

export function Editor({ saved: { id, start, actions }, line, onClose }: Props) {
  const { index, text, entry } = line;
  const [journal] = useState({ start, actions });
  // The entry's number may no longer hold once another tab has acted.
  const known = useRef(actions.length);
  useEffect(() => {
    if (actions.length > known.current) onClose();
  });
  const [place, setPlace] = useState<Place>("Change");
  const [problem, setProblem] = useState<string | null>(null);
  const [from, to] = [index + PLACES[place][0], index + PLACES[place][1]];
  const answer = useAnswer("past", { ...journal, from, to }, { python: referee });
  const [isSent, setSent] = useState(false);

  async function edit(from: number, to: number, entry: Entry | null) {
    if (isSent) return null;
    setSent(true);
    known.current += 1;
    const refusal = await attempt(id, ["edit", from, to, entry]);
    setSent(false);
    if (!refusal) onClose();
    return refusal;
  }

  return (
    <Sheet title={`Entry ${index + 1}`} onClose={onClose}>
      <div class="subject">
        <p>{text}</p>
        <Button onClick={() => edit(index, index + 1, null).then(setProblem)}>Remove</Button>
      </div>
      <fieldset class="places" aria-label="How to mend it">
        {(Object.keys(PLACES) as Place[]).map((each) => (
          <button
            type="button"
            key={each}
            aria-pressed={each === place}
            onClick={() => {
              setPlace(each);
              setProblem(null);
            }}
          >
            {each}
          </button>
        ))}
      </fieldset>
      <Problem text={answer.error ?? problem} seeksView />
      {answer.last && (
        <NewEntry
          key={`${place} ${answer.isWorking}`}
          isStale={answer.isWorking}
          table={answer.last}
          old={place === "Change" && isChange(entry) ? entry : undefined}
          onMove={(move) => answer.value && edit(from, to, move).then(setProblem)}
          onChange={(change) => edit(from, to, change)}
        />
      )}
    </Sheet>
  );
}

type NewProps = {
  table: Seating & { named: number | null };
  isStale: boolean;
  old?: Change;
  onMove(move: Entry): void;
  onChange(change: Change): Promise<string | null>;
};

function NewEntry({ table, isStale, old, onMove, onChange }: NewProps) {
  const { players, waiting } = table;
  const [kind, setKind] = useState<Change["kind"] | "move">(old?.kind ?? "move");
  const [seat, setSeat] = useState(table.named);
  const move = waiting ? `Who got the ${waiting}` : "A card or a stay";
  return (
    <div class="stack new-entry" aria-busy={isStale}>
      <div class="fields">
        <Select
          label="What happened"
          value={kind}
          onInput={(value) => setKind(value as typeof kind)}
          options={[["move", move], ...KINDS.map((each) => [each, CHANGES[each].title])]}
        />
        {kind === "move" && !waiting && (
          <Select
            label="Whose move"
            value={`${seat ?? ""}`}
            onInput={(value) => setSeat(value ? Number(value) : null)}
            options={[
              ["", `In turn: ${players[table.seat]?.name}`],
              ...players.map(({ name }, each) => [`${each}`, name]),
            ]}
          />
        )}
      </div>
      {kind !== "move" ? (
        <ChangeForm
          key={kind}
          initial={old?.kind === kind ? old : blankChange(kind, table)}
          table={table}
          onSubmit={onChange}
        />
      ) : waiting ? (
        <Receivers players={players} onSeat={(seat) => onMove({ kind: "give", seat })} />
      ) : (
        <Pad keys={table.pad} onCard={(card) => onMove({ kind: "flip", card, seat })}>
          <Button class="primary triple" onClick={() => onMove({ kind: "stay", seat })}>
            Stay
          </Button>
        </Pad>
      )}
    </div>
  );
}
