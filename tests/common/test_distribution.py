import math
from fractions import Fraction

import pytest

from pushluck import Distribution

DIE = Distribution({face: Fraction(face > 0, 6) for face in range(6, -1, -1)})


def test_it_is_an_ordered_read_only_mapping_without_zeros():
    assert list(DIE) == [1, 2, 3, 4, 5, 6]
    with pytest.raises(TypeError):
        DIE[1] = 1


def test_the_figures_of_a_die():
    assert (DIE.mean(), DIE.at_least(5), DIE.at_most(2.5)) == (3.5, Fraction(1, 3), Fraction(1, 3))
    assert (DIE.at_least(7), DIE.at_most(math.inf)) == (0, 1)
    assert DIE.std() == pytest.approx(math.sqrt(35 / 12))
    assert [DIE.quantile(q) for q in (0, Fraction(1, 6), 0.17, 0.5, 5 / 6, 1)] == [1, 1, 2, 3, 5, 6]


def test_rounding_moves_no_quantile_and_no_chance_past_one():
    tenths = Distribution(dict.fromkeys(range(1, 11), 0.1))
    assert [tenths.quantile(n / 10) for n in range(1, 11)] == list(range(1, 11))
    assert tenths.at_least(0) == 1


def test_the_spread_of_large_outcomes():
    assert Distribution({10**15: 0.1, 10**15 + 1: 0.9}).std() == pytest.approx(0.3)


@pytest.mark.parametrize("q", [-0.1, 50, math.nan])
def test_a_quantile_is_between_zero_and_one(q):
    with pytest.raises(ValueError, match="q must"):
        DIE.quantile(q)


def test_it_prints_as_a_table():
    assert str(Distribution({10: 0.75, 0: 0.25})) == "score  probability\n    0  0.25\n   10  0.75"
