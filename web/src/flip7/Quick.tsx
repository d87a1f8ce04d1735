// One hand, and the totals if they are known, for people who do not track the table.
import { useEffect } from "preact/hooks";
import { Button, Check, Field, Fold, Problem } from "../parts/controls";
import { Verdict } from "../parts/results";
import type { Card, Quick as Input } from "../python/questions";
import { useAnswer } from "../python/useAnswer";
import { referee, warmUp } from "../python/workers";
import { useStored } from "../storage";
import { Hand, Pad } from "./cards";
import { Pending, Risk } from "./Dock";

const EMPTY: Input = { cards: [], total: "", goal: "200", rivals: [{ total: "", isOut: false }] };

export function Quick() {
  const [input, edit] = useStored("quick", EMPTY);
  const { cards, rivals } = input;
  const { last: held, value: now, error } = useAnswer("quick_hand", input, { python: referee });
  const call = useAnswer("quick_call", now?.hand.length && !now.ending ? input : null);
  useEffect(() => warmUp(true), []);
  const editRival = (place: number, change: object) =>
    edit({
      rivals: rivals.map((rival, each) => (each === place ? { ...rival, ...change } : rival)),
    });
  const take = (card: Card) => {
    const isLeft = held?.pad.some((key) => key.card === card && key.left > 0);
    if (isLeft && !held?.ending) edit({ cards: [...cards, card] });
  };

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
        <section class="panel own" aria-label="Your hand">
          {held?.hand.length ? <Hand cards={held.hand} /> : <p class="lead">Tap your cards.</p>}
          <p>
            <b>{held?.score ?? 0}</b> <small>points</small>
          </p>
        </section>
        <Fold title="Totals, to play for the win" isFilled={Boolean(input.total)}>
          <div class="fields">
            <Field
              label="Your total"
              value={input.total}
              onInput={(total) => edit({ total })}
              isWhole
            />
            <Field label="Goal" value={input.goal} onInput={(goal) => edit({ goal })} isWhole />
          </div>
          {rivals.map(({ total, isOut }, place) => (
            <div key={place} class="fields ends">
              <Field
                label={`Rival ${place + 1}'s total`}
                value={total}
                onInput={(total) => editRival(place, { total })}
                isWhole
              />
              <Check
                label="Out; this round is counted"
                isOn={isOut}
                onChange={(isOut) => editRival(place, { isOut })}
              />
            </div>
          ))}
          <div class="row">
            <Button icon="add" onClick={() => edit({ rivals: [...rivals, ...EMPTY.rivals] })}>
              Add a rival
            </Button>
            <Button onClick={() => edit({ ...EMPTY, cards })}>Clear the totals</Button>
          </div>
        </Fold>
      </div>
      <section class="dock" aria-label="Play">
        <div class="say" role="status">
          <div class="turn">
            <h2>{held?.ending ?? "Your call"}</h2>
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
            isOff={!cards.length}
            onClick={() => edit({ cards: cards.slice(0, -1) })}
          >
            Undo
          </Button>
          <Button
            class="primary rest"
            isOff={!cards.length}
            onClick={() =>
              edit({
                cards: [],
                total: now?.nextTotal ?? input.total,
                rivals: rivals.map((rival) => ({ ...rival, isOut: false })),
              })
            }
          >
            Next round
          </Button>
        </Pad>
      </section>
    </main>
  );
}
