"""Streams a file of decks, one a line."""

import os
import re
import sys
from collections.abc import Callable, Iterator
from typing import TextIO

from ._output import note
from ._text import NUMBER, Card, Deck, parse_card, parse_deck, split_cells

# Under one of these headings, a first column of numbers would be misread as counts.
_LABEL_HEADING = re.compile(
    r"#?|(.*[\s_])?(id|index|row|name|label|no\.?)|(deck|card|value|number)( ?#)?|unnamed.*", re.I
)
_DATE_OR_TIME = re.compile(
    r"\b\d{1,4}([-/.])\d\d?\1\d{1,4}([ T,]+\d\d?:\d\d(:\d\d)?)?|(?<=at )\d\d?:\d\d"
)
_SPOILED_NUMBER = re.compile(r"nan|-?inf|n/?a|null|none|#[a-z/0]+[!?]?|\d+[^s\d]", re.I)
_DECIMAL_COMMA = re.compile(r"\s*\d+,\d+\s*")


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
    has_decks = has_semicolons = False
    for number, line in enumerate(file, 1):
        read += len(line)
        if re.fullmatch(r'[\s,;"]*', line):
            continue
        try:
            if not has_decks:
                if _is_heading(line, is_card):
                    heading = [cell.strip(' "') for cell in re.split("[,;\t]", line)]
                    note(f"line {number} is not a deck, so it is skipped: {line.strip()[:60]!r}")
                    continue
                _check_first_deck(parse_deck(line), number, heading)
                has_decks = True
            if has_semicolons and _DECIMAL_COMMA.fullmatch(line):
                raise ValueError(f"cell 1 ({line.strip()!r}) may have a decimal comma")
            has_semicolons |= ";" in line
            deck = parse_deck(line)
        except ValueError as error:
            raise ValueError(f"line {number}: {error}") from None
        yield number, deck, read / size if size else 0.0
    if not has_decks:
        raise ValueError("the file has no decks")


def _is_heading(line: str, is_card: Callable[[Card], bool]) -> bool:
    """Whether a line is words, as against a deck with a mistake in it."""
    if "\0" in line:
        raise ValueError("it has NUL characters, as UTF-16 does; save the file as CSV UTF-8")
    line = _DATE_OR_TIME.sub("when", line)
    if ":" in line:  # "Source: a sweep" is a title, and "snake:3 +5:2" is not
        pairs = re.findall(r"""([^\s:,;"'{]+)["']?\s*:\s*\d""", line)
        return not any(is_card(parse_card(name)) for name in pairs) and len(pairs) < 2
    try:
        cells, delimiter = split_cells(line)
    except ValueError:  # a title may have stray quotes
        cells, delimiter = line.replace('"', " ").replace(",", " ").split(), " "
    numbers = sum(bool(NUMBER.fullmatch(cell) or _SPOILED_NUMBER.fullmatch(cell)) for cell in cells)
    if not numbers:
        return re.search(r"[^\W\d_]|#|---|===", line) is not None
    words = sum(
        re.search(r"[^\W\d_]{2}", cell) is not None
        for cell in cells
        if not _SPOILED_NUMBER.fullmatch(cell)
    )
    return words > numbers or (words == numbers and delimiter == " ")  # "Sweep 2026"


def _check_first_deck(deck: Deck, number: int, heading: list[str]) -> None:
    if len(heading) > 1 and _LABEL_HEADING.fullmatch(heading[0]) and isinstance(deck, list):
        raise ValueError(
            f"cell 1 is under the heading {heading[0]!r}, so it may be a label; "
            "remove that column, or write each deck on one line as CARD:COUNT pairs"
        )
    if len(deck) > 2 and deck == list(range(len(deck))):
        note(f"line {number} is scored as a deck, though it could be a header of card values")
