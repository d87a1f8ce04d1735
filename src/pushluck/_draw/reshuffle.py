"""Advice that looks past the end of the pile, to the discards that are then shuffled in."""

from collections import Counter
from collections.abc import Iterable

from .._common.actions import SECOND_CHANCE, Effects
from .._common.budget import Budget
from .._common.types import Card
from .advice import Advice, advice_at, value_of
from .checked import CheckedGame
from .position import Position, listed_cards
from .solver import Objective
from .table import TableSolver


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
    if position.effects.is_frozen or not discards or not _can_run_out(position):
        return advice_at(position, objective, budget)

    def after_pile(effects: Effects) -> Advice:
        return advice_at(_reshuffled(position, discards, effects), objective, budget)

    if position.active_cards:
        solver = TableSolver(
            position,
            objective,
            budget,
            keep=False,
            after_pile=lambda *effects: value_of(after_pile(Effects(*effects)), objective),
        )
        return advice_at(position, objective, budget, solver)
    later = after_pile(position.effects)
    if not position.cards:
        return later
    # The next card goes to another player, and leaves the same choice.
    return Advice(later.draw, later.stop_value, value_of(later, objective), objective.ratio(0))


def _can_run_out(position: Position) -> bool:
    game, counts = position.game, position.counts
    new = [card for card in game.numbers if counts[card] and card not in position.held]
    duplicates = position.busts + sum([counts[card] - 1 for card in new])
    most = game.rules.max_cards
    return duplicates <= counts.get(SECOND_CHANCE, 0) + position.has_second_chance and (
        most is None or len(position.held) + len(new) < most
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
    chances = position.counts.get(SECOND_CHANCE, 0) + position.has_second_chance
    pile[SECOND_CHANCE] += chances - effects.is_protected if game.rules.alone else forgiven
    later = Position(CheckedGame(pile + Counter(hand), game.rules), hand)
    later.effects = effects
    return later
