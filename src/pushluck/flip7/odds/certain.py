"""What is certain about a position, whatever the model thinks of it."""

from ..._draw.cards import FLIP_THREE, SECOND_CHANCE
from .._hand import FULL_HAND, bust_chance, numbers_in, round_score, score_of
from .._state import Counts, Seat, State


def standing(seat: Seat) -> int:
    """The player's total if the round ends now."""
    return seat.total + round_score(seat.hand, seat.status)


def cards_left(state: State) -> Counts:
    """Those that this round may still bring."""
    return {card: copies + state.discards[card] for card, copies in state.pile.items()}


def wins(state: State, seat: int, total: int) -> bool:
    """Whether ending the round on this total is sure to win."""
    return total >= state.goal and all(total > _ceiling(state, r) for r in rivals_of(state, seat))


def sure_winner(state: State) -> int | None:
    """The seat that has won, or is out of the round on a total that no one can reach."""
    for place, seat in enumerate(state.seats):
        if seat.status not in ("playing", "left") and wins(state, place, standing(seat)):
            return place
    return None


def loses(state: State, seat: int, total: int) -> bool:
    """Whether ending the round on this total is sure to lose."""
    floors = [r.total if r.status == "playing" else standing(r) for r in rivals_of(state, seat)]
    return _has_winner_past(floors, total, state.goal)


def staying_loses(state: State, seat: int) -> bool:
    """Whether it is sure to lose, or leaves one rival in, who then wins by staying too."""
    total, others = standing(state.seats[seat]), rivals_of(state, seat)
    playing = [rival for rival in others if rival.status == "playing"]
    if len(playing) == 1 and playing[0].hand and not state.pending and not _must_bust(state, seat):
        return _has_winner_past(list(map(standing, others)), total, state.goal)
    return loses(state, seat, total)


def is_hopeless(state: State, seat: int) -> bool:
    player = state.seats[seat]
    if not loses(state, seat, standing(player)):
        return False
    return _must_bust(state, seat) or loses(state, seat, _ceiling(state, player))


def rivals_share_lead(state: State) -> bool:
    """Whether another round must decide the match, if whoever is due fails to pass them."""
    totals = list(map(standing, rivals_of(state, state.due)))
    return totals.count(max(totals)) > 1 and max(totals) >= state.seats[state.due].total


def sure_call(state: State) -> bool | None:
    """Stay on a win that a bust would lose, and draw on a loss that cards could save. Else None."""
    seat, player = state.due, state.seats[state.due]
    if wins(state, seat, standing(player)) and not wins(state, seat, player.total):
        return False
    if staying_loses(state, seat) and not is_hopeless(state, seat):
        return True
    return None


def next_card_stakes(state: State) -> tuple[int, int]:
    """The points that one more card gains at least, and loses at most, summed over the pile."""
    hand, pile = state.seats[state.due].hand, state.next_pile
    numbers = numbers_in(hand)
    gain = sum([card * n for card, n in pile.items() if type(card) is int and card not in numbers])
    risks = 0 if SECOND_CHANCE in hand else sum([pile[card] for card in numbers])
    risks += pile.get(FLIP_THREE, 0)
    return (0 if "x0" in state.deck else gain), risks * score_of(hand)


def _has_winner_past(rivals: list[int], total: int, goal: int) -> bool:
    """A shared lead wins nothing, as everyone then plays another round."""
    return max(rivals) >= max(goal, total + 1) and rivals.count(max(rivals)) == 1


def _must_bust(state: State, seat: int) -> bool:
    return seat == state.due and bust_chance(state.seats[seat].hand, state.next_pile) == 1


def _ceiling(state: State, seat: Seat) -> int:
    """No cards that are left can take the player past this total in this round."""
    if seat.status != "playing":
        return standing(seat)
    left, held = cards_left(state), numbers_in(seat.hand)
    numbers = sorted(
        [n for n in numbers_in(tuple(left)) if left[n] and n not in held], reverse=True
    )
    others = [c for c, n in left.items() if isinstance(c, str) and c != "x0" for _ in range(n)]
    return seat.total + score_of((*seat.hand, *numbers[: FULL_HAND - len(held)], *others))


def rivals_of(state: State, seat: int) -> list[Seat]:
    return [r for place, r in enumerate(state.seats) if place != seat and r.status != "left"]
