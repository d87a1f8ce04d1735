// One hand, and the totals if they are known, for people who do not track the table.
import { useEffect, useState } from "preact/hooks";
import { Button, Problem } from "../parts/controls";
import { Icon } from "../parts/Icon";
import { Verdict } from "../parts/results";
import type { Card } from "../python/questions";
import { useAnswer } from "../python/useAnswer";
import { referee, warmUp } from "../python/workers";
import { Hand, Pad } from "./cards";
import { Pending, Risk } from "./Dock";
import { QuickTotals } from "./QuickTotals";
import { NO_RIVAL, NO_TOTALS, useQuick } from "./useQuick";

export function Quick() {
  const { input, canUndo, step, type, undo } = useQuick();
  const [showsTotals, setShowsTotals] = useState(false);
  const { cards, total, rivals } = input;
  const { last: held, value: now, error } = useAnswer("quick_hand", input, { python: referee });
  const call = useAnswer("quick_call", now?.hand.length && !now.ending ? input : null);
  useEffect(() => warmUp(true), []);
  const take = (card: Card) => {
    const isLeft = held?.pad.some((key) => key.card === card && key.left > 0);
    if (isLeft && !held?.ending) step({ cards: [...cards, card] });
  };
  const nextRound = () => {
    const allIn = rivals.map((rival) => ({ ...rival, isOut: false }));
    if (now) step({ cards: [], total: now.nextTotal, rivals: allIn });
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
        <Button class="plain link" isOff={!cards.length} onClick={() => step({ cards: [] })}>
          Clear the hand
        </Button>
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
        {held?.note && <p class="outcome">{held.note}</p>}
      </div>
      <section class="dock" aria-label="Play">
        <div class="say" role="status">
          <div class={held?.result ? "turn won seat-0" : "turn"}>
            <h2>
              {held?.result && <Icon name="cup" />}
              {held?.result || held?.ending || "Your call"}
            </h2>
            {held && !held.ending && !held.result && <Risk bust={held.bust} />}
          </div>
          <div class="call">
            {call.value ? <Verdict call={call.value} /> : <Pending {...call} isShown />}
          </div>
        </div>
        <Problem text={error} />
        <Pad keys={held?.pad ?? []} isOff={Boolean(held?.ending)} onCard={take}>
          <Button class="double repeats" icon="undo" isOff={!canUndo} onClick={undo}>
            Undo
          </Button>
          {held?.result ? (
            <Button
              class="primary rest two-lines"
              onClick={() => step({ total: "", rivals: rivals.map(() => NO_RIVAL) })}
            >
              New match <small>clears the totals</small>
            </Button>
          ) : (
            <Button
              class="primary rest two-lines"
              isOff={!cards.length || Boolean(error)}
              onClick={nextRound}
            >
              Next round <small>adds {held?.score ?? 0} to your total</small>
            </Button>
          )}
        </Pad>
      </section>
      {showsTotals && (
        <QuickTotals
          input={input}
          edit={type}
          problem={error ?? call.error}
          onClear={() => step(NO_TOTALS)}
          onClose={() => setShowsTotals(false)}
        />
      )}
    </main>
  );
}
