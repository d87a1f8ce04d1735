"""`at_least`, whose answer rounding must not decide."""

from decimal import Decimal
from fractions import Fraction

import pytest

from pushluck import End, Game, at_least


@pytest.mark.parametrize(
    ("score", "target"),
    [
        (0.1 + 0.7, 0.8),
        (0.1 + 0.7, Fraction(4, 5)),
        (0.1 + 0.7, Decimal("0.8")),
        (Fraction(4, 5), 0.8),
        (Decimal("0.8"), 0.8),
        (0.3, 0.1 + 0.2),
        (3, 0.1 * 3 * 10),
        (0.3 - 0.1 - 0.2, 0),
        (-0.1 - 0.2, -0.3),
    ],
)
def test_a_score_that_is_short_by_rounding_alone_reaches_the_target(score, target):
    assert score < target
    assert at_least(target)(score) == 1


@pytest.mark.parametrize(
    ("score", "target"),
    [
        (0.79999999, 0.8),
        (10**15 - 1, 10**15),
        (1e15 - 1, 1e15),
        (Fraction(4, 5) - Fraction(1, 10**30), Fraction(4, 5)),
        (0, 1e-15),
    ],
)
def test_a_score_that_is_really_short_misses(score, target):
    assert at_least(target)(score) == 0


def test_a_game_of_tenths_reaches_its_target(backend):
    def draw(total, card):
        return End(total + card) if total else card

    game = Game({0.1: 1, 0.7: 1}, start=0, draw=draw, score=lambda total: total)
    assert game.solve(utility=at_least(0.8)).value == 1
