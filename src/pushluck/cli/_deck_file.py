"""Streams a file of decks, one a line."""

import os
import re
import sys
from collections.abc import Callable, Iterator
from typing import TextIO

from ._output import note
from ._text import NUMBER, Card, Deck, parse_deck, split_cells

# Under one of these headings, a first column of numbers would be misread as counts.
_LABEL_HEADINGS = {"", "#", "id", "index", "deck", "row", "no", "no.", "name", "label"}


def read_decks(path: str, is_card: Callable[[Card], bool]) -> Iterator[tuple[int, Deck, float]]:
    """Each deck, with its line number and the share of the file read so far."""
    source = sys.stdin.fileno() if path == "-" else path
    with open(source, encoding="utf-8-sig", closefd=path != "-") as file:
        try:
            yield from _decks_in(file, is_card)
        except UnicodeDecodeError:
            name = "standard input" if path == "-" else path
            raise ValueError(f"{name} is not UTF-8 text; save it as CSV UTF-8") from None


def _decks_in(file: TextIO, is_card: Callable[[Card], bool]) -> Iterator[tuple[int, Deck, float]]:
    size, read = os.fstat(file.fileno()).st_size, 0
    heading: list[str] = []
    has_decks = False
    for number, line in enumerate(file, 1):
        read += len(line)
        if re.fullmatch(r'[\s,;"]*', line):
            continue
        try:
            if not has_decks:
                if _is_heading(line, is_card):
                    cells, delimiter = split_cells(line)
                    heading = cells if delimiter != " " else []
                    note(f"line {number} is not a deck, so it is skipped: {line.strip()[:60]!r}")
                    continue
                _check_first_deck(parse_deck(line), number, heading)
                has_decks = True
            deck = parse_deck(line)
        except ValueError as error:
            raise ValueError(f"line {number}: {error}") from None
        yield number, deck, read / size if size else 0.0
    if not has_decks:
        raise ValueError("the file has no decks")


def _is_heading(line: str, is_card: Callable[[Card], bool]) -> bool:
    """Words, as against a deck with a mistake in it."""
    if "\0" in line:
        raise ValueError("it has NUL characters, as UTF-16 does; save the file as CSV UTF-8")
    if ":" in line:
        first_name = line.partition(":")[0].strip(" \t\"'{[(")
        return not re.match(r"[-+]?\d+\b(?![-/.]\d)", first_name) and not is_card(first_name)
    cells, delimiter = split_cells(line)
    numbers = sum(bool(NUMBER.fullmatch(cell)) for cell in cells)
    if not numbers:
        return re.search(r"[^\W\d_]|#|---|===|\d+([-/.])\d+\1\d+", line) is not None  # or a date
    words = [cell for cell in cells if re.search(r"[^\W\d_]{3}", cell)]
    return len(words) > numbers or (
        len(words) == numbers and delimiter == " " and cells[0] in words
    )


def _check_first_deck(deck: Deck, number: int, heading: list[str]) -> None:
    if len(heading) > 1 and heading[0].casefold() in _LABEL_HEADINGS and isinstance(deck, list):
        raise ValueError(
            f"cell 1 is under the heading {heading[0]!r}, so it may be a label; remove that column"
        )
    if len(deck) > 2 and deck == list(range(len(deck))):
        note(f"line {number} is scored as a deck, though it could be a header of card values")
