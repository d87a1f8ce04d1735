"""pushluck.capi, called through ctypes as Numba calls it."""

import ctypes as c
import importlib
import math
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest
from hypothesis import given
from hypothesis import strategies as st
from oracles import DrawOracle
from support import cases, close, draw_games, expected_advice, random_position

from pushluck import Rules, flip7

pytestmark = [
    pytest.mark.compiled,
    pytest.mark.usefixtures("backend"),
    pytest.mark.skipif(sys.platform == "emscripten", reason="no native callers in a browser"),
]


def function(name, *argument_types):
    capsule = importlib.import_module("pushluck.capi").__pyx_capi__[name]
    get_name = c.PYFUNCTYPE(c.c_char_p, c.py_object)(("PyCapsule_GetName", c.pythonapi))
    get = c.PYFUNCTYPE(c.c_void_p, c.py_object, c.c_char_p)(("PyCapsule_GetPointer", c.pythonapi))
    return c.CFUNCTYPE(c.c_int, *argument_types)(get(capsule, get_name(capsule)))


def expected_score(counts, length=None):
    call, result = function("expected_score", c.c_void_p, c.c_ssize_t, c.c_void_p), c.c_double(-1)
    array = None if counts is None else (c.c_int64 * len(counts))(*counts)
    return call(array, length or len(counts), c.byref(result)), result.value


def should_draw(counts, held):
    call = function("should_draw", c.c_void_p, c.c_char_p, c.c_ssize_t, c.c_void_p)
    result = c.c_int(-1)
    code = call((c.c_int64 * len(counts))(*counts), bytes(held), len(counts), c.byref(result))
    return code, result.value


def test_scores_of_small_and_large_decks():
    for case in cases("contest") + cases("big_decks")[:2] + cases("big_decks")[5:]:
        assert expected_score(case["deck"]) == (0, close(case["expected_score"]))
    assert expected_score([]) == (0, 0)


@given(st.lists(st.tuples(st.integers(1, 6), st.booleans()), max_size=7))
def test_should_draw_matches_the_oracle(numbers):
    counts, held = [count for count, _ in numbers], [is_held for _, is_held in numbers]
    oracle = DrawOracle(counts)
    hand = [value for value, is_held in enumerate(held) if is_held]
    assert should_draw(counts, held) == (0, oracle.draws(oracle.state(hand)))


def test_failures_give_their_code_and_no_result():
    assert expected_score([1, -1]) == expected_score(None, 2) == expected_score([1], -1) == (1, -1)
    assert expected_score([2**40]) == expected_score([1] * 1025) == (2, -1)
    assert should_draw([1, 0], [0, 1]) == (1, -1)


@pytest.mark.heavy
def test_a_hopeless_deck_is_too_large():
    assert expected_score([1 + value * value % 10 for value in range(300)]) == (2, -1)


def prepare(deck, **options):
    return importlib.import_module("pushluck.capi").prepare(deck, **options)


def advise(game, hand, seen=()):
    counts = ([list(cards).count(card) for card in game.cards] for cards in (hand, seen))
    return advise_on_counts(game.address, *counts)


def advise_on_counts(address, hand, seen):
    draw, values = c.c_int(-1), (c.c_double * 3)(-1, -1, -1)
    arrays = ((c.c_int64 * len(counts))(*counts) for counts in (hand, seen))
    code = function("advise", *[c.c_void_p] * 5)(address, *arrays, c.byref(draw), values)
    return code, draw.value, *(None if math.isnan(value) else value for value in values)


@given(draw_games(), st.randoms(use_true_random=False))
def test_advice_in_any_game_matches_the_oracle(described, rng):
    deck, rules, goal = described
    goal.pop("stay_at", None)
    oracle, game = DrawOracle(deck, **rules, **goal), prepare(deck, rules=Rules(**rules), **goal)
    assert game.cards == tuple(card for card in deck if deck[card])
    hand, seen = random_position(deck, oracle, rng)
    assert advise(game, hand, seen) == (0, *expected_advice(oracle, hand, seen))


def test_an_impossible_position_gives_a_code_and_no_advice():
    game = prepare({1: 3, 2: 1, "second-chance": 2}, rules=Rules(max_cards=1))
    none = [0, 0, 0]
    for hand in ([2, 0, 0], [1, 1, 0], [0, 0, 2], [-1, 0, 0]):
        assert advise_on_counts(game.address, hand, none) == (1, -1, -1, -1, -1)
    for seen in ([3, 0, 0], [0, -1, 0], [2**63 - 1, 0, 0]):
        assert advise_on_counts(game.address, [1, 0, 0], seen) == (1, -1, -1, -1, -1)
    assert advise_on_counts(None, none, none)[0] == 1
    assert advise(prepare(dict.fromkeys(range(-1, 60), 2)), [])[0] == 2
    with pytest.raises(ValueError, match="joker"):
        prepare({"joker": 1})


def test_a_prepared_game_keeps_the_spelling_of_its_rules():
    game = prepare({"red dragon": 1, "X2": 1, "7": 1}, rules=Rules(points={"Red Dragon": 9}))
    assert game.cards == ("Red Dragon", "x2", 7)


@pytest.mark.spawns
def test_threads_share_a_game():
    game = prepare(flip7.DECK, rules=flip7.RULES)
    with ThreadPoolExecutor(4) as pool:
        found = set(pool.map(lambda _: advise(game, [10, 12]), range(12)))
    assert [(code, draw, round(value, 4)) for code, draw, _, value, _ in found] == [(0, 1, 22.7648)]
