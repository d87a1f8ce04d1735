// How cards look: in a hand, and as the keys of the pad.
import type { ComponentChildren } from "preact";
import { Icon } from "../parts/Icon";
import type { Card, PadKey } from "../python/questions";

const ACTIONS = { "second-chance": "2nd chance", freeze: "Freeze", "flip-three": "Flip three" };

const isAction = (card: Card): card is keyof typeof ACTIONS => card in ACTIONS;
const faceOf = (card: Card) => (isAction(card) ? ACTIONS[card] : `${card}`.replace("x", "×"));

const hueOf = (card: Card) => ({ "--number": card });

function look(card: Card) {
  if (typeof card === "number") return "number";
  return isAction(card) ? `action ${card}` : "modifier";
}

export function Hand({ cards, isBust }: { cards: Card[]; isBust?: boolean }) {
  return (
    <span class={isBust ? "hand struck" : "hand"}>
      {cards.map((card, place) => (
        <span key={`${place} ${card}`} class={`card ${look(card)}`} style={hueOf(card)}>
          {isAction(card) && <Icon name={card} />}
          <span class={isAction(card) ? "unseen" : undefined}>{faceOf(card)} </span>
        </span>
      ))}
    </span>
  );
}

type PadProps = {
  keys: (Pick<PadKey, "card"> & Partial<PadKey>)[];
  onCard(card: Card): void;
  isOff?: boolean;
  children?: ComponentChildren;
};

export function Pad({ keys, onCard, isOff, children }: PadProps) {
  return (
    <fieldset class="pad" aria-label="Cards">
      {keys.map(({ card, left }) => (
        // A spent key still answers, so that the page can say why the card does not fit.
        <button
          type="button"
          key={card}
          class={`key ${look(card)}`}
          style={hueOf(card)}
          value={card}
          aria-disabled={isOff || left === 0}
          onClick={() => onCard(card)}
        >
          <b>
            {isAction(card) && <Icon name={card} />}
            {faceOf(card)}
          </b>
          {left !== undefined && (
            <small>
              <span class="unseen">, </span>
              {left} left
            </small>
          )}
        </button>
      ))}
      {children}
    </fieldset>
  );
}
