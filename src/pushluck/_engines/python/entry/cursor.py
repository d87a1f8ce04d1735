"""Follows one game card by card, and says what a solved strategy does at each step."""

from collections import Counter

from ...._common import actions
from ... import ADDER, FLIP_THREE, FREEZE, MULTIPLIER, NUMBER, SECOND_CHANCE
from ...position import EncodedPosition, score_of
from ..plain.deck import Deck
from ..table.induction import Table
from .simulation import play_many

_ACTION_CARDS = {
    SECOND_CHANCE: actions.SECOND_CHANCE,
    FLIP_THREE: actions.FLIP_THREE,
    FREEZE: actions.FREEZE,
}


class Cursor:
    """The choices are a table's or a plain deck's; with neither, there is nothing to draw."""

    def __init__(self, start: EncodedPosition, choices: Table | Deck | None) -> None:
        self._start, self._choices = start, choices
        self._first_active = 0 if choices is None else start.count_pile().active
        self._numbers = _find_numbers(start, choices) if isinstance(choices, Deck) else {}
        self.restart()

    def restart(self) -> None:
        start = self._start
        self._active, self._effects, self._is_bust = self._first_active, start.effects, False
        self._size, self._points = start.held, start.points
        self._added, self._factor = start.added, start.factor
        self._held: Counter[int] = Counter()  # by place
        self._spent: Counter[int] = Counter()  # the cards drawn and not held, by role
        self._cell = 0
        if isinstance(self._choices, Deck):
            self._hand = self._choices.first_hand

    def draws(self) -> bool:
        """False once the game is over."""
        choices, effects, spent = self._choices, self._effects, self._spent
        if choices is None or self._is_bust or not self._active:
            return False
        if isinstance(choices, Deck):
            return choices.live.draws_on(self._hand)
        if self._size == self._start.rules[0] or effects.is_frozen:
            return False
        if effects.forced:
            return True
        phase = choices.phase_of(spent[SECOND_CHANCE], spent[NUMBER], spent[FLIP_THREE], effects)
        return phase is not None and choices.draws_at(phase, self._cell)

    def take(self, place: int) -> None:
        """The card with that place in the start's list comes."""
        role, amount, _ = self._start.cards[place]
        if self._start.is_inert(role):
            return
        self._active -= 1
        card, is_duplicate = _ACTION_CARDS.get(role), role == NUMBER and place in self._held
        outcome = actions.outcome(card, is_duplicate, self._effects.is_protected)
        self._effects = self._effects.after(card, outcome, alone=True)
        self._is_bust = outcome == "bust"
        if card or is_duplicate:
            self._spent[role] += 1
        else:
            self._hold(place, role, amount)

    def score(self) -> int:
        hand = self._points, self._factor, self._added, self._size
        return 0 if self._is_bust else score_of(self._start.rules, *hand)

    play_many = play_many

    def _hold(self, place: int, role: int, amount: int) -> None:
        if isinstance(self._choices, Deck):
            number = self._numbers[place] + self._held[place]
            self._hand = self._choices.with_number(self._hand, number)
        elif self._choices is not None:
            self._cell = self._choices.cell_after(self._cell, place)
        self._held[place] += 1
        if role == NUMBER:
            self._size += 1
            self._points += amount
        elif role == ADDER:
            self._added += amount
        else:
            self._factor *= amount


def _find_numbers(start: EncodedPosition, deck: Deck) -> dict[int, int]:
    """Each card's place in the deck, which sorts the numbers and splits modifiers into copies."""
    places, extras = {}, 0
    unclaimed: list[tuple[int, int] | None] = [*deck.numbers]
    for place, (role, amount, copies) in enumerate(start.cards):
        if role in (ADDER, MULTIPLIER):
            places[place] = extras
            extras += copies
        elif role == NUMBER and copies:
            number = unclaimed.index((amount * start.factor, copies))
            places[place], unclaimed[number] = len(deck.extras) + number, None
    return places
