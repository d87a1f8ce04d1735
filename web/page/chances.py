"""The slow part of a match: calls, aims and chances to win."""

from functools import lru_cache

from pushluck import flip7
from pushluck._report.match import aim_for, call_for

from .common import MEMORY_LIMIT, Json, Progress, call, chance
from .journal import position_for, replay


def advice(moment: Json, progress: Progress) -> Json:
    match = replay(moment).match
    position = position_for(match, moment["seat"])
    found: Json = {"chances": _chances(match.position), "call": None, "aims": []}
    if position.turn in moment["muted"]:
        return found
    if position.waiting is not None:
        aim = position.aim(position.waiting, memory_limit=MEMORY_LIMIT, progress=progress)
        # Each button has its own chance, so the runner-up is enough here.
        verb, reason, *_ = aim_for(dict(list(aim.items())[:2]), match.names)
        found["call"] = {"verb": verb, "reason": reason, "isDraw": True}
        found["aims"] = [{"seat": seat, "chance": chance(aim[seat], 1)} for seat in aim]
    elif position.phase == "choose":
        line = call_for(position.advise(memory_limit=MEMORY_LIMIT, progress=progress))
        found["call"] = call(line, without_bust=True)
    return found


def chart(journal: Json, _: Progress) -> list[list[Json]]:
    """The chances at the start of each round, and now."""
    match = replay(journal).match
    positions = match.positions
    starts = {event.round: positions[event.index] for event in reversed(match.events)}
    return [_chances(position) for position in (*reversed(starts.values()), positions[-1])]


@lru_cache(maxsize=256)
def _chances(position: flip7.Position) -> list[Json]:
    return [chance(value) for value in position.win_chances(memory_limit=MEMORY_LIMIT)]
