"""Scratch cards: spaces are scratched in random order, and symbols that reach their need win."""

from collections import Counter
from collections.abc import Hashable, Iterable, Iterator, Mapping
from fractions import Fraction
from types import MappingProxyType
from typing import Any, Literal, overload

from .._common.amounts import in_units, plain_amount
from .._common.checks import read_items, real_number, show, whole_number
from .._common.distribution import Distribution
from .._common.types import Number
from . import race, reveal
from .simulation import scratch_many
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
    return _ratio(1, race.all_first(winners, losers), exact)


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
            max_scratches = whole_number(max_scratches, "max_scratches", least=0)
        self._max_scratches = max_scratches
        self._enders = {}  # each symbol that can win, with the least that it needs
        for name, symbol in self._symbols.items():
            if symbol.need is not None:
                self._enders[name] = race.Ender(symbol.count, symbol.need)
            elif ladder := steps_of(symbol):
                if pays == "first":
                    raise ValueError(
                        f"symbol {show(name)} has a ladder, so pays must be 'best' or 'all'"
                    )
                self._enders[name] = race.Ender(symbol.count, min(ladder))
        allowed = self._spaces if max_scratches is None else min(max_scratches, self._spaces)
        self._race = race.Race(list(self._enders.values()), self._spaces, allowed)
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

    def outcomes(self, exact: bool = False) -> dict[Any, Number]:
        """The chance that each symbol with a need pays, and under None that none does."""
        ways, unpaid, total = self._counted()
        chances = dict(zip(self._enders, map(sum, ways), strict=True))
        if unpaid:
            chances[None] = unpaid
        ratios = {count: _ratio(count, total, exact) for count in set(chances.values())}
        return {name: ratios[count] for name, count in chances.items()}

    def expected_prize(self, exact: bool = False) -> Number:
        """The mean payout of one card."""
        paid = sum(real_number(prize, "a prize") * ways for prize, ways in self._prizes_paid())
        return _ratio(paid.numerator, paid.denominator * self._counted()[2], exact)

    def payout(self, exact: bool = False) -> Distribution:
        """The distribution of what one card pays."""
        if self._pays == "all":
            prizes = [prize for symbol in self._payers() for prize in symbol.prizes]
            units, restore = in_units(prizes)
            unit_of = dict(zip(prizes, units, strict=True))
            payers = [s._replace(prizes=[unit_of[p] for p in s.prizes]) for s in self._payers()]
            sums, total = reveal.sums(payers, self._spaces, self._race.scratches)
            paid = [(restore(amount), ways) for amount, ways in sums.items()]
        else:
            _, unpaid, total = self._counted()
            paid = [(0, unpaid), *self._prizes_paid()]
        merged: Counter[Any] = Counter()
        for amount, ways in paid:
            merged[amount] += ways
        return Distribution({x: _ratio(ways, total, exact) for x, ways in merged.items()}, "payout")

    def scratches(self, exact: bool = False) -> Distribution:
        """The distribution of the number of spaces scratched."""
        return _lengths(self._race if self._pays == "first" else self._race.with_enders([]), exact)

    def hits(self, name: Hashable, exact: bool = False) -> Distribution:
        """The distribution of how many of one symbol show at the end."""
        symbol, label = self._symbol(name), f"{name} showing"
        if self._pays != "first" or not self._enders:
            chances = reveal.hits(symbol.count, self._spaces, self._race.scratches, exact)
            return Distribution(chances, label)
        others = [ender for other, ender in self._enders.items() if other != name]
        own = race.Ender(symbol.count, symbol.need or symbol.count + 1)
        ways, total = race.hits(self._race.with_enders(others), own)
        return Distribution({n: _ratio(w, total, exact) for n, w in enumerate(ways)}, label)

    def collect_probability(self, names: Iterable[Hashable], exact: bool = False) -> Number:
        """The chance that all these reach their need before another does or scratches run out."""
        named = self._named(names)
        rivals = [ender for name, ender in self._enders.items() if name not in named]
        if not all(need for _, need in rivals):
            return _ratio(0, 1, exact)
        missing = [ender for ender in named.values() if ender.need]
        if not missing or (not rivals and self._race.scratches == self._spaces):
            return _ratio(1, 1, exact)
        card = race.Race(rivals, self._spaces, self._race.scratches, missing)
        return _ratio(*race.collection(card), exact)

    def collect_scratches(self, names: Iterable[Hashable], exact: bool = False) -> Distribution:
        """The scratches until all these reach their need, if nothing else ends the card."""
        missing = [ender for ender in self._named(names).values() if ender.need]
        return _lengths(race.Race([], self._spaces, self._spaces if missing else 0, missing), exact)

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
        if scratched > self._race.scratches:
            names = ", ".join(
                [*(show(name) for name, _ in revealed.items()), *["blanks"] * bool(blanks)]
            )
            raise ValueError(
                f"the card has ended: {show(scratched)} spaces show ({names}), "
                f"but max_scratches is {self._max_scratches}"
            )
        allowed = None if self._max_scratches is None else self._max_scratches - scratched
        spaces = self._spaces - scratched
        return ScratchCard(symbols, spaces=spaces, max_scratches=allowed, pays=self._pays)

    def simulate(self, games: int, seed: int | None = None) -> dict[Any, float]:
        """The share of that many shuffled cards with each outcome. A seed repeats them."""
        card, payers = self._race, self._payers()

        def first(showing: Iterator[int]) -> tuple[int, ...]:
            hits: Counter[int] = Counter()
            for index in showing:
                hits[index] += 1
                if hits[index] == card.enders[index].need:
                    return (index,)
            return ()

        def paying(showing: Iterator[int]) -> tuple[int, ...]:
            hits = Counter(showing)
            won = {i: s.prize_for(hits[i]) for i, s in enumerate(payers) if hits[i] >= s.needs[0]}
            return (max(won, key=won.__getitem__),) if won and self._pays == "best" else tuple(won)

        if self._pays == "first":
            shares = scratch_many(card, card.depth, first, games, seed)
        else:
            shares = scratch_many(card, min(card.marked, card.scratches), paying, games, seed)
        names, counts = list(self._enders), Counter(dict.fromkeys(self._enders, 0))
        for winners, share in shares.items():
            for name in [names[index] for index in winners] or [None]:
                counts[name] += round(share * int(games))
        return {name: count / int(games) for name, count in counts.items()}

    def _counted(self) -> reveal.Counts:
        if self._counts is None:
            if self._pays == "first":
                ways, total = race.outcomes(self._race)
                self._counts = [[count] for count in ways], total - sum(ways), total
            else:
                count = reveal.best if self._pays == "best" else reveal.each
                self._counts = count(self._payers(), self._spaces, self._race.scratches)
        return self._counts

    def _prizes_paid(self) -> Iterator[tuple[Any, int]]:
        for symbol, ways in zip(self._payers(), self._counted()[0], strict=True):
            yield from zip(symbol.prizes, ways, strict=True)

    def _payers(self) -> list[reveal.Payer]:
        return [
            reveal.Payer(symbol.count, [*steps], [plain_amount(steps[n], "a prize") for n in steps])
            for symbol in self._symbols.values()
            if (steps := steps_of(symbol))
        ]

    def _named(self, names: Iterable[Hashable]) -> dict[Any, race.Ender]:
        if not isinstance(names, Iterable):
            raise TypeError(f"names must be a list of symbols' names, not {type(names).__name__}")
        named = {}
        for name in [names] if isinstance(names, str) else names:
            if not steps_of(self._symbol(name)):
                raise ValueError(f"symbol {show(name)} has no need, so it cannot be collected")
            named[name] = self._enders[name]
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


def _lengths(card: race.Race, exact: bool) -> Distribution:
    chances = {n: _ratio(ways, total, exact) for n, ways, total in race.scratches(card)}
    return Distribution(chances, "spaces scratched")


def _ratio(numerator: int, denominator: int, exact: bool) -> Number:
    """Dividing two ints rounds correctly, however long they are."""
    return Fraction(numerator, denominator) if exact else numerator / denominator
