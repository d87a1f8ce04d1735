"""The forward engine's own parts: its bounds, its limits, and which method it takes."""

import random
from fractions import Fraction
from functools import cache

import pytest
from hypothesis import given
from hypothesis import strategies as st
from oracles import DrawOracle
from support import close, run_python

from pushluck import TooLargeError
from pushluck._common import limits
from pushluck._common.budget import Budget
from pushluck._engines import backend as _backend
from pushluck._engines.plain_game import PlainGame
from pushluck._engines.python import forward as twin
from pushluck._engines.python import rows


def budget(memory=2**31, seconds=60):
    made = Budget(memory, lambda fraction: None)
    made.seconds = seconds
    return made


def traced(game, of_busts=False, memory=2**31):
    """The compiled sum, and the method that found it."""
    call = _backend.draw.ForwardCall(game, budget(memory))
    return call.sum(of_busts), call.method


def exactly(game, of_busts=False):
    """The twin's sum, which tests/draw holds to backward induction."""
    return _exactly(tuple(game.numbers), game.score, game.busts, game.extras, game.room, of_busts)


@cache
def _exactly(numbers, score, busts, extras, room, of_busts):
    game = PlainGame(sorted(numbers, reverse=True), score, busts, True, extras, room)
    return (twin.bust_chance if of_busts else twin.expected_gain)(game, budget())


@cache
def by_induction(numbers, extras, room):
    """The expected score, and the chance of a bust."""
    points = {f"n{i}": value for i, (value, _) in enumerate(numbers)}
    deck = {f"n{i}": copies for i, (_, copies) in enumerate(numbers)}
    oracle = DrawOracle(deck | {f"+{n}": 1 for n in extras}, points=points, max_cards=room)
    return oracle.value(oracle.state()), oracle.endings(oracle.state())[0, "bust"]


def narrow(backend):
    return "walk" if backend == "scalar" else "narrow walk"


@pytest.mark.compiled
def test_the_compiled_limits_and_codes_are_the_stated_ones(backend):
    from pushluck import capi

    stated = vars(limits) | vars(capi)
    compiled = _backend.draw.shared_constants()
    assert len(compiled) == 9
    assert compiled == {name: stated[name] for name in compiled}


@pytest.mark.compiled
@pytest.mark.parametrize(
    "game",
    [
        PlainGame([(-1, 2)]),
        PlainGame([(10**6 + 1, 2)]),
        PlainGame([(1, 10**6 + 1)]),
        PlainGame([(1, 2)] * 1025),
        PlainGame([(1, 2)], score=-1),
        PlainGame([(1, 2)], score=2**30),
        PlainGame([(1, 2)], busts=2**30),
    ],
)
def test_a_game_past_the_bounds_never_reaches_a_kernel(backend, game):
    with pytest.raises(ValueError, match="past the bounds"):
        traced(game)


@pytest.mark.compiled
@pytest.mark.parametrize(
    ("numbers", "extras", "room", "is_narrow"),
    [
        (((25, 13),) * 5, (), None, True),
        (((0, 1), (25, 13), (3, 1), (3, 2), (9, 4), (1, 13), (3, 2), (7, 5)), (), None, True),
        (((1, 2), (2, 1), (3, 3), (4, 1), (5, 2), (6, 2)), (), 3, True),
        (((1, 2), (2, 1), (3, 3), (4, 1), (5, 2), (6, 2)), (4, 9), None, True),
        (((1, 2), (2, 1), (3, 3), (4, 1), (5, 2), (6, 2)), (4, 9), 3, False),
        (((26, 2), (2, 1), (3, 3), (4, 1), (5, 2)), (), None, False),
        (((1, 14), (2, 1), (3, 3), (4, 1), (5, 2)), (), None, False),
    ],
)
def test_both_walks_match_backward_induction(backend, numbers, extras, room, is_narrow):
    game = PlainGame(list(numbers), extras=extras, room=room)
    score, bust = by_induction(numbers, extras, room)
    assert traced(game) == (close(score), narrow(backend) if is_narrow else "walk")
    assert traced(game, of_busts=True) == (close(bust), "walk")


@pytest.mark.compiled
@given(
    st.lists(st.tuples(st.integers(0, 19), st.integers(1, 13)), min_size=4, max_size=12),
    st.none() | st.integers(1, 5),
)
def test_the_narrow_walk_takes_any_order_and_equal_values(backend, numbers, room):
    game = PlainGame([*numbers, (25, 2)], room=room)
    gain, method = traced(game)
    assert gain == close(exactly(game))
    # Many numbers that score nothing can pass the bound on a weight.
    assert method == narrow(backend) or sum(value < 8 for value, _ in numbers) > 7


@pytest.mark.compiled
@pytest.mark.parametrize(
    ("numbers", "is_narrow"),
    [
        (list(enumerate([13] * 20)), True),
        (list(enumerate([13] * 21)), False),
        ([(25, 13)] * 10 + [(5, 13)], True),
        ([(25, 13)] * 10 + [(6, 13)], False),
        ([(0, 13)] * 11 + [(25, 13)], True),
        ([(0, 13)] * 12 + [(25, 13)], True),
        ([(0, 13)] * 13 + [(25, 13)], False),
        ([(0, 13)] * 16 + [(25, 13)], False),
        ([(9, 1)] * 16 + [(0, 2)], True),
        ([(9, 1)] * 19 + [(0, 2)], False),
    ],
    ids=lambda part: str(len(part)) if isinstance(part, list) else "",
)
def test_the_narrow_walk_declines_just_past_each_bound(backend, numbers, is_narrow):
    game = PlainGame(numbers)
    assert traced(game) == (close(exactly(game)), narrow(backend) if is_narrow else "walk")


@pytest.mark.compiled
@pytest.mark.heavy
@pytest.mark.parametrize("of_busts", [False, True])
@pytest.mark.parametrize("room", [None, 6])
def test_the_rows_and_the_walk_take_a_cap_extras_and_a_hand(backend, room, of_busts):
    even = [(value, 2) for value in range(36)]
    for numbers, method in [(even, "rows"), (scattered(21, 1).numbers, "walk")]:
        game = PlainGame(numbers, 3, 1, extras=(4, 4, 9), room=room)
        assert traced(game, of_busts) == (close(exactly(game, of_busts)), method)


@pytest.mark.compiled
@pytest.mark.heavy
@pytest.mark.parametrize("of_busts", [False, True])
@pytest.mark.parametrize(
    ("repeated", "score", "busts"),
    [
        ([(120, 2)], 0, 0),
        ([(0, 3), (0, 3), (7, 2)], 0, 0),
        ([(5, 10**6), (10**5, 2)], 0, 0),
        ([(30, 2), (2, 2), (9, 2)], 11, 0),
    ],
)
def test_the_integral_over_single_cards_matches_exact(backend, repeated, score, busts, of_busts):
    singles = [(3 * (value * value % 89), 1) for value in range(100)]
    game = PlainGame(singles + repeated, score, busts)
    assert traced(game, of_busts) == (close(exactly(game, of_busts)), "integral")


@pytest.mark.compiled
@pytest.mark.heavy
def test_a_thousand_single_cards_and_one_pair(backend):
    # The figure is from the merged rows, which take a minute and 2 GB.
    game = PlainGame(list(enumerate([1] * 1023 + [2])))
    assert traced(game, memory=2**24) == (close(218751.5278641889), "integral")


@pytest.mark.parametrize("of_busts", [False, True])
@pytest.mark.parametrize("axis", [rows.ALONG_EXCESS, rows.ALONG_SCORE, rows.SPARSE])
def test_the_twins_rows_match_backward_induction_under_a_cap(axis, of_busts):
    numbers, extras = ((1, 2), (2, 1), (3, 3), (4, 1), (5, 2), (6, 2)), (4, 9)
    plan = rows.RowPlan(PlainGame(list(numbers), extras=extras, room=3), 0, axis, 2)
    assert plan.dry_run(budget(), 10)
    total = Fraction(*rows.sum_rows(plan, budget(), of_busts))
    assert total == by_induction(numbers, extras, 3)[of_busts]


def scattered(size, seed):
    rng = random.Random(seed)
    return PlainGame([(rng.randint(1, 10**6), rng.randint(1, 10)) for _ in range(size)])


@pytest.mark.compiled
def test_a_walk_that_was_estimated_too_low_stops_at_the_time_limit(backend):
    outcomes, seconds = [], 1e-5
    while "solved" not in outcomes:
        seconds *= 1.05
        call = _backend.draw.ForwardCall(scattered(25, 6), budget(200_000, seconds))
        try:
            call.sum(False)
            outcomes.append("solved")
        except TooLargeError as error:
            if call.method == "walk":
                outcomes.append(str(error))
    assert "more than the work allowed" in outcomes[0]


def test_so_does_the_twins(monkeypatch):
    monkeypatch.setattr(twin, "estimate_walk", lambda game: 1e-9)
    with pytest.raises(TooLargeError, match="more than the work allowed"):
        twin.expected_gain(scattered(60, 1), budget(seconds=1e-3))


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
