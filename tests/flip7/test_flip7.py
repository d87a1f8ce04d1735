import pickle
from collections import Counter
from fractions import Fraction

import pytest
from oracles import DrawOracle
from support import cases, close

from pushluck import Rules, at_least, flip7, solve

NUMBERS, WITH_MODIFIERS, WITH_OTHERS, ALONE = cases("flip7", "published")
ACTIONS = ["second-chance", "freeze", "flip-three"] * 3


def check_published(strategy, figures):
    for name in figures.keys() - {"cards"}:
        assert round(getattr(strategy, name), 10) == figures[name]


def test_the_deck():
    assert sum(flip7.DECK.values()) == 94
    assert pickle.loads(pickle.dumps(flip7.DECK)) == flip7.DECK
    assert Rules(max_cards=7, bonus={7: 15}) == flip7.RULES
    with pytest.raises(TypeError):
        flip7.DECK[12] = 0


def test_the_numbers_alone(backend):
    check_published(flip7.solve(seen=[*ACTIONS, "+2", "+4", "+6", "+8", "+10", "x2"]), NUMBERS)


@pytest.mark.slow
@pytest.mark.heavy
def test_with_modifiers_and_second_chances(backend):
    strategy = flip7.solve(seen=ACTIONS)
    assert round(strategy.expected_score, 10) == WITH_MODIFIERS["expected_score"]
    # This deck has 31 hands where drawing and stopping tie exactly. The published chances
    # lie between stopping at all of them and drawing at all, and differ from ours in the tenth
    # decimal. These figures are from a separate program in fractions that stops at every tie.
    assert strategy.bust_probability == close(0.3263373504556967)
    assert strategy.full_hand_probability == close(0.00284109373044195)
    for name in ("bust_probability", "full_hand_probability"):
        assert 0 < WITH_MODIFIERS[name] - getattr(strategy, name) < 1e-9
    check_published(flip7.solve(), WITH_OTHERS)


@pytest.mark.heavy
@pytest.mark.compiled
def test_all_94_cards_alone(backend):
    strategy = flip7.solve(alone=True)
    check_published(strategy, ALONE)
    assert sum(strategy.distribution.values()) == close(1)
    assert strategy.distribution.mean() == close(strategy.expected_score)


def advice_case(case):
    marks = [pytest.mark.slow] if case.get("alone") else []
    return pytest.param(case, marks=marks, id=case["about"])


@pytest.mark.heavy
@pytest.mark.parametrize("case", [advice_case(case) for case in cases("flip7", "advice")])
def test_the_published_advice(backend, case):
    if "error" in case:
        with pytest.raises(ValueError, match="card 4"):
            flip7.advise(case["hand"], seen=case["seen"])
        return
    advice = flip7.advise(case["hand"], alone=case["alone"])
    for name in case.keys() & {"draw", "stop_value", "draw_value"}:
        found = getattr(advice, name)
        assert (found and round(found, 4)) == case[name]
    if "bust_probability" in case:
        assert advice.bust_probability == close(Fraction(case["bust_probability"]))


def test_a_target_changes_the_call(backend):
    assert not flip7.advise([9, 10, 11, 12]).draw
    assert flip7.advise([9, 10, 11, 12], utility=at_least(50)).draw


@pytest.mark.heavy
@pytest.mark.compiled
def test_a_double_deck_is_only_data(backend):
    deck = {card: 2 * count for card, count in flip7.DECK.items()} | {"second-chance": 1}
    strategy = solve(deck, rules=flip7.RULES)
    played = strategy.simulate(4000, seed=1)
    assert (
        abs(played.mean() - strategy.expected_score) < 4 * strategy.distribution.std() / 4000**0.5
    )


@pytest.mark.parametrize("alone", [False, True])
def test_no_one_stays_with_an_empty_hand(backend, alone):
    pile = {3: 2, 5: 1, "+2": 1, "second-chance": 1, "freeze": 1, "flip-three": 1}
    seen = Counter(flip7.DECK) - Counter(pile)
    for utility in (at_least(200), lambda score: -score):
        oracle = DrawOracle(pile, alone=alone, utility=utility)
        # A card that goes to another player leaves the hand empty.
        firsts = list(oracle.next_states(oracle.state()))[: None if alone else 4]
        expected = sum(p * oracle.value(after) for p, after in firsts) / sum(p for p, _ in firsts)
        best = flip7.solve(seen=seen, alone=alone, utility=utility)
        for advice in (flip7.advise([], seen=seen, alone=alone, utility=utility), best.advise([])):
            assert (advice.draw, advice.draw_value) == (True, close(expected))
        assert sum(utility(score) * p for score, p in best.distribution.items()) == close(expected)
        assert best.distribution[0] < 0.7 > best.simulate(200, seed=1)[0]
        assert best.advise([], [5]).draw
