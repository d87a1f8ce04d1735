"""Strategies and advice as objects: laziness, pickling, simulation and utilities."""

import math
import pickle
from collections import Counter
from decimal import Decimal
from fractions import Fraction

import pytest
from oracles import DrawOracle
from support import close

from pushluck import Rules, TooLargeError, advise, at_least, evaluate, solve
from pushluck._engines import backend as _backend

pytestmark = pytest.mark.usefixtures("backend")

DECK = {0: 1, 2: 2, 3: 3, 4: 4, "+2": 1, "x2": 1, "second-chance": 2, "freeze": 1, "flip-three": 2}
GAMES = [
    ([3, 4, 2, 5, 1], Rules()),
    ({1: 1, 6: 1, "freeze": 2}, Rules()),
    (DECK, Rules(max_cards=3, bonus={3: 5})),
    (DECK, Rules(max_cards=4, alone=True)),
]


def test_a_strategy_answers_from_its_table(monkeypatch):
    oracle, strategy = DrawOracle(DECK, alone=True), solve(DECK, rules=Rules(alone=True))
    monkeypatch.setattr(strategy._unwatched, "memory", 1)  # so that any new solve is refused
    for hand, seen in [([3, "x2"], []), ([4], [4, "second-chance", "flip-three"])]:
        expected = oracle.draw_value(oracle.state(hand, seen))
        assert strategy.advise(hand, seen).draw_value == close(expected)
        assert strategy.advise(Counter(hand), Counter(seen)).draw_value == close(expected)
    with pytest.raises(TooLargeError):
        strategy.advise([3], [4])


def test_the_distribution_waits_until_it_is_asked_for():
    calls = []
    strategy = solve([2, 2, 2, 2], progress=calls.append)
    assert strategy.expected_score == close(Fraction(20, 7))
    assert calls.count(1) == 1
    assert strategy.distribution is strategy.distribution
    assert calls.count(1) == 2


@pytest.mark.parametrize(("deck", "rules"), GAMES)
def test_results_pickle_across_backends(deck, rules):
    strategy = solve(deck, rules=rules, utility=lambda score: score**2, progress=lambda done: None)
    saved, hand = pickle.dumps(strategy), [3] if deck is DECK else [1]
    advice, distribution = strategy.advise(hand), strategy.distribution
    assert pickle.loads(pickle.dumps((advice, distribution))) == (advice, distribution)
    _backend.use("python", "as another process might")
    copy = pickle.loads(saved)
    assert copy.value == strategy.value
    assert copy.advise(hand).draw_value == close(advice.draw_value)
    assert copy.distribution.mean() == close(distribution.mean())


@pytest.mark.parametrize(
    ("utility", "error", "message"),
    [
        (lambda score: 1 / (score - 5), ZeroDivisionError, "division"),
        (lambda score: math.nan if score == 5 else 0, ValueError, r"utility\(5\).*nan"),
        (lambda score: math.inf, ValueError, "finite"),
        (lambda score: 10**400, ValueError, "1e290"),
        (lambda score: None, TypeError, "NoneType"),
        (30, TypeError, "callable"),
    ],
)
def test_a_faulty_utility_is_reported(utility, error, message):
    for exact in (False, True):
        with pytest.raises(error, match=message):
            solve([1, 2, 2, 2], utility=utility, exact=exact)


def test_a_utility_is_asked_only_about_scores_that_can_happen():
    asked = []
    solve(
        [0, 2, 2, 0, 2, 0, 0, 0, 2],
        rules=Rules(max_cards=2),
        utility=lambda s: asked.append(s) or s,
    )
    assert sorted(asked) == [0, 1, 2, 3, 4, 5, 6, 8, 9, 10, 12]


def test_thresholds_need_not_be_whole():
    assert evaluate([2] * 5, stay_at=3.5).value == evaluate([2] * 5, stay_at=4).value
    assert evaluate([2] * 5, stay_at=math.inf).bust_probability == 1
    assert evaluate([1] * 5, stay_at=10**30).expected_score == 10
    assert [at_least(3.5)(score) for score in (3, 3.25, 3.5, 4)] == [0, 0, 1, 1]
    assert at_least(4.0) == at_least(4)
    assert evaluate([2] * 5, stay_at=Decimal("-inf")).value == 0
    for bad in (math.nan, Decimal("NaN"), Decimal("sNaN")):
        with pytest.raises(ValueError, match="stay_at must be a finite number"):
            evaluate([2] * 5, stay_at=bad)
    for bad in (None, "3", [3]):
        with pytest.raises(TypeError, match="stay_at must be a number"):
            evaluate([2] * 5, stay_at=bad)


def test_a_hand_past_the_limit_on_scores():
    with pytest.raises(TooLargeError, match="multipliers"):
        advise({"x1000000": 60, 1: 1}, ["x1000000"] * 60 + [1])


def test_card_names_are_forgiving():
    rules = Rules(points={"Red Dragon": 9})
    deck = {"Second Chance": 1, "SECOND_CHANCE": 1, "×2": 1, " + 4": 1, "red_dragon": 2, "3": 2}
    oracle = DrawOracle({"second-chance": 2, "x2": 1, "+4": 1, "r": 2, 3: 2}, points={"r": 9})
    advice = advise(deck, ["X2", "RED  DRAGON"], seen={"secondchance": 2}, rules=rules, exact=True)
    assert advice.draw_value == oracle.draw_value(oracle.state(["x2", "r"], ["second-chance"] * 2))


@pytest.mark.parametrize(
    ("hand", "seen", "error", "message"),
    [
        ([3, 3], [], ValueError, "card 3 twice"),
        ([2], [2, 2], ValueError, "card 2: the deck has only 2"),
        ([9], [], ValueError, "card 9: the deck has none"),
        (["joker"], [], ValueError, "joker"),
        (["-4"], [], ValueError, "'-4' could be a negative number or a penalty"),
        ([2.5], [], ValueError, "2.5"),
        ([0, 2, 3, 4], [], ValueError, "card 4 is one too many"),
        (["second-chance"] * 2, [], ValueError, "second-chance"),
        ("23", [], TypeError, "hand"),
        ([], 3, TypeError, "seen"),
        ([None], [], TypeError, "None"),
    ],
)
def test_an_impossible_position_names_the_card(hand, seen, error, message):
    with pytest.raises(error, match=message):
        advise(DECK, hand, seen=seen, rules=Rules(max_cards=3))


def test_names_ignore_spaces_unless_the_rules_tell_them_apart():
    for written, used in [("fire ball", "fireball"), ("fireball", "Fire Ball")]:
        assert solve({used: 1}, rules=Rules(points={written: 3})).value == 3
    rules = Rules(points={"fire ball": 3, "fireball": 4})
    assert solve({"Fire_Ball": 1, "FIREBALL": 1}, rules=rules).value == 7
    with pytest.raises(ValueError, match="unknown card"):
        solve({"fi reball": 1}, rules=rules)


def test_a_long_simulated_game():
    strategy = solve({1: 1, "+1": 300, "x2": 1, "freeze": 300})
    assert strategy.simulate(1, seed=1) == {302: 1}
