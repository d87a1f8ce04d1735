"""Finds the commands and the players in a line that is typed during a match."""

import re
from collections.abc import Iterable, Sequence

from ..._read.flip7_text import parse_entered_cards

WORD = re.compile(r"(?i)second\s+chance\b|flip\s+three\b|[^\s,;]+")
NUMBER = r"\d{1,9}"
SCORES = ("scores", "score")
UNDO = ("u", "undo")
_NAME_END = r"(?:[\s,;:]|$)"
_BARE_COMMANDS = {"cancel", "rematch", "sheet", "pile", "p", "help", "h", "?", "quit"}
_COMMANDS = {
    *_BARE_COMMANDS,
    *SCORES,
    *UNDO,
    *("total", "join", "leave", "rename", "goal"),
    *("fix", "insert", "remove", "drop", "redo", "history", "hands"),
}


def split_command(line: str, names: Sequence[str]) -> tuple[str, str]:
    """The command that a line starts with, or "", and the rest of it."""
    word, rest = [*line.split(maxsplit=1), "", ""][:2]
    word = word.casefold()
    longer = [name.casefold() for name in names if name.casefold().startswith(f"{word} ")]
    is_name = line.casefold().startswith(tuple(longer)) or (rest and word in _BARE_COMMANDS)
    return (word, rest) if word in _COMMANDS and not is_name else ("", line)


def refuse_commands(text: str) -> None:
    """For the part of a line where no command belongs."""
    for word in WORD.findall(text):
        if word.casefold() in _COMMANDS:
            raise ValueError(
                f"{word!r} cannot share a line: "
                "commands such as total, fix, history and undo need a line of their own"
            )


def is_stay(word: str) -> bool:
    return word.casefold() in ("s", "stay")


def is_move(word: str) -> bool:
    try:
        return is_stay(word) or bool(parse_entered_cards(word))
    except ValueError:
        return False


def take_player(text: str, names: Sequence[str]) -> tuple[int | None, str]:
    """The seat that the text starts with, if it starts with one, and the rest of the text."""
    is_marked = text.startswith("@")
    if numbered := re.match(rf"@({NUMBER}){_NAME_END}", text):
        if not 1 <= int(numbered[1]) <= len(names):
            raise ValueError(f"the seats are @1 to @{len(names)}, not @{numbered[1]}")
        return int(numbered[1]) - 1, text[numbered.end() :]
    # A name may hold anything, so whole names are tried first: the longest, in its own case.
    tried = sorted(enumerate(names), key=lambda one: (-len(one[1]), one[1] not in text))
    for seat, name in tried:
        found = re.match(rf"(?i)@?{re.escape(name)}{_NAME_END}", text)
        if found and (is_marked or not is_move(name)):
            return seat, text[found.end() :]
    if not is_marked:
        return None, text
    start = re.split(_NAME_END, text[1:])[0]
    seats = [s for s, name in enumerate(names) if name.casefold().startswith(start.casefold())]
    if len(seats) != 1:
        who = "more than one player" if seats else "no player"
        listed = list_players(names, seats or range(len(names)))
        raise ValueError(f"{start[:40]!r} names {who}; type {listed}")
    return seats[0], text[len(start) + 2 :]


def list_players(names: Sequence[str], seats: Iterable[int]) -> str:
    """What to type for each of these players."""
    return ", ".join(f"@{seat + 1} for {names[seat]}" for seat in seats)


def player_and(names: Sequence[str], text: str, pattern: str, usage: str) -> tuple[int, str]:
    """For a command that takes a player, who needs no @, and then what `pattern` captures."""
    seat, rest = take_player(f"@{text.removeprefix('@')}", names) if text else (None, "")
    found = re.fullmatch(pattern, rest.strip())
    if seat is None or not found:
        refuse_commands(rest)
        raise ValueError(usage)
    return seat, found[1]
