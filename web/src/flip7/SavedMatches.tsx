import { useState } from "preact/hooks";
import { Button, OpenFile, Problem } from "../parts/controls";
import { useAnswer } from "../python/useAnswer";
import { referee } from "../python/workers";
import { changes } from "../storage";
import { useStore } from "../store";
import { allMatches, begin, currentMatch, open, remove, type Saved } from "./matches";

/** Each match is replayed for its summary. Spaced out, a long list never holds up a new match. */
const SPACING_MS = 200;

export function SavedMatches() {
  useStore(changes);
  const [problem, setProblem] = useState("");
  const current = currentMatch()?.id;
  return (
    <section class="panel stack">
      <h2>Saved matches</h2>
      <small>Every match stays on this device until you delete it.</small>
      {allMatches().map((saved, place) => (
        <Row key={saved.id} saved={saved} isCurrent={saved.id === current} place={place} />
      ))}
      <OpenFile
        label="Import a match"
        onText={async (text) => begin(await referee.ask("read_match", { text }))}
        onError={setProblem}
      />
      <Problem text={problem} seeksView />
    </section>
  );
}

function Row({ saved, isCurrent, place }: { saved: Saved; isCurrent: boolean; place: number }) {
  const { id, start, actions } = saved;
  const names = saved.names.join(", ");
  const date = new Date(id).toLocaleString([], { dateStyle: "medium", timeStyle: "short" });
  const summary = useAnswer(
    "summary",
    { start, actions },
    { python: referee, delay: SPACING_MS * place },
  );
  return (
    <div class="saved">
      <Button onClick={() => open(id)}>
        <bdi>{names}</bdi> <small>{summary.value ?? summary.error ?? "…"}</small>{" "}
        <small>
          {date} {isCurrent && <span class="tag">current</span>}
        </small>
      </Button>
      <Button
        class="plain"
        icon="close"
        label={`Delete the match of ${names}, ${date}`}
        onClick={() => confirm(`Delete the match of ${names} for good?`) && remove(id)}
      />
    </div>
  );
}
