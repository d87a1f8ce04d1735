"""One seat alone, which plays to reach the goal in the fewest rounds."""

from array import array
from math import inf

from .._engines import backend
from .._engines.python.race.root import Root
from .._engines.race_tables import Turn
from .sweeps import converge
from .track import Clock


def rounds_to_go(turn: Turn, goal: int, clock: Clock) -> "array[float]":
    """The mean number of rounds from each total below the goal."""
    clock.expect(16 * goal, 1e-8 * goal * len(turn.targets), 1e-6 * goal * (10 + len(turn.scores)))
    player = backend.engine("race").Player(turn, clock.check)
    rounds = array("d", [0]) * (goal + 1)

    def play(total: int) -> float:
        after = [rounds[max(0, min(total + score, goal))] for score in turn.scores]
        most = max(after)  # the engine seeks the highest worth, and takes none below 0
        return 1 + most - float(player.value([most - x for x in after]))

    def sweep() -> float:
        change, slope = 0.0, 1.0
        for total in reversed(range(goal)):
            clock.done = 1 - total / goal
            clock.check()
            before = rounds[total]
            root = Root(before or rounds[total + 1], slope, inf, 1e-14)
            while True:
                rounds[total] = root.x
                rounds[total] = play(total)
                if root.is_settled_by(rounds[total]):
                    break
            change, slope = max(change, abs(1 - before / rounds[total])), root.slope
        return change

    if turn.scores[0] < 0:
        converge(sweep, [rounds], inf)
    else:
        sweep()
    return rounds
