"""A match as the page shows it. All of this is quick: a tap waits for it."""

from pushluck import flip7
from pushluck._report.match import announce, describe_goal_reached, describe_turn, sheet_rows, tell

from .common import Json, Progress, chance, pad
from .journal import Replay, position_for, replay

OPENING = "Tap each card as it is turned over, whoever it is for. Or just type the scores."


def refusal(journal: Json, _: Progress) -> str | None:
    return replay(journal).refusal


def table(journal: Json, _: Progress) -> Json:
    played = replay(journal)
    match, events = played.match, played.match.events
    last = events[-1] if events else None
    was_mending = bool(played.actions) and played.actions[-1][0] == "edit"
    return seating(match, played.picked) | {
        "sheet": sheet_rows(match) if match.sheet else [],
        "cardsLeft": match.cards_left,
        "canUndo": match.can_undo or played.picked is not None,
        "canRedo": match.can_redo,
        "news": _news(played, last),
        "isNotable": played.is_mended or bool(last and last.outcomes and not played.news),
        "isNewRound": bool(last and last.ending),
        "isMending": played.mend is not None,
        "refusal": None if was_mending else played.refusal,  # the history has told of that
        "afterReshuffle": played.after_reshuffle,
    }


def seating(match: flip7.Match, picked: int | None) -> Json:
    """The players, and what can be entered next. `picked` is about to move out of turn."""
    position = position_for(match, picked)
    return {
        "players": _players(match, position),
        "goal": match.goal,
        "round": len(match.rounds) + 1,
        "pad": pad(position.deck, position.pile or position.discards),
        "seat": position.turn,
        "prompt": heading(match) if picked is None else f"{match.names[picked]}, out of turn",
        "waiting": match.waiting,
        "bust": chance(position.bust_probability),
        "canStay": match.can_stay(picked),
        "winner": match.winner,
    }


def heading(match: flip7.Match) -> str:
    """Whose move it is. The bust risk is advice, which not everyone gets."""
    return describe_turn(match, with_risk=False).removesuffix(".")


def _players(match: flip7.Match, position: flip7.Position) -> list[Json]:
    # No round follows the last, so its hands and scores stay on the table.
    recent = match.events[-1:] if match.winner is None else match.events
    ended = next((event for event in reversed(recent) if event.ending), None)
    held = ended.ending if ended and match.winner is not None else position.players
    receivers = position.receivers(match.waiting) if match.waiting else ()
    seats = enumerate(zip(match.names, match.totals, match.statuses, held, strict=True))
    return [
        {
            "name": name,
            "total": total,
            "score": player.score,
            "scored": ended.scores[seat] if ended else None,
            "hand": player.hand,
            "isBust": player.status == "bust",
            "status": status,
            "canReceive": seat in receivers,
        }
        for seat, (name, total, status, player) in seats
    ]


def _news(played: Replay, last: flip7.Event | None) -> list[str]:
    if last is None:
        return played.news or [OPENING]
    news = announce(last, beside_scores=True) or [tell(last)]
    news += describe_goal_reached(played.match)
    return [*played.news, *news] if last.ending else played.news or news
