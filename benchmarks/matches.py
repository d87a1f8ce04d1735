"""Matches of Flip 7: how often BestChance wins, how true its chances are, and what they cost.

`python benchmarks/matches.py wins consistency calibration timing` runs the parts that are named.
"""

import math
import random
import statistics
import sys
from collections import defaultdict
from collections.abc import Callable, Iterator
from functools import partial

from harness import heading, in_units, peak_mebibytes, report, seconds

from pushluck import flip7
from pushluck.flip7 import Player, Position
from pushluck.flip7.bots import BestChance, StayAt

MATCHES, SEED = 20_000, 2026
CALIBRATION_MATCHES, CONSISTENCY_MATCHES = 3000, 600
LATE = 130  # from this total on, the chances matter most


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
        ("a stay-at-25", [StayAt(25)], None),
        ("a sensible player", [Sensible()], 55),
        ("three sensible players", [Sensible()] * 3, 31),
    ]:
        best = flip7.tournament([BestChance(), *rivals], MATCHES, seed=SEED)[0]
        what = f"against {name}: {best.wins:,} wins, to within {100 * best.margin:.1f} points"
        report(what, "", 100 * best.share, "%", least=least)


def late_positions(players: int, number: int) -> tuple[list[Position], int | None]:
    """Of a match in which all follow the advice: those with a total of 130, and the winner."""
    match = flip7.play([BestChance()] * players, seed=SEED * 10**6 + number)
    late = [at for at in match.positions[:-1] if max(p.total for p in at.players) >= LATE]
    return late, match.winner


def sample(players: int, matches: int, each: float) -> Iterator[tuple[int, Position, int | None]]:
    """About `each` late positions from each match, with its number and its winner."""
    rng = random.Random(SEED)
    for number in range(matches):
        positions, winner = late_positions(players, number)
        # A fixed number from each match would favour short matches, which leaders win.
        share = each / (16 * players)
        yield from ((number, at, winner) for at in positions if rng.random() < share)


def consistency() -> None:
    for players in (2, 4):
        heading(f"One move to the next, {players} players, a total of {LATE} or more")
        stays, aims, draws = [], [], []
        for _, position, _ in sample(players, CONSISTENCY_MATCHES, 3):
            seat = position.turn
            if position.waiting is not None:
                aim = position.aim(position.waiting).items()
                aims += [chance - position.after_give(to).win_chances()[seat] for to, chance in aim]
            elif position.phase == "choose":
                advice, cards = position.advise(), position.next_cards.items()
                stays.append(advice.stop_value - position.after_stay().win_chances()[seat])
                after = [p * position.after_flip(card).win_chances()[seat] for card, p in cards]
                draws.append(advice.draw_value - sum(after))
        for name, gaps, quantile, most in [
            ("`stop_value` against the chance after the stay, worst", stays, 1, 1),
            ("`aim` against the chance after the give, worst", aims, 1, 1),
            ("`draw_value` against the mean over the next card, 95%", draws, 0.95, 2),
            ("the same, worst", draws, 1, 8),
        ]:
            gap = sorted(map(abs, gaps))[math.ceil(quantile * len(gaps)) - 1]
            report(f"{name} of {len(gaps):,}", "", 100 * gap, " points", most=most)


def calibration() -> None:
    for players in (2, 4):
        heading(f"The chance of whoever is due, {players} players, {CALIBRATION_MATCHES:,} matches")
        positions = sample(players, CALIBRATION_MATCHES, 8)
        tenths([(n, at.win_chances()[at.turn], at.turn == winner) for n, at, winner in positions])


def tenths(forecasts: list[tuple[int, float, bool]]) -> None:
    """Forecasts are (match, chance, won). Those of one match are not independent."""
    for tenth in range(10):
        rows = [row for row in forecasts if min(int(row[1] * 10), 9) == tenth]
        said, won = (statistics.fmean(row[column] for row in rows) for column in (1, 2))
        errors: dict[int, float] = defaultdict(float)
        for match, chance, has_won in rows:
            errors[match] += has_won - chance - (won - said)
        margin = 1.96 * math.hypot(*errors.values()) / len(rows)
        what = f"given {said:.1%}, wins {won:.1%} ± {100 * margin:.1f}; the gap past that margin"
        report(what, "", 100 * max(abs(won - said) - margin, 0), " points", most=2)


def timing() -> None:
    heading("Four players: whole matches, and the advice at every position of ten")
    bots = [BestChance()] * 4
    in_units("100 matches of `BestChance`", partial(flip7.tournament, bots, 100, seed=SEED), 10, 3)
    positions = [at for seed in range(10) for at in flip7.play(bots, seed=seed).positions[:-1]]
    calls: dict[str, list[Callable[[], object]]] = {
        "advise": [each.advise for each in positions if each.phase == "choose"],
        "aim": [partial(each.aim, each.waiting) for each in positions if each.waiting],
        "win_chances": [each.win_chances for each in positions],
    }
    for name, works in calls.items():
        works.sort(key=seconds)
        in_units(f"`{name}`, median", works[len(works) // 2], 0.02)
        in_units(f"`{name}`, worst", max(works[-5:], key=seconds), 1)
    for name, hand in [("an exact endgame", [8, 10, "x2"]), ("one that proves too large", [8, 10])]:
        call = f"Position([Player(181, {hand}), Player(224, [], 'stayed')]).advise()"
        name = f"{name}, from a whole deck"
        in_units(name, partial(eval, call, globals()), 1)
        peak = peak_mebibytes(f"from pushluck.flip7 import Player, Position; {call}")
        report("their peak memory", "", peak, " MiB", most=150)


if __name__ == "__main__":
    parts = {part.__name__: part for part in (wins, consistency, calibration, timing)}
    for name in sys.argv[1:] or parts:
        parts[name]()
