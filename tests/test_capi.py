"""pushluck.capi, called through ctypes as Numba calls it."""

import ctypes as c
import importlib
import sys

import pytest
from hypothesis import given
from hypothesis import strategies as st
from oracles import DrawOracle
from support import cases, close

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
