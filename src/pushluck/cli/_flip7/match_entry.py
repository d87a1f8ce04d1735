"""Carries out what is typed during a match. It prints nothing."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from ... import flip7
from ..._read.flip7_text import describe_pile, parse_entered_cards, parse_one_card
from ..._read.text import Card
from ..._report.match import (
    announce,
    describe_correction,
    describe_event,
    warn_of_moves,
    way_forward,
)

HELP = """\
  7 12 +4 x2     the next cards, whoever gets them; sc, fr and f3 are the action cards
  stay           whoever is due stays; s for short. It can go among the cards
  @2, @Ada, Ada  give the waiting card to that player; otherwise, the next move is theirs
  undo, redo     take back the last card or move, or put it back; u for short
  history        this round and the last; or: history all, history CARD
  fix 14 9       entry 14 of the history was really a 9
  total Ada 57   set a total from earlier rounds
  pile           list the pile; p for short
  ?              this help
  quit           leave; the match is saved already"""
_WORD = re.compile(r"(?i)second\s+chance\b|flip\s+three\b|[^\s,;]+")
_COMMANDS = ("total", "fix", "history", "undo", "u", "redo", "pile", "p", "help", "?", "quit")
_SHOWN_ENTRIES = 3  # of a refused card


class Reply(NamedTuple):
    messages: Sequence[str] = ()
    events: Sequence[flip7.Event] = ()  # those that the line made, undid or listed


def enter(match: flip7.Match, line: str) -> Reply:
    """After an error the match may hold part of the line, so pass a copy."""
    command, rest = [*line.split(maxsplit=1), "", ""][:2]
    command = command.casefold()
    if command == "history":
        return _history(match, rest)
    if command == "fix":
        return _fix(match, rest)
    if command == "total":
        return _set_total(match, rest)
    if command in ("u", "undo", "redo"):
        return _undo_or_redo(match, line.casefold().split())
    if command in ("p", "pile") and not rest:
        return Reply([describe_pile(match.position.pile)])
    if command in ("?", "h", "help") and not rest:
        return Reply(HELP.splitlines())
    return _play(match, line)


def _refuse_commands(text: str) -> None:
    """For the part of a line where no command belongs."""
    for word in _WORD.findall(text):
        if word.casefold() in _COMMANDS:
            raise ValueError(
                f"{word!r} cannot share a line: "
                "commands such as total, fix, history and undo need a line of their own"
            )


def _undo_or_redo(match: flip7.Match, words: list[str]) -> Reply:
    messages, events = [], []
    for word in words:
        if word not in ("u", "undo", "redo"):
            _refuse_commands(word)
            raise ValueError(f"{word[:40]!r} does not go after {words[0]}; u u undoes two")
        events.append(event := match.redo() if word == "redo" else match.undo())
        if word == "redo":
            messages += [f"Redone: {describe_event(match, event)}.", *announce(match, event)]
        else:
            messages.append(f"Undone: {describe_event(match, event)}.")
    return Reply(messages, events)


def _play(match: flip7.Match, line: str) -> Reply:
    known, seat = len(match.events), None
    while word := _WORD.search(line):
        player, rest = _take_player(line[word.start() :], match.names)
        line = line[word.end() :] if player is None else rest
        if player is None:
            if word[0].casefold() != "to":
                _move(match, word[0], seat)
                seat = None
        elif seat is not None:
            raise ValueError(f"a card or stay must follow {match.names[seat]}")
        elif match.waiting is not None:
            match.give(player)
        else:
            seat = player
    if seat is not None:
        raise ValueError(f"no card is waiting, so a card or stay must follow {match.names[seat]}")
    events = match.events[known:]
    return Reply([sentence for event in events for sentence in announce(match, event)], events)


def _move(match: flip7.Match, word: str, seat: int | None) -> None:
    _refuse_commands(word)
    card = None if _is_stay(word) else parse_one_card(word)
    position = match.position
    try:
        match.stay(seat) if card is None else match.flip(card, seat)
    except ValueError as error:
        if match.waiting is not None:
            able = position.receivers(match.waiting)
            choices = ", ".join(f"@{seat + 1} for {match.names[seat]}" for seat in able)
            raise ValueError(f"{error}: type {choices}") from None
        is_gone = card in position.deck and card not in (position.pile or position.discards)
        if is_gone and match.winner is None:
            raise ValueError(f"{error}. {_lead_to_history(match, card)}") from None
        raise


def _lead_to_history(match: flip7.Match, card: Card | None) -> str:
    last = [e for e in match.events if e.kind == "flip" and e.card == card][-_SHOWN_ENTRIES:]
    places = ", ".join(f"{e.index + 1} ({match.names[e.seat]})" for e in last)
    return (
        f"It was last entered as entry {places}; "
        f"'history {card}' lists them all, and 'fix ENTRY CARD' corrects one"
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


def _history(match: flip7.Match, which: str) -> Reply:
    _refuse_commands(which)
    events = match.events
    if not which:
        events = tuple(event for event in events if event.round >= events[-1].round - 1)
    elif which.casefold() != "all":
        card = parse_one_card(which)
        events = tuple(event for event in events if event.kind == "flip" and event.card == card)
    lines = [
        f"{e.index + 1:>4}  round {e.round + 1}: {describe_event(match, e)}."
        + "".join(f" {sentence}" for sentence in announce(match, e))
        for e in events
    ]
    return Reply(lines or ["There is no such entry yet."], events)


def _fix(match: flip7.Match, text: str) -> Reply:
    _refuse_commands(text)
    found = re.fullmatch(r"(\d{1,9})\s+(.+)", text)
    if not found:
        raise ValueError("fix takes an entry's number from the history and a card, as in fix 14 9")
    before, index = match.events, int(found[1]) - 1
    if not 0 <= index < len(before):
        raise ValueError(f"the history has no entry {found[1]}")
    card = parse_one_card(found[2])
    try:
        match.correct(index, card)
    except ValueError as error:
        hint = way_forward(index, "with 'total PLAYER NUMBER'")
        raise ValueError(f"{error}. {hint}") from None
    event = match.events[index]
    said = describe_correction(match, before[index])
    return Reply([said, *announce(match, event), *warn_of_moves(match, before)], [event])


def _set_total(match: flip7.Match, text: str) -> Reply:
    found = re.fullmatch(r"@?(.+?)\s+(\d{1,9})", text)
    seat, rest = _take_player(f"@{found[1]}", match.names) if found else (None, "")
    if not found or seat is None or rest:
        _refuse_commands(text)
        raise ValueError("total takes a player and a number, as in total @2 57")
    match.set_total(seat, int(found[2]))
    return Reply(events=match.events[-1:])
