# Which hands are live, that is, draw again: for the average, for a stay-at rule, or for a target.
from libc.stdint cimport int64_t, uint64_t

from ..objective cimport FOR_AVERAGE, FOR_TARGET, Rule
from .deck cimport Deck, LiveTest, first_gain, is_capped, sort_by_value, takes_room
from .steps cimport HELD_BITS


cdef struct Hand:
    int64_t score
    int64_t busts
    int64_t gain
    int taken  # numbers that take up room
    uint64_t held  # a bit for each number, in a deck of up to HELD_BITS


cdef inline Hand first_hand(const Deck *deck) noexcept nogil:
    return Hand(deck.score, deck.busts, first_gain(deck), 0, 0)


cdef inline uint64_t bit_of(int number) noexcept nogil:
    return <uint64_t>1 << number % HELD_BITS


cdef inline Hand with_number(const Deck *deck, Hand hand, int number) noexcept nogil:
    cdef int64_t value = deck.value[number], spare = deck.copies[number] - 1
    return Hand(
        hand.score + value,
        hand.busts + spare,
        hand.gain - hand.score * spare - value * (hand.busts + 2 * spare + 1),
        hand.taken + takes_room(deck, number),
        hand.held | bit_of(number),
    )


cdef inline int64_t highest_score(const Deck *deck, Hand hand) noexcept nogil:
    # With the best cards that there is room for. The deck is sorted by value.
    cdef int number
    for number in range(deck.size):
        if hand.taken < deck.room and not hand.held & bit_of(number):
            hand.score += deck.value[number]
            hand.taken += takes_room(deck, number)
    return hand.score


cdef inline bint draws_on(const Deck *deck, Hand hand) noexcept nogil:
    cdef bint is_short = hand.score < deck.live.stay_at
    if deck.live.may_fall_short and is_short:
        return hand.taken < deck.room and (
            hand.gain > 0 or highest_score(deck, hand) >= deck.live.stay_at
        )
    return (hand.taken < deck.room) & (
        is_short | (hand.gain > 0) & (hand.busts <= deck.live.most_busts)
    )


cdef inline bint is_live(const Deck *deck) noexcept nogil:
    return deck.cards > 0 and draws_on(deck, first_hand(deck))


cdef inline int64_t smallest_sum(const Deck *deck, int count) noexcept nogil:
    cdef int64_t total = 0
    cdef int number
    for number in range(deck.size - count, deck.size):
        total += deck.value[number]
    return total


cdef inline int64_t surely_in_reach(const Deck *deck) noexcept nogil:
    # The highest score that is still open after the smallest numbers have taken all places but one.
    cdef Hand hand = first_hand(deck)
    if not is_capped(deck) or deck.room == 0:
        return deck.highest
    hand.score += smallest_sum(deck, deck.room - 1)
    hand.taken = deck.room - 1
    return highest_score(deck, hand)


cdef inline void set_rule(Deck *deck, Rule rule, int64_t threshold) noexcept nogil:
    # For a deck that has all its numbers and its room. It starts out FOR_AVERAGE.
    if rule == FOR_AVERAGE:
        return
    sort_by_value(deck)
    deck.target = threshold
    deck.highest = deck.lowest_end = highest_score(deck, first_hand(deck))
    if is_capped(deck):
        deck.lowest_end = deck.score + smallest_sum(deck, deck.room)
    if rule != FOR_TARGET:
        deck.live = LiveTest(max(min(threshold, deck.highest + 1), 0), -1, False)
    elif 0 < threshold <= deck.highest:
        # Past the target, only a draw that risks nothing keeps the chance at 1.
        deck.live = LiveTest(threshold, 0, threshold > surely_in_reach(deck))
    # Otherwise every way to play has the same chance, and the average decides.
