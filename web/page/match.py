"""A match as the page shows it. All of this is quick: a tap waits for it."""

from pushluck import flip7
from pushluck._read.text import parse_whole
from pushluck._report.match import announce, describe_turn, describe_undo, tell

from .common import Json, Progress, chance, in_pad_order, pad
from .journal import Replay, position_for, replay

OPENING = "Tap each card as it is turned over, whoever it is for."


def new_match(given: Json, _: Progress) -> str:
    goal = parse_whole(given["goal"].strip(), "the goal")
    return flip7.Match(given["names"], goal=goal, first=given["first"]).to_json()


def read_match(given: Json, _: Progress) -> str:
    return flip7.Match.from_json(given["text"]).to_json()


def match_file(journal: Json, _: Progress) -> str:
    return replay(journal).match.to_json()


def table(moment: Json, _: Progress) -> Json:
    played = replay(moment)
    match, position = played.match, position_for(played.match, moment["seat"])
    events = match.events
    receivers = position.receivers(match.waiting) if match.waiting else ()
    ending = events[-1].ending if events else ()
    # No round follows the last, so its hands stay on the table.
    held = position.players if match.winner is None else ending
    seats = enumerate(zip(match.names, held, match.statuses, strict=True))
    is_in_turn = match.due in (None, position.turn)
    was_correcting = bool(played.actions) and played.actions[-1][0] == "correct"
    return {
        "players": [
            {
                "name": name,
                "total": position.players[seat].total,
                "score": (ending or held)[seat].score,
                "hand": player.hand,
                "isBust": player.status == "bust",
                "status": status,
                "canReceive": seat in receivers,
            }
            for seat, (name, player, status) in seats
        ],
        "goal": position.goal,
        "rounds": match.rounds,
        "cardsLeft": match.cards_left,
        "pad": pad(position.deck, position.pile or position.discards),
        "due": match.due,
        "seat": position.turn,
        "prompt": _prompt(match) if is_in_turn else f"{match.names[position.turn]}, out of turn",
        "waiting": match.waiting,
        "bust": chance(position.bust_probability),
        "canChoose": position.phase == "choose",
        "canUndo": match.can_undo,
        "canRedo": match.can_redo,
        "news": _news(played),
        "isNotable": bool(
            played.corrected or (events and events[-1].outcomes and not played.undone)
        ),
        "isNewRound": bool(ending),
        "winner": match.winner,
        "refusal": None if was_correcting else played.refusal,  # the history has room for that
    }


def history(journal: Json, _: Progress) -> Json:
    played = replay(journal)
    match = played.match
    rounds: dict[int, list[Json]] = {}
    for event in match.events:
        text = " ".join([tell(event), *announce(event)])
        card = event.card if event.kind == "flip" else None
        rounds.setdefault(event.round, []).append(
            {"index": event.index, "text": text, "card": card}
        )
    return {
        "cards": in_pad_order(match.position.deck),
        "rounds": list(rounds.values()),
        "corrected": played.corrected,
        "undone": _undone(played),
        "refusal": played.refusal,
    }


def summary(journal: Json, _: Progress) -> str:
    """For a list of matches, under the names."""
    match = replay(journal).match
    winner = match.winner
    stage = f"Round {len(match.rounds) + 1}" if winner is None else f"{match.names[winner]} won"
    return f"{stage} · totals {', '.join(map(str, match.totals))}"


def _prompt(match: flip7.Match) -> str:
    """Without the bust risk, which is advice."""
    prompt = describe_turn(match).removesuffix(".")
    return prompt.rpartition(";")[0] if match.position.phase == "forced" else prompt


def _news(played: Replay) -> list[str]:
    match = played.match
    last = match.events[-1] if match.events else None
    change = played.corrected or _undone(played)
    if last is None:
        return change or [OPENING]
    news = announce(last, beside_scores=True) or [tell(last)]
    return [*change, *news] if last.ending else change or news


def _undone(played: Replay) -> list[str]:
    return [describe_undo(played.undone)] if played.undone else []
