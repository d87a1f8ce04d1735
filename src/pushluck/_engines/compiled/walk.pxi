# The forward sum over a list of live hands: the method for small or scattered decks.

cdef enum:
    BLOCK = 256  # a longer list is halved, so that the walk stays in the first-level cache
    BLOCK_BITS = 8
    STACK_HANDS = 6 * BLOCK + 8

cdef struct Pending:
    int start
    int next_number


cdef inline int walk_capacity(const Deck *deck) noexcept nogil:
    # Each number after the first BLOCK_BITS can set one block aside.
    return (max(deck.size - TAIL - BLOCK_BITS, 0) + 2) * BLOCK + 8


cdef inline double grow_cost(int lanes) noexcept nogil:
    return 0.15 + 0.75 / lanes


cdef inline double tail_cost(int lanes) noexcept nogil:
    return 0.3 + 9.0 / lanes


cdef inline void prepare_tail(
    Tail *tail, const Deck *deck, int stored, double *chance
) noexcept nogil:
    cdef double[1 << TAIL] score, busts
    cdef double value, copies
    cdef int i, subset, bit, size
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
    memset(chance, 0, (TAIL + 1) * sizeof(double))
    chance[0] = 1.0 / deck.cards
    for size in range(1, deck.size + 1):
        chance[size] = chance[size - 1] * (size / <double>(deck.cards - size))
    tail.chance = chance


cdef Status walk(const Deck *deck, Watch *watch, double *result) noexcept nogil:
    # Sums the gains of all live hands. The deck must have a duplicate and a live start.
    # Raw products cannot overflow: a hand of k numbers has 2^k live subsets, so
    # no walk that could finish meets one of more than about 40.
    cdef int64_t[STACK_HANDS] small_risks, small_gains
    cdef double[STACK_HANDS] small_weights
    cdef double[MAX_KINDS + 1] chance
    cdef Pending[MAX_KINDS] pending
    cdef Hands hands
    cdef Tail tail
    cdef int capacity = walk_capacity(deck), stored = max(deck.size - TAIL, 0)
    cdef int start = 0, end = 1, number = 0, waiting = 0, visited
    cdef double total = 0, lost = 0, part, before
    cdef Status status = SOLVED
    cdef int64_t *heap = NULL

    if capacity <= STACK_HANDS:
        hands = Hands(&small_risks[0], &small_gains[0], &small_weights[0])
    else:
        heap = <int64_t *>malloc(3 * capacity * sizeof(int64_t))
        if heap == NULL:
            return NO_MEMORY
        hands = Hands(heap, heap + capacity, <double *>(heap + 2 * capacity))
    hands.risk[0] = deck.busts << 32 | deck.score
    hands.gain[0] = first_gain(deck) << SIZE_BITS
    hands.weight[0] = 1
    prepare_tail(&tail, deck, stored, chance)

    while True:
        visited = 0
        while number < stored:
            if end - start > BLOCK:
                pending[waiting] = Pending(start, number)
                waiting += 1
                start = (start + end) // 2
            visited += end - start
            end = steps.grow(&hands, start, end, deck.value[number], deck.copies[number])
            number += 1
        # Compensated, since a long walk adds millions of blocks.
        part = steps.sum_gains(&hands, start, end, &tail) - lost
        before = total
        total += part
        lost = (total - before) - part
        part = visited * grow_cost(steps.lanes) + (end - start) * tail_cost(steps.lanes)
        if cancelled(watch, part):
            status = CANCELLED
            break
        if waiting == 0:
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

cdef struct WalkSize:
    double visits
    double hands

cdef enum:
    BINS = 64


cdef inline int half_octave(int64_t amount) noexcept nogil:
    cdef int exponent
    cdef double mantissa = frexp(<double>amount, &exponent)
    return 2 * exponent + (mantissa >= 0.75)


cdef Status estimate_walk(const Deck *deck, double enough, WalkSize *size) noexcept nogil:
    # Runs the walk on one random hand from each class of like score and busts,
    # weighted by the hands it stands for. Stops once it has counted `enough`.
    cdef int16_t[BINS * BINS] place
    cdef Sample *samples = <Sample *>malloc(2 * BINS * BINS * sizeof(Sample))
    if samples == NULL:
        return NO_MEMORY
    cdef Sample *children = samples + BINS * BINS
    cdef Sample *known
    cdef Sample child
    cdef int count = 1, born, number, i, group
    cdef int64_t value, spare
    cdef uint32_t random = 1
    memset(place, 0, sizeof(place))
    samples[0] = Sample(1, deck.score, deck.busts, first_gain(deck))
    place[half_octave(deck.score) * BINS + half_octave(deck.busts)] = 1
    size[0] = WalkSize(0, 1)
    for number in range(deck.size - TAIL):
        if size.hands > enough:
            size.hands = INFINITY
            break
        size.visits += size.hands
        value, spare = deck.value[number], deck.copies[number] - 1
        born = 0
        for i in range(count):
            child = samples[i]
            child.gain -= child.score * spare + value * (child.busts + 2 * spare + 1)
            child.score += value
            child.busts += spare
            children[born] = child
            born += child.gain > 0
        for i in range(born):
            child = children[i]
            size.hands += child.hands
            group = half_octave(child.score) * BINS + half_octave(child.busts)
            if place[group] == 0:
                samples[count] = child
                count += 1
                place[group] = count
                continue
            known = &samples[place[group] - 1]
            known.hands += child.hands
            random = random * 1664525u + 1013904223u
            if random * known.hands < child.hands * 4294967296.0:
                child.hands = known.hands
                known[0] = child
    free(samples)
    return SOLVED


cdef inline double walk_cost(WalkSize size, int lanes) noexcept nogil:
    return size.visits * grow_cost(lanes) + size.hands * tail_cost(lanes)
