"""The entries of a match as a list to mend, and the table as it stood before one of them."""

from pushluck import flip7
from pushluck._report.match import announce, scored_hands, tell
from pushluck._report.mending import describe_misfit, describe_open

from .common import Json, Progress
from .entries import entry_of
from .journal import replay
from .match import seating
from .mend import open_at


def history(journal: Json, _: Progress) -> Json:
    """While a mend waits, this is the history as the mend would leave it."""
    played = replay(journal)
    rewrite = played.mend.rewrite if played.mend else None
    rounds: dict[int, list[Json]] = {}
    for event in (rewrite.past if rewrite else played.match).events:
        told = " ".join([tell(event), *announce(event)])
        line = _line(event, told) | {"details": scored_hands(event)}
        rounds.setdefault(event.round, []).append(line)
    return {
        "rounds": list(rounds.values()),
        "mend": rewrite and _waiting_mend(rewrite),
        "news": played.news,
        "isMended": played.is_mended,
    }


def past(given: Json, _: Progress) -> Json:
    """Where the entries between `from` and `to` would be replaced."""
    played = replay(given)
    rewrite = open_at(played.match, played.steps, given["from"], given["to"])
    return seating(rewrite.past, None) | {"named": rewrite.seat}


def _line(event: flip7.Event, text: str) -> Json:
    card = event.card if event.kind == "flip" else None
    return {"index": event.index, "text": text, "card": card, "entry": entry_of(event)}


def _waiting_mend(rewrite: flip7.Rewrite) -> Json:
    # Until the card is given out, nothing after it can be judged.
    misfits = () if rewrite.past.waiting else rewrite.misfits
    reasons = {misfit.event.index: describe_misfit(misfit) for misfit in misfits}
    return {
        "question": describe_open(rewrite),
        "at": len(rewrite.past.events),
        "players": seating(rewrite.past, None)["players"],
        "later": [
            _line(event, reasons.get(event.index) or tell(event)) | {"details": []}
            for event in rewrite.later
        ],
        "misfits": list(reasons),
    }
