"""The draw game's engines; the twin of `compiled/draw.pyx`."""

from .entry.batch import quick_rows
from .entry.fast_path import quick_advice, with_fast_path

TYPE_CHECKING = False
if TYPE_CHECKING:
    from .entry.method import Solution
else:

    def __getattr__(name: str) -> object:  # it is too heavy to load with the package
        if name != "Solution":
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        from .entry.method import Solution

        globals()[name] = Solution
        return Solution


__all__ = ["Solution", "quick_advice", "quick_rows", "with_fast_path"]
