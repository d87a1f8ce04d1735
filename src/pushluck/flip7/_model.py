"""The model of a match: how each player's round may end, and the race from there to the goal."""

from collections.abc import Sequence
from functools import lru_cache
from math import sqrt
from statistics import median_high
from types import ModuleType
from typing import TYPE_CHECKING

from .._common.types import Card
from .._draw.actions import FORCED_DRAWS
from .._draw.cards import FLIP_THREE, FREEZE, SECOND_CHANCE
from .._draw.checked import CheckedGame
from .._engines import backend
from ._hand import Hand, score_of
from ._round import RULES
from ._state import Counts, State

if TYPE_CHECKING:
    from .._engines.python.match import Prospects, Rival, Runner, Walk

FULL_HAND = RULES.max_cards or 0
USUAL_CARD = 10  # a deck whose cards are worth far more is counted in larger units
FAR_ROUNDS = 12  # a goal that is further off for everyone is scaled to this distance
HORIZON_ROUNDS = 20  # no one counts as further from the goal than this
EXTRA_DRAWS = 2  # that a flip-three forces on a player who would stay, short of a bust


class Cards:
    """A deck as the engine takes it, and the later rounds that it gives."""

    def __init__(self, engine: ModuleType, deck: Counts, goal: int) -> None:
        game = CheckedGame(deck, RULES)
        points = {card: score_of((card,)) for card in deck}
        usual = median_high([points[card] for card in deck if points[card]] or [1])
        self.engine, self.unit = engine, max(round(usual / USUAL_CARD), 1)
        self._places = {card: place for place, card in enumerate(game.numbers)}
        self._order = [*game.numbers, *game.modifiers]
        self._numbers = [min(self.units(n), engine.OUTCOMES) for n in game.numbers.values()]
        self._modifiers = [(self.units(added), times) for added, times in game.modifiers.values()]
        self._factors = {card: times for card, (_, times) in game.modifiers.items()}

        counts, cards = self.counts(deck), game.cards
        attacks = _attacks(deck.get(FREEZE, 0) / cards, deck.get(FLIP_THREE, 0) / cards)
        bust, *gains = self.prospects((), counts, counts).outcomes(self.points(0), 1, *attacks)
        gains[0] += bust
        mean = max(sum([gain * chance for gain, chance in enumerate(gains)]), 1)
        self.far = FAR_ROUNDS * mean
        horizon = min(round(HORIZON_ROUNDS * mean), self.need(goal))
        self.walk: Walk = engine.Walk(gains, horizon, max(round(mean / 6), 1))

    def units(self, points: int) -> int:
        return round(points / self.unit)

    def need(self, points: int) -> int:
        return -(-points // self.unit)

    def points(self, score: int) -> list[float]:
        """The utility of a player who plays for the best average."""
        start = self.units(score)
        return [0.0, *range(start, start + self.engine.OUTCOMES - 1)]

    def counts(self, pile: Counts) -> list[float]:
        attacks = pile.get(FREEZE, 0) + pile.get(FLIP_THREE, 0)
        return [*map(pile.__getitem__, self._order), pile.get(SECOND_CHANCE, 0), attacks]

    def prospects(self, hand: Hand, first: Sequence[float], later: Sequence[float]) -> "Prospects":
        held = [self._places[card] for card in hand if card in self._places]
        factor = 1
        for card in hand:
            factor *= self._factors.get(card, 1)
        return self.engine.Prospects(  # type: ignore[no-any-return]
            self._numbers,
            self._modifiers,
            first,
            later,
            held,
            sum([self._numbers[place] for place in held]),
            min(factor, self.engine.OUTCOMES),
            FULL_HAND - len(held),
            self.units(RULES.bonus[FULL_HAND]),
            SECOND_CHANCE in hand,
        )


@lru_cache(maxsize=8)
def _cards(engine: ModuleType, deck: tuple[tuple[Card, int], ...], goal: int) -> Cards:
    return Cards(engine, dict(deck), goal)


def _attacks(freeze: float, flip_three: float) -> tuple[float, float]:
    """The chances of being stopped and of being pushed at each turn, from the cards' shares."""
    return freeze, min(flip_three * EXTRA_DRAWS, 1)


class Model:
    """The chances in a round that someone is still in, with a card left to draw."""

    def __init__(self, state: State) -> None:
        self.state, seats = state, state.seats
        self.cards = cards = _cards(backend.engine("match"), tuple(state.deck.items()), state.goal)
        self.playing = [place for place, seat in enumerate(seats) if seat.status == "playing"]
        self.scores = [0 if seat.status == "bust" else score_of(seat.hand) for seat in seats]
        bust_needs = [cards.need(state.goal - seat.total) for seat in seats]
        self.needs = [
            cards.need(state.goal - seat.total - score)
            for seat, score in zip(seats, self.scores, strict=True)
        ]
        nearest = min(self.needs)
        scale = sqrt(cards.far / nearest) if nearest > cards.far else 1.0
        shift = cards.far - nearest * scale if nearest > cards.far else 0.0
        self.runners: list[Runner] = [
            cards.engine.Runner(cards.walk, need, bust_need, scale, shift)
            for need, bust_need in zip(self.needs, bust_needs, strict=True)
        ]

        pile = state.next_pile
        first = later = cards.counts(pile)
        size, discards = sum(pile.values()), sum(state.discards.values())
        self.freeze, self.flip_three = pile.get(FREEZE, 0) / size, pile.get(FLIP_THREE, 0) / size
        self.attacks = _attacks(self.freeze, self.flip_three)
        past = 1 - size / (3 * len(self.playing) + 2)
        if past > 0 and discards and pile is state.pile:
            later = [
                (size + past * discards) * ((1 - past) * now / size + past * then / discards)
                for now, then in zip(first, cards.counts(state.discards), strict=True)
            ]
        self.acts = 1 - later[-1] / sum(later)
        self.forced = [0.0 if seat.hand else 1.0 for seat in seats]
        for duty in state.duties:
            if duty.draws:
                forced = 1 + (duty.draws - 1) * self.acts
                self.forced[duty.seat] = max(self.forced[duty.seat], forced)
        self.prospects = {
            seat: cards.prospects(seats[seat].hand, first if seat == state.due else later, later)
            for seat in self.playing
        }
        self._rivals: dict[int, Rival] = {}

    def _rival(self, seat: int) -> "Rival":
        if seat not in self._rivals:
            last = outcomes = [0.0, 1.0] + [0.0] * (self.cards.engine.OUTCOMES - 2)
            if seat in self.playing:
                hand, utility = self.prospects[seat], self.cards.points(self.scores[seat])
                outcomes = hand.outcomes(utility, self.forced[seat], *self.attacks)
                last = hand.peaks(self.freeze)
            self._rivals[seat] = self.runners[seat].rival(outcomes, last)
        return self._rivals[seat]

    def values(self, seat: int) -> tuple[float, float]:
        """The chances to win by staying and by drawing."""
        rivals = [self._rival(other) for other in range(len(self.needs)) if other != seat]
        utility = self.runners[seat].utility(rivals)
        stay = utility[1]
        if seat not in self.playing:
            return stay, stay
        hand, forced = self.prospects[seat], max(self.forced[seat], 1)
        if len(self.playing) > 1:
            return stay, hand.draw_value(utility, forced, *self.attacks)
        draw = hand.draw_value(utility, forced, self.freeze, 0)
        if forced == 1:
            blank = max(stay, draw)
            three = hand.draw_value(utility, 1 + (FORCED_DRAWS - 1) * self.acts, self.freeze, 0)
            draw += self.freeze * (stay - blank) + self.flip_three * (three - blank)
        return stay, draw

    def chance(self, seat: int) -> float:
        stay, draw = self.values(seat)
        return draw if self.forced[seat] else max(stay, draw)
