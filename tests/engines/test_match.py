"""The sums behind the chances of a match."""

from collections import Counter
from itertools import product

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from support import close

import pushluck
from pushluck import flip7
from pushluck._engines import backend as engines
from pushluck._engines.python import match as twin


@pytest.fixture
def engine(backend):
    return engines.engine("match")


@pytest.mark.heavy
@pytest.mark.parametrize(("numbers_only", "rounds"), [(True, 11.51), (False, 10.68)])
def test_rounds_to_200_are_those_that_eppie_flip_seven_publishes(numbers_only, rounds):
    if pushluck.backend() == "python" and not numbers_only:
        pytest.skip("would take minutes in pure Python")
    deck = {card: n for card, n in flip7.DECK.items() if isinstance(card, int) or not numbers_only}
    rules = pushluck.Rules(max_cards=7, bonus={7: 15}, alone=True)
    scores = pushluck.solve(deck, rules=rules).distribution
    gains = [scores.get(score, 0) for score in range(max(scores) + 1)]
    for engine in (twin, engines.engine("match")):
        finishes = enumerate(engine.Walk(gains, 200, 3).finishes(200))
        assert round(sum((at // twin.MARGINS + 1) * p for at, p in finishes), 2) == rounds


def test_a_race_agrees_with_counting_every_way_to_run_it(engine):
    gains, needs = [0, 0.5, 0.2, 0.3], (4, 3)
    wins = 0
    for mine, theirs in product(product((1, 2, 3), repeat=4), repeat=2):
        chance, left = 1, list(needs)
        for scores in zip(mine, theirs, strict=True):
            chance *= gains[scores[0]] * gains[scores[1]]
            if min(left) > 0:
                left = [need - score for need, score in zip(left, scores, strict=True)]
        wins += chance * ((left[0] < left[1]) + (left[0] <= left[1])) / 2
    walk, stays = engine.Walk(gains, 4, 1), [0, 1] + [0] * (engine.OUTCOMES - 2)
    me, other = (engine.Runner(walk, need, need, 1, 0) for need in needs)
    assert me.utility([other.rival(stays, stays)])[1] == close(wins)


def test_a_hand_is_solved_exactly_where_no_two_share_a_sum(engine):
    deck = {1: 2, 2: 3, 4: 1, 8: 4, 16: 3, "x2": 1}
    rules = pushluck.Rules(max_cards=4, bonus={4: 15})
    counts = [*(Counter(deck) - Counter([2])).values(), 0, 0]
    hand = engine.Prospects([1, 2, 4, 8, 16], [(0, 2)], counts, counts, [1], 2, 1, 3, 15, False)
    points = [0, *range(2, engine.OUTCOMES + 1)]
    exact = pushluck.advise(deck, [2], rules=rules).draw_value
    assert hand.draw_value(points, 1, 0, 0) == close(exact)
    outcomes = hand.outcomes(points, 0, 0, 0)
    assert sum(p * worth for p, worth in zip(outcomes, points, strict=True)) == close(exact)
    reaching = pushluck.advise(deck, [2], rules=rules, utility=pushluck.at_least(25)).draw_value
    assert sum(hand.peaks(0, 0, 0)[1 + 25 - 2 :]) == close(reaching)


@pytest.mark.compiled
@settings(max_examples=min(settings().max_examples, 20))
@given(
    st.lists(st.integers(0, 5), min_size=9, max_size=9).filter(any),
    st.sets(st.integers(0, 4), max_size=2),
    st.booleans(),
    st.sampled_from([0, 1, 2.8]),
    st.integers(-5, 40),
    st.sampled_from([1, 0.3]),
)
def test_the_twins_agree(engine, first, held, is_protected, forced, need, scale):
    def answers(engine):
        later = [count * 1.25 for count in first]
        cards = [0, 1, 2, 3, 5], [(4, 1), (0, 2)], first, later
        hand = engine.Prospects(*cards, list(held), 3, 2, 4 - len(held), 15, is_protected)
        outcomes = hand.outcomes([0, *range(6, engine.OUTCOMES + 5)], forced, 0.03, 0.06)
        walk = engine.Walk([0.3, 0, 0.1, 0, 0, 0.4, 0, 0.2], 30, 2)
        rival = engine.Runner(walk, 12, 18, scale, 1).rival(
            outcomes, hand.peaks(forced, 0.03, 0.06)
        )
        utility = engine.Runner(walk, need, need + 6, scale, 1).utility([rival, rival])
        return [*outcomes, *utility, hand.draw_value(utility, forced, 0.03, 0.06)]

    assert answers(engine) == pytest.approx(answers(twin), abs=1e-12)
