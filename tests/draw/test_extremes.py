"""Multipliers, values, counts and utilities at the ends of their ranges."""

from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st
from oracles import DrawOracle, draw_score
from support import close

from pushluck import Rules, TooLargeError, advise, expected_score, solve

pytestmark = pytest.mark.usefixtures("backend")
NUMBERS = st.sampled_from([0, 1, -1, 7, 999_999, -999_999, 10**6, -(10**6)])
MODIFIERS = st.sampled_from(["x0", "x1", "x1000", "x1000000", "+0", "+1", "+1000000"])


@given(
    st.dictionaries(NUMBERS, st.sampled_from([1, 1, 2, 3, 10**6]), max_size=4),
    st.dictionaries(MODIFIERS, st.integers(1, 3), max_size=2),
    st.sampled_from([None, 1, 2]),
    st.integers(0, 2),
)
def test_extreme_games_match_the_oracle_or_are_refused_alike(numbers, modifiers, most, held):
    deck, rules, hand = numbers | modifiers, Rules(max_cards=most), list(modifiers)[:held]
    oracle = DrawOracle(deck, max_cards=most)
    state = oracle.state(hand)
    try:
        exact = advise(deck, hand, rules=rules, exact=True)
    except TooLargeError:
        with pytest.raises(TooLargeError, match="multipliers"):
            advise(deck, hand, rules=rules)
        return
    advice = advise(deck, hand, rules=rules)
    assert exact.draw is oracle.draws(state)
    if oracle.is_over(state):
        assert advice == exact
        return
    draw, stop = oracle.draw_value(state), oracle.score(state)
    assert exact.draw_value == draw
    # Where gains and losses cancel, floats are only as good as the sums that cancelled.
    sizes = DrawOracle(deck, max_cards=most, utility=abs)
    slack = 1e-11 * abs(draw) + 1e-14 * sizes.draw_value(state)
    assert abs(advice.draw_value - draw) <= slack
    assert advice.draw is exact.draw or 0 < draw - stop <= slack


def test_a_factor_of_zero_outweighs_any_multipliers():
    deck = {"x0": 1, "x1000000": 60, "+4": 70}
    assert advise(deck, ["x0"]).draw_value == close(280)
    for hand in (["x0", *["x1000000"] * 60], [*["x1000000"] * 60, "x0"]):
        assert advise(deck | {5: 1}, hand).draw_value == close(280)


def test_stakes_that_are_almost_never_played_for_make_no_tie():
    deck = {"x1000": 3, 10**6: 1, -(10**6): 1, 1: 10**6}
    expected = draw_score(deck)
    assert round(float(expected), 5) == 2.01202
    best = solve(deck)
    assert expected_score(deck) == best.value == close(expected)
    assert best.distribution.mean() == close(expected)
    assert advise(deck, []).draw
    assert best.advise([]).draw


@pytest.mark.parametrize("scale", [1, 33_331])
def test_true_ties_stop_however_large_the_sums_that_cancel(scale):
    for high, low in [(1, 2), (3, 7), (9, 5), (7, 10)]:
        deck = {high * scale: low, -low * scale: high, 29 * scale: 3, -29 * scale: 3, "x7": 1}
        rules = Rules(max_cards=1)
        best = solve(deck, rules=rules)
        assert dict(best.distribution) == {0: 1}
        for hand in ([], ["x7"]):
            assert not advise(deck, hand, rules=rules).draw
            assert not best.advise(hand).draw


@pytest.mark.parametrize("shared", [1e12, -1e12, 10**30])
def test_what_all_worths_share_changes_no_choice(shared):
    deck = {1: 2, 2: 2, 3: 2, -1: 1}
    oracle = DrawOracle(deck)
    best = solve(deck, utility=lambda score: score + shared)
    assert best.expected_score == close(draw_score(deck))
    assert best.value == close(draw_score(deck) + Fraction(shared))
    for hand in ([], [1], [3], [2, 3], [-1, 3]):
        draws = oracle.draws(oracle.state(hand))
        assert advise(deck, hand, utility=lambda score: score + shared).draw is draws
        assert best.advise(hand).draw is draws
