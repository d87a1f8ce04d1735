"""The prompt of `pushluck flip7 track`."""

import contextlib
import io
import re
import sys
from argparse import Namespace
from dataclasses import asdict

from .. import Advice, flip7
from ._draw import describe_call
from ._output import ProgressLine, percent, print_json
from ._text import Card, parse_card

NEARLY_EMPTY = 12
SHORT_NAMES = {"sc": "second-chance", "fr": "freeze", "f3": "flip-three"}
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
  t 30         play for 30 points this round; t alone goes back to the best average
  u            undo the last entry
  p            list the pile
  ?            this help
  quit         leave"""


def track(arguments: Namespace) -> None:
    tracker = flip7.Tracker()
    if arguments.alone:
        tracker.alone = True
    if arguments.target is not None:
        tracker.target = arguments.target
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
        if entry in ("?", "h", "help") and not arguments.json:
            print(HELP)
        elif entry in ("p", "pile") and not arguments.json:
            print(", ".join(f"{card}: {n}" for card, n in tracker.pile.items()) or "empty")
        else:
            _respond(tracker, entry, arguments.json)
        sys.stdout.flush()


def _respond(tracker: flip7.Tracker, entry: str, as_json: bool) -> None:
    try:
        events = _enter(tracker, entry)
    except ValueError as error:
        message = f"{error}. Nothing has changed; ? gives help."
        print_json({"error": str(error)}) if as_json else print(f"Refused: {message}")
        return
    with ProgressLine("solving") as progress:
        advice = tracker.advise(progress=progress)
    if as_json:
        state = {name: getattr(tracker, name) for name in JSON_FIELDS}
        print_json(state | {"advice": advice and asdict(advice)})
    else:
        print(*events, _describe_table(tracker), _describe_turn(tracker, advice), sep="\n")
        if 0 < tracker.cards_left <= NEARLY_EMPTY:
            print("The pile is nearly empty, and the advice does not look past the reshuffle.")
        elif not tracker.cards_left:
            print(f"The pile is empty: the next card is from the {len(tracker.discards)} discards.")


def _enter(tracker: flip7.Tracker, entry: str) -> list[str]:
    """Carry out one entry, and say what happened that the player did not type."""
    if entry in ("n", "next"):
        tracker.next_round()
    elif entry in ("u", "undo"):
        tracker.undo()
    elif entry in ("a", "alone"):
        tracker.alone = not tracker.alone
    elif entry == "q":
        raise ValueError("to leave, type quit in full")
    elif match := re.fullmatch(r"t(?:arget)?\s*(\d{1,9})?", entry):
        tracker.target = int(match[1]) if match[1] else None
    elif match := re.fullmatch(r"d(?:iscard)?(.+)", entry):
        tracker.discard(*_cards(match[1]))
    elif entry not in ("", "p", "pile", "?", "h", "help"):
        return _deal(tracker, entry)
    return []


def _deal(tracker: flip7.Tracker, entry: str) -> list[str]:
    match = re.fullmatch(r"o(?:thers?)?(.+)", entry)
    cards = _cards(match[1] if match else entry)
    left, hand = tracker.cards_left, tracker.hand
    (tracker.see if match else tracker.take)(*cards)
    events = ["The discards were shuffled into a new pile."] * (len(cards) > left)
    numbers = [card for card in (*hand, *cards) if isinstance(card, int)]
    if not match and len(numbers) - len(set(numbers)) > (tracker.status == "bust"):
        events.append("Your second chance is spent.")
    return events


def _cards(text: str) -> list[Card]:
    text = re.sub(r"\b(second|flip)\s+", r"\1-", text)
    words = text.replace(",", " ").split()
    for word in words:
        if not re.fullmatch(r"[+x×]?\d{1,9}|sc|fr|f3|freeze|second.?chance|flip.?(3|three)", word):
            raise ValueError(f"{word!r} is not a card or a command")
    return [parse_card(SHORT_NAMES.get(word, word)) for word in words]


def _describe_table(tracker: flip7.Tracker) -> str:
    parts = [
        f"hand: {' '.join(map(str, tracker.hand)) or 'empty'} = {tracker.score}",
        f"pile: {tracker.cards_left}",
    ]
    if tracker.alone:
        parts.append("last player in")
    if tracker.target is not None:
        parts.append(f"target: {tracker.target}")
    return " | ".join(parts)


def _describe_turn(tracker: flip7.Tracker, advice: Advice | None) -> str:
    if advice is not None:
        return describe_call(advice, tracker.target)
    if tracker.forced_draws:
        bust = percent(tracker.bust_probability, 0)
        return f"DRAW: the flip three forces {tracker.forced_draws} more; {bust} to bust"
    ending = {"bust": "BUST", "frozen": "FROZEN", "flip7": "FLIP 7"}[tracker.status]
    return f"{ending}: you score {tracker.score}. Keep entering others' cards; n starts a round."
