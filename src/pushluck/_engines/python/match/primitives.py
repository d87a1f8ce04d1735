"""What the compiled engines do in C. The twin is `compiled/match/primitives.pxd`.

They import this with a star, since Cython refuses a named import of what its .pxd has declared.
"""

from math import exp as exp
from math import sqrt as sqrt

from .... import _version

Floats = list[float]
Memory = list[object]


def floats(owner: Memory, size: int) -> Floats:
    """Zeros. In C they live as long as the owner."""
    return [0.0] * size


def ints(owner: Memory, size: int) -> list[int]:
    return [0] * size


def add_scaled(to: Floats, at: int, source: Floats, start: int, size: int, scale: float) -> None:
    """Add a multiple of `size` entries of one array to those of another."""
    pairs = zip(to[at : at + size], source[start : start + size], strict=True)
    to[at : at + size] = [old + scale * new for old, new in pairs]


def whole(number: float) -> int:
    return int(number)


def built_version() -> str:
    return _version.VERSION
