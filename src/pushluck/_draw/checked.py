"""A deck and its rules, checked once and in one form."""

from collections.abc import Iterable
from functools import cached_property
from typing import Any

from .._common.checks import points_value, show, whole_number
from .._common.limits import MAX_COPIES, MAX_KINDS, MAX_VALUE, TooLargeError
from .._common.types import Card, Deck
from .._engines import ADDER, MULTIPLIER, NUMBER
from .._engines.position import Code
from .cards import FLIP_THREE, FREEZE, read_card, tidy
from .encoding import code_of
from .rules import Rules, read_rules


class CheckedGame:
    """`counts` has every card in the deck; the other attributes say what each one does.

    With `must_open`, no one may stay on an empty hand.
    """

    def __init__(self, deck: Deck, rules: Rules | None, *, must_open: bool = False) -> None:
        self.must_open = must_open
        self.rules = rules = read_rules(rules)
        self._named = {tidy(name): points for name, points in rules.points.items()}
        counts: dict[Card, int] = {}
        for found, count in _entries(deck):
            card = found if type(found) is int else read_card(found, self._named)
            if type(count) is not int or count < 0:
                count = whole_number(count, f"the count of card {show(found)}", least=0)
            if count:
                counts[card] = count = counts[card] + count if card in counts else count
                if count > MAX_COPIES or len(counts) > MAX_KINDS:
                    raise _too_large(card, count)

        self.counts, self.cards = counts, sum(counts.values())
        self.numbers: dict[Card, int] = {}  # to points
        self.modifiers: dict[Card, tuple[int, int]] = {}  # to (added, factor)
        self.inert: set[Card] = set()  # cards that go to other players
        self.codes: list[Code] = []
        for card in counts:
            if type(card) is int and abs(card) <= MAX_VALUE:
                self.numbers[card] = card
                self.codes.append((NUMBER, card))
            else:
                self.codes.append(self._classify(card))

    @cached_property
    def places(self) -> dict[Card, int]:
        return {card: place for place, card in enumerate(self.counts)}

    def card(self, found: object) -> Card:
        """The true name of a card as a user wrote it."""
        if (type(found) is int or type(found) is str) and found in self.counts:
            return found
        return read_card(found, self._named)

    @property
    def scores_can_fall(self) -> bool:
        """Whether a card that does not bust might lower the score."""
        most = min(self.rules.max_cards or MAX_KINDS, len(self.numbers))
        bonuses = [self.rules.bonus.get(held, 0) for held in range(most + 1)]
        return (
            bonuses != sorted(bonuses)
            or any(points < 0 for points in self.numbers.values())
            or any(factor == 0 for _, factor in self.modifiers.values())
        )

    def _classify(self, card: Card) -> Code:
        if isinstance(card, int) or (code := code_of(card)) is None:
            points = points_value(card, "a card") if isinstance(card, int) else self._named[card]
            self.numbers[card] = points
            return NUMBER, points
        if card in (FREEZE, FLIP_THREE) and not self.rules.alone:
            self.inert.add(card)
        elif code[0] in (ADDER, MULTIPLIER):
            amount = points_value(code[1], f"the amount on card {show(card)}")
            self.modifiers[card] = (amount, 1) if code[0] == ADDER else (0, amount)
        return code


def _too_large(card: Card, count: int) -> TooLargeError:
    if count > MAX_COPIES:
        return TooLargeError(
            f"the count of card {show(card)} is {show(count)}; the limit is {MAX_COPIES:,}"
        )
    return TooLargeError(f"the deck has more than {MAX_KINDS:,} kinds of card, which is the limit")


def _entries(deck: Any) -> Iterable[tuple[Any, Any]]:
    if type(deck) is list or type(deck) is tuple:
        return enumerate(deck)
    dimensions = getattr(deck, "ndim", 1)
    if dimensions > 1:
        raise ValueError(f"a deck has one dimension, not {dimensions}; expected_scores takes rows")
    if hasattr(deck, "items"):
        return deck.items()  # type: ignore[no-any-return]
    is_sequence = dimensions and hasattr(deck, "__len__") and hasattr(deck, "__getitem__")
    if not is_sequence or isinstance(deck, str | bytes | bytearray):
        raise TypeError(
            "a deck is a sequence of counts or a mapping of card to count, "
            f"not {type(deck).__name__} ({show(deck)})"
        )
    if getattr(getattr(deck, "dtype", None), "kind", "") in ("m", "M"):  # tolist() may give ints
        raise TypeError(f"a deck's counts must be numbers, not {deck.dtype}")
    return enumerate(deck.tolist() if hasattr(deck, "tolist") else deck)
