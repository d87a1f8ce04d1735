"""C functions for Cython (`cimport`) and Numba (`get_cython_function_address`).

`capi.pxd` declares them. Both tools look them up in `__pyx_capi__`, so this module
only has to publish the compiled core's. It cannot be imported without that core.
"""

from __future__ import annotations

from ._engines.backend import load_compiled

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ._common.types import Deck, Utility
    from ._draw.rules import Rules
    from ._engines.compiled.draw import Prepared

OK, INVALID, TOO_LARGE, NO_MEMORY = range(4)

__pyx_capi__ = load_compiled().__pyx_capi__


def prepare(
    deck: Deck,
    *,
    rules: Rules | None = None,
    utility: Utility | None = None,
    target: int | None = None,
) -> Prepared:
    """Any draw game, for the C function `advise`. Keep it alive while its `address` is in use.

    Its `cards` are those with copies, in the order in which `advise` counts them.
    """
    from ._common.budget import Budget
    from ._draw.checked import CheckedGame
    from ._draw.objective import read_objective
    from ._draw.position import Position

    game = CheckedGame(deck, rules)
    spelled = {game.card(name): name for name in game.rules.points}
    cards = tuple(spelled.get(c, c) if isinstance(c, str) else c for c in game.counts)
    start, objective = Position(game).encoded(), read_objective(utility, target, False)
    prepared: Prepared = load_compiled().Prepared(cards, start, objective, Budget())
    return prepared
