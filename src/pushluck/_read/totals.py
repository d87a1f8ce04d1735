"""Tells a row of totals from a card or a symbol, by its label and by whether it adds up."""

import re
from collections import Counter
from typing import Any

from .numbers import is_number
from .table import Row, Table, words_of

TOTAL = (
    r"\b((sub)?totals?|total[eit]|totaal|totaux|sum|summ?a|summe|somme|(ins)?gesamt(summe)?|razem|"
    r"celkem|spolu|ukupno|toplam|yhteensä|összesen|итого|всего|[合总總][计計]|합계|deck size)\b"
)
AVERAGES = ("average", "avg", "mean", "median")
_has_total = re.compile(TOTAL).search
_PLAIN_WORDS = re.compile(
    rf"{TOTAL}|#|\b(all|grand|sub|overall|whole|of|in|for|the|no|number|deck|size|cards?|copies|"
    r"count|qty|quantity|points|value|spaces|symbols|prizes)\b| "
)


def names_a_total(label: str) -> bool:
    """Whether a label could be nothing else, as with "Total number of cards"."""
    words = words_of(label.partition("(")[0])
    return _has_total(words) is not None and not _PLAIN_WORDS.sub("", words)


class Totals:
    """The sums of the rows so far, and of their section. `name` and `worth` are columns."""

    def __init__(self, table: Table, name: str, worth: str) -> None:
        self.table, self.name, self.worth = table, name, worth
        self.summed = "count" if "count" in table.places else worth
        self.whole: Counter[str] = Counter()
        self.section: Counter[str] = Counter()
        self.unchecked: list[Row] = []  # totals that may yet be of the whole list

    def add(self, row: Row, is_new_name: bool) -> None:
        copies = _figure(row, "count") if self.summed == "count" else 1
        worth = _figure(row, self.worth)
        for sums in (self.whole, self.section):
            sums["rows"] += 1
            sums["copies"] += copies
            sums["once"] += copies * (is_new_name or self.name == "card")  # a ladder repeats it
            sums["worth"] += worth
            sums["worth of copies"] += worth * copies

    def includes(self, row: Row, label: str, is_last: bool) -> bool:
        """A label such as "Monsters total" is a total if the row adds up, and else a doubt."""
        words, spans = words_of(label), (self.whole, self.section)
        if names_a_total(label):
            if not any(self._adding_up(row, sums).get(self.summed, True) for sums in spans):
                self.unchecked.append(row)
            return True
        if not _has_total(words) and not is_last:
            return False
        is_likely = re.search(f"{TOTAL}$|^total (of|for) ", words) is not None
        is_plain = not _PLAIN_WORDS.sub("", words)  # such as "All cards", or no label
        checks = [self._adding_up(row, sums) for sums in spans if sums["rows"] > 1 or is_likely]
        adds_up = any(check.get("count") and all(check.values()) for check in checks)
        if adds_up and (is_likely or is_plain):
            return True
        if _has_total(words) or (is_plain and " " in words):
            is_doubt = is_likely or any(any(check.values()) for check in checks)
        else:
            is_doubt = words in (*AVERAGES, "min", "max") or (adds_up and self._is_telling(row))
        if is_doubt:
            ways = f"delete the row, or rename the {self.name}"
            raise row.error(self.name, f"may be a {self.name} or a total; {ways}")
        return False

    def check(self) -> None:
        """At the end of the list, every total must add up."""
        for row in self.unchecked:
            if not self._adding_up(row, self.whole)[self.summed]:
                found = self.whole["once" if self.summed == "count" else "worth"]
                fault = f"is a total, but the {self.name}s add up to {found}"
                way = "; give any blanks a row" * (self.name == "symbol")
                raise row.error(self.summed, fault + way)

    def _adding_up(self, row: Row, sums: Counter[str]) -> dict[str, bool]:
        """For its count and its worth, where the row has them, whether each could be a sum."""
        worths = [
            sums["worth"],
            sums["worth of copies"],
            *[sums["rows"]] * (self.summed != "count"),
        ]
        could_be = {"count": [sums["copies"], sums["once"]], self.worth: worths}
        filled = [column for column in could_be if is_number(row.text(column))]
        return {column: row.number(column) in could_be[column] for column in filled}

    def _is_telling(self, row: Row) -> bool:
        """A count alone may add up by chance; and so may 1 and 2 to 3, with as many points."""
        if self.worth not in self.table.places or (row.text("need") and not row.text(self.worth)):
            return False
        return any(each.text("count") != each.text(self.worth) for each in self.table.rows)


def _figure(row: Row, column: str) -> Any:
    return row.number(column) if is_number(row.text(column)) else 0
