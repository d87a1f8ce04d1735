# How long a walk would be, from a sample of its hands.
from libc.math cimport INFINITY, frexp
from libc.stdint cimport int16_t, int64_t, uint32_t
from libc.stdlib cimport free, malloc
from libc.string cimport memset

from .deck cimport Deck
from ..native cimport NO_MEMORY, SOLVED, Status
from .rule cimport Hand, draws_on, first_hand, with_number
from .walk cimport WalkSize


cdef struct Sample:
    Hand hand
    double weight  # how many hands it stands for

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


cdef inline int group_of(Hand hand) noexcept nogil:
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
    cdef uint32_t random = 1
    memset(samples.place, 0, sizeof(samples.place))
    samples.hands[0].hand, samples.hands[0].weight = first_hand(deck), 1
    samples.place[group_of(first_hand(deck))] = 1
    size[0] = WalkSize(0, 1)
    for number in range(stored):
        if size.hands > enough:
            size.hands = INFINITY
            break
        size.visits += size.hands
        born = 0
        for i in range(count):
            child = samples.hands[i]
            child.hand = with_number(deck, child.hand, number)
            samples.children[born] = child
            born += draws_on(deck, child.hand)
        for i in range(born):
            child = samples.children[i]
            size.hands += child.weight
            group = group_of(child.hand)
            if samples.place[group] == 0:
                samples.hands[count] = child
                count += 1
                samples.place[group] = count
                continue
            known = &samples.hands[samples.place[group] - 1]
            known.weight += child.weight
            random = random * 1664525u + 1013904223u
            if random * known.weight < child.weight * 4294967296.0:
                known.hand = child.hand
    free(samples)
    return SOLVED
