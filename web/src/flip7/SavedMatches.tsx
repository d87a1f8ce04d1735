import { useState } from "preact/hooks";
import { Button, OpenFile, Problem } from "../parts/controls";
import { useAnswer } from "../python/useAnswer";
import { referee } from "../python/workers";
import { changes } from "../storage";
import { useStore } from "../store";
import { exportMatch, importMatch } from "./files";
import { Keeping } from "./Keeping";
import { allMatches, currentMatch, open, remove, type Saved } from "./matches";

/** Each match is replayed for its summary. Spaced out, a long list never holds up a new match. */
const SPACING_MS = 200;

export function SavedMatches() {
  useStore(changes);
  const [problem, setProblem] = useState("");
  const current = currentMatch()?.id;
  const matches = allMatches();
  return (
    <section class="panel stack">
      <h2>Saved matches</h2>
      {matches.map((saved, place) => (
        <Row key={saved.id} saved={saved} isCurrent={saved.id === current} place={place} />
      ))}
      {matches.length > 0 && <Keeping />}
      <OpenFile label="Import a match" onFile={importMatch} onError={setProblem} />
      <Problem text={problem && `${problem}. Choose a file that Export wrote.`} seeksView />
    </section>
  );
}

function Row({ saved, isCurrent, place }: { saved: Saved; isCurrent: boolean; place: number }) {
  const { id, start, actions, names } = saved;
  const date = new Date(id).toLocaleString([], { dateStyle: "medium", timeStyle: "short" });
  const which = `the match of ${names.join(", ")}, ${date}`;
  const { value: summary, error } = useAnswer(
    "summary",
    { start, actions },
    { python: referee, delay: SPACING_MS * place },
  );
  return (
    <div class="saved">
      <Button onClick={() => open(id)}>
        <b>{summary?.headline ?? error ?? "…"}</b>{" "}
        <span class="standings">
          {(summary?.players ?? names.map((name) => ({ name, total: "" }))).map(
            ({ name, total }) => (
              <span key={name}>
                <bdi class="name">{name}</bdi> <b>{total}</b>{" "}
              </span>
            ),
          )}
        </span>
        <small>
          {date} {isCurrent && <span class="tag">current</span>}
        </small>
      </Button>
      <Button
        class="plain"
        icon="export"
        label={`Export ${which}`}
        onClick={() => exportMatch(saved)}
      />
      <Button
        class="plain"
        icon="close"
        label={`Delete ${which}`}
        onClick={() => confirm(`Delete ${which} for good?`) && remove(id)}
      />
    </div>
  );
}
