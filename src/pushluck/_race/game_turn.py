"""The positions of a `Game`, as the steps of a turn in a race."""

from collections import Counter, defaultdict

from .._custom.solution import Counts, Solution
from .._engines.python.custom import Positions
from .._engines.python.custom.loops import trap_among
from .._engines.race_tables import Turn
from .._engines.state_graph import DRAWING, NOWHERE, ROLLS
from .steps import Mix, Steps
from .track import Clock, Track


class GameTurn:
    """Goes from the smallest piles to the whole one, so that a step comes after its targets."""

    def __init__(self, solution: Solution, track: Track, clock: Clock) -> None:
        explorer = solution.explorer
        self._solution, self._graph, self._clock = solution, explorer.graph, clock
        scores = {node: track.steps(explorer.outcomes[node].score) for node in explorer.endings}
        self._steps = Steps(scores.values())
        self._endings = {node: self._steps.slot_of_score[x] for node, x in scores.items()}
        # A roll that only one move makes needs no slot of its own.
        uses = Counter(self._graph.options)
        drawn = {solution.root}.union(*self._graph.after)
        self._lone = {x for x, count in uses.items() if count == 1 and x not in drawn}

    def turn(self) -> Turn:
        graph, root = self._graph, self._solution.root
        positions = Positions(graph, [root], self._solution.usage)
        for _ in positions.explore():
            pass  # the solution has had every question answered
        later: dict[Counts, dict[int, int]] = {}
        for layer in reversed(positions.layers):
            slots = {}
            for pile, row in layer.items():
                drawing: dict[int, Mix] = defaultdict(dict)
                for kind, copies, rest, states in positions.draws({pile: row}):
                    after, following = graph.after[kind], later.get(rest, {})
                    share = copies / (sum(pile) or 1)
                    for state in states:
                        if (node := after[state]) != NOWHERE:
                            slot, mix = following.get(node) or self._endings[node], drawing[state]
                            mix[slot] = mix.get(slot, 0) + share
                slots[pile] = self._add_row(list(row), drawing)
            later = slots
        return self._steps.turn([self._endings.get(root) or later[tuple(graph.copies)][root]])

    def _add_row(self, nodes: list[int], drawing: dict[int, Mix]) -> dict[int, int]:
        """The slot of each node that is met with one pile."""
        graph, steps = self._graph, self._steps
        slots: dict[int, int] = {}
        rolls: dict[int, Mix] = {}
        place = 0
        while place < len(nodes):
            self._clock.check()
            node = nodes[place]
            if size := graph.loop_size[node]:
                loop = nodes[place : place + size]
                slots |= {member: -member for member in loop}
                moves = {-member: self._moves(member, slots, rolls, drawing) for member in loop}
                found = steps.add_loop(moves, can_stall=bool(trap_among(graph, loop)))
                slots |= {member: found[-member] for member in loop}
            elif graph.flags[node] & ROLLS and node in self._lone:
                [rolls[node]] = self._moves(node, slots, rolls, drawing)
            else:
                slots[node] = steps.best_of(self._moves(node, slots, rolls, drawing))
            place += size or 1
        return slots

    def _moves(
        self, node: int, slots: dict[int, int], rolls: dict[int, Mix], drawing: dict[int, Mix]
    ) -> list[Mix]:
        def mix_of(option: int) -> Mix:
            if option == DRAWING:
                return dict(drawing[node])
            return rolls.get(option) or {slots.get(option) or self._endings[option]: 1.0}

        if not self._graph.flags[node] & ROLLS:
            return list(filter(None, map(mix_of, self._graph.options_of(node))))
        mix: Mix = {}
        for option, share in self._graph.outcomes_of(node):
            if slot := slots.get(option) or self._endings.get(option):
                mix[slot] = mix.get(slot, 0) + share
                continue
            for slot, chance in rolls[option].items():
                mix[slot] = mix.get(slot, 0) + share * chance
        return [mix]
