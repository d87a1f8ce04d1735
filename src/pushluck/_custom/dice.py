"""Dice, and the roll of one."""

from collections import Counter
from collections.abc import Callable, ItemsView, Iterable, Iterator, Mapping
from functools import cached_property, lru_cache
from itertools import combinations_with_replacement, compress, islice
from math import comb, factorial, lcm, prod
from typing import Any

from .._common.amounts import as_written, plain_amount
from .._common.checks import show, whole_number
from .._common.limits import TooLargeError

MAX_FACES = 1_000_000
MAX_DICE = 1000


class Die(Mapping[Any, int]):
    """A checked die: a read-only mapping of face to weight, which is a whole number above 0."""

    def __init__(self, faces: tuple[Any, ...], weights: tuple[int, ...]) -> None:
        self.faces, self.weights = faces, weights

    def __getitem__(self, face: Any) -> int:
        return self._merged[face]

    def __iter__(self) -> Iterator[Any]:
        return iter(self._merged)

    def __len__(self) -> int:
        return len(self._merged)

    def items(self) -> ItemsView[Any, int]:
        return self._merged.items()

    @cached_property
    def _merged(self) -> dict[Any, int]:
        merged = dict.fromkeys(self.faces, 0)
        for face, weight in zip(self.faces, self.weights, strict=True):
            merged[face] += weight
        return merged

    def __repr__(self) -> str:
        return repr(self._merged)


class Roll:
    """Roll a die, and go where `result(face)` says: to a state, an `End`, a `Bust` or a `Roll`.

    die: its faces, or a mapping of face to weight. The weights need not add up to 1.

    >>> Roll("HT", lambda face: face == "H").die
    {'H': 1, 'T': 1}
    """

    __slots__ = ("die", "result")

    def __init__(self, die: Iterable[Any], result: Callable[[Any], Any]) -> None:
        self.die = die if type(die) is Die else read_die(die)
        if not callable(result):
            raise TypeError(f"a Roll's result must be a function of the face, not {show(result)}")
        self.result = result

    def __repr__(self) -> str:
        return f"<Roll of {len(self.die.faces):,} faces>"


def dice(n: int, sides: int | Iterable[Any] = 6) -> Mapping[tuple[Any, ...], int]:
    """The die whose faces are the sorted tuples of `n` dice, weighted by their ways to come up.

    sides: how many each die has, numbered from 1; or any die that `Roll` takes.

    >>> dice(2, sides=2)
    {(1, 1): 1, (1, 2): 2, (2, 2): 1}
    """
    n = whole_number(n, "the number of dice", least=0)
    if n > MAX_DICE:
        raise TooLargeError(f"the number of dice is {show(n)}; the limit is {MAX_DICE:,}")
    if not hasattr(sides, "__len__") and not isinstance(sides, Iterator):
        return _numbered_dice(n, whole_number(sides, "sides", least=1))
    try:
        return _dice(n, tuple(sorted(read_die(sides).items())))
    except TypeError as error:
        raise TypeError(f"dice needs sides that can be hashed and sorted: {error}") from None


@lru_cache(64)
def _numbered_dice(n: int, sides: int) -> Die:
    return _dice(n, tuple(read_die(range(1, sides + 1)).items()))


@lru_cache(64)
def _dice(n: int, sides: tuple[tuple[Any, int], ...]) -> Die:
    if comb(n + len(sides) - 1, n) * max(n, 10) > 10 * MAX_FACES:
        raise TooLargeError(
            f"{n:,} dice of {len(sides):,} sides fall in too many ways to list; roll them one "
            "at a time, or roll a die of their sums"
        )
    weight_of = dict(sides)
    faces, weights = tuple(combinations_with_replacement(weight_of, n)), []
    for face in faces:
        counts = Counter(face)
        orders = factorial(n) // prod(map(factorial, counts.values()))
        weights.append(orders * prod(weight_of[side] ** count for side, count in counts.items()))
    return Die(faces, tuple(weights))


def read_die(die: Any) -> Die:
    if type(die) is dict or type(die) is Counter:
        faces, weights = tuple(die), tuple(die.values())
    elif hasattr(die, "items"):
        pairs = list(die.items())
        faces, weights = tuple(x for x, _ in pairs), tuple(weight for _, weight in pairs)
    elif hasattr(die, "__iter__"):
        faces = tuple(islice(die, MAX_FACES + 1))
        weights = ()
    else:
        raise TypeError(
            f"a die is a list of faces or a mapping of face to weight, not {show(die)}; "
            "an ordinary die is range(1, 7)"
        )
    if not faces:
        raise ValueError("a die is empty; it needs at least one face")
    if len(faces) > MAX_FACES:
        raise TooLargeError(f"a die has more than {MAX_FACES:,} faces, the limit")
    if not weights:
        return Die(faces, (1,) * len(faces))
    try:
        whole = _whole_weights(weights)
    except (TypeError, ValueError):
        for face, weight in zip(faces, weights, strict=True):
            _read_weight(weight, f"the weight of the face {show(face)}")
        raise
    if 0 in whole:
        faces, whole = tuple(compress(faces, whole)), tuple(filter(None, whole))
    return Die(faces, whole)


@lru_cache(256)  # since a game makes a Roll of the same die in every state
def _whole_weights(weights: tuple[Any, ...]) -> tuple[int, ...]:
    exact = [_read_weight(weight, "a weight") for weight in weights]
    if not any(exact):
        raise ValueError("a die's weights are all 0; it needs a face that can come up")
    scale = lcm(*{weight.denominator for weight in exact})
    return tuple(weight.numerator * (scale // weight.denominator) for weight in exact)


def _read_weight(weight: Any, what: str) -> Any:
    exact = as_written(plain_amount(weight, what))
    if exact < 0:
        raise ValueError(f"{what} is negative, {show(weight)}; it must be 0 or more")
    return exact
