"""The games of cases/dice.json, and random small games with an oracle of their own."""

import runpy
from collections import Counter
from fractions import Fraction
from functools import cache
from itertools import combinations
from random import Random

from support import ROOT

from pushluck import DRAW, Bust, End, Game, Roll, dice


@cache
def example(name):
    return runpy.run_path(str(ROOT / "examples" / "games" / f"{name}.py"))


def pig(cap=100, faces=range(1, 7), gain=lambda face: face):
    def moves(total):
        roll = Roll(faces, lambda face: Bust() if face == 1 else total + gain(face))
        return {"hold": End(total)} | ({"roll": roll} if cap is None or total < cap else {})

    return Game(start=0, moves=moves)


def holding_at(least, **options):
    return pig(**options).evaluate(lambda total: "hold" if total >= least else "roll")


def piglet():
    return pig(10, (1, 2), lambda face: 1)


def craps():
    def moves(point):
        def result(faces):
            total = sum(faces)
            if point:
                return End(1) if total == point else Bust() if total == 7 else point
            return End(1) if total in (7, 11) else Bust() if total in (2, 3, 12) else total

        return {"roll": Roll(dice(2), result)}

    return Game(start=0, moves=moves)


def five_alike():
    @cache
    def roll(kept, left):
        return Roll(dice(5 - len(kept)), lambda faces: (tuple(sorted(kept + faces)), left - 1))

    def moves(state):
        held, left = state
        if not left:
            return {"score": End(len(set(held)) == 1)}
        return {str(x): roll(x, left) for n in range(6) for x in combinations(held, n)}

    return Game(start=((), 3), moves=moves)


def tosses():
    def toss(n):
        return Roll({True: 1, False: 2**n - 1}, lambda heads: End(2 ** (n - 1) * heads))

    return Game(start=0, moves=lambda _: {f"toss {n}": toss(n) for n in range(1, 9)})


def triangle(top=7):
    def draw(hand, card):
        return Bust() if card in hand else hand | {card}

    return Game({n: n for n in range(1, top + 1)}, start=frozenset(), draw=draw, score=sum)


GAMES = {
    "pig": pig,
    "piglet": piglet,
    "craps": craps,
    "five alike": five_alike,
    "tosses": tosses,
    "zombie": lambda: example("zombie_dice")["game"],
    "farkle": lambda: example("farkle")["game"],
    "triangle of 7": triangle,
}


class RandomGame:
    """States that draw, roll and loop, as tables. A roll is a list of (weight, outcome).

    Every roll can end the game, so play is sure to end. The oracle is value iteration.
    """

    def __init__(self, seed, scores=range(-4, 9), most_states=5):
        rng = Random(seed)
        states = range(rng.randint(1, most_states))

        def ending():
            return rng.choice([End, End, Bust])(rng.choice(scores))

        def roll(depth=0):
            others = [(rng.randint(0, 2), outcome(depth + 1)) for _ in range(rng.randint(1, 2))]
            return [(rng.randint(1, 3), ending()), *others]

        def outcome(depth):
            kind = rng.random()
            return (
                roll(depth)
                if kind < 0.2 and depth < 2
                else rng.choice(states)
                if kind < 0.8
                else ending()
            )

        self.pile = "".join(sorted(rng.choices("ab", k=rng.choice([0, 0, 1, 3]))))
        self.draws = {(state, card): outcome(0) for state in states for card in "ab"}
        self.moves = {}
        for state in states:
            targets = [roll() for _ in range(rng.randint(1, 2))]
            targets += [ending()] * rng.randint(0, 1) + [DRAW] * bool(self.pile)
            targets += rng.sample(states[state + 1 :], rng.randint(0, state + 1 in states))
            rng.shuffle(targets)
            self.moves[state] = dict(zip("vwxyz", targets, strict=False))
        self.policy = {state: rng.choice(list(self.moves[state])) for state in states}

    def game(self):
        def real(outcome):
            if not isinstance(outcome, list):
                return outcome
            weights = {face: weight for face, (weight, _) in enumerate(outcome)}
            return Roll(weights, lambda face: real(outcome[face][1]))

        def moves(state):
            return {name: real(target) for name, target in self.moves[state].items()}

        if not self.pile:
            return Game(start=0, moves=moves)
        return Game(
            Counter(self.pile), start=0, draw=lambda *key: real(self.draws[key]), moves=moves
        )

    def steps(self, pile, state, target):
        """Where a move leads: the chance of each ending, and of each (pile, state)."""
        if target is DRAW:
            parts = [(1, pile.replace(card, "", 1), self.draws[state, card]) for card in pile]
        elif isinstance(target, list):
            parts = [(weight, pile, outcome) for weight, outcome in target]
        else:
            return {target if isinstance(target, End) else (pile, target): 1}
        chances = Counter()
        for weight, rest, outcome in parts:
            for place, chance in self.steps(rest, state, outcome).items():
                chances[place] += Fraction(weight, sum(part[0] for part in parts)) * chance
        return +chances

    def positions(self, has_policy=False, stops_from=None):
        """The steps of each move that may be made in each position, the start first."""
        table, waiting = {}, [(self.pile, 0)]
        for pile, state in waiting:
            if (pile, state) in table:
                continue
            moves = {x: y for x, y in self.moves[state].items() if pile or y is not DRAW}
            if has_policy:
                name = self.policy[state] if self.policy[state] in moves else next(iter(moves))
                if stops_from is not None:
                    wins = (x for x, y in moves.items() if getattr(y, "score", -99) >= stops_from)
                    name = next(wins, name)
                moves = {name: moves[name]}
            table[pile, state] = {x: self.steps(pile, state, y) for x, y in moves.items()}
            waiting += [
                x for steps in table[pile, state].values() for x in steps if type(x) is tuple
            ]
        return table


def move_values(positions, worth):
    """The worth of each move in each position, given that of each ending."""
    rounded = {
        position: {name: [(x, float(p)) for x, p in steps.items()] for name, steps in moves.items()}
        for position, moves in reversed(positions.items())
    }
    places = {x for moves in positions.values() for steps in moves.values() for x in steps}
    values = {x: worth(x) for x in places if isinstance(x, End)} | dict.fromkeys(positions, 0.0)
    found, change = {}, 1
    while change > 1e-15:
        change = 0
        for position, moves in rounded.items():
            found[position] = {
                x: sum(p * values[y] for y, p in steps) for x, steps in moves.items()
            }
            best = max(found[position].values())
            change = max(change, abs(best - values[position]) / max(1, abs(best)))
            values[position] = best
    return {position: found[position] for position in positions}


def best_value(positions, worth):
    return max(move_values(positions, worth)[next(iter(positions))].values())
