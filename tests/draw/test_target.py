"""Playing for a target: the best chance, and where the choices tie, the better average."""

from fractions import Fraction

import pytest
from oracles import DrawOracle
from support import close

from pushluck import Rules, advise, at_least, evaluate, expected_score, flip7, solve

pytestmark = pytest.mark.usefixtures("backend")


def test_a_draw_that_risks_nothing_is_taken():
    deck, hand = {1: 2, 5: 2, "second-chance": 1}, [5, "second-chance"]
    advice = solve(deck, target=5).advise(hand)
    assert (advice.draw, advice.stop_value, advice.draw_value) == (True, 1, close(1))
    assert advise(deck, hand, target=5).draw
    assert not solve(deck, utility=at_least(5)).advise(hand).draw


def test_a_target_breaks_ties_by_the_average():
    assert advise([2] * 5, [1], target=99).draw
    assert not advise([2] * 5, [3, 4], target=99).draw
    assert advise([2] * 5, [3, 4], target=8).draw


@pytest.mark.parametrize("target", [-(10**30), 0, 99, 10**400])
def test_a_target_that_play_cannot_change_leaves_the_average(target):
    strategy = solve([2, 2, 2, 2], target=target, exact=True)
    assert (strategy.value, strategy.expected_score) == (target <= 0, Fraction(20, 7))


@pytest.mark.compiled
def test_flip7_plays_for_the_average_when_the_target_is_out_of_reach():
    strategy = flip7.solve(target=200)
    assert strategy.value == 0
    assert strategy.expected_score == close(flip7.solve().expected_score)


def test_a_cap_can_put_the_target_out_of_reach_midway():
    deck = {0: 1, 1: 3, 2: 3, 9: 2, 10: 2, "+2": 1}
    oracle = DrawOracle(deck, max_cards=3, target=20)
    mean = sum(score * chance for (score, _), chance in oracle.endings(oracle.state()).items())
    strategy = solve(deck, rules=Rules(max_cards=3), target=20)
    assert strategy.value == close(oracle.value(oracle.state()))
    assert strategy.expected_score == close(mean)


@pytest.mark.compiled
def test_a_plain_game_needs_no_table_for_a_target():
    deck = [2] * 40
    chance = close(evaluate(deck, stay_at=150).distribution.at_least(150))
    assert solve(deck, target=150).value == chance
    assert solve(deck, utility=at_least(150)).value == chance
    assert solve(deck, target=150).expected_score <= expected_score(deck)


def test_a_target_is_a_whole_number_and_no_utility():
    for call in (solve, lambda deck, **goal: advise(deck, [], **goal)):
        with pytest.raises(ValueError, match="not both"):
            call([2] * 5, target=3, utility=abs)
        with pytest.raises(ValueError, match="target must be a whole number"):
            call([2] * 5, target=3.5)
