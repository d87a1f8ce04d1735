# What can follow a position in a draw game; `_engines/position.py` has the same in Python.
from libc.math cimport fabs, pow
from libc.stdint cimport int32_t, int64_t

from .native cimport INVALID, MAX_KINDS, SOLVED, TOO_LARGE, Status


cdef enum Role:
    NUMBER
    ADDER
    MULTIPLIER
    SECOND_CHANCE
    FLIP_THREE
    FREEZE

cdef struct Card:
    int32_t role
    int32_t amount  # its points, what it adds, or its factor
    int32_t copies  # left; 0 for a number that is held

cdef struct Rules:
    int max_cards  # more than MAX_KINDS if there is no cap
    bint alone
    int bonus_count
    int32_t bonuses[MAX_KINDS + 1]  # by numbers held; only `bonus_count` are set

cdef struct Effects:
    bint is_protected
    int forced
    bint has_freeze

cdef struct Position:
    const Rules *rules
    const Card *cards
    int count
    int held
    double points
    double added
    double factor
    int64_t busts  # copies left of the numbers held
    Effects effects

cdef struct PileCounts:
    int64_t cards  # all that are left
    int64_t active  # those that do something to this player
    int64_t duplicates
    int64_t modifiers
    int64_t second_chances
    int64_t flip_threes  # this and the next, only if they are active
    int64_t freezes
    int numbers  # different ones that are not held
    int room  # numbers that fill the hand; one more than `numbers` if none do

cdef struct Bounds:
    double lowest
    double highest
    double factor


cdef inline Position first_position(
    const Rules *rules, const Card *cards, int count
) noexcept nogil:
    return Position(rules, cards, count, 0, 0, 0, 1, 0, Effects(False, 0, False))


cdef inline double bonus_for(const Rules *rules, int held) noexcept nogil:
    return rules.bonuses[held] if held < rules.bonus_count else 0


cdef inline double score_now(const Position *position) noexcept nogil:
    cdef double bonus = bonus_for(position.rules, position.held)
    return position.points * position.factor + position.added + bonus


cdef inline bint is_inert(const Rules *rules, const Card *card) noexcept nogil:
    return card.role >= FLIP_THREE and not rules.alone


cdef inline bint is_frozen(Effects effects) noexcept nogil:
    return effects.has_freeze and not effects.forced


cdef inline bint can_draw(const Position *position, const PileCounts *pile) noexcept nogil:
    return pile.cards and pile.room and not is_frozen(position.effects)


cdef inline PileCounts count_pile(const Position *position) noexcept nogil:
    cdef PileCounts pile
    cdef const Card *card
    cdef int i
    pile.cards = pile.active = pile.duplicates = position.busts
    pile.modifiers = pile.second_chances = pile.flip_threes = pile.freezes = pile.numbers = 0
    for i in range(position.count):
        card = &position.cards[i]
        pile.cards += card.copies
        if not card.copies or is_inert(position.rules, card):
            continue
        pile.active += card.copies
        if card.role == NUMBER:
            pile.numbers += 1
            pile.duplicates += card.copies - 1
        elif card.role == SECOND_CHANCE:
            pile.second_chances += card.copies
        elif card.role == FLIP_THREE:
            pile.flip_threes += card.copies
        elif card.role == FREEZE:
            pile.freezes += card.copies
        else:
            pile.modifiers += card.copies
    pile.room = min(pile.numbers + 1, position.rules.max_cards - position.held)
    return pile


cdef inline double extreme_sum(const Position *position, int sign, int most) noexcept nogil:
    # The sum of up to `most` different numbers that goes furthest in one direction.
    cdef int64_t bar = 1 << 30, best, total = 0, amount
    cdef int i, alike
    while most > 0 and bar > 0:
        best = alike = 0
        for i in range(position.count):
            card = &position.cards[i]
            amount = sign * card.amount
            if card.role == NUMBER and card.copies and best <= amount < bar:
                alike = alike + 1 if amount == best else 1
                best = amount
        total += best * min(alike, most)
        most, bar = most - alike, best
    return sign * total


cdef inline Bounds bound_scores(const Position *position, const PileCounts *pile) noexcept nogil:
    cdef double factor = position.factor, added = position.added, least_bonus = 0, most_bonus = 0
    cdef const Card *card
    cdef int i
    for i in range(position.count):
        card = &position.cards[i]
        if card.role == ADDER:
            added += <double>card.amount * card.copies
        elif card.role == MULTIPLIER and card.amount and 0 < factor < 1e20:
            factor *= min(pow(card.amount, min(card.copies, 64)), 1e20)
    for i in range(position.held, position.held + min(pile.room, pile.numbers) + 1):
        least_bonus = min(least_bonus, bonus_for(position.rules, i))
        most_bonus = max(most_bonus, bonus_for(position.rules, i))
    return Bounds(
        min(position.points + extreme_sum(position, -1, pile.room), 0) * factor + least_bonus,
        max(position.points + extreme_sum(position, 1, pile.room), 0) * factor + added + most_bonus,
        factor,
    )


cdef inline bint is_whole_in_a_float(double amount) noexcept nogil:
    return fabs(amount) <= 2.0 ** 53


cdef inline bint scores_fit(Bounds bounds) noexcept nogil:
    return is_whole_in_a_float(max(-bounds.lowest, bounds.highest, bounds.factor))


cdef inline Status take_out(
    Position *position, Card *cards, const int64_t *hand, const int64_t *seen
) noexcept nogil:
    # Takes cards out of a whole deck. What is left of them is written to `cards`.
    cdef Card card
    cdef int64_t _
    cdef int i
    for i in range(position.count):
        card = position.cards[i]
        if not (0 <= hand[i] <= card.copies and 0 <= seen[i] <= card.copies - hand[i]):
            return INVALID
        card.copies -= <int>(hand[i] + seen[i])
        if hand[i] > 1 and (card.role == NUMBER or card.role == SECOND_CHANCE):
            return INVALID
        if not hand[i]:
            pass
        elif card.role == NUMBER:
            position.held += 1
            position.points += card.amount
            position.busts += card.copies
            card.copies = 0
        elif card.role == ADDER:
            position.added += hand[i] * card.amount
        elif card.role == MULTIPLIER:
            for _ in range(min(hand[i], 64)):
                position.factor = min(position.factor * card.amount, 1e20)
        elif card.role == SECOND_CHANCE:
            position.effects.is_protected = True
        elif card.role == FREEZE:
            position.effects.has_freeze = position.rules.alone
        if hand[i] and card.role != FLIP_THREE and not is_inert(position.rules, &card):
            position.effects.forced = 0  # a game that must be opened has been
        cards[i] = card
    position.cards = cards
    if position.held > position.rules.max_cards:
        return INVALID
    return SOLVED if is_whole_in_a_float(position.factor) else TOO_LARGE
