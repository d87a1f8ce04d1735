"""The slow part of a match: calls, aims and chances to win."""

from functools import lru_cache

from pushluck import flip7
from pushluck._report.match import aim_for, call_for

from .common import MEMORY_LIMIT, Json, Progress, call, chance
from .journal import position_for, replay


def advice(given: Json, progress: Progress) -> Json:
    played = replay(given)
    match, position = played.match, position_for(played.match, played.picked)
    found: Json = {"chances": _chances(match.position), "call": None, "aims": []}
    if position.turn in given["muted"]:
        return found
    if position.waiting is not None:
        aim = position.aim(position.waiting, memory_limit=MEMORY_LIMIT, progress=progress)
        # Each button has its own chance, so the runner-up is enough here.
        found["call"] = call(aim_for(aim, match.names, named=1)) | {"isDraw": True}
        found["aims"] = [{"seat": seat, "chance": chance(aim[seat], 1)} for seat in aim]
    elif match.can_stay(played.picked):
        made = call_for(position.advise(memory_limit=MEMORY_LIMIT, progress=progress))
        found["call"] = call(made, without_bust=True)
    return found


def chart(journal: Json, _: Progress) -> list[list[Json | None]]:
    """The chances at the start of each round, and now. Someone who had not yet joined has None."""
    match = replay(journal).match
    positions = match.positions
    starts = {}
    seats = list(range(len(match.names)))  # where those who had joined by then sit now
    for event in reversed(match.events):
        before = positions[event.index]
        if len(before.players) < len(seats):
            seats = [seat for place, seat in enumerate(seats) if place != event.seat]
        starts[event.round] = before, seats
    points = [dict(zip(seats, _chances(start), strict=True)) for start, seats in starts.values()]
    earlier = [[point.get(seat) for seat in range(len(match.names))] for point in reversed(points)]
    return [*earlier, [*_chances(positions[-1])]]


@lru_cache(maxsize=256)
def _chances(position: flip7.Position) -> list[Json]:
    return [chance(value) for value in position.win_chances(memory_limit=MEMORY_LIMIT)]
