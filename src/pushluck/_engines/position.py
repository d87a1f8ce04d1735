"""What can follow a position in a draw game, as the table engines take it."""

from collections.abc import Mapping
from typing import NamedTuple, NoReturn, TypeAlias

from .._common.actions import Effects
from .._common.limits import MAX_PHASES, SCORE_TOO_LARGE, TooLargeError

Meaning: TypeAlias = tuple[int, int]  # a card's role, and its points, addition or factor
# max_cards, alone, the bonus by numbers held, and what each name means.
EngineRules: TypeAlias = tuple[int, bool, tuple[int, ...], Mapping[str, Meaning | None]]


class EncodedPosition(NamedTuple):
    rules: EngineRules
    cards: list[tuple[int, int, int]]  # role, amount and copies left; none of a number held
    held: int
    points: int
    added: int
    factor: int
    busts: int  # copies left of the numbers held
    effects: Effects

    def refuse_scores(self) -> NoReturn:
        raise TooLargeError(SCORE_TOO_LARGE)

    def refuse_phases(self) -> NoReturn:
        raise TooLargeError(
            f"the action cards combine in more than {MAX_PHASES:,} ways, which is the limit"
        )


def score_of(rules: EngineRules, points: int, factor: int, added: int, held: int) -> int:
    bonuses = rules[2]
    return points * factor + added + (bonuses[held] if held < len(bonuses) else 0)
