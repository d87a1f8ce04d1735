"""Totals, `a + b` and estimates, against counting in whole numbers."""

import math
import pickle
from bisect import bisect_left
from collections import Counter
from decimal import Decimal
from fractions import Fraction
from itertools import accumulate, product

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from pushluck import Distribution, TooLargeError
from pushluck._common import budget
from pushluck._common.sums import convolution, totals

COIN = Distribution({0: 0.5, 1: 0.5})
OUTCOMES = (
    st.integers(-9, 9) | st.integers(-(10**12), 10**12) | st.fractions(0, 3, max_denominator=4)
)
DICE = st.dictionaries(OUTCOMES, st.integers(1, 9) | st.just(10**9), min_size=1, max_size=4)


def of(weights):
    return Distribution({x: Fraction(w, sum(weights.values())) for x, w in weights.items()})


def counted(*dice):
    """The chance of each sum, in order."""
    ways = {0: 1}
    for weights in dice:
        before, ways = ways, Counter()
        for (x, a), (y, b) in product(before.items(), weights.items()):
            ways[x + y] += a * b
    whole = sum(ways.values())
    return {x: Fraction(ways[x], whole) for x in sorted(ways)}


def near(chance):
    return pytest.approx(float(chance), rel=1e-7, abs=0)


@pytest.fixture(params=[False, True], ids=["by squaring", "by counts"])
def each_method(request, monkeypatch):
    monkeypatch.setattr(totals, "_has_few_counts", lambda *_: request.param)


@given(DICE, st.integers(0, 9))
@example({0: 1, 1: 1, 2**64: 1}, 3)  # a span past any machine word
def test_a_total_matches_adding_one_at_a_time(each_method, weights, n):
    total, chances = of(weights).total(n), counted(*[weights] * n)
    assert total.keys() <= chances.keys()
    assert max(abs(total.get(x, 0) - chance) for x, chance in chances.items()) < 1e-15
    assert (total.quantile(0), total.quantile(1)) == (min(chances), max(chances))


def test_a_long_total_is_binomial(each_method):
    heads = Distribution({0: Fraction(2, 3), 1: Fraction(1, 3)}).total(3001)
    for k in range(700, 1300, 7):
        assert abs(heads.get(k, 0) - math.comb(3001, k) * 2 ** (3001 - k) / 3**3001) < 1e-15


def test_rare_results_add_up_to_a_poisson_law(each_method):
    wins = Distribution({0: 1 - 2e-15, 10**9: 2e-15}).total(10**15)
    for k in range(20):
        assert abs(wins[k * 10**9] - math.exp(-2) * 2**k / math.factorial(k)) < 1e-14


def test_prizes_in_cents_keep_their_moments():
    one = Distribution({0: 0.8774, Decimal("2.49"): 0.12, 40: 0.00256, 2000: 0.00004})
    many = one.total(100)
    assert (many.mean(), many.std()) == pytest.approx((100 * one.mean(), 10 * one.std()), 1e-12)


def check_tails(total, chances, every=1):
    outcomes, below = list(chances), list(accumulate(chances.values()))
    for place in [*range(0, len(outcomes), every), len(outcomes) - 1]:
        x = outcomes[place]
        assert total.at_most(x) == near(below[place])
        assert total.at_least(x) == near(1 - below[place] + chances[x])
        # Floats cannot tell two levels apart that differ only in their tenth digit.
        q = below[place] - chances[x] / 2
        slack = min(q, 1 - q) / 10**8
        low, high = (outcomes[bisect_left(below, level)] for level in (q - slack, q + slack))
        assert low <= total.quantile(q) <= high
    assert total.at_most(outcomes[0] - 1) == 0 == total.at_least(outcomes[-1] + Fraction(1, 9))


def test_the_far_tails_of_200_coins():
    total = COIN.total(200)
    assert (total.quantile(0), total.quantile(1)) == (0, 200)
    assert total.at_least(200) == near(2**-200) == total.at_most(0.5)
    chances = counted(*[{0: 1, 1: 1}] * 200)
    check_tails(total, chances, 3)
    below = list(accumulate(chances.values()))
    for q in (1e-300, 2**-200, 1e-30, 1e-12, 1 - 1e-9, 1 - 1e-13, 1 - 1e-15, below[3], below[197]):
        assert total.quantile(q) == next(x for x in chances if below[x] >= q)
    for copy in (pickle.loads(pickle.dumps(total)), Distribution(total, "heads")):
        assert (copy.quantile(1), copy.at_least(199)) == (200, near(201 * 2**-200))


@settings(max_examples=12)
@given(st.dictionaries(st.integers(-4, 9), st.integers(1, 999), min_size=2, max_size=4))
def test_far_tails_keep_their_digits(weights):
    check_tails(of(weights).total(25), counted(*[weights] * 25), 7)


@pytest.mark.slow
def test_far_tails_survive_further_sums():
    jackpot, coin = {0: 9000, Fraction(5, 2): 999, 700: 1}, {0: 1, 1: 1}
    total = (of(jackpot).total(4) + COIN.total(30) + 3).total(2)
    check_tails(total, counted(*[jackpot] * 8, *[coin] * 60, {6: 1}), 23)


def test_tails_that_are_too_small_for_a_float():
    total = COIN.total(5000)
    assert (total.quantile(1), total.at_least(5000), total.at_most(4999)) == (5000, 0, 1)
    assert total.quantile(Fraction(3, 2**5000)) == 1
    assert (total + total).quantile(0) == 0


def test_the_far_tail_of_very_many_rare_results():
    wins = Distribution({0: 1 - 2e-15, 7: 2e-15}).total(10**15)
    poisson = sum(math.exp(-2) * 2**k / math.factorial(k) for k in range(40, 80))
    assert wins.at_least(40 * 7) == near(poisson)
    assert wins.quantile(1) == 7 * 10**15


@given(DICE, DICE)
def test_two_exact_distributions_add_exactly(first, second):
    assert of(first) + of(second) == counted(first, second)


def test_floats_add_as_they_are_written():
    tenths = Distribution({0.1: 0.5, 0.3: 0.5}, "cost") + Distribution({0: 0.5, 0.2: 0.5}, "cost")
    assert tenths == {0.1: 0.25, 0.3: 0.5, 0.5: 0.25}
    assert str(tenths).split()[0] == "cost"
    assert sum([COIN] * 200).at_least(200) == near(2**-200)
    assert (
        Decimal("0.1") + COIN == COIN + Decimal("0.1") == {Decimal("0.1"): 0.5, Decimal("1.1"): 0.5}
    )
    with pytest.raises(TypeError):
        COIN + "1"


@pytest.mark.slow
def test_long_distributions_add_by_one_long_product():
    weights = {x: 2**x for x in range(330)}
    halving = Distribution({x: float(chance) for x, chance in of(weights).items()})
    check_tails(halving + halving, counted(weights, weights), 97)


def test_a_print_run_never_pays_more_than_was_printed():
    printed = {1000: 5, 50: 200, 5: 20_000}
    run = sum(Distribution({0: 0.4, prize: 0.6}).total(n) for prize, n in printed.items())
    assert run.quantile(1) == 115_000
    assert run.mean() == pytest.approx(0.6 * 115_000)
    assert run.std() ** 2 == pytest.approx(sum(0.24 * x * x * n for x, n in printed.items()))


def test_the_memory_limit_bounds_a_total_and_an_estimate_keeps_to_it():
    one = Distribution({0: 0.7, Decimal("2.49"): 0.1, 7: 0.1, Decimal("19.99"): 0.05, 30: 0.05})
    true, small = one.total(20), 8 * 2**20
    assert one.estimate_total(20) == (true, 0)
    with pytest.raises(TooLargeError, match="memory limit"):
        one.total(20, memory_limit=small)
    rough, margin = one.estimate_total(20, memory_limit=small)
    assert 0 < margin < one.std() * 20**0.5
    assert rough.mean() == pytest.approx(true.mean())
    for q in (0, 0.01, 0.5, 0.999, 1):
        assert abs(rough.quantile(q) - true.quantile(q)) <= margin


@pytest.mark.parametrize("kind", [float, pytest.param(Decimal, marks=pytest.mark.slow)])
def test_an_estimate_takes_a_step_that_suits_the_prizes(kind):
    # 2.5 moves 2.49 by a cent, where a step of 1 or 2 would need a margin of 60 or more.
    n, prize = 2000, kind("2.49")
    one = Distribution({0: 0.5, prize: 0.25, 5: 0.25})
    rough, margin = one.estimate_total(n, memory_limit=2**25)
    assert 0 < margin <= 40
    assert type(rough.quantile(0.5)) is kind
    budget = Fraction(str(rough.quantile(0.99)))

    def chance_of_at_most(amount):
        # Of the cards that win, each has either prize with the same chance.
        chance = 0.0
        for wins in range(850, 1151):
            fives = math.floor((amount - Fraction("2.49") * wins) / Fraction("2.51"))
            chance += math.comb(n, wins) / 2**n * coins_at_most(wins, fives)
        return chance

    assert chance_of_at_most(budget - margin) < 0.99 < chance_of_at_most(budget + margin)


def coins_at_most(coins, heads):
    ways, found = 1, 0
    for count in range(min(heads, coins) + 1):
        found, ways = found + ways, ways * (coins - count) // (count + 1)
    return found / 2**coins


@pytest.mark.parametrize(
    ("step", "raised"),
    [(1, [-1, 1, 1, 3]), (0.1, [-1.5, 0.3, 0.7, 2.5]), (Decimal("2.5"), [0, 2.5, 2.5, 2.5])],
)
def test_rounding_up_goes_by_the_digits_and_merges_outcomes(step, raised):
    found = Distribution(dict.fromkeys([-1.5, 0.3, 0.7, 2.49], Fraction(1, 4))).rounded_up(step)
    assert dict(found) == {x: Fraction(raised.count(x), 4) for x in raised}
    assert {type(x) for x in found} == {type(step)}


def test_a_rounded_total_keeps_the_most_that_it_can_cost():
    coffees = Distribution({0: 0.4, Decimal("2.49"): 0.6}).total(1001).rounded_up()
    assert (coffees + 7).quantile(0) == 7
    assert (coffees + 7).quantile(1) == 2500  # 1,001 coffees are 2,492.49
    with pytest.raises(ValueError, match="step must be more than 0"):
        coffees.rounded_up(0)


def test_a_refusal_names_the_call_that_gets_round_it(monkeypatch):
    monkeypatch.setattr(convolution, "MAX_PLACES", 1000)
    cents = Distribution({Decimal(x * x) / 100: 1 / 60 for x in range(60)})
    with pytest.raises(TooLargeError, match="estimate_total"):
        cents.total(10)
    with pytest.raises(TooLargeError, match="rounded_up"):
        cents + cents
    assert (cents.rounded_up() + cents.rounded_up()).quantile(1) == 70


def test_a_long_distribution_prints_a_summary():
    even = Distribution(dict.fromkeys(range(1, 2001), 1 / 2000), "cost")
    assert repr(even) == "<Distribution from 1 to 2000, with mean 1000.5>"
    lines = str(even).splitlines()
    assert (lines[0], lines[5], lines[-1]) == ("cost  this or less", "1000  0.5000", "1998  0.9990")


def test_a_total_reports_progress_and_can_be_cancelled(each_method, monkeypatch):
    monkeypatch.setattr(budget, "PROGRESS_INTERVAL", 0)
    seen, die = [], of({0: 1, 1: 1, 2: 1})
    die.total(50, progress=seen.append)
    assert (seen, seen[-1]) == (sorted(seen), 1)
    assert 0 < seen[-2] < 1
    with pytest.raises(ZeroDivisionError):
        die.total(50, progress=lambda _: 1 / 0)
