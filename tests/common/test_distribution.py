import math
from collections import Counter
from decimal import Decimal
from fractions import Fraction

import pytest

from pushluck import Distribution, TooLargeError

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


@pytest.mark.parametrize("kind", [float, Decimal, Fraction])
@pytest.mark.parametrize("half", [0.5, Fraction(1, 2)])
def test_outcomes_of_any_real_type(kind, half):
    prizes = Distribution({kind("0.3"): half, kind("0.1"): half})
    assert list(prizes) == [kind("0.1"), kind("0.3")]
    assert (float(prizes.mean()), prizes.std()) == pytest.approx((0.2, 0.1))
    for tenth in (0.1, Decimal("0.1"), Fraction(1, 10)):
        assert (prizes.at_least(tenth), prizes.at_most(tenth)) == (1, 0.5)
    three = prizes.total(3)
    assert three == {kind("0.3"): 1 / 8, kind("0.5"): 3 / 8, kind("0.7"): 3 / 8, kind("0.9"): 1 / 8}
    assert {type(outcome) for outcome in three} == {kind}


def test_types_mix():
    mixed = Distribution({Decimal("2.5"): Fraction(1, 2), Fraction(1, 3): Fraction(1, 2), 0.5: 0})
    assert mixed.mean() == Fraction(17, 12)
    assert list(mixed.total(2)) == [Fraction(2, 3), Fraction(17, 6), 5]
    assert Distribution({0: 0.5, 1e300: 0.5}).std() == pytest.approx(5e299)


@pytest.mark.parametrize(
    ("given", "kept"),
    [
        ({5: 1}, {5: 1}),
        (Counter({1: 0.1, 2: 0.2, 3: 0.7}), {1: 0.1, 2: 0.2, 3: 0.7}),
        ({0: 1 - 0.9 - 0.1, 1: 0.9, 2: 0.1}, {1: 0.9, 2: 0.1}),
        ({True: Decimal("0.25"), False: Fraction(3, 4)}, {0: 0.75, 1: 0.25}),
        (DIE, dict(DIE)),
    ],
)
def test_rounded_figures_and_other_mappings_are_taken(given, kept):
    assert Distribution(given) == kept


def test_numpy_numbers_become_plain_ones():
    np = pytest.importorskip("numpy")
    coin = Distribution(dict(zip(np.arange(2), np.full(2, 0.5, np.float32), strict=True)))
    assert repr(coin) == "Distribution({0: 0.5, 1: 0.5})"
    assert (coin.at_least(np.array(0.5)), coin.at_most(np.float32("inf"))) == (0.5, 1)
    assert np.int64(3) + coin == {3: 0.5, 4: 0.5}
    tenth = Distribution({np.float32(0.1): 0.5, Decimal("0.1"): 0.5})
    assert tenth[0.1] == tenth[np.float32(0.1)] == tenth.at_least(np.float32(0.1)) == 1


@pytest.mark.parametrize(
    ("chances", "whole"),
    [
        ({10000: 1 / 500000, 100: 1 / 10000, 5: 1 / 25}, "0.040102"),
        ({1: 0.2, 2: 0.2}, "0.4"),
        ({0: 30, 1: 70}, "100"),
        (Counter({1: 0.33, 2: 0.33, 3: 0.33}), "0.99"),
        ({1: 1 - Fraction(1, 10**12)}, "999999999999/1000000000000"),
        ({}, "0"),
    ],
)
def test_chances_must_add_up_to_one(chances, whole):
    with pytest.raises(ValueError, match=f"add up to {whole},"):
        Distribution(chances)


def test_outcomes_that_are_written_alike_are_one():
    alike = Distribution({Decimal("0.1"): 0.25, 0.1: 0.25, Fraction(1, 5): 0.25, 0.2: 0.25})
    assert list(alike.values()) == [0.5, 0.5]
    assert alike[0.1] == alike[Fraction(1, 10)] == alike[Decimal("0.2")] == 0.5
    assert not any(x in alike for x in (0.3, math.nan, math.inf, "0.1"))


def test_a_quantile_near_one_counts_from_the_top():
    lottery = Distribution({0: 1 - 2e-13, 1: 1e-13, 2: 1e-13})
    assert [lottery.quantile(1 - tail) for tail in (3e-13, 1.5e-13, 1e-14)] == [0, 1, 2]
    assert [lottery.quantile(lottery.at_most(x)) for x in lottery] == [0, 1, 2]
    assert Distribution({0: 0.9999, 1: 0.0001}).quantile(0.9999) == 0


@pytest.mark.parametrize(
    ("call", "error", "message"),
    [
        (lambda: Distribution([0.5, 0.5]), TypeError, "mapping"),
        (lambda: Distribution({None: 1.0}), TypeError, "an outcome"),
        (lambda: Distribution({math.nan: 1.0}), ValueError, "an outcome"),
        (lambda: Distribution({Decimal("inf"): 1.0}), ValueError, "an outcome"),
        (lambda: Distribution({1: "1"}), TypeError, "probability of 1"),
        (lambda: Distribution({1: 0.5, 2: math.nan}), ValueError, "probability of 2"),
        (lambda: Distribution({1: 0.5, 2: -0.5}), ValueError, "probability of 2"),
        (lambda: Distribution({1: 0.5, 2: math.inf}), ValueError, "probability of 2"),
        (lambda: DIE.at_least(None), TypeError, "bound"),
        (lambda: DIE.at_most("3"), TypeError, "bound"),
        (lambda: DIE.at_most(math.nan), ValueError, "bound"),
        (lambda: DIE.at_least(Decimal("sNaN")), ValueError, "bound"),
        (lambda: DIE.quantile(None), TypeError, "q must"),
        (lambda: DIE.total(-1), ValueError, "n must"),
        (lambda: DIE.total(2.5), ValueError, "n must"),
        (lambda: DIE.total(10**19), TooLargeError, "limit"),
        (lambda: Distribution({0: 0.4, 1: 0.3, 10**5: 0.3}).total(10**9), TooLargeError, "coarser"),
    ],
)
def test_bad_input_names_its_cause(call, error, message):
    with pytest.raises(error, match=message):
        call()


def test_bars_stand_at_their_outcomes():
    figure = pytest.importorskip("matplotlib.figure").Figure()
    ax = Distribution({Decimal("0.25"): 0.75, Fraction(3, 4): 0.25}).plot(figure.subplots())
    bars = [(bar.get_center()[0], bar.get_height()) for bar in ax.patches]
    assert bars == [pytest.approx((0.25, 0.75)), pytest.approx((0.75, 0.25))]
