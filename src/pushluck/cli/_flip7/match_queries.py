"""The commands of the match prompt that only look."""

import re
from collections.abc import Callable, Sequence
from typing import NamedTuple

from ... import flip7
from ..._read.flip7_text import parse_one_card
from ..._report.match import (
    announce,
    describe_event,
    describe_pile,
    explain_hands,
    scored_hands,
    sheet_rows,
)
from .match_words import refuse_commands

HELP = """\
  7 12 +4 x2      the next cards, whoever gets them; sc, fr and f3 are the action cards
  stay            whoever is due stays; s for short. It can go among the cards
  @2, @Ada, Ada   give the waiting card to that player; otherwise, the next move is theirs
  scores 12 0 31  end the round on these scores, in seat order; or: scores Bo 0 Ada 12 Cy 31
  reshuffle       the table has shuffled its discards into the pile
  undo, redo      take back the last card or move, or put it back; u for short
  history         the numbered entries of this round and the last; or: history all, history CARD
  fix 14 9        entry 14 was really a 9; or: fix 14 stay, fix 14 Bo, or any other entry
  insert 14 8     an 8 was missed just before entry 14
  remove 14       entry 14 never happened
  total Ada 57    set a total from earlier rounds
  join Dee        a new player; or: join Dee after Ada with 50
  leave Bo        that player goes home
  rename Bo Bob   change a name
  goal 150        change the total that wins
  sheet           the score sheet
  hands, hands 3  how each hand scores, now or in round 3
  pile            list the pile; p for short
  rematch         after a win, keep this match in another file and start again
  ?               this help
  quit            stop for now; the match is saved already"""


class Reply(NamedTuple):
    messages: Sequence[str] = ()
    events: Sequence[flip7.Event] = ()  # those that the line made, undid or listed
    sheet: Sequence[Sequence[str]] = ()
    is_query: bool = False


def _history(match: flip7.Match, which: str, later: Sequence[flip7.Event]) -> Reply:
    events = match.events
    if not which:
        events = tuple(event for event in events if event.round >= events[-1].round - 1)
    events += tuple(later)
    if which.casefold() not in ("", "all"):
        card = parse_one_card(which)
        events = tuple(event for event in events if event.kind == "flip" and event.card == card)
    played = len(match.events)
    round_after_win = None if match.winner is None else len(match.rounds)

    def when(event: flip7.Event) -> str:
        return "after the win" if event.round == round_after_win else f"round {event.round + 1}"

    lines = [
        f"{e.index + 1:>4}  {when(e)}: {describe_event(e)}."
        + "".join(f" {sentence}" for sentence in announce(e))
        if e.index < played
        else f"{e.index + 1:>4}  not replayed yet: {describe_event(e)}."
        for e in events
    ]
    return Reply(lines or ["There is no such entry yet."], events)


def _hands(match: flip7.Match, which: str) -> Reply:
    """Of the round in play, or of the last one if this has no card yet."""
    if not re.fullmatch(r"\d{0,9}", which):
        raise ValueError("hands takes the number of a round or nothing, as in hands 3")
    ends = [event for event in match.events if event.ending]
    held = explain_hands(match.names, match.position.players)
    number = int(which) if which else len(ends) + bool(held or not ends)
    if number == len(ends) + 1 and match.winner is None:
        return Reply([f"Round {number} so far:", *held] if held else ["No one holds a card yet."])
    if not 1 <= number <= len(ends):
        raise ValueError(f"there is no round {number}")
    lines = scored_hands(ends[number - 1])
    return Reply(
        [f"Round {number}:", *lines] if lines else [f"Round {number} has only its scores."]
    )


_PLAIN: dict[str, Callable[[flip7.Match], Reply]] = {
    "sheet": lambda match: Reply(sheet=sheet_rows(match)),
    **dict.fromkeys(("pile", "p"), lambda match: Reply([describe_pile(match.position.pile)])),
    **dict.fromkeys(("help", "h", "?"), lambda match: Reply(HELP.splitlines())),
}
QUERIES = ("history", "hands", *_PLAIN)


def answer(match: flip7.Match, command: str, rest: str, later: Sequence[flip7.Event]) -> Reply:
    """`later` are the events that an open mend has yet to replay."""
    refuse_commands(rest)
    if command == "history":
        reply = _history(match, rest, later)
    else:
        reply = _hands(match, rest) if command == "hands" else _PLAIN[command](match)
    return reply._replace(is_query=True)
