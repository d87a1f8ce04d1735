"""The prompt of `pushluck flip7 track`."""

import copy
import re
from argparse import Namespace
from collections import Counter
from dataclasses import asdict
from typing import cast

from ... import Advice, flip7
from ..._read.flip7_text import parse_entered_cards
from ..._report.call import describe_call
from ..._report.match import RESHUFFLED, describe_pile
from ..._report.numbers import percent
from .._output import ProgressLine, print_json
from .prompt import Prompt

JSON_FIELDS = (
    "hand",
    "score",
    "status",
    "cards_left",
    "bust_probability",
    "forced_draws",
    "alone",
    "target",
)
HELP = """\
  7 12 +4 x2   your cards; sc, fr and f3 are second chance, freeze and flip three
  stay         you stay; s for short
  o 5 9 sc     other players' cards
  receive f3   an action card that is already entered is played on you
  d 5 sc       another player discards these, on spending a second chance
  n            next round
  a            switch being the last player in on or off
  t 30         play for 30 points in each round; t alone goes back to the best average
  u            undo the last entry
  r            the discards were shuffled in, though the count here had not reached 0
  p            list the pile
  ?            this help
  quit         leave"""
# An entry may start with one of these words, or, but for receive, with its first letter.
COMMAND = re.compile(
    r"(?:(receive)|(others?|discard|next|alone|target|undo|reshuffle|pile|help|[odnaturph?]))"
    r"(?![a-z])\s*(.*)"
)


def run(arguments: Namespace) -> None:
    tracker = flip7.Tracker(alone=arguments.alone, target=arguments.target)
    steps: list[int] = []  # how many of the tracker's steps each entry took
    prompt = Prompt(arguments.json, HELP)
    for line in prompt.lines():
        changed = copy.copy(tracker)  # a refused line changes nothing
        try:
            remarks = _enter(changed, steps, line.casefold())
        except ValueError as error:
            prompt.refuse(str(error))
            continue
        tracker = changed
        with prompt.solving():
            _print_json(tracker) if arguments.json else _print_state(tracker, remarks)


def _enter(tracker: flip7.Tracker, steps: list[int], entry: str) -> list[str]:
    """Carry out one entry, and return what there is to say besides the new position."""
    found = COMMAND.fullmatch(entry)
    command, rest = (found[1] or found[2][0], found[3]) if found else ("", entry)
    if rest and command not in ("", "o", "d", "t", "receive"):
        raise ValueError(f"{rest!r} does not go after {command}")
    if not entry:
        return []
    if command in ("h", "?"):
        return [HELP]
    if command == "p":
        return [describe_pile(Counter(tracker.pile).elements())]
    if command == "u":
        for _ in range(steps.pop() if steps else 1):  # with none, the tracker says so
            tracker.undo()
        return ["The last entry is undone."]
    cards_left, spent = tracker.cards_left, tracker.second_chances_spent
    cards, stays = _change(tracker, command, rest)
    steps.append(max(cards + stays, 1))
    is_reshuffled = command in ("", "o") and cards > cards_left
    is_spent = tracker.second_chances_spent > spent
    return [RESHUFFLED] * is_reshuffled + ["Your second chance is spent."] * is_spent


def _change(tracker: flip7.Tracker, command: str, rest: str) -> tuple[int, int]:
    """Return how many cards and how many stays were entered."""
    if command == "t":
        if not re.fullmatch(r"\d{0,9}", rest):
            raise ValueError(f"{rest!r} does not go after t")
        tracker.target = int(rest) if rest else None
    elif command == "n":
        tracker.next_round()
    elif command == "a":
        tracker.alone = not tracker.alone
    elif command == "r":
        tracker.reshuffle()
    else:
        rest, stays = (rest, 0) if command else re.subn(r"\b(s|stay)$", "", rest)
        cards = parse_entered_cards(rest)
        if not cards and not stays:
            raise ValueError("no card was given")
        move = {"": tracker.take, "o": tracker.see, "d": tracker.discard}.get(command)
        for card in cards:
            (move or tracker.receive)(card)
        if stays:
            tracker.stay()
        return len(cards), stays
    return 0, 0


def _print_json(tracker: flip7.Tracker) -> None:
    with ProgressLine("solving") as progress:
        advice = tracker.advise(progress=progress)
    state = {name: getattr(tracker, name) for name in JSON_FIELDS}
    print_json(state | {"advice": advice and asdict(advice)})


def _print_state(tracker: flip7.Tracker, remarks: list[str]) -> None:
    parts = [
        f"hand: {' '.join(map(str, tracker.hand)) or 'empty'} = {tracker.score}",
        f"pile: {tracker.cards_left}",
    ]
    if tracker.alone:
        parts.append("last player in")
    if tracker.target is not None:
        parts.append(f"target: {tracker.target}")
    print(*remarks, " | ".join(parts), sep="\n")
    with ProgressLine("solving") as progress:
        call = _describe_turn(tracker, progress)
    print(call)
    if not tracker.cards_left:
        print(f"The pile is empty: the next card is from the {len(tracker.discards)} discards.")


def _describe_turn(tracker: flip7.Tracker, progress: ProgressLine) -> str:
    def for_average() -> Advice:
        untargeted = copy.copy(tracker)
        untargeted.target = None
        return cast(Advice, untargeted.advise(progress=progress))

    advice = tracker.advise(progress=progress)
    if advice is not None:
        return str(describe_call(advice, tracker.target, for_average))
    if tracker.forced_draws:
        bust = percent(tracker.bust_probability, 0)
        return f"DRAW: the flip three forces {tracker.forced_draws} more; {bust} to bust"
    ending = tracker.status.upper().replace("7", " 7")
    return f"{ending}: you score {tracker.score}. Keep entering others' cards; n starts a round."
