"""The draw game's engines; the twin of `compiled/draw.pyx`."""

from .plain.choose import endings_of as plain_endings
from .plain.choose import forward_sum as plain_sum
from .quick import quick_advice, quick_array_scores, quick_score, quick_scores, with_fast_path

TYPE_CHECKING = False
if TYPE_CHECKING:
    from .table import Table
else:

    def __getattr__(name: str) -> object:  # the table is too heavy to load with the package
        if name != "Table":
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        from .table import Table

        return Table


__all__ = [
    "Table",
    "plain_endings",
    "plain_sum",
    "quick_advice",
    "quick_array_scores",
    "quick_score",
    "quick_scores",
    "with_fast_path",
]
