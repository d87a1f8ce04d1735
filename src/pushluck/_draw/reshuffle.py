"""Advice that looks past the end of the pile, to the discards that are then shuffled in."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import replace
from typing import Any

from .._common.actions import SECOND_CHANCE, Effects
from .._common.budget import Budget
from .._common.ties import is_tie
from .._common.types import Card, Number
from .._engines.objective import FOR_CHANCE, FOR_TARGET, Objective
from .advice import Advice, advice_at, value_of
from .checked import CheckedGame
from .position import Position, listed_cards


def take_discards(position: Position, discards: Iterable[Card]) -> Counter[Card]:
    """Take the discards out of the pile, and count them."""
    counts: Counter[Card] = Counter()
    for found in listed_cards(discards, "discards"):
        card = position.game.card(found)
        position.discard(card)
        counts[card] += 1
    return counts


def advice_past_pile(
    position: Position, discards: Counter[Card], objective: Objective, budget: Budget
) -> Advice:
    """Whoever empties the pile holds all its numbers, so few states need a second solve."""
    start = position.encoded()
    if not discards or position.effects.is_frozen or not _can_run_out(position):
        return advice_at(start, objective, budget)
    if objective.rule == FOR_TARGET:
        return _for_target(position, discards, objective, budget)

    def after_pile(*effects: Any) -> Advice:
        later = _reshuffled(position, discards, Effects(*effects))
        return advice_at(later.encoded(), objective, budget)

    def worth_after_pile(*effects: Any) -> Number:
        return value_of(after_pile(*effects), objective)

    pile = start.count_pile()
    if pile.active:
        return advice_at(start, objective, budget, after_pile=worth_after_pile)
    later = after_pile(*position.effects)
    if not pile.cards:
        return later
    # The next card goes to another player, and leaves the same choice.
    return Advice(later.draw, later.stop_value, value_of(later, objective), objective.ratio(0))


def _for_target(
    position: Position, discards: Counter[Card], target: Objective, budget: Budget
) -> Advice:
    """The engines cannot settle these ties, as the pile's end has another worth for the average."""
    chance = Objective(FOR_CHANCE, target.threshold, exact=target.exact)
    advice = advice_past_pile(position, discards, chance, budget)
    if advice.draw_value is None or not is_tie(advice.stop_value, advice.draw_value):
        return advice
    average = Objective(exact=target.exact)
    return replace(advice, draw=advice_past_pile(position, discards, average, budget).draw)


def _can_run_out(position: Position) -> bool:
    game, counts = position.game, position.counts
    new = sum([counts[card] > 0 and card not in position.held for card in game.numbers])
    duplicates = sum([counts[card] for card in game.numbers]) - new
    most = game.rules.max_cards
    return duplicates <= counts.get(SECOND_CHANCE, 0) + position.effects.is_protected and (
        most is None or len(position.held) + new < most
    )


def _reshuffled(position: Position, discards: Counter[Card], effects: Effects) -> Position:
    """The position once every card of the pile is drawn, with no bust."""
    game, hand, pile = position.game, position.scoring.copy(), discards.copy()
    forgiven = 0
    for card, copies in position.counts.items():
        if card in game.modifiers:
            hand += [card] * copies
        elif card in game.numbers and copies:
            is_new = card not in position.held
            hand += [card] * is_new
            pile[card] += copies - is_new
            forgiven += copies - is_new
    # A used second chance is discarded. So is a spare, unless another player can take it.
    chances = position.counts.get(SECOND_CHANCE, 0) + position.effects.is_protected
    pile[SECOND_CHANCE] += chances - effects.is_protected if game.rules.alone else forgiven
    later = Position(CheckedGame(pile + Counter(hand), game.rules), hand)
    later.effects = effects
    return later
