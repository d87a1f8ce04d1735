"""Cards and rules in the form that the engines read. It loads with the package, so it is light."""

from __future__ import annotations

from .._common.limits import MAX_KINDS, MAX_VALUE
from .._engines import ADDER, FLIP_THREE, FREEZE, MULTIPLIER, NUMBER, SECOND_CHANCE

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Mapping

    from .._engines.position import Code, EngineRules

MOST_REMEMBERED = 4 * MAX_KINDS


def code_of(name: str) -> Code | None:
    """The role and amount of a modifier or an action card, if this is its true name."""
    sign, digits = name[:1], name[1:]
    if sign in ("+", "x") and digits.isdecimal() and len(digits) < 100:
        is_true_name = str(int(digits)) == digits
        return (ADDER if sign == "+" else MULTIPLIER, int(digits)) if is_true_name else None
    from .._common import actions

    role = {
        actions.SECOND_CHANCE: SECOND_CHANCE,
        actions.FLIP_THREE: FLIP_THREE,
        actions.FREEZE: FREEZE,
    }.get(name)
    return None if role is None else (role, 0)


class _Codes(dict[str, "Code | None"]):
    """Knows one spelling of each card, so that no two of a deck's keys can be the same card."""

    def __missing__(self, name: str) -> Code | None:
        code = code_of(name)
        if code is None or code[1] > MAX_VALUE:
            return None
        if len(self) < MOST_REMEMBERED:
            self[name] = code
        return code


_BUILT_IN = _Codes()


def for_engines(
    max_cards: int | None, alone: bool, bonus: Mapping[int, int], named: Mapping[str, int]
) -> EngineRules:
    most = min(max_cards or MAX_KINDS + 1, MAX_KINDS + 1)
    largest = max([held for held, points in bonus.items() if points and held <= most], default=-1)
    bonuses = tuple([bonus.get(held, 0) for held in range(largest + 1)])
    codes = _Codes({name: (NUMBER, points) for name, points in named.items()})
    return most, alone, bonuses, codes or _BUILT_IN


PLAIN = for_engines(None, False, {}, {})
