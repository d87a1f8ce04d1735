"""Scratch cards: spaces are scratched in random order until a symbol ends the card."""

from collections import Counter
from collections.abc import Hashable, Mapping
from dataclasses import dataclass
from decimal import Decimal
from fractions import Fraction
from types import MappingProxyType
from typing import Any, Literal, overload

from .._common.checks import read_items, real_number, show, whole_number
from .._common.distribution import Distribution
from .._common.limits import TooLargeError
from .._common.shuffling import Pile, simulate
from .._common.types import Number
from . import odds

MAX_SIMULATED_DRAWS = 1_000_000  # in one game
MAX_PRIZE = 10**300  # so that a mean fits a float
_BLANK = object()


@overload
def scratch_probability(
    spaces: int = ..., winners: int = ..., losers: int = ..., *, exact: Literal[False] = ...
) -> float: ...
@overload
def scratch_probability(
    spaces: int = ..., winners: int = ..., losers: int = ..., *, exact: bool
) -> Number: ...
def scratch_probability(
    spaces: int = 16, winners: int = 2, losers: int = 1, *, exact: bool = False
) -> Number:
    """The chance that every winning space shows before any losing one.

    >>> scratch_probability(exact=True)
    Fraction(1, 3)
    """
    spaces = whole_number(spaces, "spaces", least=0)
    winners = whole_number(winners, "winners", least=1)
    losers = whole_number(losers, "losers", least=0)
    if winners + losers > spaces:
        raise ValueError(
            f"winners ({show(winners)}) and losers ({show(losers)}) "
            f"do not fit in {show(spaces)} spaces"
        )
    if not exact and min(winners, losers) > 1075:  # below half the smallest float
        return 0.0
    return _ratio(1, odds.all_first(winners, losers), exact)


@dataclass(frozen=True)
class Symbol:
    """`count` spaces show it. `need` of them end the card and pay `prize`; None never ends it.

    It is checked when it joins a `ScratchCard`, where an error can give its name.
    """

    count: int
    need: int | None = None
    prize: float | Decimal | Fraction = 0


class ScratchCard:
    """`symbols` maps names to Symbols, and the rest of the `spaces` are blank.

    >>> card = ScratchCard({"win": Symbol(2, need=2), "lose": Symbol(1, need=1)}, spaces=16)
    >>> card.outcomes(exact=True)
    {'win': Fraction(1, 3), 'lose': Fraction(2, 3)}
    """

    def __init__(
        self,
        symbols: Mapping[Any, Symbol],
        *,
        spaces: int | None = None,
        max_scratches: int | None = None,
    ) -> None:
        self._symbols = {name: _checked(name, s) for name, s in read_items(symbols, "symbols")}
        if spaces is not None:
            spaces = whole_number(spaces, "spaces", least=0)
        filled = 0
        for name, symbol in self._symbols.items():
            filled += symbol.count
            if spaces is not None and filled > spaces:
                raise ValueError(
                    f"symbol {show(name)} brings the symbols to {show(filled)}, "
                    f"but the card has {show(spaces)} spaces"
                )
        self._spaces = filled if spaces is None else spaces
        self._blanks = self._spaces - filled
        if max_scratches is not None:
            max_scratches = whole_number(max_scratches, "max_scratches", least=0)
        self._max_scratches = max_scratches
        self._enders = {
            name: odds.Ender(symbol.count, symbol.need)
            for name, symbol in self._symbols.items()
            if symbol.need is not None
        }
        allowed = self._spaces if max_scratches is None else min(max_scratches, self._spaces)
        self._layout = odds.Layout(list(self._enders.values()), self._spaces, allowed)

    @property
    def symbols(self) -> Mapping[Any, Symbol]:
        return MappingProxyType(self._symbols)

    @property
    def spaces(self) -> int:
        return self._spaces

    @property
    def max_scratches(self) -> int | None:
        return self._max_scratches

    def outcomes(self, exact: bool = False) -> dict[Any, Number]:
        """The chance that each symbol with a need ends the card, and under None that none does."""
        ways, total = odds.outcomes(self._layout)
        chances = dict(zip(self._enders, ways, strict=True))
        if sum(ways) < total:
            chances[None] = total - sum(ways)
        ratios = {count: _ratio(count, total, exact) for count in set(chances.values())}
        return {name: ratios[count] for name, count in chances.items()}

    def expected_prize(self, exact: bool = False) -> Number:
        """The mean payout of one card."""
        ways, total = odds.outcomes(self._layout)
        prizes = [real_number(self._symbols[name].prize, "a prize") for name in self._enders]
        paid = sum(prize * count for prize, count in zip(prizes, ways, strict=True))
        return _ratio(paid.numerator, paid.denominator * total, exact)

    def scratches(self, exact: bool = False) -> Distribution:
        """The distribution of the number of spaces scratched."""
        chances = {n: _ratio(ways, total, exact) for n, ways, total in odds.scratches(self._layout)}
        return Distribution(chances, "spaces scratched")

    def hits(self, name: Hashable, exact: bool = False) -> Distribution:
        """The distribution of how many of one symbol show at the end."""
        symbol, label = self._symbol(name), f"{name} showing"
        if not self._enders and self._layout.scratches == self._spaces:
            return Distribution({symbol.count: _ratio(1, 1, exact)}, label)
        others = [ender for other, ender in self._enders.items() if other != name]
        own = odds.Ender(symbol.count, symbol.need or symbol.count + 1)
        ways, total = odds.hits(self._layout.with_enders(others), own)
        return Distribution({n: _ratio(w, total, exact) for n, w in enumerate(ways)}, label)

    def after(self, revealed: Mapping[Any, int], blanks: int = 0) -> "ScratchCard":
        """The card that is left once `revealed` ({name: how many}) and some blanks show."""
        scratched = blanks = whole_number(blanks, "blanks", least=0)
        if blanks > self._blanks:
            raise ValueError(f"{show(blanks)} blanks show, but the card has {show(self._blanks)}")
        symbols = self._symbols.copy()
        for name, found in read_items(revealed, "revealed"):
            symbol = self._symbol(name)
            shown = whole_number(found, f"the number showing of symbol {show(name)}", least=0)
            if shown > symbol.count:
                raise ValueError(
                    f"{show(shown)} of symbol {show(name)} show, but the card has {symbol.count}"
                )
            if symbol.need is not None and shown >= symbol.need:
                raise ValueError(f"the card has ended: symbol {show(name)} needs {symbol.need}")
            need = None if symbol.need is None else symbol.need - shown
            symbols[name] = Symbol(symbol.count - shown, need, symbol.prize)
            scratched += shown
        if scratched > self._layout.scratches:
            names = ", ".join(
                [*(show(name) for name, _ in revealed.items()), *["blanks"] * bool(blanks)]
            )
            raise ValueError(
                f"the card has ended: {show(scratched)} spaces show ({names}), "
                f"but max_scratches is {self._max_scratches}"
            )
        allowed = None if self._max_scratches is None else self._max_scratches - scratched
        return ScratchCard(symbols, spaces=self._spaces - scratched, max_scratches=allowed)

    def simulate(self, games: int, seed: int | None = None) -> dict[Any, float]:
        """The share of that many shuffled cards with each outcome. A seed repeats them."""
        layout = self._layout
        marked, needs = layout.marked, {name: ender.need for name, ender in self._enders.items()}
        counts = {name: ender.copies for name, ender in self._enders.items()}
        # Blanks matter only if the scratches can run out. Then either scratch through
        # them or, if that is shorter, just find where the marked spaces fell.
        is_capped = layout.scratches < layout.spaces
        through_blanks = min(layout.scratches, layout.depth * layout.spaces // max(marked, 1))
        draws = min(through_blanks, marked) if is_capped else layout.depth
        if draws > MAX_SIMULATED_DRAWS:
            raise TooLargeError(
                f"one simulated card takes about {show(draws)} draws; "
                f"the limit is {MAX_SIMULATED_DRAWS:,}"
            )
        places = Pile({True: layout.scratches, False: layout.spaces - layout.scratches})
        with_blanks = is_capped and through_blanks <= marked
        if with_blanks:
            counts[_BLANK] = layout.spaces - marked

        def play(pile: Pile[Any]) -> Any:
            allowed = layout.scratches if with_blanks else marked
            if is_capped and not with_blanks:
                places.shuffle(pile.random)
                allowed = sum([places.draw() for _ in range(marked)])
            showing: Counter[Any] = Counter()
            for _ in range(allowed):
                name = pile.draw()
                showing[name] += 1
                if showing[name] == needs.get(name):
                    return name
            return None

        return dict.fromkeys(needs, 0.0) | simulate(play, counts, games, seed)

    def _symbol(self, name: Hashable) -> Symbol:
        if name not in self._symbols:
            raise ValueError(f"unknown symbol {show(name)}; the card has {show([*self._symbols])}")
        return self._symbols[name]

    def _arguments(self) -> tuple[dict[Any, Symbol], int, int | None]:
        return self._symbols, self._spaces, self._max_scratches

    def __eq__(self, other: object) -> bool:
        return isinstance(other, ScratchCard) and self._arguments() == other._arguments()

    def __hash__(self) -> int:
        return hash((frozenset(self._symbols.items()), self._spaces, self._max_scratches))

    def __repr__(self) -> str:
        return "ScratchCard({}, spaces={}, max_scratches={})".format(*self._arguments())


def _checked(name: object, symbol: object) -> Symbol:
    if name is None:
        raise ValueError("a symbol cannot be named None, which stands for no symbol")
    if not isinstance(symbol, Symbol):
        raise TypeError(f"symbol {show(name)} must be a Symbol, not {type(symbol).__name__}")
    try:
        count, need = whole_number(symbol.count, "its count", least=0), symbol.need
        if need is not None:
            need = whole_number(need, "its need", least=1)
            if need > count:
                raise ValueError(f"it needs {show(need)}, but the card has only {show(count)}")
        if not -MAX_PRIZE < real_number(symbol.prize, "its prize") < MAX_PRIZE:
            raise TooLargeError("its prize must be below 1e300")
    except (TypeError, ValueError) as error:
        raise type(error)(f"symbol {show(name)}: {error}") from None
    is_plain = count is symbol.count and need is symbol.need
    return symbol if is_plain else Symbol(count, need, symbol.prize)


def _ratio(numerator: int, denominator: int, exact: bool) -> Number:
    """Dividing two ints rounds correctly, however long they are."""
    return Fraction(numerator, denominator) if exact else numerator / denominator
