import { useState } from "preact/hooks";
import { address, setQuery, useQuery } from "./address";
import { Button, Check, Field, Fold, Footer, OpenFile, Problem, textOf } from "./parts/controls";
import {
  CopyLink,
  Figures,
  Findings,
  Grid,
  Latest,
  Result,
  TYPING,
  Verdict,
} from "./parts/results";
import { useAnswer } from "./python/useAnswer";
import { solver } from "./python/workers";

const EXAMPLE = "deck=1:1 2:2 3:3 4:4 5:5 6:6 7:7 8:8";

type Fields = Record<string, string>;

export function Deck() {
  const fields = Object.fromEntries(useQuery(EXAMPLE));
  const [problem, setProblem] = useState("");
  const [replaced, setReplaced] = useState<{ before: Fields; by: string }>();
  const save = (all: Fields, isStep = false) => {
    const given = Object.entries({ deck: "", ...all }).filter(
      ([key, text]) => text || key === "deck",
    );
    setProblem("");
    setQuery(new URLSearchParams(given), isStep);
  };
  // One tap takes the place of much work, so Undo and Back both bring that work back.
  const replace = (all: Fields) => {
    save(all, true);
    setReplaced({ before: fields, by: `${address.get().query}` });
  };
  const field = (name: string) => ({
    value: fields[name] ?? "",
    onInput: (text: string) => save({ ...fields, [name]: text }),
  });

  const { hand = "", seen = "", ...game } = fields;
  const hasDeck = Boolean(game.deck?.trim());
  const hasHand = hasDeck && Boolean(hand.trim() || seen.trim());
  const best = useAnswer("deck", hasDeck ? game : null, TYPING);
  const call = useAnswer("deck_call", hasHand && !best.isCancelled ? fields : null, TYPING);
  // The slowest part, so the rest does not wait for it.
  const stayAt = useAnswer("stay_at", best.value ? game : null);
  const fillInFlip7 = () => {
    if (best.isWorking) best.cancel(); // or this would wait its turn
    solver.ask("flip7_deck", {}).then(replace, (error: Error) => setProblem(error.message));
  };

  return (
    <main class="page split">
      <div class="stack">
        <div>
          <h1>Any deck</h1>
          <p class="lead">Draw until you stop, or bust on a repeat.</p>
        </div>
        <section class="panel stack">
          <Field
            label="Deck"
            lines={3}
            hint="CARD:COUNT pairs such as 5:2 +4:1 x2:1, the counts of 0, 1, 2 and so on, or rows pasted from a spreadsheet."
            {...field("deck")}
          />
          <div class="row">
            <OpenFile
              label="Open a list"
              onFile={async (file) => replace({ ...fields, deck: await textOf(file) })}
              onError={setProblem}
            />
            <Button onClick={fillInFlip7}>Use Flip 7</Button>
            <CopyLink />
          </div>
          {replaced?.by === `${address.get().query}` && (
            <div class="outcome" role="status">
              <p>Your earlier deck was replaced.</p>
              <Button
                icon="undo"
                onClick={() => {
                  save(replaced.before, true);
                  setReplaced(undefined);
                }}
              >
                Undo
              </Button>
            </div>
          )}
          <Problem text={problem} seeksView />
          {game.deck?.trim().includes("\n") && (
            <div class="row">
              <Field label="Card column" placeholder="automatic" {...field("card_column")} />
              <Field label="Count column" placeholder="automatic" {...field("count_column")} />
              <Field label="Points column" placeholder="automatic" {...field("points_column")} />
            </div>
          )}
        </section>
        <Fold title="Rules" isFilled={Object.keys(game).length > 1}>
          <div class="fields">
            <Field
              label="Most numbers held"
              placeholder="no limit"
              isWhole
              {...field("max_cards")}
            />
            <Field label="Bonus" hint="CARDS:POINTS, such as 7:15" {...field("bonus")} />
            <Field label="Named cards" hint="NAME:POINTS, such as king:10" {...field("points")} />
            <Field label="Target" hint="Play to reach this score" isWhole {...field("target")} />
          </div>
          <Check
            label="Freeze and flip-three act on you"
            isOn={Boolean(fields.alone)}
            onChange={(isOn) => field("alone").onInput(isOn ? "1" : "")}
          />
        </Fold>
        <Fold title="Advice for a hand" isFilled={hasHand}>
          <div class="fields">
            <Field label="Your hand" hint="Such as 3, 7" {...field("hand")} />
            <Field label="Cards seen" hint="Others out of the pile" {...field("seen")} />
          </div>
        </Fold>
      </div>
      <div class="answers">
        <div class="headline">
          <Result answer={best} doing="Solving">
            {(report) => <Figures {...report} />}
          </Result>
          <div aria-live="polite">
            {hasHand && !best.isWorking && !(call.error && call.error === best.error) && (
              <Result answer={call} doing="Working out the call">
                {(value) => <Verdict call={value} />}
              </Result>
            )}
          </div>
        </div>
        <Latest answer={best}>{(report) => <Findings {...report} />}</Latest>
        <Result answer={stayAt} doing="Trying stay-at rules">
          {(section) => <Grid {...section} />}
        </Result>
        <Footer />
      </div>
    </main>
  );
}
