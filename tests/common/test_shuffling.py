"""The generator's draws, and what every simulation owes its caller."""

import gc
import signal
from collections import Counter

import pytest

from pushluck import ScratchCard, Symbol, solve
from pushluck._common import budget
from pushluck._common.shuffling import Simulation

each_game = pytest.mark.parametrize(
    "game",
    [lambda: solve([2, 3, 4, 5]), lambda: ScratchCard({"win": Symbol(2, 2)}, spaces=16)],
    ids=["draw", "scratch"],
)


def test_the_generator_is_mt19937():
    """The first words of the authors' test output, for the key 0x123, 0x234, 0x345, 0x456."""
    simulation = Simulation(1, 0x456 << 96 | 0x345 << 64 | 0x234 << 32 | 0x123, print)
    published = [1067595299, 955945823, 477289528, 4107218783]
    assert [simulation.below(2**31) for _ in published] == [word >> 1 for word in published]


def test_a_choice_is_fair_even_among_billions():
    """Without the rejection, multiples of three would come half of the time."""
    simulation = Simulation(1, 1, print)
    counts = Counter(simulation.below(3 * 2**30) % 3 for _ in range(3000))
    assert all(900 < count < 1100 for count in counts.values())


@each_game
def test_progress_rises_and_can_cancel(backend, game, monkeypatch):
    monkeypatch.setattr(budget, "PROGRESS_INTERVAL", 0)
    seen = []

    def progress(fraction):
        seen.append(fraction)
        if len(seen) == 4:
            raise InterruptedError

    with pytest.raises(InterruptedError):
        game().simulate(10**12, progress=progress)
    assert 0 <= seen[0] < seen[1] < seen[2] < seen[3] < 0.01
    game().simulate(1, progress=seen.append)
    assert seen[-1] == 1


def test_a_strategy_reports_its_simulations_to_its_own_progress(backend):
    seen = []
    strategy = solve([2, 3], progress=seen.append)
    seen.clear()
    strategy.simulate(10)
    assert seen[-1] == 1


@each_game
@pytest.mark.skipif(not hasattr(signal, "setitimer"), reason="needs an interval timer")
def test_ctrl_c_stops_a_simulation(backend, game):
    simulate = game().simulate
    simulate(1)  # so that no import is cut short
    gc.disable()  # a signal that lands in Hypothesis's collector callback is lost
    previous = signal.signal(signal.SIGALRM, signal.default_int_handler)
    try:
        signal.setitimer(signal.ITIMER_REAL, 0.05)
        with pytest.raises(KeyboardInterrupt):
            simulate(10**12)
    finally:
        signal.setitimer(signal.ITIMER_REAL, 0)
        gc.enable()
        signal.signal(signal.SIGALRM, previous)
