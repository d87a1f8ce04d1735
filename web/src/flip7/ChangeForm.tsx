// All that happens at a table besides the cards, for the present and for the history alike.
import { useEffect, useRef, useState } from "preact/hooks";
import { Field, Problem, Select } from "../parts/controls";
import type { Change, Seating } from "../python/questions";

export const CHANGES: Record<Change["kind"], { title: string; submit: string; note?: string }> = {
  scores: {
    title: "Type the scores",
    submit: "End the round",
    note: "Give what each player scored in this round alone. An empty field is 0.",
  },
  reshuffle: {
    title: "We reshuffled",
    submit: "Shuffle them in",
    note: "The discards go back into the pile. Cards on the table stay where they are.",
  },
  join: {
    title: "Someone joins",
    submit: "Join",
    note: "They are dealt in when the next deal starts. Someone who left gets their seat and total back.",
  },
  leave: {
    title: "Someone leaves",
    submit: "Leave",
    note: "They are out at once and cannot win, but stay on the score sheet.",
  },
  rename: { title: "Rename a player", submit: "Rename" },
  total: {
    title: "Set a total",
    submit: "Set the total",
    note: "Leave out the round in play. The score sheet shows the difference as an adjustment.",
  },
  goal: { title: "Change the goal", submit: "Set the goal" },
};

export const KINDS = Object.keys(CHANGES) as Change["kind"][];

export function blankChange(kind: Change["kind"], { players, goal }: Seating): Change {
  const seat = players.findIndex(({ status }) => status !== "left");
  const blanks: { [Kind in Change["kind"]]: Change & { kind: Kind } } = {
    scores: { kind: "scores", scores: players.map(({ score }) => `${score || ""}`) },
    reshuffle: { kind: "reshuffle" },
    join: { kind: "join", name: "", after: null, total: "" },
    leave: { kind: "leave", seat },
    rename: { kind: "rename", seat, name: "" },
    total: { kind: "total", seat, total: "" },
    goal: { kind: "goal", goal: `${goal}` },
  };
  return blanks[kind];
}

function typeOver(input?: HTMLInputElement | null) {
  input?.focus();
  input?.select();
}

type Props = {
  initial: Change;
  table: Seating;
  takesFocus?: boolean;
  /** Resolves to the reason for a refusal. */
  onSubmit(change: Change): Promise<string | null>;
};

export function ChangeForm({ initial, table: { players }, takesFocus, onSubmit }: Props) {
  const [change, setChange] = useState(initial);
  const [problem, setProblem] = useState<string | null>(null);
  const [isSent, setSent] = useState(false);
  const edit = (fields: object) => setChange({ ...change, ...fields });
  const seats = players.map(({ name }, seat) => [`${seat}`, name]);
  const seated = seats.filter((_, seat) => players[seat]?.status !== "left");
  const { submit, note } = CHANGES[change.kind];
  const form = useRef<HTMLFormElement>(null);
  const inputs = () => [...(form.current?.querySelectorAll("input") ?? [])];
  useEffect(() => {
    if (takesFocus) typeOver(form.current?.querySelector("input"));
  }, [takesFocus]);

  /** Enter after one player's score must not end the round with 0 for the rest. */
  function toNextScore(event: KeyboardEvent) {
    const place = inputs().indexOf(event.target as HTMLInputElement);
    const next = event.key === "Enter" && "scores" in change && place >= 0 && inputs()[place + 1];
    if (!next) return;
    event.preventDefault();
    typeOver(next);
  }

  async function send(event: Event) {
    event.preventDefault();
    if (isSent) return;
    setSent(true);
    setProblem(await onSubmit(change));
    setSent(false);
  }

  return (
    <form class="stack" ref={form} onSubmit={send} onKeyDown={toNextScore}>
      {note && <small>{note}</small>}
      <div class="fields ends">
        {"scores" in change &&
          players.map(
            ({ name, status }, seat) =>
              status !== "left" && (
                <Field
                  key={seat}
                  label={name}
                  value={change.scores[seat] ?? ""}
                  placeholder={status === "joining" ? "not dealt in" : "0"}
                  onInput={(score) => edit({ scores: change.scores.with(seat, score) })}
                  isWhole
                />
              ),
          )}
        {"seat" in change && (
          <Select
            label="Player"
            value={`${change.seat}`}
            onInput={(seat) => edit({ seat: Number(seat) })}
            options={change.kind === "leave" ? seated : seats}
          />
        )}
        {"name" in change && (
          <Field label="Name" value={change.name} onInput={(name) => edit({ name })} />
        )}
        {"after" in change && (
          <Select
            label="Seat"
            value={`${change.after ?? ""}`}
            onInput={(after) => edit({ after: after ? Number(after) : null })}
            options={[["", "Last"], ...seats.map(([seat, name]) => [`${seat}`, `After ${name}`])]}
          />
        )}
        {"total" in change && (
          <Field
            label="Total"
            value={change.total}
            placeholder={`${change.kind === "total" ? players[change.seat]?.total : 0}`}
            onInput={(total) => edit({ total })}
            isWhole
          />
        )}
        {"goal" in change && (
          <Field label="Goal" value={change.goal} onInput={(goal) => edit({ goal })} isWhole />
        )}
      </div>
      <div class="foot">
        <Problem text={problem} />
        <button type="submit" class="primary">
          {submit}
        </button>
      </div>
    </form>
  );
}
