"""The rules of a draw game, beyond what its cards do."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import partial
from types import MappingProxyType
from typing import Any

from .._common.checks import points_value, read_items, show, true_or_false, whole_number
from .._common.settings import setting
from .._engines.position import EngineRules, score_of
from .cards import builtin_card, tidy
from .encoding import for_engines


@dataclass(frozen=True, kw_only=True)
class Rules:
    """Immutable and hashable; the mappings are copied.

    max_cards: holding this many numbers ends the game.
    bonus: {how many numbers are held at the end: points added}.
    points: {name: what that card scores}; such a card busts like any number.
    alone: freeze and flip-three cards act on the player who draws them.

    >>> Rules(max_cards=7, bonus={7: 15})
    Rules(max_cards=7, bonus={7: 15}, points={}, alone=False)
    """

    __slots__ = ("__dict__", "__weakref__", "_for_engines")  # so that vars() has just the fields

    max_cards: int | None = None
    bonus: Mapping[int, int] = field(default_factory=dict)
    points: Mapping[str, int] = field(default_factory=dict)
    alone: bool = False

    def __post_init__(self) -> None:
        checked: dict[str, object] = {
            "bonus": MappingProxyType(_read_bonus(self.bonus)),
            "points": MappingProxyType(_read_points(self.points)),
            "alone": true_or_false(self.alone, "alone"),
        }
        if self.max_cards is not None:
            checked["max_cards"] = whole_number(self.max_cards, setting("max_cards"), least=1)
        for name, value in checked.items():
            object.__setattr__(self, name, value)
        named = {name: points for name, points in self.points.items() if builtin_card(name) is None}
        described = for_engines(self.max_cards, self.alone, self.bonus, named)
        object.__setattr__(self, "_for_engines", described)

    def _arguments(self) -> dict[str, Any]:
        return vars(self) | {"bonus": dict(self.bonus), "points": dict(self.points)}

    def __hash__(self) -> int:
        mappings = frozenset(self.bonus.items()), frozenset(self.points.items())
        return hash((self.max_cards, mappings, self.alone))

    def __reduce__(self) -> tuple[Any, ...]:
        return partial(Rules, **self._arguments()), ()

    def __repr__(self) -> str:
        return f"Rules({', '.join(f'{key}={value!r}' for key, value in self._arguments().items())})"


def _read_bonus(bonus: object) -> dict[int, int]:
    return {
        whole_number(held, "a bonus's number of cards", least=0): points_value(
            points, f"the bonus for {show(held)} cards"
        )
        for held, points in read_items(bonus, "bonus")
    }


def _read_points(points: object) -> dict[str, int]:
    checked: dict[str, int] = {}
    spellings: dict[str, str] = {}
    for name, value in read_items(points, "points"):
        if not isinstance(name, str):
            raise TypeError(f"a name in points must be a str, not {show(name)}")
        checked[name] = points_value(value, f"the value of {show(name)}")
        if not tidy(name):
            raise ValueError(f"a name in points is blank: {show(name)}")
        if builtin_card(name) not in (None, checked[name]):
            raise ValueError(f"{show(name)} in points is already a card with a meaning of its own")
        if spellings.setdefault(tidy(name), name) != name:
            raise ValueError(f"{show(spellings[tidy(name)])} and {show(name)} name the same card")
    return checked


NO_RULES = Rules()


def read_rules(rules: object) -> Rules:
    if rules is None:
        return NO_RULES
    if not isinstance(rules, Rules):
        raise TypeError(f"rules must be a Rules or None, not {type(rules).__name__}")
    return rules


def engine_rules(rules: Rules) -> EngineRules:
    return rules._for_engines  # type: ignore[attr-defined, no-any-return]


def hand_score(rules: Rules, points: int, factor: int, added: int, held: int) -> int:
    """The score of `held` numbers that sum to `points`, with their modifiers."""
    return score_of(engine_rules(rules), points, factor, added, held)
