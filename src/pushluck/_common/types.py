"""The type aliases of the public signatures."""

from collections.abc import Callable, Iterable
from fractions import Fraction
from typing import Any, Protocol, TypeAlias


class _Counts(Protocol):
    def __len__(self) -> int: ...
    def __getitem__(self, value: int, /) -> Any: ...


class _CountsByCard(Protocol):
    def items(self) -> Iterable[tuple[Any, Any]]: ...


Card: TypeAlias = int | str
Deck: TypeAlias = _Counts | _CountsByCard
Number: TypeAlias = float | Fraction
Progress: TypeAlias = Callable[[float], object]
Utility: TypeAlias = Callable[[Any], Any]
