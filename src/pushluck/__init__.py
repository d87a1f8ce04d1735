"""Exact odds and optimal play for games that draw without replacement.

>>> import pushluck
>>> pushluck.expected_score([2, 2, 2, 2], exact=True)
Fraction(20, 7)
"""

from ._common.limits import TooLargeError
from ._draw.score import CardDrawPoints, expected_score
from ._engines.backend import backend, backend_reason
from ._version import VERSION as __version__

# The other names load on first use, which keeps `import pushluck` to a few milliseconds.
_LAZY = {
    "Advice": "._draw.advice",
    "Bust": "._custom.moves",
    "Choice": "._custom.moves",
    "DRAW": "._custom.moves",
    "Distribution": "._common.distribution",
    "Draw": "._custom.moves",
    "End": "._custom.moves",
    "Game": "._custom.game",
    "GameStrategy": "._custom.game",
    "Race": "._race.race",
    "Roll": "._custom.dice",
    "Rules": "._draw.rules",
    "ScratchCard": "._scratch.card",
    "Strategy": "._draw.strategy",
    "Symbol": "._scratch.symbol",
    "advise": "._draw.solving",
    "at_least": "._common.utility",
    "dice": "._custom.dice",
    "draw_game": "._race.draw_game",
    "evaluate": "._draw.solving",
    "expected_scores": "._draw.batch.calls",
    "flip7": ".flip7",
    "race": "._race.race",
    "read_deck": "._read.deck_list",
    "read_symbols": "._read.symbol_list",
    "scratch_probability": "._scratch.card",
    "solve": "._draw.solving",
    "sweep": "._draw.batch.calls",
}

TYPE_CHECKING = False
if TYPE_CHECKING:  # also how PyInstaller finds them
    from . import flip7
    from ._common.distribution import Distribution
    from ._common.utility import at_least
    from ._custom.dice import Roll, dice
    from ._custom.game import Game, GameStrategy
    from ._custom.moves import DRAW, Bust, Choice, Draw, End
    from ._draw.advice import Advice
    from ._draw.batch.calls import expected_scores, sweep
    from ._draw.rules import Rules
    from ._draw.solving import advise, evaluate, solve
    from ._draw.strategy import Strategy
    from ._race.draw_game import draw_game
    from ._race.race import Race, race
    from ._read.deck_list import read_deck
    from ._read.symbol_list import read_symbols
    from ._scratch.card import ScratchCard, scratch_probability
    from ._scratch.symbol import Symbol
else:

    def __getattr__(name: str) -> object:
        if name not in _LAZY:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        from importlib import import_module

        module = import_module(_LAZY[name], __name__)
        found = globals()[name] = module if name == "flip7" else getattr(module, name)
        return found

    def __dir__() -> list[str]:
        return sorted(__all__)


__all__ = [
    "DRAW",
    "Advice",
    "Bust",
    "CardDrawPoints",
    "Choice",
    "Distribution",
    "Draw",
    "End",
    "Game",
    "GameStrategy",
    "Race",
    "Roll",
    "Rules",
    "ScratchCard",
    "Strategy",
    "Symbol",
    "TooLargeError",
    "__version__",
    "advise",
    "at_least",
    "backend",
    "backend_reason",
    "dice",
    "draw_game",
    "evaluate",
    "expected_score",
    "expected_scores",
    "flip7",
    "race",
    "read_deck",
    "read_symbols",
    "scratch_probability",
    "solve",
    "sweep",
]
