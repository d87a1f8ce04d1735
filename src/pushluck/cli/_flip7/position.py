"""The table that `flip7 advise` is told of, as a position."""

from collections.abc import Iterable, Sequence

from ... import flip7
from ..._read.flip7_text import ATTACKS
from ..._read.text import Card


def quick_position(
    total: int,
    hand: Sequence[Card],
    rivals: Iterable[flip7.Player],
    *,
    seen: Sequence[Card] = (),
    discards: Sequence[Card] = (),
    alone: bool = False,
    goal: int = flip7.GOAL,
) -> flip7.Position:
    """You in seat 0, with `hand`, `seen` and `alone` as `flip7.advise` takes them."""
    held = [card for card in hand if card not in ATTACKS]
    on_table = [*seen, *(card for card in hand if card in ATTACKS)]
    players = [flip7.Player(total, held, "stayed" if alone and "freeze" in hand else "playing")]
    for rival in rivals:
        is_stopped = alone and rival.status == "playing"
        players.append(flip7.Player(rival.total, rival.hand, "stayed") if is_stopped else rival)
    pile = flip7.Position(players, discards=[*discards, *on_table]).pile
    return flip7.Position(players, discards=discards, pile=pile, goal=goal)
