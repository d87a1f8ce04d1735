"""Rules in the form that the engines read. It loads with the package, so it stays light."""

from __future__ import annotations

from .._common.limits import MAX_KINDS, MAX_VALUE
from .._engines import NUMBER

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Mapping

    from .._engines.position import EngineRules, Meaning

MOST_REMEMBERED = 4 * MAX_KINDS


class _Meanings(dict[str, "Meaning | None"]):
    """Knows one spelling of each card, so that no two of a deck's keys can be the same card."""

    def __missing__(self, name: str) -> Meaning | None:
        from .cards import builtin_card, meaning_of

        if builtin_card(name) != name or meaning_of(name)[1] > MAX_VALUE:
            return None
        if len(self) < MOST_REMEMBERED:
            self[name] = meaning_of(name)
        return meaning_of(name)


_BUILT_IN = _Meanings()


def for_engines(
    max_cards: int | None, alone: bool, bonus: Mapping[int, int], named: Mapping[str, int]
) -> EngineRules:
    most = min(max_cards or MAX_KINDS + 1, MAX_KINDS + 1)
    largest = max([held for held, points in bonus.items() if points and held <= most], default=-1)
    bonuses = tuple([bonus.get(held, 0) for held in range(largest + 1)])
    meanings = _Meanings({name: (NUMBER, points) for name, points in named.items()})
    return most, alone, bonuses, meanings or _BUILT_IN


PLAIN = for_engines(None, False, {}, {})
