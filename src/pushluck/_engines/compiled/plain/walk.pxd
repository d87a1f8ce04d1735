# The forward sum over a list of live hands: the method for small or scattered decks.
from libc.math cimport INFINITY, frexp
from libc.stdint cimport int16_t, int64_t, uint32_t
from libc.stdlib cimport free, malloc
from libc.string cimport memset

from .deck cimport GAINS, Deck, Measure, first_gain, is_capped, takes_room
from ..native cimport CANCELLED, NO_MEMORY, SOLVED, TOO_LARGE, Status, Watch, cancelled
from .steps cimport (
    COUNT_BITS, MOST_HELD, TAIL, LiveHands, WalkTail, forward_steps, grow_cost, tail_cost,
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


cdef inline double walk_cost(WalkSize size, int lanes) noexcept nogil:
    return size.visits * grow_cost(lanes) + size.hands * tail_cost(lanes)


cdef inline int stored_numbers(const Deck *deck, Measure measure) noexcept nogil:
    # The rest are the tail, which sums gains alone, and under a cap has no extras.
    if measure != GAINS:
        return deck.size
    return max(deck.size - TAIL, deck.extras if is_capped(deck) else 0)


cdef inline int walk_capacity(int stored) noexcept nogil:
    # Each number after the first BLOCK_BITS can set one block aside.
    return (max(stored - BLOCK_BITS, 0) + 2) * BLOCK + SLACK


cdef inline size_t walk_bytes(int stored) noexcept nogil:
    return 24 * walk_capacity(stored) + stored * sizeof(Pending)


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
        chance[size] = chance[size - 1] * (size / <double>(deck.cards - size))
    memset(chance + largest + 1, 0, TAIL * sizeof(double))


cdef inline double sum_busts(
    const LiveHands *hands, int start, int end, const double *chance
) noexcept nogil:
    cdef double total = 0
    cdef int i
    for i in range(start, end):
        total += hands.weight[i] * (hands.risk[i] >> 32) * chance[hands.gain[i] & MOST_HELD]
    return total


cdef inline Status walk(
    const Deck *deck, Measure measure, double allowed, Watch *watch, double *result
) noexcept nogil:
    # Sums over all live hands, unless that costs more than `allowed` at scalar speed. The deck
    # must have a duplicate and a live start. Raw products cannot overflow in a walk that can
    # finish: it meets no hand of more than about 40 numbers.
    cdef int64_t[STACK_HANDS] small_risks, small_gains
    cdef double[STACK_HANDS] small_weights
    cdef double[MOST_HELD + TAIL + 1] chance
    cdef LiveHands hands = LiveHands(&small_risks[0], &small_gains[0], &small_weights[0], 0)
    cdef WalkTail tail
    cdef WalkSize block
    cdef int stored = stored_numbers(deck, measure), capacity = walk_capacity(stored)
    cdef int start = 0, end = 1, number = 0, waiting = 0
    cdef double total = 0, lost = 0, part, before
    cdef Status status = SOLVED
    cdef int64_t *heap = NULL
    cdef Pending *pending = NULL

    if stored > STACK_BITS:
        heap = <int64_t *>malloc(walk_bytes(stored))
        if heap == NULL:
            return NO_MEMORY
        hands = LiveHands(heap, heap + capacity, <double *>(heap + 2 * capacity), 0)
        pending = <Pending *>(heap + 3 * capacity)
    if is_capped(deck):
        hands.room = min(deck.room, MOST_HELD)
    hands.risk[0] = deck.busts << 32 | deck.score
    hands.gain[0] = first_gain(deck) << COUNT_BITS
    hands.weight[0] = 1
    find_chances(chance, deck)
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
            end = forward_steps.grow(
                &hands, start, end, deck.value[number], deck.copies[number],
                takes_room(deck, number),
            )
            number += 1
        block.hands = end - start
        if measure == GAINS:
            part = forward_steps.sum_gains(&hands, start, end, &tail)
        else:
            part = sum_busts(&hands, start, end, chance)
        # Compensated, since a long walk adds millions of blocks.
        part -= lost
        before = total
        total += part
        lost = (total - before) - part
        if cancelled(watch, walk_cost(block, forward_steps.lanes)):
            status = CANCELLED
            break
        if waiting == 0:
            break
        allowed -= walk_cost(block, 1)
        if allowed < 0:
            status = TOO_LARGE
            break
        waiting -= 1
        end = start
        start = pending[waiting].start
        number = pending[waiting].next_number

    if heap != NULL:
        free(heap)
    result[0] = total
    return status


cdef struct Sample:
    double hands
    int64_t score
    int64_t busts
    int64_t gain
    int taken

cdef enum:
    BINS = 64  # half octaves, up to 2^30
    GROUPS = BINS * BINS

cdef struct Samples:
    Sample[GROUPS] hands
    Sample[GROUPS] children
    int16_t[GROUPS] place


cdef inline int half_octave(int64_t amount) noexcept nogil:
    cdef int exponent
    cdef double mantissa = frexp(<double>amount, &exponent)
    return 2 * exponent + (mantissa >= 0.75)


cdef inline int group_of(const Sample *hand) noexcept nogil:
    return (half_octave(hand.score) * BINS + half_octave(hand.busts) + 521 * hand.taken) % GROUPS


cdef inline Status estimate_walk(
    const Deck *deck, int stored, double enough, WalkSize *size
) noexcept nogil:
    # Runs the walk on one random hand from each class of like score, busts and room,
    # weighted by the hands it stands for. Stops once it has counted `enough`.
    cdef Samples *samples = <Samples *>malloc(sizeof(Samples))
    if samples == NULL:
        return NO_MEMORY
    cdef Sample *known
    cdef Sample child
    cdef int count = 1, born, number, i, group
    cdef int64_t value, spare
    cdef uint32_t random = 1
    memset(samples.place, 0, sizeof(samples.place))
    samples.hands[0] = Sample(1, deck.score, deck.busts, first_gain(deck), 0)
    samples.place[group_of(&samples.hands[0])] = 1
    size[0] = WalkSize(0, 1)
    for number in range(stored):
        if size.hands > enough:
            size.hands = INFINITY
            break
        size.visits += size.hands
        value, spare = deck.value[number], deck.copies[number] - 1
        born = 0
        for i in range(count):
            child = samples.hands[i]
            child.gain -= child.score * spare + value * (child.busts + 2 * spare + 1)
            child.score += value
            child.busts += spare
            child.taken += takes_room(deck, number)
            samples.children[born] = child
            born += child.gain > 0 and child.taken < deck.room
        for i in range(born):
            child = samples.children[i]
            size.hands += child.hands
            group = group_of(&child)
            if samples.place[group] == 0:
                samples.hands[count] = child
                count += 1
                samples.place[group] = count
                continue
            known = &samples.hands[samples.place[group] - 1]
            known.hands += child.hands
            random = random * 1664525u + 1013904223u
            if random * known.hands < child.hands * 4294967296.0:
                child.hands = known.hands
                known[0] = child
    free(samples)
    return SOLVED
