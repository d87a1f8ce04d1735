"""What there is to say about a race in which every seat takes the same kind of turn."""

from collections.abc import Sequence
from contextlib import suppress
from math import prod
from typing import Any, Literal

from .. import Game, Rules, TooLargeError, draw_game, evaluate, race, solve
from .._common.settings import setting
from .._draw.checked import CheckedGame
from .._race.race import MAX_SEATS
from .._read.numbers import is_number, parse_whole
from .._read.text import Deck
from .histogram import histogram
from .numbers import percent
from .table import Table

Play = str | int  # "win", "average", or the score to stay at
QUICK_HANDS = 2**13  # of Flip 7's number cards, which take some seconds to race to win
_WAYS: dict[Play, str] = {"win": "playing to win", "average": "playing for the average"}
_FINISHES = {"first": "won by the first to get there", "round": "with the last round played out"}


def read_plays(text: str, *, is_own_game: bool = False) -> list[Play]:
    """How the seats play, from words such as `win,20`."""
    words = text.lower().replace(",", " ").split()
    for word in words:
        if word not in _WAYS and is_own_game:
            raise ValueError(
                f"for your own game, {setting('play')} takes win or average; "
                "a rule of thumb needs Python, with game.evaluate(policy) as a seat"
            )
        if word not in _WAYS and not is_number(word):
            raise ValueError(
                f"{setting('play')} takes win, average or a score to stay at, not {word[:40]!r}"
            )
    return [word if word in _WAYS else parse_whole(word, setting("play")) for word in words]


class RaceReport:
    """`figures` has the results under the API's names, and in `play` how each seat plays.

    Unless `plays` says otherwise, one or two seats play to win. More seats, or seats whose turn
    is too large for that, play each turn for the best average.
    """

    def __init__(
        self,
        turn: Game[Any, Any] | Deck,
        players: int | None,
        plays: Sequence[Play] = (),
        *,
        goal: int,
        finish: Literal["first", "round"],
        rules: Rules | None = None,
        **limits: Any,
    ) -> None:
        count = seat_count(players, plays)
        self._goal, self._finish = goal, finish
        self.remarks: list[str] = []

        def figures(plays: Sequence[Play]) -> dict[str, Any]:
            plays = [*plays] * (count // len(plays))
            seats = {play: _seat(turn, play, rules, limits) for play in set(plays)}
            result = race([seats[play] for play in plays], goal=goal, finish=finish, **limits)
            fields = ("win_chances", "rounds", "lengths", "margin")
            return {name: getattr(result, name) for name in fields} | {"play": plays}

        self.figures: dict[str, Any] = {}
        if not plays and count <= 2:
            if isinstance(turn, Game) or _most_hands(turn, rules) <= QUICK_HANDS:
                with suppress(TooLargeError):
                    self.figures = figures(["win"])
            if not self.figures:
                self.remarks.append("this race is large, so its seats do not play to win")
        self.figures = self.figures or figures(plays or ["average"])
        if margin := self.figures["margin"]:
            self.remarks.append(
                "what follows a shared lead is sampled: 19 times in 20, "
                f"each chance is within {100 * margin:.1g} of a percentage point"
            )

    def summary(self) -> str:
        play, *others = self.figures["play"]
        kind = _FINISHES[self._finish] if others else f"alone and {_way(play)}"
        return f"A race to {self._goal}, {kind}, lasts {self._rounds()} rounds on average"

    def headlines(self) -> list[tuple[str, str]]:
        """The main figures, each after its label."""
        return [(f"Average rounds to {self._goal}", self._rounds())]

    def tables(self) -> list[Table]:
        """The chances if there are rivals, and the length where its distribution is known."""
        tables = [self.seats()] if len(self.figures["play"]) > 1 else []
        if lengths := self.figures["lengths"]:
            tables.append(histogram("How long it lasts", "rounds", lengths, has_long_tail=True))
        return tables

    def seats(self) -> Table:
        plays, chances = self.figures["play"], self.figures["win_chances"]
        rows = [
            [str(seat), _way(play), percent(chance, 2)]
            for seat, (play, chance) in enumerate(zip(plays, chances, strict=True), 1)
        ]
        bars = [chance / max(chances) for chance in chances]
        return Table("Chance to win", [["seat", "strategy", "wins"], *rows], "><>", bars)

    def _rounds(self) -> str:
        return f"{self.figures['rounds']:.2f}"


def _way(play: Play) -> str:
    return _WAYS.get(play, f"staying at {play}")


def _most_hands(deck: Deck, rules: Rules | None) -> int:
    game = CheckedGame(deck, rules)
    return prod(2 if card in game.numbers else n + 1 for card, n in game.counts.items() if n)


def seat_count(players: int | None, plays: Sequence[Play]) -> int:
    count = max(len(plays), 2) if players is None else players
    if not 1 <= count <= MAX_SEATS:
        raise ValueError(f"{setting('players')} must be from 1 to {MAX_SEATS}, not {count:,}")
    if len(plays) not in (0, 1, count):
        raise ValueError(
            f"{setting('play')} has {len(plays)} ways to play and {setting('players')} is {count}; "
            "give one way for all, or one for each"
        )
    if count > 2 and "win" in plays:
        raise ValueError(
            f"playing to win needs one or two players, not {count}; "
            f"give {setting('play')} average or a score to stay at"
        )
    return count


def _seat(
    turn: Game[Any, Any] | Deck, play: Play, rules: Rules | None, limits: dict[str, Any]
) -> Any:
    if not isinstance(turn, Game):
        if isinstance(play, int):
            return evaluate(turn, stay_at=play, rules=rules, **limits)
        return draw_game(turn, rules) if play == "win" else solve(turn, rules=rules, **limits)
    return turn if play == "win" else turn.solve(**limits)
