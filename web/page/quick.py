"""Quick mode: one hand from a full deck, and the totals if they are given."""

from functools import partial

from pushluck import flip7
from pushluck._read.text import Card, parse_whole
from pushluck._report.call import describe_call
from pushluck._report.match import call_for

from .common import MEMORY_LIMIT, Json, Progress, call, chance, pad, whole

# These are played on someone, and never held.
KEYS = [card for card in flip7.DECK if card not in ("freeze", "flip-three")]
ENDINGS = {"bust": "You bust on a second {card}", "flip7": "Flip 7!"}


def quick_hand(given: Json, _: Progress) -> Json:
    (tracker, last), total = _tracked(given), whole(given["total"], "your total")
    is_bust = tracker.status == "bust"
    return {
        "hand": [*tracker.hand, last] if is_bust else tracker.hand,
        "isBust": is_bust,
        "score": tracker.score,
        "pad": pad(KEYS, tracker.pile),
        "bust": chance(tracker.bust_probability),
        "ending": ENDINGS.get(tracker.status, "").format(card=last),
        "nextTotal": "" if total is None else str(total + tracker.score),
    }


def quick_call(given: Json, _: Progress) -> Json:
    tracker = _tracked(given)[0]
    rivals = [
        flip7.Player(total, status="stayed" if rival["isOut"] else "playing")
        for place, rival in enumerate(given["rivals"], 1)
        if (total := whole(rival["total"], f"the total of rival {place}")) is not None
    ]
    if rivals:
        you = flip7.Player(whole(given["total"], "your total") or 0, tracker.hand)
        goal = parse_whole(given["goal"].strip(), "the goal")
        position = flip7.Position([you, *rivals], discards=tracker.discards, goal=goal)
        return call(call_for(position.advise(memory_limit=MEMORY_LIMIT)), without_bust=True)
    ask = partial(flip7.advise, tracker.hand, seen=tracker.discards, memory_limit=MEMORY_LIMIT)
    found = call(describe_call(ask(), None, ask), without_bust=True)
    # In Flip 7, one stays.
    verb = "DRAW" if found["isDraw"] else "STAY"
    return found | {"verb": verb, "reason": found["reason"].replace("stopping", "staying")}


def _tracked(given: Json) -> tuple[flip7.Tracker, Card | None]:
    """With the last card that it took."""
    tracker, last = flip7.Tracker(), None
    for card in given["cards"]:
        if tracker.status not in ENDINGS and card in tracker.pile:  # a quick finger may run on
            tracker.take(card)
            last = card
    return tracker, last
