"""An entry of a match as the page's keys and forms give it, with what was typed still as text."""

from pushluck import flip7
from pushluck._read.flip7_text import parse_joining_name

from .common import Json, whole


def enter(match: flip7.Match, entry: Json) -> None:
    match entry:
        case {"kind": "flip", "card": card}:
            match.flip(card, entry.get("seat"))
        case {"kind": "stay"}:
            match.stay(entry.get("seat"))
        case {"kind": "give", "seat": seat}:
            match.give(seat)
        case {"kind": "scores", "scores": texts}:
            match.score_round(_scores(match, texts))
        case {"kind": "total", "seat": seat, "total": text}:
            match.set_total(seat, needed(text, "the total"))
        case {"kind": "join", "name": name, "after": after, "total": text}:
            name, total = parse_joining_name(name, match.names), whole(text, "the total") or 0
            match.join(name, after=None if name in match.names else after, total=total)
        case {"kind": "leave", "seat": seat}:
            match.leave(seat)
        case {"kind": "rename", "seat": seat, "name": name}:
            match.rename(seat, name.strip())
        case {"kind": "goal", "goal": text}:
            match.set_goal(needed(text, "the goal"))
        case {"kind": "reshuffle"}:
            match.reshuffle()
        case _:
            raise ValueError(f"{entry} is not an entry")


def entry_of(event: flip7.Event) -> Json:
    """What a form needs to show an entry again."""
    seat = event.seat or 0
    name, after = event.names[seat], seat - 1 if seat + 1 < len(event.names) else None
    fields: dict[str, Json] = {
        "scores": {"scores": ["" if score is None else str(score) for score in event.scores]},
        "total": {"seat": seat, "total": str(event.total)},
        "join": {"name": name, "after": after, "total": str(event.total or "")},
        "leave": {"seat": seat},
        "rename": {"seat": seat, "name": name},
        "goal": {"goal": str(event.goal)},
    }
    return {"kind": event.kind, **fields.get(event.kind, {})}


def needed(text: str, what: str) -> int:
    number = whole(text, what)
    if number is None:
        raise ValueError(f"{what} is empty")
    return number


def _scores(match: flip7.Match, texts: list[str]) -> list[int | None]:
    """An empty field is a 0, or no score at all for someone who is not in the round."""
    if len(texts) != len(match.names):  # as by another tab
        raise ValueError("the players have changed since this form was opened")
    scores = []
    for name, status, text in zip(match.names, match.statuses, texts, strict=True):
        score = whole(text, f"the score of {name}")
        scores.append(score if status in ("left", "joining") else score or 0)
    return scores
