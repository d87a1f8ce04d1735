"""One shuffled game, played card by card."""

from .._common.shuffling import Pile
from .._common.types import Card
from .checked import CheckedGame
from .position import Position
from .solver import Solver


def play(game: CheckedGame, solver: Solver, pile: Pile[Card]) -> int:
    """The final score."""
    position = Position(game)
    while position.active_cards and position.can_draw:
        if not position.effects.forced and not solver.draws(position):
            break
        card = pile.draw()
        if card in game.inert:
            position.discard(card)
            continue
        effects = position.effects.after_draw()
        if card in position.held:
            forgiving = effects.after_duplicate()
            if forgiving is None:
                return 0
            position.discard(card)
            position.effects = forgiving
        else:
            scores = card in game.numbers or card in game.modifiers
            position.hold(card) if scores else position.discard(card)
            position.effects = effects.receive(card)
    return position.score
