"""A deck and a goal as the match engine takes them, and the later rounds that they give."""

from collections.abc import Sequence
from functools import lru_cache
from math import prod, sqrt
from types import ModuleType
from typing import TYPE_CHECKING

from ..._common.types import Card
from ..._draw.cards import FLIP_THREE, FREEZE, SECOND_CHANCE
from ..._draw.checked import CheckedGame
from ..._engines import backend
from .._hand import Hand, score_of
from .._round import RULES
from .._state import Counts

if TYPE_CHECKING:
    from ..._engines.python.match import Prospects, Runner, Walk

FULL_HAND = RULES.max_cards or 0
USUAL_CARD = 10  # a deck whose cards are worth far more is counted in larger units
FAR_ROUNDS = 12  # a goal that is further off for everyone is scaled to this distance
HORIZON_ROUNDS = 20  # no one counts as further from the goal than this
EXTRA_DRAWS = 2  # that a flip-three forces on a player who would stay, short of a bust
# Those behind take risks and those ahead stay early, so a lead is less safe than steady play would
# make it. A later round is a gamble of the same mean: its score is raised by STAKE, or else lost,
# and varies by up to SPREAD of itself. Both were fitted to simulated matches of two and of four.
STAKE, SPREAD = 1.1, 0.6
SPREAD_STEPS = 10  # either way


class Scale:
    """Counts points in units, so that any deck's round fits the engine's outcomes."""

    def __init__(self, engine: ModuleType, deck: Counts, goal: int) -> None:
        game = CheckedGame(deck, RULES)
        scores = sorted(filter(None, [score_of((card,)) for card in deck]))
        self._engine, self._goal = engine, goal
        self._unit = max(round(scores[len(scores) // 2] / USUAL_CARD), 1)
        self._places = {card: place for place, card in enumerate(game.numbers)}
        self._order = [*game.numbers, *game.modifiers]
        self._numbers = [min(self._units(n), engine.OUTCOMES) for n in game.numbers.values()]
        self._modifiers = [(self._units(added), times) for added, times in game.modifiers.values()]
        self._factors = {card: times for card, (_, times) in game.modifiers.items()}
        self.staying = [0.0, 1.0] + [0.0] * (engine.OUTCOMES - 2)

        counts = self.counts(deck)
        fresh = self.prospects((), counts, counts)
        bust, *gains = fresh.outcomes(self.points(0), 1, *attacks(counts))
        gains[0] += bust
        mean = max(sum([gain * chance for gain, chance in enumerate(gains)]), 1)
        self._far = FAR_ROUNDS * mean
        horizon = min(round(HORIZON_ROUNDS * mean), self.need(0))
        self._walk: Walk = engine.Walk(_gambled(gains), horizon, max(round(mean / 6), 1))

    def _units(self, points: int) -> int:
        return round(points / self._unit)

    def need(self, total: int) -> int:
        """The units from a total to the goal."""
        return -((total - self._goal) // self._unit)

    def points(self, score: int) -> list[float]:
        """The utility of a player who plays for the best average."""
        start = self._units(score)
        return [0.0, *range(start, start + self._engine.OUTCOMES - 1)]

    def counts(self, pile: Counts) -> list[float]:
        """Each number and modifier, then second chances, freezes and flip-threes."""
        actions = [pile.get(card, 0) for card in (SECOND_CHANCE, FREEZE, FLIP_THREE)]
        return [*map(pile.__getitem__, self._order), *actions]

    def prospects(self, hand: Hand, first: Sequence[float], later: Sequence[float]) -> "Prospects":
        held = [self._places[card] for card in hand if card in self._places]
        return self._engine.Prospects(  # type: ignore[no-any-return]
            self._numbers,
            self._modifiers,
            [*first[:-2], first[-2] + first[-1]],
            [*later[:-2], later[-2] + later[-1]],
            held,
            sum([self._numbers[place] for place in held]),
            min(prod([self._factors.get(card, 1) for card in hand]), self._engine.OUTCOMES),
            FULL_HAND - len(held),
            self._units(RULES.bonus[FULL_HAND]),
            SECOND_CHANCE in hand,
        )

    def runners(self, needs: list[int], bust_needs: list[int]) -> list["Runner"]:
        """Far from the goal, what a lead is worth falls with the root of the distance."""
        nearest, scale, shift = min(needs), 1.0, 0.0
        if nearest > self._far:
            scale = sqrt(self._far / nearest)
            shift = self._far - nearest * scale
        pairs = zip(needs, bust_needs, strict=True)
        return [self._engine.Runner(self._walk, *pair, scale, shift) for pair in pairs]


def scale_of(deck: Counts, goal: int) -> Scale:
    return _cached_scale(backend.engine("match"), tuple(deck.items()), goal)


@lru_cache(maxsize=8)
def _cached_scale(engine: ModuleType, deck: tuple[tuple[Card, int], ...], goal: int) -> Scale:
    return Scale(engine, dict(deck), goal)


def attacks(counts: Sequence[float]) -> tuple[float, float]:
    """The chances, at each turn, of being stopped by a freeze and pushed by a flip-three.

    About one card is drawn for each player between turns, so on average one card's worth comes.
    """
    cards = sum(counts)
    return counts[-2] / cards, min(EXTRA_DRAWS * counts[-1] / cards, 1)


def _gambled(gains: list[float]) -> list[float]:
    steps = range(-SPREAD_STEPS, SPREAD_STEPS + 1)
    factors = [STAKE * (1 + SPREAD * step / SPREAD_STEPS) for step in steps]
    spread = [1 - 1 / STAKE] + [0.0] * round(len(gains) * factors[-1])
    for gain, chance in enumerate(gains):
        for factor in factors:
            whole, part = divmod(gain * factor, 1)
            spread[int(whole)] += chance / STAKE / len(factors) * (1 - part)
            spread[int(whole) + 1] += chance / STAKE / len(factors) * part
    return spread
