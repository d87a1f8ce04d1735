"""Simulated games, beside what a NumPy user would write."""

from collections.abc import Callable
from functools import partial

import numpy as np
from harness import compare, duration, heading, in_units, random_decks, report

from pushluck import ScratchCard, Symbol, flip7, solve
from pushluck.flip7.bots import BestAverage

MILLION = 10**6
BESIDE_NUMPY = 100_000  # games; NumPy holds every shuffle at once


def shuffles(cards: np.ndarray, games: int) -> np.ndarray:
    return np.random.default_rng(1).permuted(np.tile(cards.astype(np.int8), (games, 1)), axis=1)


def numpy_16_game(games: int) -> float:
    """The share of cards on which spaces 0 and 1 are scratched before space 2."""
    turns = shuffles(np.arange(16), games)
    return float(np.mean(turns[:, :2].max(axis=1) < turns[:, 2]))


def numpy_draw_game(deck: list[int], games: int) -> float:
    """The mean score of the best strategy, which draws while one more card gains on average."""
    copies, numbers = np.array(deck), np.arange(len(deck))
    piles = shuffles(np.repeat(numbers, copies), games)
    held, score, busts = np.zeros((3, games), np.int64)
    unheld = np.full(games, copies @ numbers)  # the points of all the cards that are safe
    playing = np.arange(games)
    for column in piles.T:
        playing = playing[unheld[playing] > score[playing] * busts[playing]]
        if not len(playing):
            break
        card = column[playing].astype(np.int64)
        is_bust = held[playing] >> card & 1 == 1
        score[playing[is_bust]] = 0
        playing, card = playing[~is_bust], card[~is_bust]
        held[playing] |= 1 << card
        score[playing] += card
        busts[playing] += copies[card] - 1
        unheld[playing] -= copies[card] * card
    return float(score.mean())


def beside_numpy(name: str, ours: Callable[[int], object], rival: Callable[[int], float]) -> None:
    time, ratio = compare(partial(rival, BESIDE_NUMPY), partial(ours, BESIDE_NUMPY), 3)
    report(f"{BESIDE_NUMPY:,} {name} in NumPy, times slower", duration(time), ratio, "×", least=1)


def play_apart(matches: int) -> None:
    for seed in range(matches):
        flip7.tournament([BestAverage()] * 4, 1, seed=seed)


def run() -> None:
    heading("Simulation")
    card = ScratchCard({"win": Symbol(2, 2), "lose": Symbol(1, 1)}, spaces=16)
    [deck] = random_decks(1, 16)
    strategy = solve(deck)
    np.testing.assert_allclose(numpy_16_game(BESIDE_NUMPY), 1 / 3, rtol=0.02)
    np.testing.assert_allclose(numpy_draw_game(deck, BESIDE_NUMPY), strategy.value, rtol=0.02)

    in_units("a million 16 Games", partial(card.simulate, MILLION), 0.4, 3)
    beside_numpy("16 Games", card.simulate, numpy_16_game)
    in_units("a million games of 16 numbers", partial(strategy.simulate, MILLION), 0.6, 3)
    beside_numpy("games of 16 numbers", strategy.simulate, partial(numpy_draw_game, deck))
    in_units("a million rounds of Flip 7", partial(flip7.solve().simulate, MILLION), 2, 3)
    matches = partial(flip7.tournament, [BestAverage()] * 4, 200, seed=1)
    in_units("200 matches of four `BestAverage`", matches, 4, 3)
    # Four equal bots meet the same positions four times, which the bot remembers.
    in_units("the same, each on a deal of its own", partial(play_apart, 200), None, 1)
