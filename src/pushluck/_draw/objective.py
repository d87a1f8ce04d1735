"""Reads what the caller plays for."""

import math
from decimal import Decimal
from numbers import Real

from .._common.checks import real_number, whole_number
from .._common.limits import MAX_SCORE
from .._common.settings import setting
from .._common.types import Utility
from .._common.utility import AtLeast, CheckedUtility
from .._engines.objective import AVERAGE, FOR_CHANCE, FOR_TARGET, FOR_UTILITY, STAY_AT, Objective

BEYOND_ANY_SCORE = 2 * MAX_SCORE


def read_objective(utility: Utility | None, target: int | None, exact: bool) -> Objective:
    exact = bool(exact)
    if target is not None:
        if utility is not None:
            raise ValueError("give a utility or a target, not both")
        least = whole_number(target, setting("target"))
        return Objective(FOR_TARGET, _within_reach(least), exact=exact)
    if utility is None:
        return Objective(exact=True) if exact else AVERAGE
    if isinstance(utility, AtLeast) and isinstance(utility.score, int):
        return Objective(FOR_CHANCE, _within_reach(utility.score), exact=exact)
    return Objective(FOR_UTILITY, utility=CheckedUtility(utility, exact), exact=exact)


def read_stay_at(stay_at: float, exact: bool) -> Objective:
    if not _is_infinite(stay_at):
        stay_at = math.ceil(real_number(stay_at, setting("stay_at")))
    return Objective(STAY_AT, _within_reach(stay_at), exact=bool(exact))


def _within_reach(threshold: float) -> int:
    """One that a float holds exactly, and that every score compares with in the same way."""
    if threshold > MAX_SCORE:
        return BEYOND_ANY_SCORE
    return int(max(threshold, -MAX_SCORE))


def _is_infinite(number: object) -> bool:
    if isinstance(number, Decimal):  # a signalling NaN raises even on being compared
        return number.is_infinite()
    return isinstance(number, Real) and abs(number) == math.inf
