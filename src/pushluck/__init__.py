"""Exact odds and optimal play for games that draw without replacement.

>>> import pushluck
>>> pushluck.expected_score([2, 2, 2, 2], exact=True)
Fraction(20, 7)
"""

from ._backend import backend, backend_reason
from ._limits import TooLargeError
from ._score import CardDrawPoints, expected_score
from ._version import VERSION as __version__

# The other names load on first use, which keeps `import pushluck` to a few milliseconds.
_LAZY = {
    "Advice": "._strategy",
    "Distribution": "._distribution",
    "Rules": "._rules",
    "ScratchCard": "._scratch",
    "Strategy": "._strategy",
    "Symbol": "._scratch",
    "advise": "._draw",
    "at_least": "._utility",
    "evaluate": "._draw",
    "expected_scores": "._batch",
    "flip7": ".flip7",
    "scratch_probability": "._scratch",
    "solve": "._draw",
}

TYPE_CHECKING = False
if TYPE_CHECKING:  # also how PyInstaller finds them
    from . import flip7
    from ._batch import expected_scores
    from ._distribution import Distribution
    from ._draw import advise, evaluate, solve
    from ._rules import Rules
    from ._scratch import ScratchCard, Symbol, scratch_probability
    from ._strategy import Advice, Strategy
    from ._utility import at_least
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
    "Advice",
    "CardDrawPoints",
    "Distribution",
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
    "evaluate",
    "expected_score",
    "expected_scores",
    "flip7",
    "scratch_probability",
    "solve",
]
