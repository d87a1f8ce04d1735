"""A race that cannot be run says why, and a long one can be watched and cancelled."""

import re
import signal
from concurrent.futures import ThreadPoolExecutor

import pytest
from dice_games import pig, piglet
from support import ctrl_c_after

from pushluck import Distribution, End, Game, Roll, TooLargeError, draw_game, flip7, race
from pushluck._common import budget
from pushluck._custom import usage

COIN = Distribution({0: 0.5, 1: 0.5})


def duel():
    return race([piglet(), COIN], goal=3)


def many_piles():
    deck = dict.fromkeys(range(40), 1)
    return Game(deck, start=0, draw=lambda _, card: card, score=lambda last: last % 7)


def choosing(**moves):
    return Game(start=0, moves=lambda _: moves)


@pytest.mark.parametrize(
    ("call", "error", "words"),
    [
        (lambda: race([pig()] * 3, goal=5), ValueError, "such as game.solve()"),
        (lambda: race([pig(), COIN, COIN], goal=5), ValueError, "one or two seats, not 3"),
        (lambda: race([], goal=5), ValueError, "at least one seat"),
        (lambda: race([COIN] * 19, goal=5), TooLargeError, "18 seats at most"),
        (lambda: race(pig(), goal=5), TypeError, "seats must be a list"),
        (lambda: race(COIN, goal=5), TypeError, "seats must be a list"),
        (lambda: race([COIN, {0: 1}], goal=5), TypeError, "seat 1 must be a Game"),
        (lambda: race([[2, 2, 2]], goal=5), TypeError, "a deck sits as draw_game(deck)"),
        (lambda: race([COIN], goal=0), ValueError, "goal must be 1 or more"),
        (lambda: race([COIN], goal=2.5), ValueError, "goal must be a whole number"),
        (lambda: race([COIN], goal=10**30), TooLargeError, "the limit is 500,000,000"),
        (lambda: race([COIN], goal=5, finish="last"), ValueError, "'first' or 'round'"),
        (lambda: race([Distribution({0.5: 1})], goal=5), ValueError, "whole number, not 0.5"),
        (lambda: race([choosing(a=End(1.5))], goal=5), ValueError, "whole number, not 1.5"),
        (lambda: race([choosing(a=End(0.5)).solve()], goal=5), ValueError, "whole number"),
        (lambda: race([Distribution({0: 1})] * 3, goal=5), ValueError, "no seat can score"),
        (lambda: race([choosing(a=End(-1))] * 2, goal=5), ValueError, "no seat can score"),
        (lambda: race([pig()] * 2, goal=10**6), TooLargeError, "Try a lower goal"),
        (lambda: race([pig()] * 2, goal=99, memory_limit=10**5), TooLargeError, "memory_limit"),
        (lambda: race([Distribution({0: 1 - 1e-12, 1: 1e-12})], goal=9), TooLargeError, "lower"),
        (lambda: race([draw_game(flip7.DECK, flip7.RULES)], goal=200), TooLargeError, "fixed way"),
        (lambda: race([draw_game([2] * 21)] * 2, goal=200), TooLargeError, "fixed way"),
        (lambda: race([many_piles()] * 2, goal=1000), TooLargeError, "fixed way"),
        (lambda: duel().chances([0]), ValueError, "each of 2 seats, not 1"),
        (lambda: duel().chances([0, -1]), ValueError, "a total must be 0 or more"),
        (lambda: duel().chances([0, 0], 2), ValueError, "seat must be from 0 to 1"),
        (lambda: duel().chances([3, 4]), ValueError, "only one total can reach the goal"),
        (lambda: duel().advise([0, 3], 0), ValueError, "the race is over"),
        (lambda: duel().advise([0, 0], 1), ValueError, "seat 1 plays a fixed way"),
    ],
)
def test_bad_input(call, error, words):
    with pytest.raises(error, match=re.escape(words)):
        call()


@pytest.mark.parametrize(
    "seats",
    [
        [Distribution({2: 1})] * 2,
        [Distribution({2: 1}), COIN, Distribution({2: 1})],
        [choosing(a=End(2))] * 2,
        [choosing(safe=End(2), risk=Roll([0, 0, 0, 3], End)), Distribution({2: 1})],
    ],
)
def test_seats_that_stay_level_for_ever(backend, seats):
    with pytest.raises(ValueError, match="never end"):
        race(seats, goal=3, finish="round")


def test_seats_that_would_both_rather_wait(backend):
    # In a shared lead, whoever takes the risk falls behind three times in four.
    game = choosing(wait=End(0), risk=Roll([1, -9, -9, -9], End))
    with pytest.raises(ValueError, match="neither will take the risk"):
        race([game, game], goal=2, finish="round")


def test_a_round_that_is_played_out_needs_a_cap(monkeypatch):
    monkeypatch.setattr(usage, "ENDLESS_SHARE", 1e-3)
    with pytest.raises(TooLargeError, match="cap it"):
        race([pig(cap=None)] * 2, goal=10, finish="round")


@pytest.mark.parametrize("seats", [[pig()], [pig()] * 2, [COIN] * 3], ids=len)
def test_progress_rises_to_one_and_can_cancel(backend, seats, monkeypatch):
    def stop(fraction):
        if fraction > 0.1:
            raise LookupError("enough")

    monkeypatch.setattr(budget, "PROGRESS_INTERVAL", 0)
    fractions = []
    race(seats, goal=10, progress=fractions.append)
    assert (fractions, fractions[-1]) == (sorted(fractions), 1)
    assert any(0.1 < fraction < 0.99 for fraction in fractions)
    with pytest.raises(LookupError, match=r"^enough$"):
        race(seats, goal=10, progress=stop)


@pytest.mark.skipif(not hasattr(signal, "setitimer"), reason="needs an interval timer")
def test_ctrl_c_stops_a_loop_that_is_slow_to_settle(backend):
    def moves(side):
        rolls = {
            x: Roll({x: 1, "on": 10**12}, lambda x: 1 - side if x == "on" else End(x))
            for x in (1, 2)
        }
        return {f"for {x}": roll for x, roll in rolls.items()}

    with ctrl_c_after(0.1), pytest.raises(KeyboardInterrupt):
        race([Game(start=0, moves=moves)] * 2, goal=5)


@pytest.mark.spawns
def test_threads_can_share_a_race(backend):
    shared, alone = (race([pig(cap=None)] * 2, goal=8) for _ in range(2))

    def work(total, duel=shared):
        return [duel.advise([total, other], 0, state=2) for other in range(8)]

    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(work, range(8))) == [work(total, alone) for total in range(8)]
