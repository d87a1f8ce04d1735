"""Every form of deck reads alike, and bad ones get the same error on every backend."""

import array
import copy
import ctypes
import math
from collections import Counter, deque
from decimal import Decimal
from fractions import Fraction

import pytest
from support import close

from pushluck import TooLargeError, expected_score

pytestmark = pytest.mark.usefixtures("backend")
COUNTS, SCORE = [0, 4, 0, 0, 0, 1], 2.4  # from the contest


@pytest.mark.parametrize(
    "deck",
    [
        tuple(COUNTS),
        deque(COUNTS),
        COUNTS + [0] * 5000,
        [0.0, 4.0, -0.0, Fraction(0), Decimal(0), True],
        array.array("H", COUNTS),
        array.array("d", COUNTS),
        {5: 1, 1: 4, 10**9: 0},
        {5.0: 1.0, 1: 4},
        Counter([1, 1, 5, 1, 1]),
    ],
    ids=lambda deck: type(deck).__name__,
)
def test_forms_of_deck(deck):
    before = copy.copy(deck)
    assert expected_score(deck) == close(SCORE)
    assert deck == before


def test_buffers():
    assert expected_score(memoryview(array.array("q", COUNTS))) == close(SCORE)
    assert expected_score((ctypes.c_int * 6)(*COUNTS)) == close(SCORE)


@pytest.mark.parametrize(
    ("deck", "error", "message"),
    [
        ("2222", TypeError, "str"),
        (b"\x02\x02", TypeError, "bytes"),
        (bytearray(2), TypeError, "bytearray"),
        ({1, 2}, TypeError, "set"),
        (None, TypeError, "NoneType"),
        (4, TypeError, "int"),
        (iter([1, 2]), TypeError, "iterator"),
        ({1: 2}.values(), TypeError, "dict_values"),
        ([1, "2"], TypeError, "card 1 .* str"),
        ([1, None], TypeError, "card 1 .* NoneType"),
        ([[1, 2]], TypeError, "card 0 .* list"),
        ([1j], TypeError, "complex"),
        ([1, -1], ValueError, "card 1 .* -1"),
        ([1, -(2**64) + 1], ValueError, "card 1 must be 0 or more"),
        ([1, 1, 2.5], ValueError, "card 2 .* 2.5"),
        ([math.nan], ValueError, "card 0 .* nan"),
        ([math.inf], ValueError, "card 0 .* inf"),
        ([Decimal("NaN")], ValueError, "card 0 .*NaN"),
        ({1.5: 1}, ValueError, "1.5"),
        ({"joker": 1}, ValueError, "joker"),
        ({(1, 2): 1}, TypeError, "tuple"),
        ([1, 10**6 + 1], TooLargeError, "card 1 is 1000001"),
        ([1, 2**32 + 2], TooLargeError, "card 1"),
        ([1, 2**64 + 2], TooLargeError, "card 1"),
        ([1, 10**5000], TooLargeError, "card 1 .* digits"),
        ([1e300], TooLargeError, "card 0"),
        ({10**6 + 1: 1}, TooLargeError, "1000001"),
        ({-(10**6) - 1: 1}, TooLargeError, "-1000001"),
        ({"+1000001": 1}, TooLargeError, "1000001"),
        ({3: 1, "x2": 60}, TooLargeError, "multipliers"),
        ([1] * 1025, TooLargeError, "1,024"),
        (range(10**12), TooLargeError, "1,024"),
    ],
    ids=lambda value: type(value).__name__,
)
def test_bad_decks(deck, error, message):
    for exact in (False, True):
        with pytest.raises(error, match=message) as raised:
            expected_score(deck, exact=exact)
        assert raised.type is error


@pytest.mark.parametrize(
    ("option", "error"),
    [
        ({"rules": {"max_cards": 7}}, TypeError),
        ({"memory_limit": 0}, ValueError),
        ({"memory_limit": "2G"}, TypeError),
        ({"progress": True}, TypeError),
    ],
)
def test_bad_options(option, error):
    with pytest.raises(error, match=next(iter(option))):
        expected_score([2, 2], **option)
