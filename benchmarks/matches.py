"""Matches of Flip 7: how often BestChance wins, how true its chances are, and what they cost.

`python benchmarks/matches.py wins calibration timing` runs the parts that are named.
"""

import math
import random
import statistics
import sys
from collections import defaultdict
from collections.abc import Callable
from functools import partial

from harness import heading, in_units, peak_mebibytes, report, seconds

from pushluck import flip7
from pushluck.flip7 import Player, Position
from pushluck.flip7.bots import BestChance, StayAt

MATCHES, SEED = 20_000, 2026
CALIBRATION_MATCHES, POSITIONS_A_MATCH = 6000, 8


class Sensible:
    """A good player's rules of thumb, with an eye on the score sheet."""

    def draws(self, position: Position) -> bool:
        players = position.players
        me, rivals = players[position.turn], players[: position.turn] + players[position.turn + 1 :]
        mine = standing(me)
        out = max([standing(rival) for rival in rivals if rival.status != "playing"], default=0)
        still_in = [standing(rival) for rival in rivals if rival.status == "playing"]
        if out >= position.goal and out > mine:
            return True
        if mine >= position.goal and mine > out and all(mine >= other + 25 for other in still_in):
            return False
        return "second-chance" in me.hand or sum(numbers(me)) < 25

    def aims(self, position: Position, card: int | str) -> int:
        players = position.players
        rivals = [seat for seat in position.receivers(card) if seat != position.turn]
        if card == "freeze":
            return max(rivals, key=lambda seat: players[seat].total - 2 * players[seat].score)
        if card == "flip-three":
            exposed = [seat for seat in rivals if len(numbers(players[seat])) >= 2]
            return max(exposed or rivals, key=lambda seat: standing(players[seat]))
        return min(rivals, key=lambda seat: standing(players[seat]))


def standing(player: Player) -> int:
    return player.total + player.score


def numbers(player: Player) -> list[int]:
    return [card for card in player.hand if isinstance(card, int)]


def wins() -> None:
    heading(f"`BestChance`'s share of {MATCHES:,} matches")
    for name, rivals, least in [
        ("a stay-at-25", [StayAt(25)], 64),
        ("a sensible player", [Sensible()], 52),
        ("three sensible players", [Sensible()] * 3, 27.5),
    ]:
        best = flip7.tournament([BestChance(), *rivals], MATCHES, seed=SEED)[0]
        what = f"against {name}: {best.wins:,} wins, to within {100 * best.margin:.1f} points"
        report(what, "", 100 * best.share, "%", least=least)


def played(players: int, number: int) -> tuple[flip7.Match, int]:
    """A match against sensible players, and BestChance's seat in it."""
    seat = number % players
    bots = [BestChance() if other == seat else Sensible() for other in range(players)]
    return flip7.play(bots, seed=SEED * 10**6 + number), seat


def calibration() -> None:
    for players in (2, 4):
        everyone, own, rng = [], [], random.Random(SEED)
        for number in range(CALIBRATION_MATCHES):
            match, best = played(players, number)
            # A fixed number from each match would favour short matches, which leaders win.
            share = POSITIONS_A_MATCH / (50 * players)
            for position in [each for each in match.positions[:-1] if rng.random() < share]:
                for seat, chance in enumerate(position.win_chances()):
                    everyone.append((number, chance, seat == match.winner))
                    own += everyone[-1:] * (seat == best)
        heading(f"Calibration, {players} players, {CALIBRATION_MATCHES:,} matches")
        tenths("any player", everyone, most=3)
        tenths("`BestChance`, the stronger player", own, most=None)


def tenths(whose: str, forecasts: list[tuple[int, float, bool]], most: float | None) -> None:
    """Forecasts are (match, chance, won). Those of one match are not independent."""
    for tenth in range(10):
        rows = [row for row in forecasts if min(int(row[1] * 10), 9) == tenth]
        said, won = (statistics.fmean(row[column] for row in rows) for column in (1, 2))
        errors: dict[int, float] = defaultdict(float)
        for match, chance, has_won in rows:
            errors[match] += has_won - chance - (won - said)
        margin = 1.96 * math.hypot(*errors.values()) / len(rows)
        what = f"{whose}: given {said:.1%}, wins {won:.1%} to within {100 * margin:.1f}"
        report(what, "", 100 * abs(won - said), " points", most=most)


def timing() -> None:
    heading("Advice for four players, at every position of 50 matches")
    positions = [each for number in range(50) for each in played(4, number)[0].positions[:-1]]
    calls: dict[str, list[Callable[[], object]]] = {
        "advise": [each.advise for each in positions if each.phase == "choose"],
        "aim": [partial(each.aim, each.waiting) for each in positions if each.waiting],
        "win_chances": [each.win_chances for each in positions],
    }
    for name, works in calls.items():
        works.sort(key=seconds)
        in_units(f"`{name}`, median", works[len(works) // 2], 0.02)
        in_units(f"`{name}`, worst", max(works[-5:], key=seconds), 1)
    for name, hand in [("one number", [7]), ("an empty hand", [])]:
        call = f"Position([Player(150, {hand}), *[Player(200, [], 'stayed')] * 3]).advise()"
        name = f"the last player in, with {name} and a whole deck, behind three who are tied"
        in_units(name, partial(eval, call, globals()), 1)
        peak = peak_mebibytes(f"from pushluck.flip7 import Player, Position; {call}")
        report("their peak memory", "", peak, " MiB", most=150)


def run() -> None:
    wins()
    calibration()
    timing()


if __name__ == "__main__":
    parts = {part.__name__: part for part in (wins, calibration, timing)}
    for name in sys.argv[1:] or parts:
        parts[name]()
