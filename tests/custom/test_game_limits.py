"""A user's game is held to its limits while it runs, and can be watched and cancelled."""

import signal
import sys
from concurrent.futures import ThreadPoolExecutor
from weakref import WeakSet

import pytest
from support import ROOT, close, ctrl_c_after, run_python

from pushluck import End, Game, TooLargeError
from pushluck._common import budget


def many_piles(size=40):
    """Few states, so nearly all the work is the engine's."""
    deck = dict.fromkeys(range(size), 1)
    return Game(deck, start=0, draw=lambda _, card: card, score=lambda last: last % 7)


def many_states():
    return Game({0: 99, 1: 99}, start=(), draw=lambda hand, card: (*hand, card), score=sum)


def many_kinds():
    deck = dict.fromkeys(range(40), 3)
    return Game(deck, start=(), draw=lambda hand, card: (*hand, card), score=sum)


def large_states():
    def draw(state, card):
        return state[0] + card, (bytes(50_000),)

    return Game({0: 99, 1: 99, 200: 99}, start=(0, ()), draw=draw, score=lambda state: 0)


def endless_moves():
    return Game({0: 1}, start=0, draw=max, moves=lambda n: {"stop": End(0), "on": n + 1})


HOPELESS = [many_piles, many_states, many_kinds, large_states, endless_moves]
each_hopeless = pytest.mark.parametrize("make", HOPELESS)
REFUSAL = r"after [\d,]+ states and [\d,]+ positions; memory_limit is {}\. Keep less in the state"


@each_hopeless
def test_the_memory_limit(backend, make):
    with pytest.raises(TooLargeError, match="the memory allowed, " + REFUSAL.format("512 KiB")):
        make().solve(memory_limit=2**19)


@each_hopeless
def test_the_time_limit(backend, make, monkeypatch):
    monkeypatch.setattr(budget, "SECONDS_AT_DEFAULT_LIMIT", 0.002)
    with pytest.raises(TooLargeError, match="the time allowed.* " + REFUSAL.format("2 GiB")):
        make().solve()


def test_a_refusal_does_not_keep_the_states_alive(backend):
    class State:
        def __init__(self, *before):
            alive.add(self)

    alive = WeakSet()
    game = Game({0: 99, 1: 99}, start=0, draw=State, score=lambda state: 0)
    with pytest.raises(TooLargeError, match=r"after \d{3} states") as refusal:
        game.solve(memory_limit=10**5)
    assert refusal.value.__traceback__
    assert not alive


def test_what_states_share_is_not_counted_for_each(backend):
    rules = bytes(10**6)
    game = Game(
        {1: 50}, start=(0, rules), draw=lambda s, n: (s[0] + n, rules), score=lambda s: s[0]
    )
    assert game.solve(memory_limit=2**19).value == 50


@pytest.mark.heavy
@pytest.mark.spawns
@pytest.mark.skipif(sys.platform != "linux", reason="reads /proc")
@pytest.mark.parametrize("engine", ["compiled", "python"])
@each_hopeless
def test_the_memory_counted_is_close_to_the_memory_held(engine, make):
    script = f"""
import runpy, sys
sys.path.append({str(ROOT / "tests")!r})
size = lambda name: next(int(x.split()[1]) for x in open("/proc/self/status") if name in x)
game = runpy.run_path({__file__!r})[{make.__name__!r}]()
before = size("VmRSS")
try:
    game.solve(memory_limit=2**24)
except ValueError:
    print((size("VmHWM") - before) / 2**14)
"""
    assert 0.4 < float(run_python("-c", script, env={"PUSHLUCK_BACKEND": engine}).stdout) < 1.25


@each_hopeless
def test_an_exception_from_progress_cancels(backend, make, monkeypatch):
    def stop(fraction):
        calls.append(fraction)
        if len(calls) == 2:
            raise LookupError("enough")

    calls = []
    monkeypatch.setattr(budget, "PROGRESS_INTERVAL", 0)
    with pytest.raises(LookupError, match=r"^enough$"):
        make().solve(progress=stop)


def test_progress_rises_to_one(backend, monkeypatch):
    monkeypatch.setattr(budget, "PROGRESS_INTERVAL", 0)
    fractions = []
    game = Game({1: 30, -1: 30}, start=0, draw=lambda total, card: total + card, score=int)
    game.solve(progress=fractions.append)
    assert fractions == sorted(fractions)
    assert any(0.1 < fraction < 0.99 for fraction in fractions)
    assert fractions[-1] == 1


@pytest.mark.heavy
@pytest.mark.skipif(not hasattr(signal, "setitimer"), reason="needs an interval timer")
def test_ctrl_c_stops_the_engine(backend):
    with ctrl_c_after(0.05), pytest.raises(KeyboardInterrupt):
        many_piles().solve()


@pytest.mark.spawns
def test_threads_can_share_a_strategy(backend):
    shared, alone = many_piles(7).solve(), many_piles(7).solve()

    def work(card):
        return shared.distribution.mean(), [shared.advise([card, x]) for x in range(card)]

    with ThreadPoolExecutor(4) as pool:
        for card, (mean, choices) in enumerate(pool.map(work, range(7))):
            assert mean == close(alone.value)
            assert choices == [alone.advise([card, x]) for x in range(card)]


def test_a_later_question_is_not_held_to_the_time_of_the_solve(backend, monkeypatch):
    fractions = []
    best = many_piles(8).solve(progress=fractions.append)
    fractions.clear()
    hour_later = budget.monotonic() + 3600
    monkeypatch.setattr(budget, "monotonic", lambda: hour_later)
    for _ in range(10):
        assert {best.advise([6, card]).move for card in range(6)} == {"draw", "stop"}
        best.simulate(100, progress=int)
    assert not fractions
