"""Scratch cards: spaces are scratched in random order, and symbols that reach their need win."""

from collections.abc import Hashable, Iterable, Mapping
from fractions import Fraction
from itertools import chain, islice
from types import MappingProxyType
from typing import Any, Literal, overload

from .._common.amounts import Amount, as_written, in_units, merged, merged_as_written, plain_amount
from .._common.budget import Budget
from .._common.checks import read_items, show, whole_number
from .._common.distribution import Distribution, with_ends
from .._common.limits import DEFAULT_MEMORY_LIMIT
from .._common.settings import setting
from .._common.shuffling import Simulation
from .._common.types import Number, Progress
from . import pays_first, reveal
from .pays_first import Layout, Need
from .symbol import Symbol, checked_symbol, steps_of, symbol_after

PAYS = ("first", "best", "all")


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
    return _ratio(1, pays_first.all_first(winners, losers), exact)


class ScratchCard:
    """`symbols` maps names to Symbols, and the rest of the `spaces` are blank.

    It `pays` the "first" symbol to reach its need, which ends the card. Or else every allowed
    scratch is made, and it pays the "best" prize reached or "all" of them.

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
        pays: str = "first",
    ) -> None:
        if not isinstance(pays, str) or pays not in PAYS:
            raise ValueError(f"pays must be 'first', 'best' or 'all', not {show(pays)}")
        self._pays = pays
        self._symbols = {
            name: checked_symbol(name, s) for name, s in read_items(symbols, "symbols")
        }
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
            max_scratches = whole_number(max_scratches, setting("max_scratches"), least=0)
        self._max_scratches = max_scratches
        self._needs = {}  # each symbol that can win, with the least that it needs
        for name, symbol in self._symbols.items():
            if symbol.need is not None:
                self._needs[name] = Need(symbol.count, symbol.need)
            elif ladder := steps_of(symbol):
                if pays == "first":
                    ways = setting("best_or_all", "'best' or 'all'")
                    raise ValueError(
                        f"symbol {show(name)} has a ladder, so {setting('pays')} must be {ways}"
                    )
                self._needs[name] = Need(symbol.count, min(ladder))
        allowed = self._spaces if max_scratches is None else min(max_scratches, self._spaces)
        self._layout = Layout(list(self._needs.values()), self._spaces, allowed)
        self._counts: reveal.Counts | None = None

    @property
    def symbols(self) -> Mapping[Any, Symbol]:
        return MappingProxyType(self._symbols)

    @property
    def spaces(self) -> int:
        return self._spaces

    @property
    def max_scratches(self) -> int | None:
        return self._max_scratches

    @property
    def pays(self) -> str:
        return self._pays

    def outcomes(
        self,
        exact: bool = False,
        *,
        memory_limit: int = DEFAULT_MEMORY_LIMIT,
        progress: Progress | None = None,
    ) -> dict[Any, Number]:
        """The chance that each symbol with a need pays, and under None that none does."""
        with Budget(memory_limit, progress) as budget:
            ways, unpaid, total = self._counted(budget)
        chances = dict(zip(self._needs, map(sum, ways), strict=True))
        if unpaid:
            chances[None] = unpaid
        ratios = {count: _ratio(count, total, exact) for count in set(chances.values())}
        return {name: ratios[count] for name, count in chances.items()}

    def expected_prize(
        self,
        exact: bool = False,
        *,
        memory_limit: int = DEFAULT_MEMORY_LIMIT,
        progress: Progress | None = None,
    ) -> Number:
        """The mean payout of one card."""
        with Budget(memory_limit, progress) as budget:
            paid, total = self._prizes_paid(budget)
        mean = sum([as_written(prize) * ways for prize, ways in paid.items()])
        return _ratio(mean.numerator, mean.denominator * total, exact)

    def payout(
        self,
        exact: bool = False,
        *,
        memory_limit: int = DEFAULT_MEMORY_LIMIT,
        progress: Progress | None = None,
    ) -> Distribution:
        """The distribution of what one card pays."""
        with Budget(memory_limit, progress) as budget:
            paid, total = (self._sums_paid if self._pays == "all" else self._prizes_paid)(budget)
            return _distribution(((x, ways, total) for x, ways in paid.items()), exact, "payout")

    def scratches(self, exact: bool = False) -> Distribution:
        """The distribution of the number of spaces scratched."""
        return _lengths(self._layout if self._pays == "first" else self._layout.ended_by([]), exact)

    def hits(self, name: Hashable, exact: bool = False) -> Distribution:
        """The distribution of how many of one symbol show at the end."""
        symbol, label = self._symbol(name), f"{name} showing"
        if self._pays != "first" or not self._needs:
            chances = reveal.hits(symbol.count, self._spaces, self._layout.scratches, exact)
            return _of_possible(chances, label)
        others = [need for other, need in self._needs.items() if other != name]
        own = Need(symbol.count, symbol.need or symbol.count + 1)
        ways, total = pays_first.hits(self._layout.ended_by(others), own)
        return _distribution(((n, each, total) for n, each in enumerate(ways)), exact, label)

    def collect_probability(self, names: Iterable[Hashable], exact: bool = False) -> Number:
        """The chance that all these reach their need before another does or scratches run out."""
        named = self._named(names)
        rivals = [need for name, need in self._needs.items() if name not in named]
        if not all(need for _, need in rivals):
            return _ratio(0, 1, exact)
        missing = [need for need in named.values() if need.need]
        if not missing or (not rivals and self._layout.scratches == self._spaces):
            return _ratio(1, 1, exact)
        card = Layout(rivals, self._spaces, self._layout.scratches, missing)
        return _ratio(*pays_first.collection(card), exact)

    def collect_scratches(self, names: Iterable[Hashable], exact: bool = False) -> Distribution:
        """The scratches until all these reach their need, if nothing else ends the card."""
        missing = [need for need in self._named(names).values() if need.need]
        return _lengths(Layout([], self._spaces, self._spaces if missing else 0, missing), exact)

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
            if self._pays == "first" and symbol.need is not None and shown >= symbol.need:
                raise ValueError(f"the card has ended: symbol {show(name)} needs {symbol.need}")
            symbols[name] = symbol_after(symbol, shown)
            scratched += shown
        if scratched > self._layout.scratches:
            names = ", ".join(
                [*(show(name) for name, _ in revealed.items()), *["blanks"] * bool(blanks)]
            )
            raise ValueError(
                f"the card has ended: {show(scratched)} spaces show ({names}), "
                f"but {setting('max_scratches')} is {self._max_scratches}"
            )
        allowed = None if self._max_scratches is None else self._max_scratches - scratched
        spaces = self._spaces - scratched
        return ScratchCard(symbols, spaces=spaces, max_scratches=allowed, pays=self._pays)

    def simulate(
        self, games: int, seed: int | None = None, *, progress: Progress | None = None
    ) -> dict[Any, float]:
        """The share of that many shuffled cards with each outcome. A seed repeats them."""
        from .simulation import scratch_many

        with Budget(progress=progress) as budget:
            simulation = Simulation(games, seed, budget.report)
            *wins, unpaid = scratch_many(
                self._layout, self._prize_symbols(), self._pays, simulation
            )
        counts = dict(zip(self._needs, wins, strict=True))
        return simulation.shares(counts | {None: unpaid} if unpaid else counts)

    def _counted(self, budget: Budget) -> reveal.Counts:
        if self._counts is None:
            if self._pays == "first":
                ways, total = pays_first.outcomes(self._layout, budget)
                self._counts = [[count] for count in ways], total - sum(ways), total
            else:
                count = reveal.best if self._pays == "best" else reveal.each
                symbols, scratches = self._prize_symbols(), self._layout.scratches
                self._counts = count(symbols, self._spaces, scratches, budget)
        return self._counts

    def _prizes_paid(self, budget: Budget) -> tuple[dict[Amount, int], int]:
        """The ways in which each prize is paid, and all ways."""
        ways, unpaid, total = self._counted(budget)
        paid = zip([0, *self._prizes()], [unpaid, *chain(*ways)], strict=True)
        return merged_as_written(paid), total

    def _sums_paid(self, budget: Budget) -> tuple[dict[Amount, int], int]:
        """The ways to each sum of prizes, and all ways."""
        units, restore = in_units(self._prizes())
        sums, total = reveal.sums(
            self._prize_symbols(units), self._spaces, self._layout.scratches, budget
        )
        return merged((restore(amount), ways) for amount, ways in sums.items()), total

    def _prizes(self) -> list[Amount]:
        """Of every step of every symbol."""
        ladders = map(steps_of, self._symbols.values())
        return [plain_amount(prize, "a prize") for steps in ladders for prize in steps.values()]

    def _prize_symbols(self, prizes: Iterable[int] | None = None) -> list[reveal.PrizeSymbol]:
        exact = map(as_written, self._prizes()) if prizes is None else iter(prizes)
        return [
            reveal.PrizeSymbol(symbol.count, list(steps), list(islice(exact, len(steps))))
            for symbol in self._symbols.values()
            if (steps := steps_of(symbol))
        ]

    def _named(self, names: Iterable[Hashable]) -> dict[Any, Need]:
        if not isinstance(names, Iterable):
            raise TypeError(f"names must be a list of symbols' names, not {type(names).__name__}")
        named = {}
        for name in [names] if isinstance(names, str) else names:
            if not steps_of(self._symbol(name)):
                raise ValueError(f"symbol {show(name)} has no need, so it cannot be collected")
            named[name] = self._needs[name]
        if not named:
            raise ValueError("names is empty; name the symbols to collect")
        return named

    def _symbol(self, name: Hashable) -> Symbol:
        if name not in self._symbols:
            raise ValueError(f"unknown symbol {show(name)}; the card has {show([*self._symbols])}")
        return self._symbols[name]

    def _arguments(self) -> tuple[dict[Any, Symbol], int, int | None, str]:
        return self._symbols, self._spaces, self._max_scratches, self._pays

    def __eq__(self, other: object) -> bool:
        return isinstance(other, ScratchCard) and self._arguments() == other._arguments()

    def __hash__(self) -> int:
        return hash((frozenset(self._symbols.items()), *self._arguments()[1:]))

    def __repr__(self) -> str:
        pays = "" if self._pays == "first" else f", pays={self._pays!r}"
        return "ScratchCard({}, spaces={}, max_scratches={}{})".format(*self._arguments()[:3], pays)


def _lengths(layout: Layout, exact: bool) -> Distribution:
    return _distribution(pays_first.scratches(layout), exact, "spaces scratched")


def _distribution(ratios: Iterable[tuple[Any, int, int]], exact: bool, label: str) -> Distribution:
    """From each outcome with its ways, and all ways."""
    return _of_possible({x: _ratio(ways, total, exact) for x, ways, total in ratios if ways}, label)


def _of_possible(chances: dict[Any, Number], label: str) -> Distribution:
    """Every one of these outcomes can happen, even if its chance is 0 as a float."""
    return with_ends(Distribution(chances, label), min(chances), max(chances))


def _ratio(numerator: int, denominator: int, exact: bool) -> Number:
    """Dividing two ints rounds correctly, however long they are."""
    return Fraction(numerator, denominator) if exact else numerator / denominator
