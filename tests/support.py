"""Helpers that several test files use."""

import gc
import json
import os
import signal
import subprocess
import sys
from collections import Counter
from contextlib import contextmanager
from fractions import Fraction
from pathlib import Path

import pytest
from hypothesis import strategies as st

import pushluck
from pushluck import at_least
from pushluck._engines import backend as backends

ROOT = Path(__file__).parent.parent


def cases(name, part="cases"):
    return json.loads((ROOT / "tests" / "cases" / f"{name}.json").read_text("utf-8"))[part]


def close(expected):
    """The accuracy that floats promise."""
    return pytest.approx(float(expected), rel=1e-11, abs=1e-13)


@contextmanager
def on_backend(name):
    before = pushluck.backend(), pushluck.backend_reason()
    backends.use(name, "a test chose it")
    try:
        yield
    finally:
        backends.use(*before)


@contextmanager
def ctrl_c_after(seconds):
    gc.disable()  # a signal that lands in Hypothesis's collector callback is lost
    previous = signal.signal(signal.SIGALRM, signal.default_int_handler)
    signal.setitimer(signal.ITIMER_REAL, seconds)
    try:
        yield
    finally:
        signal.setitimer(signal.ITIMER_REAL, 0)
        gc.enable()
        signal.signal(signal.SIGALRM, previous)


def totals(chances, key):
    """Sum a mapping of chances by a function of its keys."""
    summed = Counter()
    for outcome, chance in chances.items():
        summed[key(outcome)] += chance
    return dict(summed)


def run_python(*arguments, env=None, check=True, **options):
    """Run a fresh interpreter, which picks its own backend unless `env` says otherwise."""
    inherited = {key: value for key, value in os.environ.items() if key != "PUSHLUCK_BACKEND"}
    done = subprocess.run(
        [sys.executable, *map(str, arguments)],
        env=inherited | (env or {}),
        capture_output=True,
        text=True,
        timeout=600,
        **options,
    )
    assert not check or done.returncode == 0, done.stdout + done.stderr
    return done


UTILITIES = [
    None,
    None,
    None,
    at_least(4),
    at_least(9),
    lambda s: s * s,
    lambda s: Fraction(s, 3) - 2,
]
SPECIALS = ["+1", "+4", "x2", "x3", "x0", "second-chance", "freeze", "flip-three", "ace", "king"]


@st.composite
def draw_games(draw):
    """A deck, the arguments of its rules, and a utility, a target or a score to stay at."""
    deck = draw(
        st.dictionaries(
            st.integers(draw(st.sampled_from([0, -3])), 7), st.integers(0, 3), max_size=4
        )
    )
    rules = {"alone": draw(st.booleans()), "points": {"ace": 5, "king": 5}}
    if draw(st.integers(0, 3)):
        deck |= draw(st.dictionaries(st.sampled_from(SPECIALS), st.integers(1, 2), max_size=4))
        rules["max_cards"] = draw(st.none() | st.integers(1, 5))
        rules["bonus"] = draw(st.dictionaries(st.integers(0, 4), st.integers(-5, 20), max_size=2))
    goal = draw(st.sampled_from(["utility", "utility", "target", "stay_at"]))
    values = st.sampled_from(UTILITIES) if goal == "utility" else st.integers(-2, 25)
    return deck, rules, {goal: draw(values)}


def random_position(deck, oracle, rng):
    """A hand and the cards seen."""
    cards = [card for card, count in deck.items() for _ in range(count)]
    hand, seen = [], []
    for card in rng.sample(cards, rng.randint(0, min(len(cards), 5))):
        numbers = sum(held in oracle.points for held in hand)
        is_full = card in oracle.points and numbers == oracle.max_cards
        is_spare = card in hand and (card in oracle.points or card == "second-chance")
        (seen if is_full or is_spare or rng.random() < 0.2 else hand).append(card)
    return hand, seen


def expected_advice(oracle, hand, seen, same=close):
    """The fields of the advice there."""
    state, draw, bust = oracle.state(hand, seen), None, 0
    if not oracle.is_over(state):
        draw = same(oracle.draw_value(state))
        bust = sum(chance for chance, after in oracle.next_states(state) if after is None)
    return oracle.draws(state), same(oracle.utility(oracle.score(state))), draw, same(bust)
