"""Turns what is typed during a match into its entries. It prints nothing."""

import re
from collections.abc import Callable, Sequence

from ... import flip7
from ..._read.flip7_text import parse_entered_cards, parse_one_card

_WORD = re.compile(r"(?i)second\s+chance\b|flip\s+three\b|[^\s,;]+")
_RESHUFFLE = ("reshuffle", "reshuffled")
_SHOWN_ENTRIES = 3  # of a refused card


def enter(match: flip7.Match, line: str, seat: int | None = None) -> None:
    """`seat` makes the first move, if given. After an error the match may hold part of the line."""
    command, rest = split_command(line, match.names)
    if command in _ENTRIES:
        _ENTRIES[command](match, rest)
    else:
        _play(match, line, seat)


def split_command(line: str, names: Sequence[str]) -> tuple[str, str]:
    """The command that a line starts with, or "", and the rest of it."""
    word, rest = [*line.split(maxsplit=1), "", ""][:2]
    word = word.casefold()
    longer = [name.casefold() for name in names if name.casefold().startswith(f"{word} ")]
    is_name = line.casefold().startswith(tuple(longer)) or (rest and word in _BARE_COMMANDS)
    return (word, rest) if word in _COMMANDS and not is_name else ("", line)


def refuse_commands(text: str) -> None:
    """For the part of a line where no command belongs."""
    for word in _WORD.findall(text):
        if word.casefold() in _COMMANDS:
            raise ValueError(
                f"{word!r} cannot share a line: "
                "commands such as total, fix, history and undo need a line of their own"
            )


def list_receivers(match: flip7.Match) -> str:
    """What to type for each player who may get the waiting card."""
    able = match.position.receivers(match.waiting) if match.waiting else ()
    return ", ".join(f"@{seat + 1} for {match.names[seat]}" for seat in able)


def _play(match: flip7.Match, line: str, default_seat: int | None) -> None:
    seat = None
    while word := _WORD.search(line):
        player, rest = _take_player(line[word.start() :], match.names)
        line = line[word.end() :] if player is None else rest
        if player is None:
            if word[0].casefold() in _RESHUFFLE:
                match.reshuffle()
            elif word[0].casefold() not in ("to", "we"):
                _move(match, word[0], default_seat if seat is None else seat)
                seat = default_seat = None
        elif seat is not None:
            raise ValueError(f"a card or stay must follow {match.names[seat]}")
        elif match.waiting is not None:
            match.give(player)
        else:
            seat = player
    if seat is not None:
        raise ValueError(f"no card is waiting, so a card or stay must follow {match.names[seat]}")


def _move(match: flip7.Match, word: str, seat: int | None) -> None:
    refuse_commands(word)
    card = None if _is_stay(word) else parse_one_card(word)
    try:
        match.stay(seat) if card is None else match.flip(card, seat)
    except flip7.CardGoneError as error:
        raise ValueError(f"{error}. {_ways_to_find(match, error)}") from None
    except ValueError as error:
        if match.waiting is not None:
            raise ValueError(f"{error}: type {list_receivers(match)}") from None
        raise


def _ways_to_find(match: flip7.Match, gone: flip7.CardGoneError) -> str:
    last = [e for e in match.events if e.kind == "flip" and e.card == gone.card][-_SHOWN_ENTRIES:]
    places = ", ".join(f"{e.index + 1} ({e.names[e.seat or 0]})" for e in last)
    reshuffle = f"If you reshuffled, type 'reshuffle {gone.card}'. " * gone.is_discarded
    return (
        f"{reshuffle}It was last entered as entry {places}; "
        f"'history {gone.card}' lists them all, and 'fix ENTRY CARD' corrects one"
    )


def _is_stay(word: str) -> bool:
    return word.casefold() in ("s", "stay")


def _is_move(word: str) -> bool:
    try:
        return _is_stay(word) or bool(parse_entered_cards(word))
    except ValueError:
        return False


def _take_player(text: str, names: Sequence[str]) -> tuple[int | None, str]:
    """The seat that the text starts with, if it starts with one, and the rest of the text."""
    is_marked = text.startswith("@")
    if numbered := re.match(r"@(\d{1,9})(?:[\s,;:]|$)", text):
        if not 1 <= int(numbered[1]) <= len(names):
            raise ValueError(f"the seats are @1 to @{len(names)}, not @{numbered[1]}")
        return int(numbered[1]) - 1, text[numbered.end() :]
    # A name may hold anything, so whole names are tried first: the longest, in its own case.
    tried = sorted(enumerate(names), key=lambda one: (-len(one[1]), one[1] not in text))
    for seat, name in tried:
        found = re.match(rf"(?i)@?{re.escape(name)}(?:[\s,;:]|$)", text)
        if found and (is_marked or not _is_move(name)):
            return seat, text[found.end() :]
    if not is_marked:
        return None, text
    start = re.split(r"[\s,;:]", text[1:])[0]
    seats = [s for s, name in enumerate(names) if name.casefold().startswith(start.casefold())]
    if len(seats) != 1:
        who = "more than one player" if seats else "no player"
        raise ValueError(f"@{start[:40]} names {who}; the seats are @1 to @{len(names)}")
    return seats[0], text[len(start) + 2 :]


def _player_and(match: flip7.Match, text: str, pattern: str, usage: str) -> tuple[int, str]:
    """For a command that takes a player, who needs no @, and then what `pattern` captures."""
    seat, rest = _take_player(f"@{text.removeprefix('@')}", match.names) if text else (None, "")
    found = re.fullmatch(pattern, rest.strip())
    if seat is None or not found:
        refuse_commands(rest)
        raise ValueError(usage)
    return seat, found[1]


def _set_total(match: flip7.Match, text: str) -> None:
    usage = "total takes a player and a number, as in total @2 57"
    seat, total = _player_and(match, text, r"(\d{1,9})", usage)
    match.set_total(seat, int(total))


def _score_round(match: flip7.Match, text: str) -> None:
    words, statuses = _WORD.findall(text), match.statuses
    seats = [seat for seat, status in enumerate(statuses) if status != "left"]
    if len(words) == len(statuses):
        seats = list(range(len(statuses)))
    if len(words) != len(seats) or not all(re.fullmatch(r"\d{1,9}|-", word) for word in words):
        refuse_commands(text)
        names = ", ".join(match.names[s] for s in seats if statuses[s] != "left")
        dash = "; - is for one who was not dealt in" * ("joining" in statuses)
        raise ValueError(f"scores takes a number for each of {names}, in that order{dash}")
    scores = {seat: int(word) for seat, word in zip(seats, words, strict=True) if word != "-"}
    match.score_round([scores.get(seat) for seat in range(len(statuses))])


def _join(match: flip7.Match, text: str) -> None:
    usage = "join takes a name, as in join Dee, or join Dee after Ada with 50"
    options = r"(?:\s+after\s+(?P<after>.+?)|\s+with\s+(?P<total>\d{1,9}))*"
    found = re.fullmatch(rf"(?i)(?P<name>.+?){options}", text)
    if not found:
        raise ValueError(usage)
    after = found["after"] and _player_and(match, found["after"], "()", usage)[0]
    # The prompt takes a name in any case, so bo is Bo coming back, and no second player.
    name = next((n for n in match.names if n.casefold() == found["name"].casefold()), found["name"])
    match.join(name, after=after, total=int(found["total"] or 0))


def _leave(match: flip7.Match, text: str) -> None:
    usage = "leave takes the player who goes, as in leave @2; quit ends this sitting"
    match.leave(_player_and(match, text, "()", usage)[0])


def _rename(match: flip7.Match, text: str) -> None:
    usage = "rename takes a player and the new name, as in rename @2 Bob"
    match.rename(*_player_and(match, text, r"(?:to\s+)?(.+)", usage))


def _set_goal(match: flip7.Match, text: str) -> None:
    if not re.fullmatch(r"\d{1,9}", text):
        raise ValueError("goal takes the total that wins, as in goal 150")
    match.set_goal(int(text))


_ENTRIES: dict[str, Callable[[flip7.Match, str], None]] = {
    "total": _set_total,
    "scores": _score_round,
    "join": _join,
    "leave": _leave,
    "rename": _rename,
    "goal": _set_goal,
}
_BARE_COMMANDS = {"cancel", "rematch", "sheet", "pile", "p", "help", "h", "?", "quit"}
_COMMANDS = {
    *_ENTRIES,
    *_BARE_COMMANDS,
    *("fix", "insert", "remove", "drop", "undo", "u", "redo", "history", "hands"),
}
