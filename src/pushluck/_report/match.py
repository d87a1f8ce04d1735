"""What there is to say about a match, as plain text with the players' names left as they are."""

from collections import Counter
from collections.abc import Iterable, Sequence

from .. import flip7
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
    "undealt": "{name} stays, and is dealt no card.",
    "plays-on": "No one has reached the new goal, so the match goes on.",
}
_GIVEN = {
    "freeze": "{name} is frozen.",
    "flip-three": "{name} must flip three.",
    "second-chance": "{name} gets the second chance.",
}
_EVENTS = {
    "flip": "{name} flips {event.card}",
    "stay": "{name} stays",
    "give": "the {event.card} goes to {name}",
    "total": "the total of {name} is set to {event.total}",
    "scores": "the round is scored as {scores}",
    "join": "{name} joins{with_total}",
    "leave": "{name} leaves the match",
    "rename": "{event.old_name} is now called {name}",
    "goal": "the goal is set to {event.goal}",
    "reshuffle": "the discards are shuffled into the pile",
    "correct": "the correction of entry {number} to {event.card}",
    "rewrite": "the change to the history at entry {number}",
}
_BASES = {True: "exact", False: "estimated"}  # of a chance to win


def describe_event(event: flip7.Event) -> str:
    """What was entered, as a clause."""
    return _EVENTS[event.kind].format(
        event=event,
        name=_name_at(event, event.seat),
        number=event.index + 1,
        scores=list_scores(event),
        with_total=f" with {event.total}" if event.total else "",
    )


def _name_at(event: flip7.Event, seat: int | None) -> str:
    return "" if seat is None else event.names[seat]


def tell(event: flip7.Event) -> str:
    """What was entered, as a sentence. A name that starts it keeps its own spelling."""
    clause = describe_event(event)
    return f"{clause}." if _EVENTS[event.kind].startswith("{") else f"T{clause[1:]}."


def describe_undo(event: flip7.Event) -> str:
    return f"Undone: {describe_event(event)}."


def describe_redo(event: flip7.Event) -> str:
    return f"Redone: {describe_event(event)}."


def list_scores(event: flip7.Event) -> str:
    """Of the round that an event ended."""
    scores = zip(event.names, event.scores, strict=False)
    return ", ".join(f"{score} for {name}" for name, score in scores if score is not None)


def announce(event: flip7.Event, *, beside_scores: bool = False) -> list[str]:
    """What an event brought about. `beside_scores` leaves out the totals and the winner."""
    sentences = describe_play(event)
    if event.ending:
        sentences += _round_end(event, beside_scores)
    winners = [_name_at(event, seat) for kind, seat, _ in event.outcomes if kind == "win"]
    return sentences + [f"{name} wins the match!" for name in winners if not beside_scores]


def describe_play(event: flip7.Event) -> list[str]:
    """What an event brought about, short of the end of a round."""
    return [
        (_GIVEN[str(card)] if kind == "given" else _OUTCOMES[kind]).format(
            name=_name_at(event, seat), card=card
        )
        for kind, seat, card in event.outcomes
        if kind not in ("round", "win")
    ]


def _round_end(event: flip7.Event, beside_scores: bool) -> list[str]:
    players = [
        (name, player.total + (score or 0), "" if score is None else f" (+{score})")
        for name, player, score in zip(event.names, event.ending, event.scores, strict=True)
        if player.status != "left"
    ]
    best, is_won = max(total for _, total, _ in players), event.outcomes[-1].kind == "win"
    leaders = [name for name, total, _ in players if total == best]
    if not beside_scores:
        scores = ": " + ", ".join(f"{name} has {total}{gain}" for name, total, gain in players)
    elif len(leaders) == 1 and not is_won:
        scores = f": {leaders[0]} leads with {best}"
    else:
        scores = ""
    sentences = [f"Round {event.round + 1} is over{scores}."]
    if best >= event.goal and not is_won:
        sentences.append(f"The lead is shared at {best}, so everyone plays another round.")
    return sentences


def describe_goal_reached(match: flip7.Match) -> list[str]:
    """If the last event put a player at the goal by a change to the goal or to a total."""
    last = match.events[-1:]
    if match.winner is not None or not last or last[0].kind not in ("goal", "total", "join"):
        return []
    if all(p.total < match.goal or p.status == "left" for p in match.position.players):
        return []
    return ["A total is at the goal already. The winner is named when this round ends."]


def describe_turn(match: flip7.Match, *, with_risk: bool = True) -> str:
    """Whose move it is, and what kind."""
    if match.winner is not None:
        return f"{match.names[match.winner]} has won with {match.totals[match.winner]}."
    position = match.position
    name = match.names[position.turn]
    risk = f"; {percent(position.bust_probability, 0)} to bust" if with_risk else ""
    return {
        "deal": f"{name} takes the dealt card or stays."
        if match.can_stay()
        else f"Deal a card to {name}.",
        "forced": f"{name} must flip {position.forced_draws} more{risk}.",
        "draw": f"{name} must draw, with an empty hand.",
        "choose": f"{name} draws or stays.",
        "give": f"{name} gives out the {position.waiting}.",
    }[position.phase]


def sheet_rows(match: flip7.Match) -> list[list[str]]:
    """The score sheet as text: the names, a row for each round or adjustment, and the totals."""
    rows = [["", *match.names]]
    for kind, number, points in match.sheet:
        if kind == "round":
            rows.append([f"Round {number + 1}", *("-" if n is None else str(n) for n in points)])
        else:
            rows.append(["Adjusted", *("" if n is None else f"{n:+}" for n in points)])
    return [*rows, ["Total", *map(str, match.totals)]]


def explain_score(player: flip7.Player) -> str:
    """How a hand comes to its score, such as (12 + 3) x 2 + 4 = 34."""
    numbers = [card for card in player.hand if isinstance(card, int)]
    if player.status == "bust":
        return f"bust on a second {player.hand[-1]} = 0"
    modifiers = [card for card in player.hand if isinstance(card, str)]
    factors = "".join(f" x {card[1:]}" for card in modifiers if card[0] == "x")
    added = "".join(f" {card[0]} {card[1:]}" for card in modifiers if card[0] in "+-")
    bonus = flip7.RULES.bonus.get(len(numbers))
    terms = " + ".join(map(str, numbers)) or "0"
    terms = f"({terms})" if factors and len(numbers) > 1 else terms
    terms += factors + added + (f" + {bonus} for seven numbers" if bonus else "")
    return terms if terms == str(player.score) else f"{terms} = {player.score}"


def explain_hands(names: Sequence[str], players: Sequence[flip7.Player]) -> list[str]:
    """A line for each player who holds a card."""
    return [f"{n}: {explain_score(p)}" for n, p in zip(names, players, strict=True) if p.hand]


def scored_hands(event: flip7.Event) -> list[str]:
    """Of the round that an event ended."""
    return explain_hands(event.names, event.ending) if event.ending else []


def call_for(advice: flip7.MatchAdvice) -> Call:
    """The advice of a `Position`, with the better choice first."""
    stay, basis = percent(advice.stop_value), _BASES[advice.is_exact]
    if advice.draw_value is None:
        return Call("STAY", f"{stay} to win; no draw is allowed", remark=basis)
    draw, bust = percent(advice.draw_value), f"{percent(advice.bust_probability, 0)} to bust"
    if advice.draw_value == advice.stop_value:
        reason = f"{stay} to win either way, so play for points"
    elif advice.draw:
        reason = f"{draw} to win, against {stay} for staying"
    else:
        reason = f"{stay} to win, against {draw} for drawing"
    return Call("DRAW" if advice.draw else "STAY", reason, bust, basis)


def aim_for(aim: flip7.Aim, names: Sequence[str], named: int = 3) -> Call:
    """The result of `Position.aim`: the best seat, and then so many others."""
    if not aim:
        return Call("DISCARD", "no one can take it")
    best, *rest = aim
    others = ", ".join(f"{percent(aim[seat])} for {names[seat]}" for seat in rest[:named])
    against = f", against {others}" if rest else ""
    against += "; no other is better" if rest[named:] and named > 1 else ""
    reason = f"{percent(aim[best])} to win{against}"
    return Call(f"AIM AT {names[best]}", reason, remark=_BASES[aim.is_exact])


def describe_pile(pile: Iterable[int | str]) -> str:
    return ", ".join(f"{card}: {n}" for card, n in Counter(pile).items()) or "No cards."
