"""expected_score on plain decks."""

import random
from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st
from oracles import draw_score
from support import cases, close

from pushluck import CardDrawPoints, Rules, expected_score

pytestmark = pytest.mark.usefixtures("backend")


def test_the_contest_examples():
    for case in cases("contest"):
        expected = pytest.approx(case["expected_score"], rel=1e-9, abs=1e-9)
        assert expected_score(case["deck"]) == expected
        assert CardDrawPoints().expectedScore(tuple(case["deck"])) == expected
        assert float(expected_score(case["deck"], exact=True)) == expected


@given(st.lists(st.integers(0, 10), max_size=8))
def test_small_decks_match_backward_induction(deck):
    expected = draw_score(deck)
    assert expected_score(deck, exact=True) == expected
    assert expected_score(deck) == close(expected)


extreme = st.sampled_from([1, 2, 13, 14, 255, 256, 65535, 65536, 999_999, 1_000_000])


@given(
    st.dictionaries(extreme | st.integers(0, 10**6), extreme | st.integers(1, 10**6), max_size=7)
)
def test_counts_and_values_up_to_their_limits(deck):
    expected = draw_score(deck)
    assert expected_score(deck, exact=True) == expected
    assert expected_score(deck) == close(expected)


@pytest.mark.parametrize("deck", [[13] * 9, [1, 5, 2, 13, 0, 4, 1, 9, 7, 3], [14, 1, 2] * 3])
def test_decks_at_the_edge_of_the_narrow_kernel_match_backward_induction(backend, deck):
    assert expected_score(deck) == close(draw_score(deck))


@pytest.mark.compiled
@pytest.mark.heavy
def test_floats_match_exact_on_both_sides_of_every_packing():
    rng = random.Random(1)
    decks = [[13] * 20, [14] * 20, [13] * 21, [1] * 15 + [2], [2] + [1] * 19, [13] * 5 + [1] * 15]
    decks += [[1] * 5 + [13] * 15, [10**6] * 18, [2] * 24]
    for choices in ([0, 1, 2, 13], [1, 1, 1, 1, 2], range(1, 14), [13, 14], [1, 10**6]):
        decks += [rng.choices(choices, k=rng.randint(9, 21)) for _ in range(8)]
    for deck in decks:
        assert expected_score(deck) == close(expected_score(deck, exact=True)), deck


def test_names_that_score_the_same_are_different_numbers():
    points = dict.fromkeys("abcdefghi", 5)
    deck = dict.fromkeys(points, 3)
    assert expected_score(deck, rules=Rules(points=points)) == close(
        draw_score(deck, points=points)
    )


def test_result_types():
    assert type(expected_score([2, 2])) is float
    assert type(expected_score([])) is float
    assert type(expected_score({}, exact=True)) is Fraction


def test_single_cards_are_all_drawn():
    assert expected_score([1] * 1024) == 1023 * 1024 / 2
    assert expected_score([1] * 1024, exact=True) == 1023 * 1024 // 2
