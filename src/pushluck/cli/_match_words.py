"""What there is to say about a match, as plain text with the players' names left as they are."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from .. import Advice, flip7
from ._output import percent

RESHUFFLED = "The discards were shuffled into a new pile."
_OUTCOMES = {
    "reshuffle": RESHUFFLED,
    "bust": "{name} busts on a second {card}.",
    "saved": "{name} spends a second chance on the {card}.",
    "flip7": "FLIP 7! {name} has seven numbers, which ends the round.",
    "waits": "The {card} waits until {name} has drawn all three.",
    "discarded": "No one can take the {card}, so it is discarded.",
    "no-cards": "No card is left to draw, which ends the round.",
    "win": "{name} wins the match!",
}
_GIVEN = {
    "freeze": "{name} is frozen.",
    "flip-three": "{name} must flip three.",
    "second-chance": "{name} gets the second chance.",
}


class Call(NamedTuple):
    verb: str  # DRAW, STAY or AIM AT someone
    reason: str

    def __str__(self) -> str:
        return f"{self.verb}: {self.reason}"


def describe_event(match: flip7.Match, event: flip7.Event) -> str:
    """What was entered, for a history or after an undo."""
    name = match.names[event.seat]
    return {
        "flip": f"{name} flips {event.card}",
        "stay": f"{name} stays",
        "give": f"the {event.card} goes to {name}",
        "total": f"the total of {name} is set to {event.total}",
        "correct": f"entry {event.index + 1} is corrected to {event.card}",
    }[event.kind]


def announce(match: flip7.Match, event: flip7.Event) -> list[str]:
    """What an event brought about, a sentence for each thing."""
    sentences = []
    for kind, seat, card in event.outcomes:
        if kind == "round":
            sentences += _round_end(match, event)
        else:
            wording = _GIVEN[str(card)] if kind == "given" else _OUTCOMES[kind]
            name = "" if seat is None else match.names[seat]
            sentences.append(wording.format(name=name, card=card))
    return sentences


def _round_end(match: flip7.Match, event: flip7.Event) -> list[str]:
    scores = (
        f"{name} {player.total + player.score} (+{player.score})"
        for name, player in zip(match.names, event.ending, strict=True)
    )
    sentences = [f"Round {event.round + 1} is over: {', '.join(scores)}."]
    best = max(player.total + player.score for player in event.ending)
    if best >= match.position.goal and event.outcomes[-1].kind != "win":
        sentences.append(f"The lead is shared at {best}, so everyone plays another round.")
    return sentences


def standing(match: flip7.Match) -> list[str]:
    """For each seat: playing, stayed, frozen or bust; or at the end, won or lost."""
    if match.winner is not None:
        return ["won" if seat == match.winner else "lost" for seat in range(len(match.names))]
    labels: list[str] = [player.status for player in match.position.players]
    for event in reversed(match.events):
        if event.ending:
            break
        for kind, seat, card in event.outcomes:
            if kind == "given" and card == "freeze" and seat is not None:
                labels[seat] = "frozen"
    return labels


def describe_turn(match: flip7.Match) -> str:
    """Whose move it is, and what kind."""
    if match.winner is not None:
        return f"{match.names[match.winner]} has won with {match.totals[match.winner]}."
    position = match.position
    name = match.names[position.turn]
    bust = f"{percent(position.bust_probability, 0)} to bust"
    return {
        "deal": f"Deal a card to {name}.",
        "forced": f"{name} must flip {position.forced_draws} more; {bust}.",
        "draw": f"{name} must draw, with an empty hand.",
        "choose": f"{name} draws or stays.",
        "give": f"{name} gives out the {position.waiting}.",
    }[position.phase]


def call_for(advice: Advice) -> Call:
    """The advice of a `Position`, with the better choice first."""
    stay = percent(advice.stop_value)
    if advice.draw_value is None:
        return Call("STAY", f"{stay} to win; no draw is allowed")
    draw, bust = percent(advice.draw_value), f"{percent(advice.bust_probability, 0)} to bust"
    if advice.draw_value == advice.stop_value:
        reason = f"{stay} to win either way, so play for points; {bust}"
        return Call("DRAW" if advice.draw else "STAY", reason)
    if advice.draw:
        return Call("DRAW", f"{draw} to win, against {stay} for staying; {bust}")
    return Call("STAY", f"{stay} to win, against {draw} for drawing; {bust}")


def aim_for(aim: Mapping[int, float], names: Sequence[str]) -> Call:
    """The result of `Position.aim`, with the best seat first."""
    if not aim:
        return Call("DISCARD", "no one can take it")
    best, *rest = aim
    others = ", ".join(f"{percent(aim[seat])} for {names[seat]}" for seat in rest)
    against = f", against {others}" if rest else ""
    return Call(f"AIM AT {names[best]}", f"{percent(aim[best])} to win{against}")
