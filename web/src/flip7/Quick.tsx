// One hand, and the totals if they are known, for people who do not track the table.
import { useEffect, useState } from "preact/hooks";
import { Button, Problem } from "../parts/controls";
import { Verdict } from "../parts/results";
import type { Card, Quick as Input } from "../python/questions";
import { useAnswer } from "../python/useAnswer";
import { referee, warmUp } from "../python/workers";
import { useStored } from "../storage";
import { Hand, Pad } from "./cards";
import { Pending, Risk } from "./Dock";
import { NO_TOTALS, QuickTotals } from "./QuickTotals";

/** `past` has what each step replaced, for Undo. */
const EMPTY: Input & { past: Partial<Input>[] } = { cards: [], ...NO_TOTALS, past: [] };
const MOST_STEPS = 100;

export function Quick() {
  const [{ past, ...input }, edit] = useStored("quick", EMPTY);
  const [showsTotals, setShowsTotals] = useState(false);
  const { cards, total, goal, rivals } = input;
  const { last: held, value: now, error } = useAnswer("quick_hand", input, { python: referee });
  const call = useAnswer("quick_call", now?.hand.length && !now.ending ? input : null);
  useEffect(() => warmUp(true), []);
  const step = (change: Partial<Input>, before: Partial<Input>) =>
    edit({ ...change, past: [...past, before].slice(-MOST_STEPS) });
  const take = (card: Card) => {
    const isLeft = held?.pad.some((key) => key.card === card && key.left > 0);
    if (isLeft && !held?.ending) step({ cards: [...cards, card] }, { cards });
  };
  const nextRound = () => {
    const allIn = rivals.map((rival) => ({ ...rival, isOut: false }));
    if (now) step({ cards: [], total: now.nextTotal, rivals: allIn }, { cards, total, rivals });
  };
  const theirs = rivals
    .map((rival) => rival.total)
    .filter(Boolean)
    .join(", ");

  return (
    <main class="match" aria-busy={!now}>
      <div class="toolbar">
        <h1>
          Quick mode <small>as if from a full deck</small>
        </h1>
        <a class="button plain" href="#flip7">
          Track a match
        </a>
      </div>
      <div class="board stack">
        <section class={held?.isBust ? "panel own bust" : "panel own"} aria-label="Your hand">
          {held?.hand.length ? (
            <Hand cards={held.hand} isBust={held.isBust} />
          ) : (
            <p class="lead">Tap your cards.</p>
          )}
          <p>
            <b>{held?.score ?? 0}</b>{" "}
            {held?.isBust ? <span class="tag">bust</span> : <small>points</small>}
          </p>
        </section>
        <Button class="two-lines" onClick={() => setShowsTotals(true)}>
          Totals, to play for the win{" "}
          {(total || theirs) && (
            <small>
              You have {total || 0}
              {theirs && `, against ${theirs}`}
            </small>
          )}
        </Button>
      </div>
      <section class="dock" aria-label="Play">
        <div class="say" role="status">
          <div class="turn">
            <h2>{held?.ending || "Your call"}</h2>
            {held && !held.ending && <Risk bust={held.bust} />}
          </div>
          <div class="call">
            {call.value ? <Verdict call={call.value} /> : <Pending {...call} isShown />}
          </div>
        </div>
        <Problem text={error} />
        <Pad keys={held?.pad ?? []} isOff={Boolean(held?.ending)} onCard={take}>
          <Button
            class="double"
            icon="undo"
            isOff={!past.length}
            onClick={() => edit({ ...past.at(-1), past: past.slice(0, -1) })}
          >
            Undo
          </Button>
          <Button
            class="primary rest two-lines"
            isOff={!cards.length || Boolean(error)}
            onClick={nextRound}
          >
            Next round{" "}
            <small>
              {held?.nextTotal ? `adds ${held.score} to your total` : "clears your hand"}
            </small>
          </Button>
        </Pad>
      </section>
      {showsTotals && (
        <QuickTotals
          {...{ input, edit }}
          problem={error ?? call.error}
          onClear={() => step(NO_TOTALS, { total, goal, rivals })}
          onClose={() => setShowsTotals(false)}
        />
      )}
    </main>
  );
}
