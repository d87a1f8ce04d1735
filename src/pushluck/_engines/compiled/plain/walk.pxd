# The forward sum over a list of live hands: the method for small or scattered decks.
from libc.stdint cimport int64_t, uint32_t, uint64_t
from libc.stdlib cimport free, malloc
from libc.string cimport memset

from .deck cimport (
    ENDINGS, MEAN, Deck, LongSum, Sums, add_term, first_gain, is_capped, takes_room, top_score,
)
from ..native cimport CANCELLED, NO_MEMORY, SOLVED, TOO_LARGE, Status, Progress, cancelled
from .rule cimport Hand, bit_of, draws_on, with_number
from .steps cimport (
    CHILD_COST, COUNT_BITS, HAND_COST, HELD_BITS, MOST_HELD, SIZE_BITS, TAIL, LiveHands, WalkStops,
    WalkTail, forward_steps, grow_cost, tail_cost,
)


cdef enum:
    BLOCK_BITS = 8
    BLOCK = 1 << BLOCK_BITS  # a longer list is halved, so that it stays in the first-level cache
    SLACK = 8  # one vector past the last hand
    # Longer lists go on the heap: a progress callback runs on this stack, and may call again.
    STACK_BITS = 6
    STACK_HANDS = (1 << STACK_BITS) + SLACK

cdef struct Pending:
    int start
    int next_number

cdef struct WalkSize:
    double visits
    double hands


cdef inline bint has_tail(const Deck *deck, int wanted) noexcept nogil:
    # The last numbers need not be stored where only the positive gains are summed.
    return wanted == MEAN and not deck.live.stay_at


cdef inline int stored_numbers(const Deck *deck, int wanted) noexcept nogil:
    if not has_tail(deck, wanted):
        return deck.size
    return max(deck.size - TAIL, deck.extras if is_capped(deck) else 0)


cdef inline bint can_walk(const Deck *deck, int wanted) noexcept nogil:
    # Below a score to stay at, a live hand's gain can be far below 0.
    if deck.live.stay_at and <double>top_score(deck) * deck.cards > 1e15:
        return False
    return wanted != ENDINGS or deck.size <= HELD_BITS


cdef inline double walk_cost(const Deck *deck, int wanted, WalkSize size, int lanes) noexcept nogil:
    cdef double per_hand = tail_cost(lanes) if has_tail(deck, wanted) else HAND_COST
    if wanted == ENDINGS:
        per_hand += CHILD_COST * deck.size
    return size.visits * grow_cost(lanes) + size.hands * per_hand


cdef inline int walk_capacity(int stored) noexcept nogil:
    # Each number after the first BLOCK_BITS can set one block aside.
    return (max(stored - BLOCK_BITS, 0) + 2) * BLOCK + SLACK


cdef inline size_t walk_bytes(const Deck *deck, int wanted) noexcept nogil:
    cdef int stored = stored_numbers(deck, wanted), words = 4 if wanted == ENDINGS else 3
    return 8 * words * walk_capacity(stored) + stored * sizeof(Pending)


cdef inline void prepare_tail(WalkTail *tail, const Deck *deck, int stored) noexcept nogil:
    cdef double[1 << TAIL] score, busts
    cdef double value, copies
    cdef int i, subset, bit
    score[0] = busts[0] = tail.loss[0] = 0
    tail.weight[0] = 1
    for i in range(TAIL):
        # A deck shorter than the tail is filled up with numbers that have no copies.
        value = deck.value[stored + i] if stored + i < deck.size else 0
        copies = deck.copies[stored + i] if stored + i < deck.size else 0
        tail.value[i] = value
        tail.spare[i] = copies - 1
        bit = 1 << i
        for subset in range(bit):
            score[bit + subset] = score[subset] + value
            busts[bit + subset] = busts[subset] + (copies - 1)
            tail.weight[bit + subset] = tail.weight[subset] * copies
            tail.loss[bit + subset] = (
                tail.loss[subset]
                + (copies - 1) * score[bit + subset]
                + value * (busts[subset] + copies)
            )


cdef inline void find_chances(double *chance, const Deck *deck) noexcept nogil:
    # By size k: k! / (N (N-1) ... (N-k)), and 0 where the tail is filled up.
    cdef int size, largest = min(deck.size, MOST_HELD)
    chance[0] = 1.0 / deck.cards
    for size in range(1, largest + 1):
        chance[size] = chance[size - 1] * (size / <double>max(deck.cards - size, 1))
    memset(chance + largest + 1, 0, TAIL * sizeof(double))


cdef inline Hand hand_at(const LiveHands *hands, int i) noexcept nogil:
    return Hand(
        <uint32_t>hands.risk[i],
        hands.risk[i] >> 32,
        hands.gain[i] >> COUNT_BITS,
        hands.gain[i] >> SIZE_BITS & MOST_HELD,
        <uint64_t>hands.held[i] if hands.held != NULL else 0,
    )


cdef inline double share_of(const LiveHands *hands, int i, const double *chance) noexcept nogil:
    # The chance of holding that hand, and then drawing one given card.
    return hands.weight[i] * chance[hands.gain[i] & MOST_HELD]


cdef inline void sum_hands(
    const LiveHands *hands, int start, int end, const double *chance, LongSum *gain, LongSum *bust
) noexcept nogil:
    cdef double gains = 0, busts = 0, share
    cdef Hand hand
    cdef int i
    for i in range(start, end):
        hand, share = hand_at(hands, i), share_of(hands, i, chance)
        gains += share * hand.gain
        busts += share * hand.busts
    add_term(gain, gains)
    add_term(bust, busts)


cdef inline int keep_in_reach(
    const Deck *deck, LiveHands *hands, int start, int end
) noexcept nogil:
    # The vector step cannot tell which hands have lost sight of the target. Returns the new end.
    cdef int i, kept = start
    for i in range(start, end):
        hands.risk[kept], hands.gain[kept] = hands.risk[i], hands.gain[i]
        hands.weight[kept], hands.held[kept] = hands.weight[i], hands.held[i]
        kept += draws_on(deck, hand_at(hands, i))
    return kept


cdef inline double gather_stops(
    const Deck *deck, const LiveHands *hands, int start, int end, const double *chance, Sums *sums
) noexcept nogil:
    # A game stops on a live hand's child that is not live. Returns the chance of a full hand.
    cdef WalkStops to = WalkStops(
        &deck.value[0], &deck.copies[0], deck.size, deck.extras, chance, deck.score, sums.unit,
        sums.stops + sums.scores,
    )
    cdef Hand hand, child
    cdef double share, full_hand = 0
    cdef int i, number
    forward_steps.add_stops(hands, start, end, &to)
    for i in range(start, end if hands.room else start):
        hand = hand_at(hands, i)
        if hand.taken + 1 < deck.room and not deck.live.may_fall_short:
            continue
        for number in range(deck.size):
            if hand.held & bit_of(number):
                continue
            child = with_number(deck, hand, number)
            share = share_of(hands, i, chance) * deck.copies[number]
            if child.taken == deck.room:
                full_hand += share
            elif child.score < deck.live.stay_at and not draws_on(deck, child):
                # It has lost sight of the target, which the vector step cannot tell.
                to.stops[(child.score - deck.score) // sums.unit] += share
    return full_hand


cdef inline void gather_busts(
    const Deck *deck, const LiveHands *hands, int start, int end, const double *chance, Sums *sums
) noexcept nogil:
    cdef Hand hand
    cdef int64_t place
    cdef int i
    for i in range(start, end):
        hand = hand_at(hands, i)
        place = (hand.score - deck.score) // sums.unit
        sums.busts[place] += hand.busts * share_of(hands, i, chance)


cdef inline void bank_stops(Sums *sums) noexcept nogil:
    # Recent chances gather in a second array, so that no float takes in too many terms.
    cdef double *recent = sums.stops + sums.scores
    cdef int64_t i
    for i in range(sums.scores):
        if recent[i]:
            sums.stops[i] += recent[i]
            recent[i] = 0


cdef inline Status walk(
    const Deck *deck, int wanted, double allowed, Progress *progress, Sums *sums
) noexcept nogil:
    # Sums over all live hands, unless that costs more than `allowed` at scalar speed. The start
    # must be live, and no live hand may hold every card. Raw products cannot overflow in a walk
    # that can finish: it meets no hand of more than about 40 numbers.
    cdef int64_t[STACK_HANDS] small_risks, small_gains, small_held
    cdef double[STACK_HANDS] small_weights
    cdef double[MOST_HELD + TAIL + 1] chance
    cdef LiveHands hands = LiveHands(
        &small_risks[0], &small_gains[0], &small_weights[0], &small_held[0],
        min(deck.room, MOST_HELD) if is_capped(deck) else 0,
        deck.live.stay_at, deck.live.most_busts,
    )
    cdef WalkTail tail
    cdef WalkSize block
    cdef LongSum gain = LongSum(0, 0), bust = gain, full_hand = gain
    cdef int stored = stored_numbers(deck, wanted), capacity = walk_capacity(stored)
    cdef int start = 0, end = 1, parents, number = 0, waiting = 0
    cdef double unbanked = 0
    cdef Status status = SOLVED
    cdef Pending *pending = NULL

    if stored > STACK_BITS:
        pending = <Pending *>malloc(walk_bytes(deck, wanted))
        if pending == NULL:
            return NO_MEMORY
        hands.risk = <int64_t *>(pending + stored)
        hands.gain = hands.risk + capacity
        hands.weight = <double *>(hands.gain + capacity)
        hands.held = <int64_t *>(hands.weight + capacity)
    hands.risk[0] = deck.busts << 32 | deck.score
    hands.gain[0] = first_gain(deck) * (1 << COUNT_BITS)
    hands.weight[0] = 1
    if wanted == ENDINGS:
        hands.held[0] = 0
    else:
        hands.held = NULL
    find_chances(chance, deck)
    if has_tail(deck, wanted):
        prepare_tail(&tail, deck, stored)
        tail.chance = &chance[0]

    while True:
        block.visits = 0
        while number < stored:
            if end - start > BLOCK:
                pending[waiting] = Pending(start, number)
                waiting += 1
                start = (start + end) // 2
            block.visits += end - start
            parents = end
            end = forward_steps.grow(
                &hands, start, end, deck.value[number], deck.copies[number],
                takes_room(deck, number), bit_of(number),
            )
            if deck.live.may_fall_short:
                end = keep_in_reach(deck, &hands, parents, end)
            number += 1
        block.hands = end - start
        if has_tail(deck, wanted):
            add_term(&gain, forward_steps.sum_gains(&hands, start, end, &tail))
        else:
            sum_hands(&hands, start, end, chance, &gain, &bust)
        if wanted == ENDINGS:
            add_term(&full_hand, gather_stops(deck, &hands, start, end, chance, sums))
            if sums.busts != NULL:
                gather_busts(deck, &hands, start, end, chance, sums)
            unbanked += block.hands
            if unbanked > 8.0 * sums.scores or waiting == 0:
                bank_stops(sums)
                unbanked = 0
        if cancelled(progress, walk_cost(deck, wanted, block, forward_steps.lanes)):
            status = CANCELLED
            break
        if waiting == 0:
            break
        allowed -= walk_cost(deck, wanted, block, 1)
        if allowed < 0:
            status = TOO_LARGE
            break
        waiting -= 1
        end = start
        start = pending[waiting].start
        number = pending[waiting].next_number

    free(pending)
    sums.gain, sums.bust, sums.full_hand = gain.total, bust.total, full_hand.total
    return status
