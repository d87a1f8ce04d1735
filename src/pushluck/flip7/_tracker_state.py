"""What one player knows of a Flip 7 table, and the pure moves that the tracker makes on it."""

from collections import Counter
from dataclasses import dataclass, replace
from typing import Literal

from .._common.actions import Effects
from .._common.checks import show
from .._common.types import Card
from .._draw.cards import SECOND_CHANCE
from ._hand import ATTACKS, Hand, is_full, outcome_of, read_action, without
from ._round import DECK

Status = Literal["playing", "bust", "frozen", "flip7", "stayed"]
_NO_EFFECTS = Effects()


@dataclass(frozen=True)
class TrackerState:
    hand: Hand = ()
    others: Hand = ()  # the rest of the cards on the table
    discards: Hand = ()
    attacks: Hand = ()  # those of `others` that were played on you
    effects: Effects = _NO_EFFECTS
    ending: Literal["bust", "stayed"] | None = None
    second_chances_spent: int = 0
    alone: bool = False
    target: int | None = None

    @property
    def pile(self) -> Counter[Card]:
        return Counter(DECK) - Counter(self.hand + self.others + self.discards)

    @property
    def status(self) -> Status:
        if self.ending:
            return self.ending
        return "flip7" if is_full(self.hand) else "frozen" if self.effects.is_frozen else "playing"

    def ready(self) -> "TrackerState":
        """An empty pile is refilled only when a card is needed, from the discards of that time."""
        return self if self.pile else self.reshuffle()

    def reshuffle(self) -> "TrackerState":
        return replace(self, discards=())

    def next_round(self) -> "TrackerState":
        return TrackerState(discards=self.discards + self.hand + self.others, target=self.target)

    def see(self, card: Card) -> "TrackerState":
        state = self.ready()
        if card not in DECK:
            raise ValueError(f"Flip 7 has no card {show(card)}")
        if not state.pile[card]:
            hint = "; reshuffle if the discards are back in" * (card in state.discards)
            raise ValueError(
                f"no {show(card)} is left in the pile, of {DECK[card]} in the deck{hint}"
            )
        return replace(state, others=(*state.others, card))

    def take(self, card: Card) -> "TrackerState":
        self._check_is_in(f"card {show(card)} cannot be yours")
        result = outcome_of(card, self.hand)
        state = replace(self.see(card), effects=self.effects.after(card, result, self.alone))
        if result == "bust":
            return replace(state, ending="bust")
        if result == "saved":
            state = state.discard(card)
            return replace(
                state,
                hand=without(self.hand, SECOND_CHANCE),
                discards=(*state.discards, SECOND_CHANCE),
                second_chances_spent=self.second_chances_spent + 1,
            )
        if result != "kept" and not self.alone:  # it goes to another player
            return state
        return state.discard(card) if result == "spare" else state._keep(card)

    def receive(self, card: Card) -> "TrackerState":
        self._check_is_in(f"the {read_action(card)} cannot be played on you")
        if card in self.hand:
            raise ValueError(f"you already have a {card}")
        if self.others.count(card) <= self.attacks.count(card):
            raise ValueError(f"no {card} is there to receive; first enter it as another's card")
        return replace(self._keep(card), effects=self.effects.receive(card))

    def stay(self) -> "TrackerState":
        self._check_is_in("you cannot stay")
        if self.effects.forced:
            raise ValueError(f"you cannot stay: a flip-three forces {self.effects.forced} more")
        if not self.hand:
            raise ValueError("you cannot stay with an empty hand")
        return replace(self, ending="stayed")

    def discard(self, card: Card) -> "TrackerState":
        if card not in self.others:
            raise ValueError(f"card {show(card)} is not in front of another player")
        return replace(self, others=without(self.others, card), discards=(*self.discards, card))

    def _keep(self, card: Card) -> "TrackerState":
        """One of `others` becomes yours."""
        if card in ATTACKS:
            return replace(self, attacks=(*self.attacks, card))
        return replace(self, hand=(*self.hand, card), others=without(self.others, card))

    def _check_is_in(self, refusal: str) -> None:
        if self.status != "playing":
            raise ValueError(f"{refusal}: your round is over ({self.status})")
