"""Tells a row of totals from a card or a symbol, by its label and by whether it adds up."""

import re
from dataclasses import astuple, dataclass, replace
from operator import sub
from typing import Any

from .numbers import PLAIN_NUMBERS, is_number
from .table import Row, Table, words_of

TOTAL = (
    r"\b((sub)?totals?|total[eit]|totaal|totaux|sum|summ?a|summe|somme|(ins)?gesamt(summe)?|razem|"
    r"celkem|spolu|ukupno|toplam|yhteensä|összesen|итого|всего|[合总總][计計]|합계|deck size)\b"
)
AVERAGES = ("average", "avg", "mean", "median")
_has_total = re.compile(TOTAL).search
_is_likely = re.compile(f"{TOTAL}$|^total (of|for) ").search
_PLAIN_WORDS = re.compile(
    rf"{TOTAL}|#|\b(all|grand|sub|overall|whole|(of|in|for|the)(?= )|no|number|deck|size|cards?|"
    r"copies|count|qty|quantity|points|value|spaces|symbols|prizes)\b| "
)


@dataclass(slots=True)
class Sums:
    rows: int = 0
    copies: int = 0
    copies_once: int = 0  # as each step of a ladder repeats its count
    needs: int = 0
    worths: Any = 0
    worths_of_copies: Any = 0


def names_a_total(label: str) -> bool:
    """Whether a label could be nothing else, as with "Total number of cards"."""
    words = words_of(label.partition("(")[0])
    return _has_total(words) is not None and not _PLAIN_WORDS.sub("", words)


class Totals:
    """The sums of the rows so far, and of their section. `name` and `worth` are columns."""

    def __init__(self, table: Table, name: str, worth: str) -> None:
        self.table, self.name, self.worth = table, name, worth
        self.summed = "count" if "count" in table.places else worth
        self.whole, self.before_section = Sums(), Sums()
        self.unchecked: list[Row] = []  # totals that may yet be of the whole list

    def add(self, row: Row, is_new_name: bool) -> None:
        count = _figure(row, "count") if self.summed == "count" else 1
        worth, sums = _figure(row, self.worth), self.whole
        sums.rows += 1
        sums.copies += count
        sums.worths += worth
        sums.worths_of_copies += worth * count
        if self.name == "symbol":
            sums.needs += _figure(row, "need")
        if is_new_name or self.name == "card":
            sums.copies_once += count

    def start_section(self) -> None:
        self.before_section = replace(self.whole)

    def includes(self, row: Row, label: str, is_last: bool) -> bool:
        """A label such as "Monsters total" is a total if the row adds up, and else a doubt."""
        words = words_of(label)
        if not is_last and not _has_total(words):
            return False
        spans = self.whole, Sums(*map(sub, astuple(self.whole), astuple(self.before_section)))
        if names_a_total(label):
            if not any(self._adding_up(row, sums).get(self.summed, True) for sums in spans):
                self.unchecked.append(row)
            return True
        is_likely = _is_likely(words)
        is_plain = not _PLAIN_WORDS.sub("", words)  # such as "All cards", but not "All in"
        checks = [self._adding_up(row, sums) for sums in spans if sums.rows > 1 or is_likely]
        adds_up = any(check.get("count") and all(check.values()) for check in checks)
        if adds_up and (is_likely or is_plain):
            return True
        in_part = any(check.get("count") or check.get(self.worth) for check in checks)
        is_suspect = _has_total(words) or (is_plain and (" " in words or self.summed != "count"))
        is_figure = words in (*AVERAGES, "min", "max")
        if is_likely or is_figure or (is_suspect and in_part) or (adds_up and self._is_telling()):
            ways = f"delete the row, or rename the {self.name}"
            raise row.error(self.name, f"may be a {self.name} or a total; {ways}")
        return False

    def check(self) -> None:
        """At the end of the list, every total must add up."""
        for row in self.unchecked:
            if not self._adding_up(row, self.whole)[self.summed]:
                found = self.whole.copies_once if self.summed == "count" else self.whole.worths
                fault = f"is a total, but the {self.name}s add up to {found}"
                way = "; give any blanks a row" * (self.name == "symbol")
                raise row.error(self.summed, fault + way)

    def _adding_up(self, row: Row, sums: Sums) -> dict[str, bool]:
        """For each number that the row has, whether it could be a sum."""
        worths = [sums.worths, sums.worths_of_copies] + [sums.rows] * (self.summed != "count")
        counts = [sums.copies, sums.copies_once]
        could_be = {"count": counts, "need": [sums.needs], self.worth: worths}
        filled = [column for column in could_be if is_number(row.text(column))]
        return {column: row.number(column) in could_be[column] for column in filled}

    def _is_telling(self) -> bool:
        """A count alone may add up by chance; and so may 1 and 2 to 3, with as many points."""
        is_by_chance = self.whole.copies == self.whole.worths <= 3
        return self.worth in self.table.places and not is_by_chance


def _figure(row: Row, column: str) -> Any:
    if (text := row.text(column)) in PLAIN_NUMBERS:
        return PLAIN_NUMBERS[text]
    return row.number(column) if is_number(text) else 0
