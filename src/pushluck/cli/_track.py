"""The prompt of `pushluck flip7 track`."""

import contextlib
import copy
import io
import re
import sys
from argparse import Namespace
from dataclasses import asdict
from typing import cast

from .. import Advice, flip7
from ._advise import describe_call
from ._output import ProgressLine, percent, print_json
from ._text import parse_cards

NEARLY_EMPTY = 12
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
  o 5 9 sc     other players' cards
  d 5 sc       another player discards these, on spending a second chance
  n            next round
  a            switch being the last player in on or off
  t 30         play for 30 points in each round; t alone goes back to the best average
  u            undo the last entry
  r            the discards were shuffled in, though the count here had not reached 0
  p            list the pile
  ?            this help
  quit         leave"""
# An entry may start with one of these words, or with its first letter.
COMMAND = re.compile(
    r"(others?|discard|next|alone|target|undo|reshuffle|pile|help|[odnaturph?])(?![a-z])\s*(.*)"
)


def run(arguments: Namespace) -> None:
    tracker = flip7.Tracker(alone=arguments.alone, target=arguments.target)
    if isinstance(sys.stdin, io.TextIOWrapper):  # a stray byte must not end the game
        sys.stdin.reconfigure(errors="replace")
    is_interactive = sys.stdin.isatty() and not arguments.json
    if is_interactive:
        with contextlib.suppress(ImportError):
            import readline  # noqa: F401  (gives input() history and editing)
        print(f"Enter each card as it comes off the pile.\n{HELP}")
    while True:
        try:
            entry = input("> " if is_interactive else "").strip().casefold()
        except EOFError:
            return
        if entry in ("quit", "exit"):
            return
        try:
            remarks = _enter(tracker, entry)
        except ValueError as error:
            refusal = f"Refused: {error}. Nothing has changed; ? gives help."
            print_json({"error": str(error)}) if arguments.json else print(refusal)
        else:
            _print_json(tracker) if arguments.json else _print_state(
                tracker, remarks, is_interactive
            )
        sys.stdout.flush()


def _enter(tracker: flip7.Tracker, entry: str) -> list[str]:
    """Carry out one entry, and return what there is to say besides the new position."""
    match = COMMAND.fullmatch(entry)
    command, rest = (match[1][0], match[2]) if match else ("", entry)
    if entry == "q":
        raise ValueError("to leave, type quit in full")
    if command in ("", "o", "d"):
        return _move_cards(tracker, command, rest) if entry else []
    if command == "t" and re.fullmatch(r"\d{0,9}", rest):
        tracker.target = int(rest) if rest else None
    elif rest:
        raise ValueError(f"{rest!r} does not go after {command}")
    elif command == "n":
        tracker.next_round()
    elif command == "a":
        tracker.alone = not tracker.alone
    elif command == "r":
        tracker.reshuffle()
    elif command == "u":
        tracker.undo()
        return ["The last entry is undone."]
    elif command == "p":
        return [", ".join(f"{card}: {n}" for card, n in tracker.pile.items()) or "No cards."]
    else:
        return [HELP]
    return []


def _move_cards(tracker: flip7.Tracker, command: str, text: str) -> list[str]:
    cards = parse_cards(text)
    for card in cards:
        if isinstance(card, str) and not re.fullmatch(r"[+x×]\d+|second.*|freeze|flip.*", card):
            raise ValueError(f"{card!r} is not a card or a command")
    if not cards:
        raise ValueError("no card was given")
    left, spent = tracker.cards_left, tracker.second_chances_spent
    {"": tracker.take, "o": tracker.see, "d": tracker.discard}[command](*cards)
    remarks = []
    if command != "d" and len(cards) > left:
        remarks.append("The discards were shuffled into a new pile.")
    if tracker.second_chances_spent > spent:
        remarks.append("Your second chance is spent.")
    return remarks


def _print_json(tracker: flip7.Tracker) -> None:
    with ProgressLine("solving") as progress:
        advice = tracker.advise(progress=progress)
    state = {name: getattr(tracker, name) for name in JSON_FIELDS}
    print_json(state | {"advice": advice and asdict(advice)})


def _print_state(tracker: flip7.Tracker, remarks: list[str], is_interactive: bool) -> None:
    parts = [
        f"hand: {' '.join(map(str, tracker.hand)) or 'empty'} = {tracker.score}",
        f"pile: {tracker.cards_left}",
    ]
    if tracker.alone:
        parts.append("last player in")
    if tracker.target is not None:
        parts.append(f"target: {tracker.target}")
    print(*remarks, " | ".join(parts), sep="\n")
    try:
        with ProgressLine("solving") as progress:
            call = _describe_turn(tracker, progress)
    except KeyboardInterrupt:
        if not is_interactive:
            raise
        call = "No call this time. Ctrl-C at the prompt leaves the game."
    print(call)
    if 0 < tracker.cards_left <= NEARLY_EMPTY:
        print("The pile is nearly empty, and the advice does not look past the reshuffle.")
    elif not tracker.cards_left:
        print(f"The pile is empty: the next card is from the {len(tracker.discards)} discards.")


def _describe_turn(tracker: flip7.Tracker, progress: ProgressLine) -> str:
    def for_average() -> Advice:
        untargeted = copy.deepcopy(tracker)
        untargeted.target = None
        return cast(Advice, untargeted.advise(progress=progress))

    advice = tracker.advise(progress=progress)
    if advice is not None:
        return describe_call(advice, tracker.target, for_average)
    if tracker.forced_draws:
        bust = percent(tracker.bust_probability, 0)
        return f"DRAW: the flip three forces {tracker.forced_draws} more; {bust} to bust"
    ending = {"bust": "BUST", "frozen": "FROZEN", "flip7": "FLIP 7"}[tracker.status]
    return f"{ending}: you score {tracker.score}. Keep entering others' cards; n starts a round."
