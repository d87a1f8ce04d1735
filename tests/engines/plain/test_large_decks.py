"""Plain decks beyond a table's reach, where the method is chosen by itself."""

import random
from functools import cache

import pytest
from hypothesis import assume, given
from hypothesis import strategies as st
from oracles import chance_of_reaching, uniform_deck_score
from support import cases, close

from pushluck import advise, evaluate, expected_score, solve
from pushluck._common.budget import Budget
from pushluck._engines.python.plain import layout, rows
from pushluck._engines.python.plain.deck import MEAN, Deck
from pushluck._engines.python.plain.estimate import estimate_walk
from pushluck._engines.python.plain.walk import live_hands, walk

BIG = cases("big_decks")


def by_size(case):
    deck, marks = case["deck"], []
    if len(set(deck)) > 2 and len(deck) > 24:
        marks = [pytest.mark.heavy]
    if case in BIG[3:5]:  # up to a minute in pure Python
        marks.append(pytest.mark.slow)
    return pytest.param(case, marks=marks, id=f"{len(deck)}-numbers-{len(set(deck))}-counts")


@pytest.mark.parametrize("case", [by_size(case) for case in BIG])
def test_the_big_decks(backend, case):
    assert expected_score(case["deck"]) == close(case["expected_score"])


@pytest.mark.slow
def test_a_uniform_deck_has_an_exact_answer():
    assert expected_score([4] * 128, exact=True) == uniform_deck_score(128, 4)


@pytest.mark.parametrize(("numbers", "copies"), [(25, 2), (60, 10**6), (90, 3)])
def test_uniform_decks(backend, numbers, copies):
    expected = uniform_deck_score(numbers, copies)
    assert expected_score([copies] * numbers) == close(expected)
    assert expected_score({v * 11_000: copies for v in range(numbers)}) == close(11_000 * expected)


@pytest.mark.parametrize(
    ("numbers", "target"), [(32, 60), pytest.param(64, 150, marks=pytest.mark.compiled)]
)
def test_a_target_needs_no_table(backend, numbers, target):
    deck = tuple(BIG[4]["deck"][:numbers])
    assert solve(deck, target=target).value == close(chance_of_reaching(deck, target))


plain_numbers = st.lists(
    st.tuples(st.integers(0, 40), st.integers(1, 6)), min_size=1, max_size=11
).map(lambda numbers: sorted([*numbers, (7, 2)], reverse=True))


@given(plain_numbers, st.integers(0, 3), st.integers(0, 2))
def test_every_layout_of_merged_hands_agrees_with_the_walk(numbers, score, busts):
    deck, budget = Deck(numbers, score, busts), Budget()
    assume(deck.is_live)
    gain, orders = walk(deck, MEAN, lambda seconds: None)
    for axis in (layout.ALONG_EXCESS, layout.ALONG_SCORE, layout.SPARSE):
        plan = layout.RowPlan(deck, axis, numbers[0][1])
        assert plan.dry_run(budget, 10)
        merged_gain, merged_orders = rows.sum_rows(plan, MEAN, budget)
        assert merged_gain * orders == gain * merged_orders


def shaped_decks(size):
    rng = random.Random(size)
    yield {v: rng.randint(1, 4) for v in range(size)}
    yield {v: rng.choice([1] * 6 + [2, 5]) for v in range(size)}
    yield {v: rng.choice([3] * 6 + [1, 9]) for v in range(size)}
    yield {7 * v: rng.choice([2, 1002]) for v in range(size)}
    yield dict.fromkeys(range(size - 1), 2) | {900: 3}
    yield {v % 3 * 10_000 + v: rng.choice([4, 5]) for v in range(size)}


@pytest.mark.compiled
@pytest.mark.heavy
@pytest.mark.parametrize("size", [25, 29])
def test_the_compiled_methods_agree_with_each_other_and_with_exact(backend, size):
    for deck in shaped_decks(size):
        expected = close(exact_score(tuple(deck.items())))
        assert expected_score(deck) == expected
        assert solve(deck).distribution.mean() == expected
        # Too little memory for any but the smallest rows leaves the walk.
        assert expected_score(deck, memory_limit=140_000) == expected


@cache
def exact_score(items):
    return expected_score(dict(items), exact=True)


@pytest.mark.heavy
def test_scattered_values(backend):
    rng = random.Random(3)
    deck = {rng.randint(1, 10**6): rng.randint(1, 10) for _ in range(26)}
    assert expected_score(deck) == close(exact_score(tuple(deck.items())))


@pytest.mark.heavy
def test_mostly_single_cards_do_not_overflow(backend):
    deck = [10**6] + [1] * 120
    assert expected_score(deck) == close(exact_score(tuple(enumerate(deck))))


def test_the_size_of_a_walk_is_estimated_within_a_factor_of_three():
    for deck in shaped_decks(18):
        for room in (None, 5):
            plain = Deck(deck.items(), room=room)
            hands = sum(map(len, live_hands(plain, 0, lambda seconds: None)))
            assert 1 / 3 < estimate_walk(plain)[1] / hands < 3


@pytest.mark.heavy
@pytest.mark.slow
def test_forty_numbers_get_advice_and_a_distribution(backend):
    deck, expected = BIG[2]["deck"], BIG[2]["expected_score"]
    assert advise(deck, []).draw_value == close(expected)
    assert not advise(deck, [39, 38, 37, 36, 35, 34]).draw
    distribution = solve(deck).distribution
    assert sum(distribution.values()) == close(1)
    assert distribution.mean() == close(expected)
    assert 0.95 * expected < evaluate(deck, stay_at=120).expected_score < expected
