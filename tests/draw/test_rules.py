"""Every kind of card and rule, against an oracle that tracks every card."""

import math
import pickle
from dataclasses import FrozenInstanceError, astuple
from fractions import Fraction

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from oracles import DrawOracle, draw_score
from support import cases, close, draw_games, expected_advice, random_position, totals

from pushluck import Rules, advise, at_least, evaluate, expected_score, expected_scores, solve


def strategy_for(deck, rules, goal, exact=False):
    make = evaluate if "stay_at" in goal else solve
    return make(deck, rules=Rules(**rules), exact=exact, **goal)


def check_strategy(deck, rules, goal):
    oracle = DrawOracle(deck, **rules, **goal)
    endings = oracle.endings(oracle.state())
    scores, ways = totals(endings, lambda e: e[0]), totals(endings, lambda e: e[1])
    for exact, same in ((True, Fraction), (False, close)):
        strategy = strategy_for(deck, rules, goal, exact)
        assert strategy.value == same(oracle.value(oracle.state()))
        assert dict(strategy.distribution) == {score: same(p) for score, p in scores.items()}
        assert list(strategy.distribution) == sorted(scores)
        assert sum(strategy.distribution.values()) == same(1)
        assert strategy.expected_score == same(sum(score * p for score, p in scores.items()))
        assert strategy.bust_probability == same(ways.get("bust", 0))
        assert strategy.full_hand_probability == same(ways.get("full", 0))


@given(draw_games())
def test_strategies_match_the_oracle(backend, game):
    check_strategy(*game)


@given(draw_games(), st.randoms(use_true_random=False))
def test_advice_matches_the_oracle(backend, game, rng):
    deck, rules, goal = game
    oracle = DrawOracle(deck, **rules, **goal)
    hand, seen = random_position(deck, oracle, rng)
    for exact, same in ((True, Fraction), (False, close)):
        answers = [strategy_for(deck, rules, goal, exact).advise(hand, seen)]
        if "stay_at" not in goal:
            answers.append(advise(deck, hand, seen=seen, rules=Rules(**rules), exact=exact, **goal))
        for advice in answers:
            assert astuple(advice) == expected_advice(oracle, hand, seen, same)
            assert type(advice.draw) is bool


@pytest.mark.slow
@pytest.mark.parametrize(
    ("deck", "rules"),
    [
        ({1: 2, 5: 3, "+1": 70}, {}),
        ({2: 2, 3: 2, "+1": 4, "+2": 4, "+3": 2, "x2": 2}, {"max_cards": 2}),
        ({4: 3, **{f"+{n}": 1 for n in range(1, 8)}, "second-chance": 1}, {}),
        ({n: 1 + n % 3 for n in range(-1, 9)}, {"max_cards": 3, "bonus": {3: 7}}),
        (dict.fromkeys(range(8), 2), {"bonus": {8: 900}}),
        ({3: 9, 4: 1, "second-chance": 6, "flip-three": 3, "freeze": 2}, {"alone": True}),
        ({1: 10**6, 10**6: 10**6, -(10**6): 3, "x1000000": 1}, {}),
    ],
)
def test_tables_of_every_shape(backend, deck, rules):
    check_strategy(deck, rules, {"utility": None})
    check_strategy(deck, rules, {"stay_at": 11})
    check_strategy(deck, rules, {"target": 11})


@pytest.mark.parametrize("case", cases("rules"), ids=lambda case: case["about"])
def test_the_published_rules(backend, case):
    rules = Rules(**{k: dict(v) if isinstance(v, list) else v for k, v in case["rules"].items()})
    deck = dict(case["deck"])
    utility = at_least(case["at_least"]) if "at_least" in case else None
    for exact, same in ((True, Fraction), (False, close)):
        strategy = solve(deck, rules=rules, utility=utility, exact=exact)
        for name in ("value", "expected_score", "bust_probability"):
            assert getattr(strategy, name) == same(Fraction(case[name]))
        if utility is None:
            assert expected_score(deck, rules=rules, exact=exact) == same(Fraction(case["value"]))
    if utility is None:
        assert expected_scores([deck], rules=rules) == [close(Fraction(case["value"]))]


def test_ties_stop(backend):
    # Holding 1 from {1: 3, 2: 1}: one card gains 2, and two lose 1.
    for rules in (None, Rules(max_cards=2)):
        advice = advise({1: 3, 2: 1}, [1], rules=rules)
        assert (advice.draw, advice.draw_value) == (False, close(1))


def test_ties_stop_where_gains_and_losses_cancel(backend):
    for high in range(1, 12):
        for low in range(1, 12):
            deck = {high: low, -low: high, high + 20: 3, -high - 20: 3}
            assert not advise(deck, [], rules=Rules(max_cards=1)).draw


def test_the_tolerance_for_ties_does_not_add_up(backend):
    deck = {10**6: 1, "x1000000": 1, "x2": 1, "+1": 1000}  # no bust, so every card is drawn
    assert expected_score(deck) == close(2 * 10**12 + 1000)
    assert advise(deck, [10**6, "x1000000", "x2"]).draw


def test_a_position_with_only_plain_cards_left_needs_no_table(backend):
    case = cases("big_decks")[5]
    deck = dict(enumerate(case["deck"])) | {"+4": 1, -1: 1}
    advice = advise(deck, [], seen=["+4", -1], rules=Rules(max_cards=64))
    assert advice.draw_value == close(case["expected_score"])


def test_a_tiny_chance_of_reaching_the_target_is_worth_a_draw(backend):
    advice = advise({0: 10**6, 1: 1, 2: 1, 3: 1}, [0], utility=at_least(6))
    assert advice.draw
    assert advice.draw_value == pytest.approx(1 / math.comb(10**6 + 2, 3), rel=1e-11, abs=0)


def test_a_certain_target_is_not_more_than_certain(backend):
    for size in range(2, 12):
        value = solve(dict.fromkeys(range(1, size), 1), utility=at_least(size - 1)).value
        assert 1 - 1e-12 < value <= 1


@pytest.mark.heavy
@settings(max_examples=25)
@given(
    st.dictionaries(st.integers(1, 3), st.integers(1, 2), max_size=2),
    st.fixed_dictionaries({"flip-three": st.integers(1, 4), "freeze": st.integers(0, 4)}),
    st.dictionaries(st.sampled_from(["+1", "second-chance"]), st.integers(1, 5), max_size=2),
    st.sampled_from([{"utility": None}, {"utility": at_least(5)}, {"stay_at": 4}]),
)
def test_long_runs_of_forced_draws(backend, numbers, actions, others, goal):
    check_strategy(numbers | actions | others, {"alone": True}, goal)


def test_a_freeze_does_not_cancel_a_later_flip_three(backend):
    deck = {5: 2, 6: 2, 7: 2, "freeze": 1, "flip-three": 2}
    assert expected_score(deck, rules=Rules(alone=True)) == close(draw_score(deck, alone=True))


def test_rules_copy_their_input_and_are_values():
    bonus = {7: 15}
    rules = Rules(max_cards=7, bonus=bonus)
    bonus[7] = 0
    assert rules == Rules(max_cards=7.0, bonus={7: 15}) == pickle.loads(pickle.dumps(rules))
    assert len({rules, Rules(max_cards=7, bonus={7: 15}), Rules()}) == 2
    assert Rules(**vars(rules)) == rules
    with pytest.raises(FrozenInstanceError):
        rules.alone = True
    with pytest.raises(TypeError):
        rules.bonus[7] = 0


@pytest.mark.parametrize(
    ("arguments", "error", "message"),
    [
        ({"max_cards": 0}, ValueError, "max_cards"),
        ({"max_cards": "7"}, TypeError, "max_cards"),
        ({"bonus": [(7, 15)]}, TypeError, "bonus"),
        ({"bonus": {-1: 15}}, ValueError, "-1"),
        ({"bonus": {7: 1.5}}, ValueError, "1.5"),
        ({"points": {3: 1}}, TypeError, "3"),
        ({"points": {" ": 1}}, ValueError, "blank"),
        ({"points": {"Freeze": 1}}, ValueError, "Freeze"),
        ({"points": {"7": 1}}, ValueError, "'7'"),
        ({"points": {"Ace": 1, "ACE": 11}}, ValueError, "same card"),
        ({"alone": "no"}, TypeError, "alone"),
    ],
)
def test_bad_rules(arguments, error, message):
    with pytest.raises(error, match=message):
        Rules(**arguments)
