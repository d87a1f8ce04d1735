"""A symbol of a scratch card, and its prizes."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Any

from .._common.amounts import Amount
from .._common.checks import read_items, real_number, show, whole_number
from .._common.limits import TooLargeError

MAX_PRIZE = 10**300  # so that a mean fits a float


@dataclass(frozen=True)
class Symbol:
    """`count` spaces show it, and `need` of them win `prize`; with no need it never wins.

    A ladder of prizes, {need: prize}, takes the place of both: the highest step reached pays.
    A symbol is checked when it joins a `ScratchCard`, where an error can give its name.
    """

    count: int
    need: int | None = None
    prize: Any = 0  # an int, float, Decimal or Fraction, or a ladder of them

    def __hash__(self) -> int:  # a ladder has none
        return hash((self.count, self.need))


class Ladder(Mapping[int, Amount]):
    """A checked ladder: read-only, and from its lowest step up."""

    def __init__(self, steps: dict[int, Amount]) -> None:
        self._steps = dict(sorted(steps.items()))

    def __getitem__(self, need: int) -> Amount:
        return self._steps[need]

    def __iter__(self) -> Iterator[int]:
        return iter(self._steps)

    def __len__(self) -> int:
        return len(self._steps)

    def __repr__(self) -> str:
        return repr(self._steps)


def steps_of(symbol: Symbol) -> Mapping[int, Any]:
    """What a checked symbol pays, as a ladder."""
    if symbol.need is not None:
        return {symbol.need: symbol.prize}
    return symbol.prize if isinstance(symbol.prize, Ladder) else {}


def symbol_after(symbol: Symbol, shown: int) -> Symbol:
    """What is left of it. A prize that is won already becomes a step at 0."""
    count, steps = symbol.count - shown, steps_of(symbol)
    if not steps:
        return Symbol(count, None, symbol.prize)
    if symbol.need is not None and shown < symbol.need:
        return Symbol(count, symbol.need - shown, symbol.prize)
    return Symbol(count, None, {max(need - shown, 0): prize for need, prize in steps.items()})


def checked_symbol(name: object, symbol: object) -> Symbol:
    if name is None:
        raise ValueError("a symbol cannot be named None, which stands for no symbol")
    if not isinstance(symbol, Symbol):
        raise TypeError(f"symbol {show(name)} must be a Symbol, not {type(symbol).__name__}")
    try:
        count, need = whole_number(symbol.count, "its count", least=0), symbol.need
        prize = symbol.prize
        if need is not None:
            need = _checked_need(need, "its need", 1, count)
        if hasattr(prize, "items"):
            prize = _checked_ladder(prize, count)
            if need is not None:
                raise ValueError("a ladder has its own needs, so leave `need` out")
        else:
            _check_prize(prize)
    except (TypeError, ValueError) as error:
        raise type(error)(f"symbol {show(name)}: {error}") from None
    is_plain = count is symbol.count and need is symbol.need and prize is symbol.prize
    return symbol if is_plain else Symbol(count, need, prize)


def _checked_ladder(found: object, count: int) -> Ladder:
    steps = {}
    for need, prize in read_items(found, "its ladder"):
        _check_prize(prize)
        steps[_checked_need(need, "a step of its ladder", 0, count)] = prize
    if not steps:
        raise ValueError("its ladder has no steps")
    return Ladder(steps)


def _checked_need(found: object, what: str, least: int, count: int) -> int:
    need = whole_number(found, what, least=least)
    if need > count:
        raise ValueError(f"it needs {show(need)}, but the card has only {show(count)}")
    return need


def _check_prize(prize: object) -> None:
    if not -MAX_PRIZE < real_number(prize, "its prize") < MAX_PRIZE:
        raise TooLargeError("its prize must be below 1e300")
