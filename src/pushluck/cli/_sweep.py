"""The columns of `sweep`, as the score command prints them."""

import sys
from argparse import Namespace
from collections.abc import Iterable, Iterator
from typing import Any

from .. import evaluate, solve, sweep
from .._read.text import Deck, FiledDeck
from ._output import ProgressLine, json_text, printable

COLUMNS = ("expected_score", "bust_probability", "value")


class Sweep:
    """Gathers decks, since one call on many is much quicker than a call on each."""

    def __init__(self, arguments: Namespace, options: dict[str, Any], progress: ProgressLine):
        self._target, self._stay_at = arguments.target, arguments.stay_at
        self._options, self._progress, self._is_json = options, progress, arguments.json
        self._needs_headings = not arguments.json
        self._rows: list[FiledDeck] = []

    def print(self, rows: Iterable[FiledDeck]) -> None:
        try:
            for row in rows:  # which may call `flush`
                self._rows.append(row)
        finally:  # the rows above a bad line are still answered
            self.flush()

    def flush(self) -> None:
        rows = self._rows.copy()
        self._rows.clear()
        for (_, name, _), figures in zip(rows, self._figures(rows), strict=True):
            self._progress.clear()
            self._write(name, figures)
        sys.stdout.flush()

    def _figures(self, rows: list[FiledDeck]) -> Iterator[tuple[Any, ...]]:
        options = dict(self._options, target=self._target, stay_at=self._stay_at)
        if rows and not options.pop("exact", False):
            try:
                table = sweep([deck for _, _, deck in rows], **options)
            except ValueError:
                pass  # one by one, the rows above it are printed, and the error has a line
            else:
                return zip(*map(table.get, COLUMNS), strict=True)
        return (self._figures_of(deck, number) for number, _, deck in rows)

    def _figures_of(self, deck: Deck, number: int) -> tuple[Any, ...]:
        try:
            if self._stay_at is None:
                play = solve(deck, target=self._target, **self._options)
            else:
                play = evaluate(deck, stay_at=self._stay_at, **self._options)
            is_rule_for_target = None not in (self._target, self._stay_at)
            value = play.distribution.at_least(self._target) if is_rule_for_target else play.value
            return play.expected_score, play.bust_probability, value
        except ValueError as error:
            raise ValueError(f"line {number}: {error}" if number else error) from None

    def _write(self, name: str | None, figures: tuple[Any, ...]) -> None:
        if self._needs_headings:
            print(*["name"] * (name is not None), *COLUMNS, sep="\t")
            self._needs_headings = False
        if self._is_json:
            named = {} if name is None else {"name": name}
            print(json_text(named | dict(zip(COLUMNS, figures, strict=True))))
        else:
            named_text = "" if name is None else f"{printable(name)}\t"
            sys.stdout.write(named_text + "\t".join(map(str, figures)) + "\n")
