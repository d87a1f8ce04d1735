"""Writes a turn down as the steps that the race engine replays for each pair of totals."""

from array import array
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from itertools import accumulate, chain
from typing import TypeAlias

from .._engines.race_tables import Turn

Mix: TypeAlias = dict[int, float]  # the chance of each slot; a negative one is a member of a loop
Step: TypeAlias = tuple[int, tuple[tuple[int, float], ...]]
NO_STOP = -(2**30)
DAWDLING = 1 - 1e-13  # on a move that stays in its loop, so that a move that leaves wins a tie


class Steps:
    """Steps that are alike are written once, which makes one of many positions of most games."""

    def __init__(self, scores: Iterable[int]) -> None:
        self._scores = sorted(set(scores))
        self.slot_of_score = {score: slot for slot, score in enumerate(self._scores, 1)}
        self._steps: list[Step] = []
        self._slots: dict[Step, int] = {}
        self._loops: list[int] = []

    def best_of(self, moves: Sequence[Mix]) -> int:
        """The slot that holds the worth of the best of these moves."""
        ordered = sorted((len(mix), tuple(mix.items())) for mix in moves)
        slot = 0
        for count, edges in ordered:
            slot = edges[0][0] if count == 1 and not slot else self.add((slot, edges))
        return slot

    def add(self, step: Step) -> int:
        slot = self._slots.setdefault(step, self._next_slot)
        if slot == self._next_slot:
            self._steps.append(step)
        return slot

    def add_loop(self, moves: dict[int, list[Mix]], can_stall: bool) -> dict[int, int]:
        """The slot of each member of a loop.

        Members with no choice are eliminated, as in Gauss's method. If just one with a choice is
        left, its moves are worth what they bring once they leave, and nothing has to be repeated.
        """
        eliminated = _eliminate(moves)
        slots, start = {}, len(self._steps)
        for member, count in zip(moves, accumulate(map(len, moves.values())), strict=True):
            slots[member] = self._next_slot + count - 1
        for mixes in moves.values():
            other = 0
            for mix in mixes:
                scale = DAWDLING if can_stall and max(mix) < 0 else 1
                self._steps.append(
                    (other, tuple((slots.get(x, x), p * scale) for x, p in mix.items()))
                )
                other = self._next_slot - 1
        if len(moves) > 1:
            self._loops += start, len(self._steps)
        for member, mix in reversed(eliminated.items()):
            slots[member] = self.add((0, tuple((slots.get(x, x), p) for x, p in mix.items())))
        return slots

    def turn(self, roots: list[int]) -> Turn:
        edges = [edges for _, edges in self._steps]
        return Turn(
            scores=array("i", self._scores),
            others=array("i", [other for other, _ in self._steps]),
            first_edge=array("i", accumulate(map(len, edges), initial=0)),
            targets=array("i", [slot for slot, _ in chain.from_iterable(edges)]),
            chances=array("d", [chance for _, chance in chain.from_iterable(edges)]),
            loops=array("i", self._loops),
            roots=array("i", roots),
            sure=array("i", self._sure_scores(roots)),
        )

    def _sure_scores(self, roots: list[int]) -> list[int]:
        """A seat that needs no more than this can leave a step out: it has stopped by then."""
        first = 1 + len(self._scores)
        stops = [NO_STOP, *self._scores]
        for other, _ in self._steps:
            stops.append(stops[other] if other < len(stops) else NO_STOP)
        sure = [-NO_STOP] * len(stops)
        for root in roots:
            sure[root] = NO_STOP
        for start, end in zip(self._loops[::2], self._loops[1::2], strict=True):
            sure[first + start : first + end] = stops[first + start : first + end] = [NO_STOP] * (
                end - start
            )
        for slot, (other, edges) in reversed(list(enumerate(self._steps, first))):
            sure[slot] = score = max(sure[slot], stops[slot])
            for target in (other, *(target for target, _ in edges)):
                if score < sure[target]:
                    sure[target] = score
        return sure[first:]

    @property
    def _next_slot(self) -> int:
        return 1 + len(self._scores) + len(self._steps)


def fixed_turn(rows: Sequence[Mapping[int, float]]) -> Turn:
    """For a seat with no choices: the chance of each score, by the points needed, from 1 up."""
    steps = Steps(chain.from_iterable(rows))
    slots = steps.slot_of_score
    roots = [steps.add((0, tuple((slots[x], p) for x, p in sorted(row.items())))) for row in rows]
    return steps.turn([roots[0], *roots])


def _eliminate(moves: dict[int, list[Mix]]) -> dict[int, Mix]:
    """Take the members that have one move out of a loop. Each then leads only to later ones."""
    users = defaultdict(list)
    for mix in chain.from_iterable(moves.values()):
        for slot in mix:
            users[slot].append(mix)
    eliminated = {}
    for member in [member for member, mixes in moves.items() if len(mixes) == 1]:
        own = _once_it_leaves(member, *moves.pop(member))
        for mix in users.pop(member, ()):
            share = mix.pop(member, 0)
            for slot, chance in own.items() if share else ():
                if slot not in mix:
                    users[slot].append(mix)
                mix[slot] = mix.get(slot, 0) + share * chance
        eliminated[member] = own
    for member, mixes in moves.items():
        moves[member] = list(filter(None, (_once_it_leaves(member, mix) for mix in mixes)))
    return eliminated


def _once_it_leaves(member: int, mix: Mix) -> Mix:
    """Where a move leads if it is made until it leads away. The old mix is spent."""
    mix.pop(member, None)
    leaving = sum(mix.values())
    rescaled = {slot: chance / leaving for slot, chance in mix.items()}
    mix.clear()
    return rescaled
