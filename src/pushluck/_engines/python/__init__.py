"""The engines in pure Python: the fallback, and the source of exact fractions."""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import ParamSpec, TypeVar

    Arguments = ParamSpec("Arguments")
    Result = TypeVar("Result")

# These engines are far slower, so they may take this many times the seconds of a budget.
PATIENCE = 10


def frees_on_failure(work: Callable[Arguments, Result]) -> Callable[Arguments, Result]:
    """A MemoryError's traceback would keep the failed work alive, and starve the handler."""

    def guarded(*args: Arguments.args, **kwargs: Arguments.kwargs) -> Result:
        try:
            return work(*args, **kwargs)
        except MemoryError:
            del args
        raise MemoryError("the system could not give the memory that this game needs")

    return guarded
