"""Chooses the method for a position: the forward sum if it is plain, or else a table."""

from collections.abc import Sequence
from contextlib import suppress
from math import inf
from typing import Any

from ...._common.budget import Budget
from ...._common.limits import MAX_KINDS, MAX_VALUE, TooLargeError
from ...._common.ties import beats
from ...._common.types import Number
from ... import ADDER, MULTIPLIER, NUMBER
from ...objective import FOR_CHANCE, FOR_TARGET, FOR_UTILITY, Objective
from ...position import EncodedPosition, PileCounts
from ..plain.deck import MEAN, SUCCESS, Deck
from ..plain.endings import endings_of
from ..plain.totals import forward_sum
from ..table.choices import look_up
from ..table.endings import Endings, table_endings
from ..table.induction import AfterPile, Table
from .advice import AdviceFields, Choice, advice_for
from .cursor import Cursor

# The forward sum takes each copy of "+4" on its own, where the table only counts them. Past this
# many repeats, a table of up to SMALL_TABLE hands is the quicker of the two.
FEW_REPEATS = 16
SMALL_TABLE = 2**22


def read_plain(position: EncodedPosition, pile: PileCounts, objective: Objective) -> Deck | None:
    """The deck, if nothing left can make drawing right again once it is wrong."""
    max_cards, _, bonuses, _ = position.rules
    effects, score = position.effects, position.score
    if objective.rule == FOR_UTILITY or effects.is_protected or effects.forced or score < 0:
        return None
    if any(bonuses[position.held : position.held + min(pile.room, pile.numbers) + 1]):
        return None
    numbers, extras, hands, repeats = [], [], 1, 0
    for role, amount, copies in position.cards:
        if not copies or position.is_inert(role):
            continue
        if role == NUMBER and amount >= 0 and amount * position.factor <= MAX_VALUE:
            numbers.append((amount * position.factor, copies))
            hands *= 2
        elif copies <= MAX_KINDS and (role == ADDER or (role, amount) == (MULTIPLIER, 1)):
            extras += [amount * (role == ADDER)] * copies
            hands, repeats = hands * (copies + 1), repeats + copies - 1
        else:
            return None
    if (repeats > FEW_REPEATS and hands <= SMALL_TABLE) or len(numbers) + len(extras) > MAX_KINDS:
        return None
    if score + sum(extras) + sum([value for value, _ in numbers]) > MAX_KINDS * MAX_VALUE:
        return None
    rule = FOR_TARGET if objective.rule == FOR_CHANCE else objective.rule
    start = numbers, score, position.busts, objective.exact, extras, max_cards - position.held
    return Deck(*start, rule=rule, threshold=objective.threshold)


def choose_by_sum(deck: Deck, objective: Objective, budget: Budget) -> Choice:
    draws = deck.is_live
    if draws:
        value = forward_sum(deck, SUCCESS if objective.is_a_chance else MEAN, budget)
    elif not objective.is_a_chance:  # nor will it draw after one more card
        value = deck.score + objective.ratio(deck.first_hand[0], deck.cards)
    else:
        safe = objective.worth(deck.score) * (deck.cards - deck.busts)
        value = (safe + objective.worth(0) * deck.busts) / deck.cards
    if objective.rule == FOR_CHANCE:
        draws = beats(value, objective.worth(deck.score))
    return draws, value


class Solution:
    """A position solved for an objective. `advice` has the fields of its `Advice`.

    keep: be ready for later positions, the endings and a cursor too.
    by_table: use a table even if the position is plain.
    after_pile: gives the worth of running out of cards, from the fields of the `Effects` then.
    """

    def __init__(
        self,
        position: EncodedPosition,
        objective: Objective,
        budget: Budget,
        *,
        keep: bool = False,
        by_table: bool = False,
        after_pile: AfterPile | None = None,
    ) -> None:
        self._position, self._objective = position, objective
        self._deck: Deck | None = None
        self._table: Table | None = None
        pile = position.count_pile()
        choice: Choice = False, 0
        if position.can_draw(pile) and pile.active:
            if not by_table and after_pile is None:
                self._deck = read_plain(position, pile, objective)
            if self._deck is not None:
                choice = self._choose_plainly(self._deck, budget)
            else:
                self._table = Table(position, objective, keep, after_pile, budget)
                choice = self._table.choice(0, 0)
        self.advice = advice_for(position, pile, objective, choice)

    def advice_at(self, position: EncodedPosition, hand: Sequence[int]) -> AdviceFields | None:
        """The advice in a later position, if it was kept. `hand` counts each card that is held."""
        pile = position.count_pile()
        if self._table is None or not position.can_draw(pile):
            return None
        choice = look_up(self._table, self._position, position, hand)
        return choice and advice_for(position, pile, self._objective, choice)

    def quick_advice(
        self, places: dict[Any, int], hand: object, seen: object, budget: Budget
    ) -> AdviceFields | None:
        """The compiled core's short cut past the checks; here it would save nothing."""
        return None

    def forward_sum(self, measure: int, budget: Budget) -> Number | None:
        """The MEAN score or the chance of BUSTS, or None if only the endings can tell."""
        if self._plain_rule is not None:
            with suppress(TooLargeError):
                return forward_sum(self._plain_rule, measure, budget)
        return None

    def endings(self, budget: Budget, *, with_busts: bool = False) -> Endings:
        """How games end, if the first choice is to draw an active card."""
        if self._plain_rule is None:
            return self.table_endings(budget, with_busts=with_busts)
        try:
            return endings_of(self._plain_rule, with_busts, budget)
        except TooLargeError:
            with suppress(TooLargeError):  # the forward sum's needs are the ones to name
                return self.table_endings(budget, with_busts=with_busts)
            raise

    def table_endings(
        self, budget: Budget, *, stop_at: float = inf, with_busts: bool = False
    ) -> Endings:
        """The same from a table, for a player who also stops from `stop_at` up, where free to."""
        return table_endings(self._tabled(budget), stop_at, with_busts, budget)

    def cursor(self, budget: Budget) -> Cursor:
        """Follows games card by card."""
        is_played = self._deck is not None or self._table is not None
        return Cursor(
            self._position, self._plain_rule or (self._tabled(budget) if is_played else None)
        )

    @property
    def _plain_rule(self) -> Deck | None:
        """The deck, if the game is plain and played by a rule that the forward sum knows."""
        return None if self._objective.rule == FOR_CHANCE else self._deck

    def _choose_plainly(self, deck: Deck, budget: Budget) -> Choice:
        try:
            return choose_by_sum(deck, self._objective, budget)
        except TooLargeError:
            with suppress(TooLargeError):  # a few games fit only a table
                return Table(self._position, self._objective, False, None, budget).choice(0, 0)
            raise

    def _tabled(self, budget: Budget) -> Table:
        if self._table is None:
            self._table = Table(self._position, self._objective, True, None, budget)
        return self._table
