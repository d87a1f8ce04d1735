"""Plays a solved game with a shuffled deck and random rolls."""

from bisect import bisect_right
from functools import cache, lru_cache
from itertools import accumulate

from .._common.shuffling import Pile, simulate
from .._common.types import Number, Progress
from .._engines.state_graph import DRAWING, ROLLS
from .moves import End
from .solution import Solution


def simulate_game(
    solution: Solution, games: int, seed: int | None, report: Progress
) -> list[tuple[End, Number]]:
    """Each way that the games ended, with its share."""
    graph = solution.explorer.graph
    option_taken = lru_cache(2**16)(solution.option_taken)

    @cache
    def faces(roll: int) -> tuple[list[int], list[float]]:
        """Its options, and the points that divide the range from 0 to 1 among them."""
        outcomes = graph.outcomes_of(roll)
        return [x for x, _ in outcomes], list(accumulate(float(p) for _, p in outcomes[:-1]))

    def play(shuffled: Pile[int]) -> int:
        node, pile = solution.root, graph.copies.copy()
        while graph.flags[node]:
            if graph.flags[node] & ROLLS:
                options, bounds = faces(node)
                option = options[bisect_right(bounds, shuffled.simulation.random.random())]
            else:
                option = option_taken(tuple(pile), node)
            if option == DRAWING:
                kind = shuffled.draw() if shuffled.left else -1
                pile[kind] -= 1
                option = graph.after[kind][node]
            node = option
        return node

    shares = simulate(play, dict(enumerate(graph.copies)), games, seed, report)
    return [(solution.explorer.outcomes[node], share) for node, share in shares.items()]
