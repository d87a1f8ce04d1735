"""The action cards, reduced to data: a graph of phases that the table engines follow.

A phase is everything about a position but the numbers and modifiers in the hand.
"""

from functools import lru_cache
from typing import NamedTuple

from .._common.limits import TooLargeError
from .._common.progress import ignore_progress
from .._common.types import Progress

END = -1  # the game is over and the hand is scored
BUST = -2
MAX_PHASES = 50_000


class Actions(NamedTuple):
    """The action cards drawn so far, and what they have left in force."""

    second_chances: int = 0
    is_protected: bool = False
    forgiven: int = 0  # only how many duplicates were forgiven matters, not which
    flip_threes: int = 0
    forced: int = 0  # draws still owed
    freezes: int = 0  # waiting for the forced draws to end


Target = Actions | int  # an int is END or BUST
Moves = tuple[Target, Target, list[tuple[int, Target]]]


class Supply(NamedTuple):
    second_chances: int
    flip_threes: int
    freezes: int
    duplicates: int  # that could be forgiven


class Phase(NamedTuple):
    """Targets are later phases, the phase itself (`after_card`, unless forced), END or BUST."""

    is_forced: bool
    drawn: int  # cards out of the deck that are not in the hand
    forgiven: int
    after_card: int
    after_duplicate: int
    actions: list[tuple[int, int]]  # (copies left, target)
    slot: int  # phases that are never needed together share the memory of one slot


def build_phases(
    supply: Supply, is_protected: bool, report: Progress
) -> tuple[list[Phase], dict[Actions, int]]:
    """The phases that can follow the first, and the place of each in that list."""
    if max(supply[:3]) <= 3:
        return _build_few(supply, is_protected)
    return _build(supply, is_protected, report)


@lru_cache(maxsize=16)  # the rules' structure, which a bot asks for again and again
def _build_few(supply: Supply, is_protected: bool) -> tuple[list[Phase], dict[Actions, int]]:
    return _build(supply, is_protected, ignore_progress)


def _build(
    supply: Supply, is_protected: bool, report: Progress
) -> tuple[list[Phase], dict[Actions, int]]:
    moves: dict[Actions, Moves] = {}
    unvisited = [Actions(is_protected=is_protected)]
    while unvisited:
        state = unvisited.pop()
        if state in moves:
            continue
        if len(moves) == MAX_PHASES:
            raise TooLargeError(
                f"the action cards combine in more than {MAX_PHASES:,} ways, which is the limit"
            )
        report(0.0)
        card, duplicate, actions = moves[state] = _moves(state, supply)
        targets = (card, duplicate, *[target for _, target in actions])
        unvisited += [target for target in targets if not isinstance(target, int)]

    place = {state: index for index, state in enumerate(sorted(moves, key=_order))}

    def find(target: Target) -> int:
        report(0.0)
        return target if isinstance(target, int) else place[target]

    links = [
        (find(card), find(duplicate), [(copies, find(target)) for copies, target in actions])
        for card, duplicate, actions in map(moves.__getitem__, place)
    ]
    slots = _share_slots([[a, b, *[target for _, target in rest]] for a, b, rest in links])
    return [
        Phase(
            state.forced > 0,
            state.second_chances + state.forgiven + state.flip_threes + state.freezes,
            state.forgiven,
            *link,
            slot,
        )
        for state, link, slot in zip(place, links, slots, strict=True)
    ], place


def _moves(state: Actions, supply: Supply) -> Moves:
    """Where a new number or modifier leads, where a duplicate does, and each action card."""
    chances, is_protected, forgiven, flips, forced, freezes = state
    forced = max(forced - 1, 0)  # every card counts as one forced draw

    def to(
        chances: int = chances,
        is_protected: bool = is_protected,
        forgiven: int = forgiven,
        flips: int = flips,
        forced: int = forced,
        freezes: int = freezes,
    ) -> Target:
        if freezes and not forced:
            return END
        return Actions(chances, is_protected, forgiven, flips, forced, freezes)

    duplicate: Target = BUST
    if is_protected and forgiven < supply.duplicates:
        duplicate = to(is_protected=False, forgiven=forgiven + 1)
    actions = []
    if chances < supply.second_chances:
        actions.append((supply.second_chances - chances, to(chances + 1, True)))
    if flips < supply.flip_threes:
        actions.append((supply.flip_threes - flips, to(flips=flips + 1, forced=forced + 3)))
    if freezes < supply.freezes:
        actions.append((supply.freezes - freezes, to(freezes=freezes + 1)))
    return to(), duplicate, actions


def _order(state: Actions) -> tuple[int, ...]:
    """Rises with every move. Of such orders, this one keeps few phases in use at a time."""
    chances = state.second_chances + state.forgiven
    return 3 * state.flip_threes - state.forced, state.freezes, state.flip_threes, chances


def _share_slots(targets: list[list[int]]) -> list[int]:
    """Going backward, a phase holds a slot until the first phase that leads to it is done."""
    first_source: dict[int, int] = {}
    for source, its_targets in enumerate(targets):
        for target in its_targets:
            if target > source:
                first_source.setdefault(target, source)
    slots = [0] * len(targets)
    free: list[int] = []
    used = 0
    for source in reversed(range(len(targets))):
        slots[source], used = (free.pop(), used) if free else (used, used + 1)
        free += [slots[t] for t in set(targets[source]) if first_source.get(t) == source]
    return slots
