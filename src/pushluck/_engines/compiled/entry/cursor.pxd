# Follows one game card by card, and says what a solved strategy does at each step.
from libc.stdint cimport int64_t

from ..native cimport MAX_KINDS
from ..objective cimport FOR_CHANCE
from ..plain.deck cimport Deck
from ..plain.rule cimport HELD_BITS, Hand, draws_on, first_hand, with_number
from ..position cimport (
    ADDER, FLIP_THREE, MULTIPLIER, NUMBER, SECOND_CHANCE, Card, Position, is_frozen, is_inert,
    score_now,
)
from ..table.cells cimport Table, cell_after
from ..table.choices cimport draws_at
from ..table.phases cimport Actions, actions_for, find_phase
from ..table.runs cimport FORCED_DRAWS
from .method cimport Solved, read_plain


cdef enum:
    NOT_LOOKED_UP = -1

cdef struct Step:  # all that a game changes, but for the cards held
    Position position  # its `cards` and `busts` stay those of the start
    int64_t active  # cards left that do something
    bint is_bust
    int kinds_held
    Hand hand  # in a plain game
    Py_ssize_t cell  # this and the rest, in a table
    Actions actions
    int phase

cdef struct Cursor:
    Step now
    Step start
    const Table *table  # or NULL, for the rule of the `deck`
    Deck deck
    int number[MAX_KINDS]  # each card's place in that deck, or that of its first copy
    int held[MAX_KINDS]  # copies of each card
    int kinds_held[MAX_KINDS]


cdef inline bint has_every_choice(const Solved *solved) noexcept nogil:
    # Whether a cursor can follow what was solved for EVERY_CHOICE.
    cdef Deck deck
    if not solved.is_plain:
        return True
    read_plain(&deck, solved)
    return solved.objective.rule != FOR_CHANCE and (
        deck.size <= HELD_BITS or not deck.live.may_fall_short
    )


cdef inline void open_cursor(Cursor *cursor, const Solved *solved) noexcept nogil:
    # `cursor` starts zeroed, and `solved` outlives it.
    cursor.start.position = solved.position
    cursor.start.active = solved.pile.active if solved.is_plain or solved.table != NULL else 0
    if solved.is_plain:
        read_plain(&cursor.deck, solved)
        cursor.start.hand = first_hand(&cursor.deck)
        find_numbers(cursor, &solved.position)
    else:
        cursor.table = solved.table
    cursor.now = cursor.start


cdef inline void find_numbers(Cursor *cursor, const Position *start) noexcept nogil:
    # The deck has sorted the numbers, and split each modifier into its copies.
    cdef const Deck *deck = &cursor.deck
    cdef const Card *card
    cdef int i, place, extras = deck.extras
    cdef bint[MAX_KINDS] is_taken
    for place in range(deck.size):
        is_taken[place] = place < deck.extras
    for i in range(start.count):
        card = &start.cards[i]
        if card.role == ADDER or card.role == MULTIPLIER:
            extras -= card.copies  # they were added from the last card back
            cursor.number[i] = extras
        for place in range(deck.size if card.role == NUMBER else 0):
            if not is_taken[place] and deck.copies[place] == card.copies and (
                deck.value[place] == card.amount * start.factor
            ):
                cursor.number[i], is_taken[place] = place, True
                break


cdef inline void restart(Cursor *cursor) noexcept nogil:
    cdef int i
    for i in range(cursor.now.kinds_held):
        cursor.held[cursor.kinds_held[i]] = 0
    cursor.now = cursor.start


cdef inline bint cursor_draws(Cursor *cursor) noexcept nogil:
    # False once the game is over.
    cdef Step *now = &cursor.now
    if now.is_bust or not now.active:
        return False
    if cursor.table == NULL:
        return draws_on(&cursor.deck, now.hand)
    if now.position.held == now.position.rules.max_cards or is_frozen(now.position.effects):
        return False
    if now.position.effects.forced:
        return True
    if now.phase == NOT_LOOKED_UP:
        now.actions = actions_for(
            now.actions.second_chances, now.actions.forgiven, now.actions.flip_threes,
            now.position.effects,
        )
        now.phase = find_phase(&cursor.table.plan.phases, &now.actions)
    return draws_at(cursor.table, now.phase, now.cell)


cdef inline void cursor_take(Cursor *cursor, int place) noexcept nogil:
    # The card with that place in the start's list comes. `_common/actions.py` has the same rule.
    cdef Step *now = &cursor.now
    cdef const Card *card = &now.position.cards[place]
    if is_inert(now.position.rules, card):
        return
    now.active -= 1
    if now.position.effects.forced:
        now.position.effects.forced -= 1
        now.phase = NOT_LOOKED_UP
    if card.role <= MULTIPLIER and not (card.role == NUMBER and cursor.held[place]):
        hold(cursor, place)
        return
    now.phase = NOT_LOOKED_UP
    if card.role == NUMBER:
        now.is_bust = not now.position.effects.is_protected
        now.position.effects.is_protected = False
        now.actions.forgiven += 1
    elif card.role == SECOND_CHANCE:
        now.position.effects.is_protected = True
        now.actions.second_chances += 1
    elif card.role == FLIP_THREE:
        now.position.effects.forced += FORCED_DRAWS
        now.actions.flip_threes += 1
    else:
        now.position.effects.has_freeze = True


cdef inline void hold(Cursor *cursor, int place) noexcept nogil:
    cdef Step *now = &cursor.now
    cdef const Card *card = &now.position.cards[place]
    if cursor.table == NULL:
        now.hand = with_number(&cursor.deck, now.hand, cursor.number[place] + cursor.held[place])
    else:
        now.cell = cell_after(cursor.table, now.cell, place)
    if not cursor.held[place]:
        cursor.kinds_held[now.kinds_held] = place
        now.kinds_held += 1
    cursor.held[place] += 1
    if card.role == NUMBER:
        now.position.held += 1
        now.position.points += card.amount
    elif card.role == ADDER:
        now.position.added += card.amount
    else:
        now.position.factor *= card.amount


cdef inline double cursor_score(const Cursor *cursor) noexcept nogil:
    return 0 if cursor.now.is_bust else score_now(&cursor.now.position)
