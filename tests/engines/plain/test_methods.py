"""The forward sum's methods, on both sides of each bound that decides between them."""

import random
from fractions import Fraction
from functools import cache

import pytest
from hypothesis import given
from hypothesis import strategies as st
from oracles import DrawOracle
from support import close, run_python

from pushluck import Rules, TooLargeError, advise, expected_score, solve
from pushluck._common import budget
from pushluck._common.budget import Budget
from pushluck._engines.python.plain import choose, layout, rows
from pushluck._engines.python.plain.deck import BUSTS, MEAN, Deck


def named(numbers, extras=(), cap=None):
    """A deck and its rules. Names let two numbers have the same value."""
    deck = {f"n{i}": copies for i, (_, copies) in enumerate(numbers)}
    for amount in extras:
        deck[f"+{amount}"] = deck.get(f"+{amount}", 0) + 1
    points = {f"n{i}": value for i, (value, _) in enumerate(numbers)}
    return deck, Rules(points=points, max_cards=cap)


def solved(numbers, extras=(), cap=None, **options):
    """The expected score, and the chance of a bust."""
    deck, rules = named(numbers, extras, cap)
    strategy = solve(deck, rules=rules, **options)
    return strategy.expected_score, strategy.bust_probability


@cache
def exactly(numbers, extras=(), cap=None):
    """The same from the twin, which tests/draw holds to backward induction."""
    return tuple(map(close, solved(numbers, extras, cap, exact=True)))


@cache
def by_induction(numbers, extras, cap):
    deck, rules = named(numbers, extras, cap)
    oracle = DrawOracle(deck, points=dict(rules.points), max_cards=cap)
    return oracle.value(oracle.state()), oracle.endings(oracle.state())[0, "bust"]


SIX = (1, 2), (2, 1), (3, 3), (4, 1), (5, 2), (6, 2)


@pytest.mark.compiled
@pytest.mark.parametrize(
    ("numbers", "extras", "cap"),
    [
        (((25, 13),) * 5, (), None),
        (((0, 1), (25, 13), (3, 1), (3, 2), (9, 4), (1, 13), (3, 2), (7, 5)), (), None),
        (SIX, (), 3),
        (SIX, (4, 9), None),
        # The narrow walk takes none of these.
        (SIX, (4, 9), 3),
        (((26, 2), (2, 1), (3, 3), (4, 1), (5, 2)), (), None),
        (((1, 14), (2, 1), (3, 3), (4, 1), (5, 2)), (), None),
    ],
)
def test_both_walks_match_backward_induction(backend, numbers, extras, cap):
    assert solved(numbers, extras, cap) == tuple(map(close, by_induction(numbers, extras, cap)))


@pytest.mark.compiled
@given(
    st.lists(st.tuples(st.integers(0, 19), st.integers(1, 13)), min_size=4, max_size=12),
    st.none() | st.integers(1, 5),
)
def test_the_narrow_walk_takes_any_order_and_equal_values(backend, numbers, cap):
    numbers = *numbers, (25, 2)
    assert solved(numbers, cap=cap) == exactly(numbers, cap=cap)


@pytest.mark.compiled
@pytest.mark.parametrize(
    "numbers",
    [
        list(enumerate([13] * 21)),
        list(enumerate([13] * 22)),
        [(0, 13)] * 9 + [(25, 13)],
        [(25, 13)] * 10 + [(5, 13)],
        [(25, 13)] * 10 + [(6, 13)],
        [(0, 13)] * 11 + [(25, 13)],
        [(0, 13)] * 12 + [(25, 13)],
        [(0, 13)] * 13 + [(25, 13)],
        [(0, 13)] * 16 + [(25, 13)],
        [(9, 1)] * 16 + [(0, 2)],
        [(9, 1)] * 17 + [(0, 2)],
        [(9, 1)] * 18 + [(0, 2)],
        [(9, 1)] * 19 + [(0, 2)],
    ],
    ids=len,
)
def test_both_sides_of_each_bound_on_the_narrow_walk(backend, numbers):
    assert solved(numbers) == exactly(tuple(numbers))


@pytest.mark.compiled
@pytest.mark.parametrize(
    ("deck", "cap"),
    [
        ({61 * value + 1: 2 + value % 3 for value in range(9)}, None),  # scores that share a row
        ({value: 1 + value % 3 for value in range(62)} | {"+4": 1, "+90": 1}, 2),
    ],
)
def test_the_walk_files_each_stop_under_its_score(backend, deck, cap):
    found, exact = (solve(deck, rules=Rules(max_cards=cap), exact=e) for e in (False, True))
    assert dict(found.distribution) == {x: close(p) for x, p in exact.distribution.items()}
    assert found.full_hand_probability == close(exact.full_hand_probability)


def scattered(size, seed):
    rng = random.Random(seed)
    return tuple((rng.randint(1, 10**6), rng.randint(1, 10)) for _ in range(size))


@cache
def draw_value(numbers, extras, cap, exact):
    """With the first number in the hand."""
    deck, rules = named(numbers, extras, cap)
    return advise(deck, ["n0"], rules=rules, exact=exact).draw_value


@pytest.mark.compiled
@pytest.mark.heavy
@pytest.mark.parametrize("cap", [None, 7])
@pytest.mark.parametrize(
    "numbers", [tuple(enumerate([2] * 36, 3)), scattered(22, 1)], ids=["rows", "walk"]
)
def test_the_rows_and_the_walk_take_a_cap_extras_and_a_hand(backend, numbers, cap):
    game = numbers, (4, 4, 9), cap
    assert solved(*game) == exactly(*game)
    assert draw_value.__wrapped__(*game, False) == close(draw_value(*game, True))


@pytest.mark.compiled
@pytest.mark.heavy
@pytest.mark.parametrize(
    "repeated",
    [[(120, 2)], [(0, 3), (0, 3), (7, 2)], [(5, 10**6), (10**5, 2)], [(30, 2), (2, 2), (9, 2)]],
)
def test_the_integral_over_single_cards_matches_exact(backend, repeated):
    numbers = *((3 * ((value + 2) ** 2 % 89), 1) for value in range(100)), *repeated
    # The rows need more memory than this, and the walk far more time.
    assert solved(numbers, memory_limit=200_000) == exactly(numbers)
    if repeated[0] == (30, 2):
        game = numbers, (), None
        assert draw_value.__wrapped__(*game, False) == close(draw_value(*game, True))


@pytest.mark.compiled
@pytest.mark.heavy
def test_a_thousand_single_cards_and_one_pair(backend):
    # The figure is from the merged rows, which take a minute and 2 GB.
    assert expected_score([1] * 1023 + [2], memory_limit=2**24) == close(218751.5278641889)


@pytest.mark.parametrize("axis", [layout.ALONG_EXCESS, layout.ALONG_SCORE, layout.SPARSE])
def test_the_twins_rows_match_backward_induction_under_a_cap(axis):
    plan = layout.RowPlan(Deck(SIX, extras=(4, 9), room=3), axis, 2)
    assert plan.dry_run(Budget(), 10)
    sums = tuple(Fraction(*rows.sum_rows(plan, measure, Budget())) for measure in (MEAN, BUSTS))
    assert sums == by_induction(SIX, (4, 9), 3)


@pytest.mark.compiled
def test_a_walk_that_was_estimated_too_low_stops_at_the_time_limit(backend, monkeypatch):
    deck, seconds, stopped = dict(scattered(25, 6)), 1e-5, []
    while True:
        seconds *= 1.02
        monkeypatch.setattr(budget, "SECONDS_AT_DEFAULT_LIMIT", seconds)
        try:
            solve(deck, memory_limit=200_000)
            break
        except TooLargeError as error:
            stopped += [seconds] * ("more than the work allowed" in str(error))
    # Before it starts, a walk gets those words only within a tenth of the limit.
    assert stopped[-1] / stopped[0] > 1.1


def test_so_does_the_twins(monkeypatch):
    monkeypatch.setattr(choose, "estimate_walk", lambda deck: (1, 1))
    monkeypatch.setattr(budget, "SECONDS_AT_DEFAULT_LIMIT", 1e-3)
    with pytest.raises(TooLargeError, match="more than the work allowed"):
        expected_score(dict(scattered(60, 1)), exact=True)


NESTED_CALLS = """
import random, threading
from pushluck import advise, expected_score, solve

rng = random.Random(1)
deck = {rng.randint(1, 10**6): rng.randint(1, 10) for _ in range(44)}

def call(depth):
    def progress(fraction):
        expected_score([3] * 16), expected_score([20] * 16), advise([3] * 30, [2])
        solve([3] * 12).distribution
        if depth:
            call(depth - 1)
        print(depth, end="")
        raise StopIteration

    try:
        expected_score(deck, progress=progress)
    except StopIteration:
        pass

threading.stack_size(128 * 1024)
threading.Thread(target=call, args=[3]).start()
"""


@pytest.mark.compiled
@pytest.mark.heavy
@pytest.mark.spawns
def test_progress_can_call_again_on_a_small_stack(backend):
    assert run_python("-c", NESTED_CALLS, env={"PUSHLUCK_BACKEND": backend}).stdout == "0123"
