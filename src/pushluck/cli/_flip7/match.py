"""The `pushluck flip7 match` command and its options."""

import re
from argparse import Namespace
from collections import Counter
from pathlib import Path
from typing import Any

from ... import flip7, read_deck
from ..._read.flip7_text import parse_one_card
from .._options import Commands, new_command
from .._output import note
from .match_queries import HELP, Reply
from .match_session import UNMENDED, Session
from .match_view import show
from .prompt import Prompt

_SETTINGS = ("goal", "first", "deck", "decks")
# Between commas. Only around a name that holds a comma are quotes not part of it.
_NAME = re.compile(r'(?:^|,)\s*(?:"([^"]*,[^"]*)"\s*(?=,|$)|([^,]*))')


def add_command(commands: Commands) -> None:
    about = "keep score of a whole match, with the chances to win and a call for each turn"
    example = "flip7 match friday.json --players Ada,Bo,Cy"
    parser = new_command(commands, "match", run, about, example)
    parser.add_argument("file", type=Path, metavar="FILE", help="where the match is saved")
    parser.add_argument("--no-advice", action="store_true", help="only keep the score")
    add = parser.add_argument_group("to start a match; leave these out to resume one").add_argument
    add("--players", metavar="A,B,C", help="in seat order, between commas")
    add("--goal", type=int, metavar="N", help=f"the total that wins (default: {flip7.GOAL})")
    add("--first", type=int, metavar="SEAT", help="who is dealt first (default: 1)")
    add("--deck", metavar="PATH", help="a deck list, for a house deck")
    add("--decks", type=int, metavar="N", help="shuffle N decks together (default: 1)")


def run(arguments: Namespace) -> None:
    session, is_advised = Session(arguments.file), not arguments.no_advice
    reply = _open(session, arguments)
    prompt = Prompt(arguments.json, HELP)
    show(session, reply, prompt, is_advised=is_advised)
    for line in prompt.lines():
        try:
            reply = session.enter(line)
        except ValueError as error:
            prompt.refuse(str(error))
        else:
            show(session, reply, prompt, is_advised=is_advised)
    if session.mend:
        note(UNMENDED)


def _open(session: Session, arguments: Namespace) -> Reply:
    given = {name: value for name in _SETTINGS if (value := getattr(arguments, name)) is not None}
    if arguments.players is None:
        if given:
            raise ValueError(f"--{next(iter(given))} is for a new match, so it needs --players")
        return session.resume()
    names = [(quoted or plain).strip() for quoted, plain in _NAME.findall(arguments.players)]
    first = given.get("first", 1)
    if not 1 <= first <= len(names):
        raise ValueError(f"--first is a seat from 1 to {len(names)}, not {first}")
    deck = _read_deck(arguments.deck, given.get("decks", 1))
    match = flip7.Match(names, goal=given.get("goal", flip7.GOAL), deck=deck, first=first - 1)
    return session.start(match)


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
