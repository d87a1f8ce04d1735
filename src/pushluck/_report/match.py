"""What there is to say about a match, as plain text with the players' names left as they are."""

from collections.abc import Mapping, Sequence

from .. import Advice, flip7
from .call import Call
from .numbers import percent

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
_OTHER_AIMS = 3  # that are named beside the best


def describe_event(match: flip7.Match, event: flip7.Event) -> str:
    """What was entered, for a history or after an undo."""
    name = match.names[event.seat]
    return {
        "flip": f"{name} flips {event.card}",
        "stay": f"{name} stays",
        "give": f"the {event.card} goes to {name}",
        "total": f"the total of {name} is set to {event.total}",
        "correct": f"the correction of entry {event.index + 1} to {event.card}",
    }[event.kind]


def describe_correction(match: flip7.Match, wrong: flip7.Event) -> str:
    now = describe_event(match, match.events[wrong.index])
    return f"Entry {wrong.index + 1} was {wrong.card}; now {now}."


def warn_of_moves(match: flip7.Match, before: Sequence[flip7.Event]) -> list[str]:
    """A sentence, if a correction has handed any of the events `before` it to someone else."""
    moved = [new for old, new in zip(before, match.events, strict=True) if old.seat != new.seat]
    return [
        f"From entry {first.index + 1} on, some moves fall to other players: see history."
        for first in moved[:1]
    ]


def way_forward(index: int, where: str) -> str:
    """After a refused correction. `where` is how a total is set."""
    return f"You can undo back to entry {index + 1}, or set a total {where}"


def announce(match: flip7.Match, event: flip7.Event, *, beside_scores: bool = False) -> list[str]:
    """What an event brought about. `beside_scores` leaves out the totals and the winner."""
    sentences = []
    for kind, seat, card in event.outcomes:
        if kind == "round":
            sentences += _round_end(match, event, beside_scores)
        elif not (kind == "win" and beside_scores):
            wording = _GIVEN[str(card)] if kind == "given" else _OUTCOMES[kind]
            name = "" if seat is None else match.names[seat]
            sentences.append(wording.format(name=name, card=card))
    return sentences


def _round_end(match: flip7.Match, event: flip7.Event, beside_scores: bool) -> list[str]:
    totals = [player.total + player.score for player in event.ending]
    best, is_won = max(totals), event.outcomes[-1].kind == "win"
    if not beside_scores:
        scores = ": " + ", ".join(
            f"{name} has {total} (+{player.score})"
            for name, total, player in zip(match.names, totals, event.ending, strict=True)
        )
    elif totals.count(best) == 1 and not is_won:
        scores = f": {match.names[totals.index(best)]} leads with {best}"
    else:
        scores = ""
    sentences = [f"Round {event.round + 1} is over{scores}."]
    if best >= match.position.goal and not is_won:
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
        reason = f"{stay} to win either way, so play for points"
        return Call("DRAW" if advice.draw else "STAY", reason, bust)
    if advice.draw:
        return Call("DRAW", f"{draw} to win, against {stay} for staying", bust)
    return Call("STAY", f"{stay} to win, against {draw} for drawing", bust)


def aim_for(aim: Mapping[int, float], names: Sequence[str]) -> Call:
    """The result of `Position.aim`, with the best seat first."""
    if not aim:
        return Call("DISCARD", "no one can take it")
    best, *rest = aim
    others = ", ".join(f"{percent(aim[seat])} for {names[seat]}" for seat in rest[:_OTHER_AIMS])
    against = f", against {others}" if rest else ""
    against += "; no other is better" if rest[_OTHER_AIMS:] else ""
    return Call(f"AIM AT {names[best]}", f"{percent(aim[best])} to win{against}")
