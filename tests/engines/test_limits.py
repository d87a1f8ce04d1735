"""Refusals, failed allocations, progress and Ctrl-C. How quick they are is in the benchmark."""

import gc
import random
import re
import signal
import sys
import threading
import tracemalloc

import pytest
from support import cases, close, run_python

import pushluck
from pushluck import Rules, TooLargeError, expected_score, expected_scores, flip7, solve
from pushluck._common import budget as _budget

RNG = random.Random(4)
SIXTY_FOUR = cases("big_decks")[4]["deck"]
HOPELESS = {
    "300 random": [RNG.randint(1, 10) for _ in range(300)],
    "200 scattered": {RNG.randint(1, 10**6): RNG.randint(1, 10) for _ in range(200)},
    "1,024 at the limits": {10**6 - v * v // 2: 10**6 - v for v in range(1024)},
    "a table of 40": dict.fromkeys(range(-1, 39), 2),
    "a table of 1,024": dict.fromkeys(range(-1, 1023), 2),
    "1,000 modifiers": {f"+{n}": 10**6 for n in range(1000)},
}
SCATTERED = [(RNG.randint(1, 10**6), 2) for _ in range(44)]
LONG_CALLS = {
    "rows": lambda **options: expected_score(SIXTY_FOUR, **options),
    "walk": lambda **options: expected_score(
        dict(SCATTERED[: 36 if pushluck.backend() == "python" else 44]), **options
    ),
    "table": lambda **options: flip7.solve(alone=True, **options),
    "exact": lambda **options: flip7.solve(exact=True, **options),
    "batch": lambda **options: expected_scores([[2] * 24] * 10**6, **options),
    "threads": lambda **options: expected_scores([SIXTY_FOUR] * 50, workers=2, **options),
}
linux_only = pytest.mark.skipif(sys.platform != "linux", reason="needs Linux's address-space cap")


@pytest.mark.heavy
@pytest.mark.parametrize("name", HOPELESS)
def test_a_hopeless_deck_is_refused_with_what_it_needs(backend, name):
    with pytest.raises(TooLargeError, match=r"needs roughly .* of memory; memory_limit is 2 GiB"):
        expected_score(HOPELESS[name])


@pytest.mark.slow
def test_too_many_action_cards_are_refused(backend):
    with pytest.raises(TooLargeError, match="action cards"):
        expected_score({1: 10**6, "second-chance": 10**6})


def test_the_phases_count_against_the_memory_limit(backend):
    deck = {1: 9, 2: 9, 3: 9, "second-chance": 1000}
    tracemalloc.start()
    try:
        with pytest.raises(TooLargeError, match="memory_limit is 1 MiB"):
            expected_score(deck, memory_limit=2**20)
        assert tracemalloc.get_traced_memory()[1] < 2**21
    finally:
        tracemalloc.stop()


def test_the_memory_named_in_a_refusal_is_enough(backend):
    deck, rules = [3] * 13, Rules(bonus={13: 9})
    with pytest.raises(TooLargeError, match="memory_limit is 1000 bytes") as refusal:
        solve(deck, rules=rules, memory_limit=1000)
    amount, unit = re.search(r"roughly (\S+) (\w)iB", str(refusal.value)).groups()
    enough = int((float(amount) + 0.1) * {"K": 2**10, "M": 2**20}[unit])
    assert solve(deck, rules=rules, memory_limit=enough).value == solve(deck, rules=rules).value


@linux_only
@pytest.mark.heavy
@pytest.mark.spawns
def test_refusals_come_before_the_memory_is_taken(backend):
    script = f"""
import resource, pushluck
resource.setrlimit(resource.RLIMIT_AS, (3 * 2**30, 3 * 2**30))
for deck in {[HOPELESS["300 random"], HOPELESS["200 scattered"]]}:
    try:
        pushluck.expected_score(deck)
    except pushluck.TooLargeError:
        print(*(line.split()[1] for line in open("/proc/self/status") if "VmHWM" in line))
"""
    peaks = run_python("-c", script, env={"PUSHLUCK_BACKEND": backend}).stdout.split()
    assert [int(kib) < 400 * 1024 for kib in peaks] == [True, True]


@linux_only
@pytest.mark.heavy
@pytest.mark.slow
@pytest.mark.spawns
def test_a_failed_allocation_is_a_memory_error_and_leaks_nothing(backend):
    # Python's allocator keeps freed arenas, so there the live objects are counted.
    script = f"""
import resource, sys, pushluck
from pushluck import flip7
size = lambda: int(open("/proc/self/statm").read().split()[0]) * resource.getpagesize()
resource.setrlimit(resource.RLIMIT_AS, (size() + 2**{25 if backend == "python" else 27}, -1))
calls = [lambda: flip7.solve(alone=True), lambda: pushluck.expected_score({SIXTY_FOUR})]
sizes = []
for call in calls * {2 if backend == "python" else 4}:
    try:
        call()
    except MemoryError:
        sizes.append({"512 * sys.getallocatedblocks()" if backend == "python" else "size()"})
print(len(sizes), sizes[-1] - sizes[-3], pushluck.expected_score([2, 2, 2, 2]))
"""
    failures, growth, score = run_python(
        "-c", script, env={"PUSHLUCK_BACKEND": backend}
    ).stdout.split()
    assert int(failures) == (4 if backend == "python" else 8)
    assert int(growth) < 2**22
    assert float(score) == close(20 / 7)


@linux_only
@pytest.mark.compiled
@pytest.mark.heavy
@pytest.mark.spawns
def test_a_game_within_the_limit_needs_no_more_address_space(backend):
    # As in WebAssembly, where memory that is only reserved counts too.
    script = """
import resource, pushluck
pushluck.solve([2, 2]).distribution
size = int(open("/proc/self/statm").read().split()[0]) * resource.getpagesize()
resource.setrlimit(resource.RLIMIT_AS, (size + 2**24, -1))
best = pushluck.solve([2 + 7 * card % 9 for card in range(44)], memory_limit=2**24)
print(best.expected_score, best.distribution.mean())
"""
    score, mean = run_python("-c", script, env={"PUSHLUCK_BACKEND": backend}).stdout.split()
    assert float(mean) == close(float(score))


class Enough(ValueError):
    pass


@pytest.mark.heavy
@pytest.mark.parametrize("name", LONG_CALLS)
def test_an_exception_from_progress_cancels_the_call(backend, name, monkeypatch):
    monkeypatch.setattr(_budget, "PROGRESS_INTERVAL", 0)
    fractions, threads = [], threading.active_count()

    def progress(fraction):
        fractions.append((fraction, threading.current_thread()))
        if len(fractions) == 3:
            raise Enough("stop")

    with pytest.raises(Enough, match=r"^stop$"):
        LONG_CALLS[name](progress=progress)
    assert all(0 <= done < 1 and thread is threading.current_thread() for done, thread in fractions)
    assert threading.active_count() == threads
    assert expected_score([2, 2, 2, 2]) == close(20 / 7)


@pytest.mark.heavy
@pytest.mark.skipif(not hasattr(signal, "setitimer"), reason="needs an interval timer")
@pytest.mark.parametrize("name", LONG_CALLS)
def test_ctrl_c_stops_a_call_midway(backend, name, monkeypatch):
    monkeypatch.setattr(_budget, "PROGRESS_INTERVAL", 0)
    fractions = []

    def progress(fraction):  # the signal comes once the work is surely under way
        fractions.append(fraction)
        if len(fractions) == 2:
            signal.setitimer(signal.ITIMER_REAL, 0.002)

    gc.disable()  # a signal that lands in Hypothesis's collector callback is lost
    previous = signal.signal(signal.SIGALRM, signal.default_int_handler)
    try:
        with pytest.raises(KeyboardInterrupt):
            LONG_CALLS[name](progress=progress)
    finally:
        signal.setitimer(signal.ITIMER_REAL, 0)
        gc.enable()
        signal.signal(signal.SIGALRM, previous)
    assert len(fractions) >= 2
    assert max(fractions) < 0.9


@pytest.mark.heavy
def test_progress_rises_to_one(backend, monkeypatch):
    monkeypatch.setattr(_budget, "PROGRESS_INTERVAL", 0)
    fractions = []
    solve(
        [3] * (13 if backend == "python" else 24),
        rules=Rules(bonus={3: 9}),
        progress=fractions.append,
    )
    assert fractions == sorted(fractions)
    assert any(0.1 < fraction < 0.99 for fraction in fractions)
    assert fractions[-1] == 1


def test_progress_is_passed_on_about_ten_times_a_second(monkeypatch):
    now, fractions = [0.0], []
    monkeypatch.setattr(_budget, "monotonic", lambda: now[0])
    budget = _budget.Budget(progress=fractions.append)
    for step in range(1000):
        now[0] += 0.01
        budget.report(step / 1000)
    assert 90 <= len(fractions) <= 115
