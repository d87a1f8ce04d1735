import { useLayoutEffect, useState } from "preact/hooks";
import {
  type Fields,
  isAnotherList,
  isList,
  linkFor,
  saveFields,
  useFields,
  withoutColumns,
} from "./deckFields";
import { Button, Check, Field, Fold, Footer, Problem } from "./parts/controls";
import { OpenList } from "./parts/OpenList";
import {
  CopyLink,
  Figures,
  Findings,
  Grid,
  Latest,
  Result,
  TOO_LONG,
  TYPING,
  Verdict,
} from "./parts/results";
import { useUndo } from "./parts/useUndo";
import { useAnswer } from "./python/useAnswer";
import { solver } from "./python/workers";

const REPLACED = "Your earlier deck and its rules were replaced.";
const UNREAD = "Not copied: the list has not been read";

export function Deck() {
  const fields = useFields();
  const [problem, setProblem] = useState("");
  const save = (all: Fields, isStep = false) => {
    setProblem("");
    saveFields(all, isStep);
  };
  const [replaceWith, undo] = useUndo(fields, save);
  const replace = (all: Fields) => replaceWith(all, REPLACED);
  const field = (name: string) => ({
    value: fields[name] ?? "",
    onInput: (text: string) => save({ ...fields, [name]: text }),
  });
  const typeDeck = (deck: string) => {
    if (isAnotherList(fields.deck ?? "", deck)) replace({ deck });
    else save({ ...(isList(deck) ? fields : withoutColumns(fields)), deck });
  };

  const { hand = "", seen = "", goal = "", players = "", finish = "", ...game } = fields;
  const { deck = "", max_cards, bonus, target, alone, ...naming } = game;
  const hasDeck = Boolean(deck.trim());
  const hasHand = hasDeck && Boolean(hand.trim() || seen.trim());
  const reading = useAnswer("deck_reading", hasDeck ? { deck, ...naming } : null, TYPING);
  const best = useAnswer("deck", hasDeck ? game : null, TYPING);
  const call = useAnswer(
    "deck_call",
    hasHand && !best.isCancelled ? { ...game, hand, seen } : null,
    TYPING,
  );
  const isRace = Boolean(goal.trim() && best.value);
  const race = useAnswer("deck_race", isRace ? { ...game, goal, players, finish } : null, TYPING);
  // The slowest part, so the rest does not wait for it.
  const stayAt = useAnswer("stay_at", best.value ? game : null);
  const makeWay = () => {
    // Or the next question would wait its turn.
    for (const answer of [best, race]) if (answer.isWorking) answer.cancel();
  };

  const shared = isList(deck) ? reading.value?.shared : deck;
  useLayoutEffect(() => {
    if (isList(deck) && shared) saveFields(fields, false, shared);
  });
  const refusal = shared === undefined ? UNREAD : linkFor(fields, shared) ? undefined : TOO_LONG;
  const fillInFlip7 = () => {
    makeWay();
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
            value={deck}
            onInput={typeDeck}
          />
          <div class="row">
            <OpenList
              of="deck"
              onStart={makeWay}
              onText={(deck) => replace({ deck })}
              onError={setProblem}
            />
            <Button onClick={fillInFlip7}>Use Flip 7</Button>
            <CopyLink refusal={refusal} />
          </div>
          {undo}
          <Problem text={problem} seeksView />
          <div class="reading" aria-live="polite">
            <Latest answer={reading}>
              {({ notes }) => notes.map((note) => <small key={note}>{note}</small>)}
            </Latest>
          </div>
          {isList(deck) && (
            <div class="row">
              <Field label="Card column" placeholder="automatic" {...field("card_column")} />
              <Field label="Count column" placeholder="automatic" {...field("count_column")} />
              <Field label="Points column" placeholder="automatic" {...field("points_column")} />
            </div>
          )}
        </section>
        <Fold
          title="Rules"
          isFilled={[max_cards, bonus, naming.points, target, alone].some(Boolean)}
        >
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
        <Fold title="Race to a goal" isFilled={Boolean(goal || players)}>
          <div class="fields">
            <Field label="Goal" hint="The total that wins" isWhole {...field("goal")} />
            <Field
              label="Players"
              placeholder="2"
              hint="From 1 to 18"
              isWhole
              {...field("players")}
            />
          </div>
          <Check
            label="The last round is played out"
            isOn={Boolean(finish)}
            onChange={(isOn) => field("finish").onInput(isOn ? "round" : "")}
          />
          <small>
            Each turn starts from a fresh deck. One or two players play to win, and more play each
            turn for the best average.
          </small>
          <Result answer={race} doing="Running the race">
            {(report) => <Figures {...report} />}
          </Result>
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
        <Latest answer={race}>{(report) => <Findings {...report} />}</Latest>
        <Latest answer={best}>{(report) => <Findings {...report} />}</Latest>
        <Result answer={stayAt} doing="Trying stay-at rules">
          {(section) => <Grid {...section} />}
        </Result>
        <Footer />
      </div>
    </main>
  );
}
