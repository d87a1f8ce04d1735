"""Games with a cap, "+N" cards or held modifiers, which the forward sum solves with no table."""

import random
from fractions import Fraction
from math import comb

import pytest
from hypothesis import given
from hypothesis import strategies as st
from oracles import DrawOracle
from support import close, totals

from pushluck import Rules, TooLargeError, advise, evaluate, expected_score, solve
from pushluck._common.budget import Budget
from pushluck._draw.advice import solution_of
from pushluck._draw.checked import CheckedGame
from pushluck._draw.position import Position
from pushluck._engines import BUSTS
from pushluck._engines.objective import AVERAGE, STAY_AT, Objective

pytestmark = pytest.mark.usefixtures("backend")

HAZARDS = dict.fromkeys("abcde", 3)
HARMLESS = Rules(points=dict.fromkeys(HAZARDS, 0))


def summed_busts(deck, hand, rules, objective=AVERAGE):
    """The chance of a bust by the forward sum; None if the position is not plain."""
    position = Position(CheckedGame(deck, rules), hand).encoded()
    return solution_of(position, objective, Budget()).forward_sum(BUSTS, Budget())


decks = st.builds(
    lambda numbers, others: numbers | others,
    st.dictionaries(st.integers(0, 12), st.integers(1, 3), min_size=1, max_size=4),
    st.dictionaries(
        st.sampled_from(["+0", "+4", "+9", "x1", "freeze"]), st.integers(1, 2), max_size=2
    ),
)
caps = st.none() | st.integers(1, 5)


@given(decks, caps, st.none() | st.integers(0, 30), st.booleans())
def test_whole_games_match_backward_induction(deck, cap, stay_at, exact):
    same = Fraction if exact else close
    oracle = DrawOracle(deck, max_cards=cap, stay_at=stay_at)
    value, ends = oracle.value(oracle.state()), oracle.endings(oracle.state())
    options = {"rules": Rules(max_cards=cap, bonus={(cap or 4) + 1: 15}), "exact": exact}
    if stay_at is None:
        assert expected_score(deck, **options) == same(value)
        strategy = solve(deck, **options)
    else:
        strategy = evaluate(deck, stay_at=stay_at, **options)
    hows = totals(ends, lambda end: end[1])
    assert strategy.expected_score == same(value)
    assert strategy.bust_probability == same(hows.get("bust", 0))
    assert strategy.full_hand_probability == same(hows.get("full", 0))
    scores = totals(ends, lambda end: end[0])
    assert dict(strategy.distribution) == {score: same(p) for score, p in scores.items()}
    objective = (
        Objective(exact=exact) if stay_at is None else Objective(STAY_AT, stay_at, exact=exact)
    )
    assert summed_busts(deck, [], options["rules"], objective) == same(hows.get("bust", 0))


@given(decks, caps, st.sampled_from([[], ["x0"], ["x2"], ["x2", "x3", "+7"]]), st.data())
def test_advice_with_held_modifiers_matches_backward_induction(deck, cap, modifiers, data):
    held = data.draw(st.lists(st.sampled_from(list(deck)), unique=True, max_size=cap or 3))
    deck, hand = deck | dict.fromkeys(modifiers, 1), [*held, *modifiers]
    oracle = DrawOracle(deck, max_cards=cap)
    state = oracle.state(hand)
    if not oracle.is_over(state) and any(c != "freeze" and deck[c] > (c in hand) for c in deck):
        assert summed_busts(deck, hand, Rules(max_cards=cap)) is not None
    for exact, same in [(True, Fraction), (False, close)]:
        advice = advise(deck, hand, rules=Rules(max_cards=cap), exact=exact)
        assert advice.draw == oracle.draws(state)
        assert advice.draw_value == (
            None if oracle.is_over(state) else same(oracle.draw_value(state))
        )


@pytest.mark.parametrize(
    ("deck", "hand", "rules"),
    [
        ({1: 2, "x2": 1}, [], Rules()),
        ({1: 2, -1: 1}, [], Rules()),
        ({1: 2, -1: 1}, [-1], Rules()),
        ({1: 2, "second-chance": 1}, [], Rules()),
        ({1: 2, "second-chance": 1}, ["second-chance"], Rules()),
        ({1: 2, "freeze": 1}, [], Rules(alone=True)),
        ({1: 2, 2: 2}, [], Rules(max_cards=2, bonus={2: 1})),
        ({1: 2, 2: 2}, [1], Rules(bonus={1: 1})),
        ({10**6: 2, "x2": 1}, ["x2"], Rules()),
        ({10**6: 2, 0: 1, "x2000": 1}, [10**6, "x2000"], Rules()),
        ({1: 2, "+1": 1000}, [], Rules()),
    ],
)
def test_what_the_proof_or_the_bounds_leave_out_is_not_plain(deck, hand, rules):
    assert summed_busts(deck, hand, rules) is None


def test_a_game_past_the_bounds_of_the_sum_is_left_to_a_table():
    with pytest.raises(TooLargeError, match="memory"):
        expected_score(dict.fromkeys(range(30), 2) | {"+1": 1000})


def test_incan_gold():
    treasures = {f"+{n}": 1 + (n in (5, 7, 11)) for n in (1, 2, 3, 4, 5, 7, 9, 11, 13, 14, 15, 17)}
    expected = Fraction(20839072607, 1201800600)
    assert expected_score(HAZARDS | treasures, rules=HARMLESS, exact=True) == expected
    assert expected_score(HAZARDS | treasures, rules=HARMLESS) == close(expected)


def test_treasures_are_single_numbers():
    treasures = range(1, 26)
    assert expected_score(HAZARDS | {f"+{n}": 1 for n in treasures}, rules=HARMLESS) == close(
        expected_score(HAZARDS | dict.fromkeys(treasures, 1), rules=HARMLESS, exact=True)
    )


def test_a_cap_on_forty_numbers():
    # Any three are worth drawing to, so the game is four draws, of which none may repeat.
    deck, rules = dict.fromkeys(range(100, 140), 2), Rules(max_cards=4)
    survives = Fraction(comb(40, 4) * 2**4, comb(80, 4))
    assert expected_score(deck, rules=rules, exact=True) == 478 * survives
    strategy = solve(deck, rules=rules)
    assert strategy.expected_score == close(478 * survives)
    assert strategy.full_hand_probability == close(survives)


def test_a_cap_on_single_cards():
    deck = dict.fromkeys(range(1000), 1) | {"+1001": 2}
    assert expected_score(deck, rules=Rules(max_cards=7)) == close(7 * 499.5 + 2 * 7)


@pytest.mark.compiled
@pytest.mark.heavy
@pytest.mark.parametrize("cap", [3, 6, 22])
def test_a_large_game_with_a_cap_and_extras_has_a_distribution(cap):
    rng = random.Random(cap)
    deck = {value: rng.randint(1, 4) for value in range(22)} | {"+4": 2, "+10": 1}
    strategy = solve(deck, rules=Rules(max_cards=cap))
    expected = close(expected_score(deck, rules=Rules(max_cards=cap), exact=True))
    assert strategy.expected_score == expected
    assert strategy.distribution.mean() == expected
    assert sum(strategy.distribution.values()) == close(1)
