"""The lines of the match prompt that change a match: entries, undo and mends."""

import contextlib
import re
from collections.abc import Sequence

from ... import flip7
from ..._read.flip7_text import parse_one_card
from ..._report.match import announce, describe_goal_reached, describe_redo, describe_undo, tell
from ..._report.mending import describe_mend
from .match_entry import enter, score_round
from .match_queries import Reply
from .match_words import NUMBER, SCORES, UNDO, WORD, is_move, refuse_commands, split_command

_MENDS = {
    "fix": "fix takes an entry's number from the history and what it really was, as in fix 14 9",
    "insert": "insert takes the number of the entry after the gap and what was missed, "
    "as in insert 14 8",
    "remove": "remove takes an entry's number from the history, as in remove 14 or remove 14-16; "
    "for a player who goes home, type leave",
}


def carry_out(match: flip7.Match, lines: Sequence[str]) -> Reply | flip7.Rewrite:
    """One line, or all those of one mend, which comes back if it is still open.

    After an error the match may hold part of them, so pass a copy.
    """
    command, rest = split_command(lines[0], match.names)
    if command in (*UNDO, "redo"):
        return _undo_or_redo(match, lines[0].casefold().split())
    if command in ("drop", "cancel"):
        raise ValueError(f"{command} is for a mend that is open; remove and undo take entries out")
    before = match.events
    if command not in _MENDS:
        _enter_now(match, lines[0])
        events = match.events[len(before) :]
        news = [sentence for event in events for sentence in _news(event)]
        return Reply(news + describe_goal_reached(match), events)
    start, stop, entries = _read_mend(command, rest, len(before))
    if command == "fix" and stop == start + 1:
        with contextlib.suppress(ValueError):  # all but a plain change of card takes a rewrite
            match.correct(start, parse_one_card(entries))
            return Reply(describe_mend(before, match.events, start), [match.events[start]])
    rewrite = match.rewrite(start, stop)
    _replace(rewrite, before[start:stop], entries)
    change = rewrite.advance()
    for line in lines[1:]:
        _settle(rewrite, line)
        change = rewrite.advance()
    if change is None:
        return rewrite
    return Reply(describe_mend(before, match.events, change.index), [change])


def _enter_now(match: flip7.Match, line: str) -> None:
    """A won match refuses most entries, so say how to get what was meant."""
    was_won = match.winner is not None
    try:
        enter(match, line)
    except ValueError as error:
        command = split_command(line, match.names)[0]
        if not was_won or command in ("rename", "goal"):
            raise
        last = next(event.index + 1 for event in reversed(match.events) if event.ending)
        if command == "total":
            way_on = f"To set the total from before the last round, type 'insert {last} {line}'"
        elif command in ("join", "leave"):
            way_on = f"For the next match, type 'rematch' and then '{line}'"
        else:
            way_on = "Type undo or fix to mend a slip, goal N to play on, or rematch to play again"
        raise ValueError(f"{error}. {way_on}") from None


def _news(event: flip7.Event) -> list[str]:
    """The table shows a move of play, but any other entry is confirmed in words."""
    is_shown = event.kind in ("flip", "stay", "give", "scores")
    return announce(event) if is_shown else [tell(event), *announce(event)]


def _undo_or_redo(match: flip7.Match, words: list[str]) -> Reply:
    messages, events = [], []
    for word in words:
        if word not in (*UNDO, "redo"):
            refuse_commands(word)
            raise ValueError(f"{word[:40]!r} does not go after {words[0]}; u u undoes two")
        events.append(event := match.redo() if word == "redo" else match.undo())
        if word == "redo":
            messages += [describe_redo(event), *announce(event)]
        else:
            messages.append(describe_undo(event))
    return Reply(messages, events)


def _read_mend(command: str, text: str, events: int) -> tuple[int, int, str]:
    """The span of events that go, and the entries that take their place."""
    found = re.fullmatch(rf"({NUMBER})(?:-({NUMBER}))?(?:\s+(.+))?", text)
    if not found or bool(found[3]) == (command == "remove") or (found[2] and command == "insert"):
        refuse_commands(text)
        raise ValueError(_MENDS[command])
    first, last = int(found[1]), int(found[2] or found[1])
    for number in (first, last):
        if not 1 <= number <= events + (command == "insert"):
            raise ValueError(f"the history has no entry {number}")
    if last < first:
        raise ValueError(f"entry {first} comes after entry {last}")
    return first - 1, first - 1 if command == "insert" else last, found[3] or ""


def _replace(rewrite: flip7.Rewrite, old: Sequence[flip7.Event], entries: str) -> None:
    """In place of typed scores, numbers are scores again, unless a word like stay is among them."""
    command, rest = split_command(entries, rewrite.past.names)
    has_moves = any(is_move(word) and not word.isdigit() for word in WORD.findall(rest))
    is_scores = command in ("", *SCORES) and rest and not has_moves
    if is_scores and [event.kind for event in old] == ["scores"]:
        score_round(rewrite.past, rest, zip(old[0].names, old[0].scores, strict=True))
    else:
        enter(rewrite.past, entries, rewrite.seat)


def _settle(rewrite: flip7.Rewrite, line: str) -> None:
    """A line that is typed while a mend is open."""
    command, rest = split_command(line, rewrite.past.names)
    if command in _MENDS:
        events = rewrite.past.events + rewrite.later
        start, stop, entries = _read_mend(command, rest, len(events))
        rewrite.edit(start, stop)
        _replace(rewrite, events[start:stop], entries)
    elif command != "drop":
        enter(rewrite.past, line, rewrite.seat)
    elif rest.casefold() in ("", "all"):
        misfits = [misfit.event.index for misfit in rewrite.misfits]
        rewrite.drop(*(misfits if rest else misfits[:1]))
    else:
        raise ValueError("drop takes nothing or 'all'; 'remove ENTRY' takes out any other entry")
