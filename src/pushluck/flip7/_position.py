"""A moment of a match as users describe it, and the questions that they can ask of it."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from itertools import islice
from typing import Any

from .._common.budget import Budget
from .._common.checks import show
from .._common.limits import DEFAULT_MEMORY_LIMIT, TooLargeError
from .._common.types import Card, Deck, Progress
from .._draw.cards import SECOND_CHANCE, read_card
from .._draw.position import listed_cards
from . import _legal
from ._hand import (
    ATTACKS,
    FULL_HAND,
    Hand,
    bust_chance,
    is_full,
    numbers_in,
    read_action,
    round_score,
)
from ._moves import settled
from ._round import DECK
from ._settings import (
    GOAL,
    MAX_CARDS,
    read_deck_card,
    read_goal,
    read_match_deck,
    read_players,
    read_seat,
    read_total,
)
from ._state import Counts, Pending, Phase, Seat, State, Status, receivers
from .odds.chances import Aim, MatchAdvice, Odds


@dataclass(frozen=True, init=False)
class Player:
    """`total` is from earlier rounds; `hand` has numbers, modifiers and a second chance.

    >>> Player(120, [7, 12, "x2"]).score
    38
    """

    total: int
    hand: Hand
    status: Status

    def __init__(self, total: int = 0, hand: Iterable[Card] = (), status: Status = "playing"):
        if status not in ("playing", "stayed", "bust"):
            raise ValueError(f"status must be 'playing', 'stayed' or 'bust', not {show(status)}")
        vars(self).update(total=read_total(total), hand=_read_hand(hand, status), status=status)

    @property
    def score(self) -> int:
        """What this round adds to the total if it ends now."""
        return round_score(self.hand, self.status)


class Position:
    """The table at one moment, with `players[turn]` to move. Immutable and hashable.

    Cards in no hand, nor in `pile` or `discards`, lie on the table until the round ends.
    """

    __slots__ = ("_state",)

    def __init__(
        self,
        players: Iterable[Player],
        *,
        turn: int = 0,
        discards: Iterable[Card] = (),
        pile: Iterable[Card] | None = None,
        goal: int = GOAL,
        deck: Deck = DECK,
    ) -> None:
        seats, counts = _read_seats(players), read_match_deck(deck)
        turn = read_seat(turn, len(seats), "turn")
        discarded = _count(discards, "discards", counts)
        listed = _count(() if pile is None else pile, "pile", counts)
        held = _count([card for seat in seats for card in seat.hand], "the hands", counts)
        rest = {card: n - held[card] - discarded[card] - listed[card] for card, n in counts.items()}
        for card, copies in rest.items():
            if copies < 0:
                raise ValueError(f"too many of card {show(card)}: the deck has only {counts[card]}")
        left = rest if pile is None else listed
        self._state = State(counts, read_goal(goal), seats, left, discarded, turn, turn)

    def win_chances(
        self, *, memory_limit: int = DEFAULT_MEMORY_LIMIT, progress: Progress | None = None
    ) -> tuple[float, ...]:
        """Each player's chance to win the match."""
        with Budget(memory_limit, progress) as budget:
            return tuple(Odds(budget).win_chances(self._state))

    def advise(
        self, *, memory_limit: int = DEFAULT_MEMORY_LIMIT, progress: Progress | None = None
    ) -> MatchAdvice:
        """Whether `players[turn]` should draw. The values are chances to win the match."""
        if self.phase == "give":
            raise ValueError(f"the {self.waiting} must be given out first: ask aim")
        if self.phase == "over" or not any(self._state.next_pile.values()):
            chances = self.win_chances(memory_limit=memory_limit, progress=progress)
            return MatchAdvice(False, chances[self.turn], None, 0.0, self.is_exact)
        with Budget(memory_limit, progress) as budget:
            return Odds(budget).advise(self._state)

    def aim(
        self,
        card: Card,
        *,
        memory_limit: int = DEFAULT_MEMORY_LIMIT,
        progress: Progress | None = None,
    ) -> Aim:
        """For each seat that may get the card, the chance that `players[turn]` wins; best first."""
        card = read_deck_card(read_action(card), self._state.deck)
        if self.waiting not in (None, card):
            raise ValueError(f"the {self.waiting} must be given out first")
        if not receivers(self._state.seats, card):
            return Aim()
        with Budget(memory_limit, progress) as budget:
            return Odds(budget).aim(_about_to_give(self._state, card))

    def after_flip(self, card: Card) -> "Position":
        """The position once `players[turn]` has drawn this card, by the rules of a match.

        >>> Position([Player(0, [7]), Player(0, [9])]).after_flip(7).players[0].status
        'bust'
        """
        return position_of(_legal.flip(self._state, card))

    def after_stay(self) -> "Position":
        """The position once `players[turn]` has stayed."""
        return position_of(_legal.stay(self._state))

    def after_give(self, seat: int) -> "Position":
        """The position once the waiting card has gone to this player."""
        return position_of(_legal.give(self._state, seat))

    def receivers(self, card: Card) -> tuple[int, ...]:
        """The seats that may get an action card."""
        return tuple(receivers(self._state.seats, read_action(card)))

    @property
    def players(self) -> tuple[Player, ...]:
        return tuple([player_of(seat) for seat in self._state.seats])

    @property
    def turn(self) -> int:
        return self._state.due

    @property
    def winner(self) -> int | None:
        """The seat that has won the match, or None while it goes on."""
        state = self._state
        return settled(state).winner if state.phase == "over" else None

    @property
    def is_exact(self) -> bool:
        """Whether `win_chances()` is solved exactly, or else is an estimate."""
        odds = Odds(Budget())
        odds.win_chances(self._state)
        return odds.is_exact

    @property
    def next_cards(self) -> dict[Card, float]:
        """The chance of each card on the next flip, after a reshuffle if the pile is empty."""
        pile = self._state.next_pile if self.winner is None else {}
        size = sum(pile.values())
        return {card: copies / size for card, copies in pile.items() if copies}

    @property
    def discards(self) -> tuple[Card, ...]:
        return tuple(Counter(self._state.discards).elements())

    @property
    def pile(self) -> tuple[Card, ...]:
        return tuple(Counter(self._state.pile).elements())

    @property
    def goal(self) -> int:
        return self._state.goal

    @property
    def deck(self) -> dict[Card, int]:
        return dict(self._state.deck)

    @property
    def phase(self) -> Phase:
        """What `players[turn]` does next. docs/reference/match.md lists the phases."""
        return self._state.phase

    @property
    def waiting(self) -> Card | None:
        """The card that `players[turn]` must give out now."""
        return self._state.waiting

    @property
    def forced_draws(self) -> int:
        """Draws that a flip-three still demands of `players[turn]`."""
        return self._state.pending[0].draws if self.phase == "forced" else 0

    @property
    def bust_probability(self) -> float:
        """The chance that the next card of `players[turn]` is a bust."""
        seat = self._state.seats[self.turn]
        return bust_chance(seat.hand, self._state.next_pile) if seat.status == "playing" else 0.0

    def _key(self) -> tuple[Any, ...]:
        state = self._state
        counts = (frozenset(cards.items()) for cards in (state.deck, state.pile, state.discards))
        return state.seats, state.turn, state.pending, state.goal, *counts

    def __eq__(self, other: object) -> bool:
        return self._key() == other._key() if isinstance(other, Position) else NotImplemented

    def __hash__(self) -> int:
        return hash(self._key())

    def __repr__(self) -> str:
        where = f"turn={self.turn}, {self.phase}, {len(self.pile)} cards left"
        return f"<Position of {list(self.players)}, {where}, goal={self.goal}>"


def position_of(state: State) -> Position:
    """A state that the rules led to needs no checks."""
    position = object.__new__(Position)
    position._state = state
    return position


def player_of(seat: Seat) -> Player:
    player = object.__new__(Player)
    vars(player).update(total=seat.total, hand=seat.hand, status=seat.status)
    return player


def _about_to_give(state: State, card: Card) -> State:
    """With the card waiting. It comes off the pile, unless one already lies on the table."""
    if state.waiting == card:
        return state
    held = sum(seat.hand.count(card) for seat in state.seats)
    pile = state.pile
    if pile[card] and pile[card] + state.discards[card] + held == state.deck[card]:
        pile = {**pile, card: pile[card] - 1}
    turn = state.turn if state.pending else (state.turn + 1) % len(state.seats)
    return state._replace(
        pile=pile, turn=turn, pending=(Pending(state.due, 0, (card,)), *state.pending)
    )


def _read_cards(cards: object, what: str) -> Hand:
    found = tuple(map(read_card, islice(listed_cards(cards, what), MAX_CARDS + 1)))
    if len(found) > MAX_CARDS:
        raise TooLargeError(f"{what} lists more than {MAX_CARDS:,} cards, which is the limit")
    return found


def _count(cards: object, what: str, deck: Counts) -> Counts:
    counts = dict.fromkeys(deck, 0)
    for card in _read_cards(cards, what):
        counts[read_deck_card(card, deck)] += 1
    return counts


def _read_hand(cards: object, status: Status) -> Hand:
    hand = _read_cards(cards, "hand")
    numbers = numbers_in(hand)
    for card in hand:
        if card in ATTACKS:
            raise ValueError(f"a hand holds no {card}; leave a played one out of the pile")
        if status != "bust" and numbers.count(card) > 1:  # type: ignore[arg-type]
            raise ValueError(f"the hand holds card {show(card)} twice, which is a bust")
    if hand.count(SECOND_CHANCE) > 1:
        raise ValueError(f"a hand holds one {SECOND_CHANCE} at most")
    if len(numbers) > FULL_HAND:
        raise ValueError(f"a hand holds {FULL_HAND} numbers at most, not {len(numbers)}")
    return hand


def _read_seats(found: object) -> tuple[Seat, ...]:
    players = read_players(found, "players")
    for player in players:
        if not isinstance(player, Player):
            raise TypeError(f"each of the players must be a Player, not {show(player)}")
    is_over = any(is_full(player.hand) and player.status != "bust" for player in players)
    return tuple(
        Seat(p.total, p.hand, "stayed" if is_over and p.status == "playing" else p.status)
        for p in players
    )
