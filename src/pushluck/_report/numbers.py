"""Amounts and chances as they are shown. All in ASCII, which every code page has."""

from fractions import Fraction

Number = float | Fraction


def amount(value: Number) -> str:
    """A fraction as it is; a float to two decimals, or none if it is whole."""
    if isinstance(value, Fraction):
        return str(value)
    return f"{value:.2g}" if 0 < abs(value) < 0.1 else f"{value:.2f}".removesuffix(".00")


def percent(chance: Number, decimals: int = 1) -> str:
    """Never rounded to impossible or to certain."""
    value, smallest = 100 * float(chance), 10.0**-decimals
    if 0 < value < smallest:
        return f"{value:.2g}%"
    if 100 - smallest < value < 100 - 1e-9:
        return f">{100 - smallest:.{decimals}f}%"
    return f"{value:.{decimals}f}%"


def chance_text(chance: Number, decimals: int = 1) -> str:
    return str(chance) if isinstance(chance, Fraction) else percent(chance, decimals)
