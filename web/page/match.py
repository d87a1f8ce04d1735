"""A match as the page shows it. All of this is quick: a tap waits for it."""

from pushluck import flip7
from pushluck.cli._match_words import announce, describe_event, describe_turn, standing
from pushluck.cli._text import parse_whole

from .common import Json, Progress, chance, in_pad_order, pad, sentence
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
    seats = enumerate(zip(match.names, position.players, standing(match), strict=True))
    is_in_turn = match.due in (None, position.turn)
    return {
        "players": [
            {
                "name": name,
                "total": player.total,
                "score": player.score,
                "hand": player.hand,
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
        "isNotable": bool(events and events[-1].outcomes and not played.undone),
        "isNewRound": bool(events and events[-1].ending),
        "winner": match.winner,
        "refusal": played.refusal,
    }


def history(journal: Json, _: Progress) -> Json:
    match = replay(journal).match
    rounds: dict[int, list[Json]] = {}
    for event in match.events:
        text = " ".join([_told(match, event), *announce(match, event)])
        card = event.card if event.kind == "flip" else None
        rounds.setdefault(event.round, []).append(
            {"index": event.index, "text": text, "card": card}
        )
    return {"cards": in_pad_order(match.position.deck), "rounds": list(rounds.values())}


def _prompt(match: flip7.Match) -> str:
    """Without the bust risk, which is advice."""
    prompt = describe_turn(match).removesuffix(".")
    return prompt.rpartition(";")[0] if match.position.phase == "forced" else prompt


def _news(played: Replay) -> list[str]:
    match = played.match
    last = match.events[-1] if match.events else None
    news = [OPENING] if last is None else announce(match, last) or [_told(match, last)]
    if played.undone:
        undone = f"Undone: {describe_event(match, played.undone)}."
        return [undone, *news] if last and last.ending else [undone]
    return news


def _told(match: flip7.Match, event: flip7.Event) -> str:
    text = describe_event(match, event)
    starts_with_name = event.kind in ("flip", "stay")
    return f"{text}." if starts_with_name else sentence(text)
