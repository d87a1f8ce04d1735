"""Quick mode: one hand from a full deck, and the totals if they are given."""

from functools import partial

from pushluck import flip7
from pushluck._read.text import Card
from pushluck._report.call import Call, describe_call
from pushluck._report.match import call_for

from .common import MEMORY_LIMIT, Json, Progress, call, chance, pad, whole
from .entries import needed

# These are played on someone, and never held.
KEYS = [card for card in flip7.DECK if card not in ("freeze", "flip-three")]
ENDINGS = {"bust": "You bust on a second {card}", "flip7": "Flip 7!"}
LONE_TOTAL = "With no rival's total, the call plays for points until staying reaches the goal."
IF_UP_TO_DATE = "Check that your rivals' totals include the last round."
IF_NO_ONE_HAS_MORE = "Check that no rival has as many points."


def quick_hand(given: Json, _: Progress) -> Json:
    tracker, last = _tracked(given)
    is_bust = tracker.status == "bust"
    result, note = _standing(given)
    return {
        "hand": [*tracker.hand, last] if is_bust else tracker.hand,
        "isBust": is_bust,
        "score": tracker.score,
        "pad": pad(KEYS, tracker.pile),
        "bust": chance(tracker.bust_probability),
        "ending": ENDINGS.get(tracker.status, "").format(card=last),
        "nextTotal": str(_total(given) + tracker.score),
        "result": result,
        "note": note,
    }


def quick_call(given: Json, _: Progress) -> Json:
    tracker = _tracked(given)[0]
    if rivals := _rivals(given):
        players = [flip7.Player(_total(given), tracker.hand), *rivals.values()]
        position = flip7.Position(players, discards=tracker.discards, goal=_goal(given))
        return call(call_for(position.advise(memory_limit=MEMORY_LIMIT)), without_bust=True)
    if (total := _total(given) + tracker.score) >= _goal(given):
        return call(Call("STAY", f"{total} reaches the goal, and wins if no rival gets as many"))
    ask = partial(flip7.advise, tracker.hand, seen=tracker.discards, memory_limit=MEMORY_LIMIT)
    return call(describe_call(ask(), None, ask, stays=True), without_bust=True)


def _standing(given: Json) -> tuple[str, str]:
    """Who has won, if the totals say so between rounds, and what to know about the totals."""
    total, rivals = _total(given), _rivals(given)
    if not given["cards"] and all(rival.status == "playing" for rival in rivals.values()):
        totals = {"You": total} | {name: rival.total for name, rival in rivals.items()}
        totals |= {} if rivals else {"No one": 0}  # a match needs two
        match = flip7.Match(list(totals), goal=_goal(given))
        match.score_round(list(totals.values()))
        if match.winner is not None:
            name = match.names[match.winner]
            result = f"{name} {'has' if match.winner else 'have'} won with {totals[name]}"
            return result, IF_UP_TO_DATE if rivals else IF_NO_ONE_HAS_MORE
    return "", LONE_TOTAL if total and not rivals else ""


def _total(given: Json) -> int:
    return whole(given["total"], "your total") or 0


def _goal(given: Json) -> int:
    return needed(given["goal"], "the goal")


def _rivals(given: Json) -> dict[str, flip7.Player]:
    """Those who have a total, by name."""
    return {
        f"Rival {place}": flip7.Player(total, status="stayed" if rival["isOut"] else "playing")
        for place, rival in enumerate(given["rivals"], 1)
        if (total := whole(rival["total"], f"the total of rival {place}")) is not None
    }


def _tracked(given: Json) -> tuple[flip7.Tracker, Card | None]:
    """With the last card that it took."""
    tracker, last = flip7.Tracker(), None
    for card in given["cards"]:
        if tracker.status not in ENDINGS and card in tracker.pile:  # a quick finger may run on
            tracker.take(card)
            last = card
    return tracker, last
