"""The `pushluck flip7 match` command: its options, and what it shows."""

import re
from argparse import Namespace
from collections import Counter
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any

from ... import Advice, TooLargeError, flip7, read_deck
from ..._read.flip7_text import parse_one_card
from ..._report.match import aim_for, call_for, describe_turn, standing
from ..._report.numbers import percent
from .._options import Commands, new_command
from .._output import ProgressLine, print_json, print_table, printable
from .match_entry import HELP, Reply
from .match_session import Session
from .prompt import Prompt

_SETTINGS = ("goal", "first", "deck", "decks")
# Between commas. Only around a name that holds a comma are quotes not part of it.
_NAME = re.compile(r'(?:^|,)\s*(?:"([^"]*,[^"]*)"\s*(?=,|$)|([^,]*))')


@dataclass
class _Counsel:
    """Each part stays None where it does not apply, or was not worked out."""

    win_chances: tuple[float, ...] | None = None
    advice: Advice | None = None
    aim: dict[int, float] | None = None


def add_command(commands: Commands) -> None:
    about = "keep score of a whole match, with the chances to win and a call for each turn"
    example = "flip7 match friday.json --players Ada,Bo,Cy"
    parser = new_command(commands, "match", run, about, example)
    parser.add_argument("file", type=Path, metavar="FILE", help="where the match is saved")
    parser.add_argument("--no-advice", action="store_true", help="only keep the score")
    add = parser.add_argument_group("to start a match; leave these out to resume one").add_argument
    add("--players", metavar="A,B,C", help="in seat order, between commas")
    add("--goal", type=int, metavar="N", help="the total that wins (default: 200)")
    add("--first", type=int, metavar="SEAT", help="who is dealt first (default: 1)")
    add("--deck", metavar="PATH", help="a deck list, for a house deck")
    add("--decks", type=int, metavar="N", help="shuffle N decks together (default: 1)")


def run(arguments: Namespace) -> None:
    session = _open(arguments)
    prompt = Prompt(arguments.json, f"Enter each card as it comes off the pile.\n{HELP}")
    _show(session.match, Reply(), prompt, arguments)
    for line in prompt.lines():
        try:
            reply = session.enter(line)
        except ValueError as error:
            prompt.refuse(str(error))
        else:
            _show(session.match, reply, prompt, arguments)


def _open(arguments: Namespace) -> Session:
    given = {name: value for name in _SETTINGS if (value := getattr(arguments, name)) is not None}
    if arguments.players is None:
        if given:
            raise ValueError(f"--{next(iter(given))} is for a new match, so it needs --players")
        return Session.resume(arguments.file)
    names = [(quoted or plain).strip() for quoted, plain in _NAME.findall(arguments.players)]
    first = given.get("first", 1)
    if not 1 <= first <= len(names):
        raise ValueError(f"--first is a seat from 1 to {len(names)}, not {first}")
    deck = _read_deck(arguments.deck, given.get("decks", 1))
    match = flip7.Match(names, goal=given.get("goal", 200), deck=deck, first=first - 1)
    return Session.start(arguments.file, match)


def _read_deck(path: str | None, decks: int) -> dict[Any, int]:
    if decks < 1:
        raise ValueError(f"--decks must be 1 or more, not {decks}")
    deck, points = (flip7.DECK, {}) if path is None else read_deck(path)
    if points:
        raise ValueError(f"{path} gives cards points, but in a match a number scores itself")
    cards: Counter[Any] = Counter()
    for card, copies in deck.items():
        try:
            cards[parse_one_card(str(card))] += copies * decks
        except ValueError:
            raise ValueError(f"{path} has {card!r}, which is no card of Flip 7") from None
    return cards


def _show(match: flip7.Match, reply: Reply, prompt: Prompt, arguments: Namespace) -> None:
    counsel, messages = _Counsel(), list(reply.messages)
    if not arguments.no_advice:
        try:
            with prompt.solving():
                counsel = _work_out(match.position)
        except TooLargeError as error:
            messages.append(f"No advice: {error}.")
    if prompt.is_json:
        events = [_event_json(event) for event in reply.events]
        print_json(_match_json(match) | asdict(counsel) | {"events": events, "messages": messages})
        return
    for message in messages:
        print(printable(message))
    _print_table(match, counsel)
    print(printable(describe_turn(match)))
    if counsel.advice is not None:
        print(call_for(counsel.advice))
    if counsel.aim is not None:
        print(printable(str(aim_for(counsel.aim, match.names))))


def _work_out(position: flip7.Position) -> _Counsel:
    with ProgressLine("solving") as progress:
        counsel = _Counsel(position.win_chances(progress=progress))
        if position.waiting is not None:
            counsel.aim = position.aim(position.waiting, progress=progress)
        elif position.phase == "choose":
            counsel.advice = position.advise(progress=progress)
    return counsel


def _print_table(match: flip7.Match, counsel: _Counsel) -> None:
    position, labels = match.position, standing(match)
    round_number = len(match.rounds) + (match.winner is None)
    rows = [["", f"round {round_number}", "total", "hand", "score", "to win", ""]]
    for seat, player in enumerate(position.players):
        hand = " ".join(map(str, player.hand)).replace("second-chance", "sc")
        chance = percent(counsel.win_chances[seat]) if counsel.win_chances else "-"
        label = "<- due" if seat == match.due else labels[seat].replace("playing", "")
        name = match.names[seat]
        rows.append(
            [f"@{seat + 1}", name, str(player.total), hand, str(player.score), chance, label]
        )
    print_table(rows, "<<><>><")
    print(f"goal: {position.goal} | pile: {match.cards_left} | discards: {len(position.discards)}")


def _match_json(match: flip7.Match) -> dict[str, Any]:
    position = match.position
    of_match = ("names", "totals", "rounds", "winner", "due", "waiting", "cards_left")
    of_position = ("goal", "phase", "forced_draws", "bust_probability")
    return {
        **{name: getattr(match, name) for name in of_match},
        **{name: getattr(position, name) for name in of_position},
        "players": [asdict(player) | {"score": player.score} for player in position.players],
    }


def _event_json(event: flip7.Event) -> dict[str, Any]:
    return asdict(event) | {"outcomes": [outcome._asdict() for outcome in event.outcomes]}
