"""The actions that release 0.2.0 stored, which must end in the match that it showed.

A journal also holds the taps that were refused, so what was refused then must be refused now.
"""

import copy
import re
from decimal import Decimal
from typing import Any

from pushluck import flip7

KINDS = ("flip", "stay", "give", "correct", "set_total")
_NUMBER = re.compile(r"[+-]?(\d+([.,]\d*)?|\.\d+)([eE][+-]?\d{1,3})?")
_THOUSANDS = re.compile(r"-?[1-9]\d{0,2}[.,]\d{3}|0\d\d")


def after_action(match: flip7.Match, action: list[Any]) -> flip7.Match:
    kind, *arguments = action
    if kind == "set_total":
        arguments[1] = _total(arguments[1].strip())
    if kind not in ("stay", "correct"):
        getattr(match, kind)(*arguments)
        return match
    trial = copy.copy(match)
    getattr(trial, kind)(*arguments)
    played = trial.events[-1 if kind == "stay" else arguments[0] :]
    if any(outcome.kind == "undealt" for event in played for outcome in event.outcomes):
        raise ValueError("a player had to be dealt a card before staying")
    return trial


def _total(text: str) -> int:
    if _NUMBER.fullmatch(text) and not _THOUSANDS.fullmatch(text):
        number = Decimal(text.replace(",", "."))
        if number == int(number):
            return int(number)
    raise ValueError("the total was not a whole number")
