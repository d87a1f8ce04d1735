"""A deck list with no headings, as players type one."""

import re
from collections.abc import Callable

from .._draw.cards import builtin_card
from .numbers import is_number
from .table import Row, Table
from .totals import names_a_total

_COUNT = r"(?P<count>\d+(?:[.,]\d{3})?)"
_SHAPES = (
    re.compile(
        rf"{_COUNT}(?P<mark> ?[xX×*]\s|[x×](?=[A-Z])| ?[,;\t|]| - |\s)(?! ?of )(?P<card>.+)"
    ),
    re.compile(rf"(?P<card>.+?)(?P<mark>\s[xX×] ?|: ?|(?<=[tT]otal)\W){_COUNT}"),
)
_MORE_CELLS = re.compile(r"[;\t|]|,(?! [^\W\d])|:[^:\d]*\d|\d +\d")


def bare_list(text: str, is_known: Callable[[str], bool], *, needs_counts: bool) -> Table | None:
    """4 Goblin, 4x Goblin, 4,Goblin, Goblin x4, or a card a line; None if it is none of those."""
    table = Table(0, ["card", "count"], {"card": 0, "count": 1}, "\t")
    lines: dict[int, str] = {}
    for number, line in enumerate(text.replace('"', "").split("\n"), 1):
        if line.startswith(("#", "//")) and not lines:
            table.skipped[number] = "a comment"
        elif (
            line := line.partition(" # ")[0].strip(" \t,;|`").removeprefix("- ").removeprefix("* ")
        ):
            lines[number] = line
    found = [
        {at: parts for at, line in lines.items() if (parts := _parts(shape, line, is_known))}
        for shape in _SHAPES
    ]
    # 4 7 could be either way round, until another line shows which; and so could 7 x4.
    proofs = [sum(map(_shows_the_shape, shape.values())) for shape in found]
    if not any(proofs):
        del table.places["count"]
    counted = found[1] | found[0] if proofs[0] >= proofs[1] else found[0] | found[1]
    if not lines or (needs_counts and 2 * sum(proofs) < len(lines)):
        return None
    for number, line in lines.items():
        parts = counted.get(number) if any(proofs) else None
        card, count = (parts["card"].strip(), parts["count"]) if parts else (line, "")
        if _MORE_CELLS.search(card) and not is_known(card) and not card.startswith(("#", "//")):
            return None
        table.rows.append(Row(table, number, [card, count]))
    return table


def _parts(
    shape: re.Pattern[str], line: str, is_known: Callable[[str], bool]
) -> re.Match[str] | None:
    return None if is_known(line) or builtin_card(line) else shape.fullmatch(line)


def _shows_the_shape(parts: re.Match[str]) -> bool:
    card = parts["card"].strip()
    is_marked = parts["mark"].strip(" \t,;|") != "" or not is_number(card.lstrip("xX×"))
    return not names_a_total(card) and is_marked and not re.fullmatch(r"\d+ [x×]\d+", parts[0])
