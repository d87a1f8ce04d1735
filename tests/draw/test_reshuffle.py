"""Advice that looks past the end of the pile."""

from collections import Counter
from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st
from oracles import reshuffle_values
from support import close

from pushluck import Rules, advise, at_least, flip7

pytestmark = pytest.mark.usefixtures("backend")
CARDS = st.sampled_from([-2, 1, 2, 5, "+4", "x2", "freeze", *["second-chance", "flip-three"] * 2])


@given(
    st.lists(CARDS, max_size=4),
    st.lists(st.sampled_from([1, 2, "+4", "second-chance"]), unique=True),
    st.lists(CARDS, min_size=1, max_size=4),
    st.booleans(),
    st.sampled_from([3, 4, None]),
    st.sampled_from([None, at_least(8), lambda score: score + 100]),
)
def test_advice_matches_an_oracle_that_shuffles(pile, hand, discards, alone, most, utility):
    rules = {"max_cards": most, "bonus": {3: 6}, "alone": alone}
    stop, draw = reshuffle_values(pile, hand, discards, **rules, utility=utility or (lambda s: s))
    deck, options = (
        Counter([*pile, *hand, *discards]),
        {"rules": Rules(**rules), "utility": utility},
    )
    for exact, same in ((True, Fraction), (False, close)):
        advice = advise(deck, hand, discards=discards, exact=exact, **options)
        assert (advice.stop_value, advice.draw_value) == (same(stop), same(draw))
        assert advice.draw is (draw > stop)


@given(st.lists(CARDS, max_size=3), st.lists(CARDS, min_size=1, max_size=3), st.integers(0, 12))
def test_a_target_breaks_ties_by_the_average_past_the_pile(pile, discards, target):
    game = pile, [5], discards
    rules = {"max_cards": None, "bonus": {}, "alone": True}
    stop, draw = reshuffle_values(*game, **rules, utility=lambda score: score >= target)
    stop_score, draw_score = reshuffle_values(*game, **rules)
    deck = Counter([*pile, 5, *discards])
    advice = advise(deck, [5], discards=discards, rules=Rules(**rules), target=target)
    assert (advice.stop_value, advice.draw_value) == (close(stop), close(draw))
    assert advice.draw is ((draw, draw_score) > (stop, stop_score))


def test_a_lone_three_draws_when_the_pile_is_one_freeze():
    seen = ["+2", "+4", "+6", "+8", "+10", "x2", *["second-chance"] * 3]
    discards = Counter(flip7.DECK) - Counter([*seen, 3, "freeze"])
    advice = flip7.advise([3], seen=seen, discards=discards)
    assert (advice.draw, advice.bust_probability) == (True, 0)
    assert advice.draw_value == close(Fraction(4894906057, 256851595))
    assert not flip7.advise([3], seen=Counter(seen) + discards).draw


def test_discards_that_cannot_come_back_are_only_seen():
    assert advise([3] * 6, [2], discards=[4, 5]) == advise([3] * 6, [2], seen=[4, 5])
    with pytest.raises(ValueError, match="card 5: the deck has only 3"):
        advise([3] * 6, [5], seen=[5], discards=[5, 5])
    with pytest.raises(TypeError, match="discards"):
        advise([3] * 6, [5], discards="45")
