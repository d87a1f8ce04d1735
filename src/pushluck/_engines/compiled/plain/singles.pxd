# The forward sum for a long deck of mostly single cards, where rows for each size would be slow.
#
# The chance of a hand of k cards is the integral of p^k (1-p)^(N-k-1) over p. At each p the single
# cards are held independently, so one row by score does for all sizes; Gauss's rule sums over p.
# docs/internals/plain-games.md bounds what this leaves out, which is less than rounding does.
from libc.math cimport INFINITY, ldexp, sqrt
from libc.stdint cimport int64_t
from libc.string cimport memset

from .deck cimport MEAN, Deck, Measure, gcd, is_capped
from ..native cimport (
    CANCELLED, NO_MEMORY, SOLVED, Status, Progress, cancelled, pl_allocate, pl_release,
)
from .steps cimport (
    LONGEST_STEP, NEAR_CELL_COST, NODE_COST, PAGE_COST, ROW_COST, forward_steps,
)


cdef extern from *:
    const double NEGLIGIBLE "1e-22"  # the chance of a score that is dropped from an end of the row
    const double SPREADS "4.8"  # by Hoeffding, a score is this far from its mean with chance e^-46

cdef enum:
    MOST_REPEATED = 16  # each node visits all their subsets

cdef struct Singles:
    const Deck *deck
    int repeated[MOST_REPEATED]  # the places of the other numbers
    int repeats
    int nodes
    int64_t unit
    int64_t top  # the score of all the single cards, in units
    double spread  # the root of the sum of their squares
    double memory
    double cost

cdef struct ScoreRow:
    # The single cards' score when each is held with chance `p`. It is filled only if needed.
    double p
    bint is_filled
    int64_t low
    int64_t high
    double *cells  # backwards, with score s at cells[-s]; all zero between uses
    double *sums  # for each score from `low`: the chance up to it, and the sum of those before


cdef inline void plan_singles(Singles *plan, const Deck *deck) noexcept nogil:
    # The cost is infinite for a deck that this method does not suit.
    cdef double squares = 0, cells = 0
    cdef int64_t value
    cdef int i
    plan.deck, plan.cost, plan.memory = deck, INFINITY, 0
    plan.repeats = plan.unit = plan.top = 0
    for i in range(deck.size):
        if deck.copies[i] == 1:
            plan.unit = gcd(deck.value[i], plan.unit)
        elif plan.repeats == MOST_REPEATED:
            return
        else:
            plan.repeated[plan.repeats] = i
            plan.repeats += 1
    if is_capped(deck) or deck.live.stay_at or plan.unit == 0:
        return
    for i in range(deck.size - 1, -1, -1):
        if deck.copies[i] == 1:
            value = deck.value[i] // plan.unit
            plan.top += value
            squares += value * value
            cells += min(plan.top, 2 * SPREADS * sqrt(squares))
    plan.spread, plan.memory = sqrt(squares), 24 * (plan.top + 1.0)
    plan.nodes = min(deck.size, <int>(9 * sqrt(deck.size)) + plan.repeats) // 2 + 1
    cdef double step = (
        NEAR_CELL_COST * cells + PAGE_COST * plan.top + ldexp(ROW_COST, plan.repeats)
        + NODE_COST * plan.nodes
    )
    if step <= LONGEST_STEP:
        plan.cost = plan.nodes * step


cdef inline double chain_term(int i, double power) noexcept nogil:
    # The terms of the continued fraction of the weight (1-p)^power on [0, 1].
    cdef int half = (i + 1) // 2
    return half * (half + power) / ((i + power) * (i + 1 + power)) if i else 0


cdef inline double gauss_node(int index, int nodes, double power, double *weight) noexcept nogil:
    # A node and its weight in Gauss's rule for (1-p)^power. The nodes are the eigenvalues of a
    # tridiagonal matrix, and the negative pivots of that less p count the ones below p.
    cdef double low = 0, high = 1, p = 0.5, pivot = 1, square, total, even, odd
    cdef int i, below
    while low < p < high:
        below, odd, square, total = 0, 0, 1, 0
        for i in range(nodes):
            even = chain_term(2 * i, power)
            if i:
                square *= pivot * pivot / (odd * even)  # of the orthonormal polynomial of degree i
            total += square
            pivot = even - p - odd * even / pivot
            odd = chain_term(2 * i + 1, power)
            pivot += odd
            if pivot == 0:
                pivot = NEGLIGIBLE
            below += pivot < 0
        low, high = (low, p) if below > index else (p, high)
        p = (low + high) / 2
    weight[0] = 1 / (total * (power + 1))
    return p


cdef inline void fill_scores(const Singles *plan, ScoreRow *row) noexcept nogil:
    # Small values go first, which keeps the row short for longest.
    cdef double *cells = row.cells
    cdef double odds = row.p / (1 - row.p), total = 1, chance = 0, moment = 0
    cdef int64_t low = 0, high = 0, score, value
    cdef int i
    cells[0] = 1
    for i in range(plan.deck.size - 1, -1, -1):
        if plan.deck.copies[i] > 1:
            continue
        value = plan.deck.value[i] // plan.unit
        forward_steps.add_scaled(cells - high - value, cells - high, odds, high - low + 1)
        high += value
        total *= 1 + odds
        while cells[-low] < NEGLIGIBLE * total:
            cells[-low], low = 0, low + 1
        while cells[-high] < NEGLIGIBLE * total:
            cells[-high], high = 0, high - 1
        if total > 1e200:
            for score in range(low, high + 1):
                cells[-score] /= total
            total = 1
    for score in range(low, high + 1):
        moment += chance
        chance += cells[-score] / total
        row.sums[2 * (score - low)], row.sums[2 * (score - low) + 1] = chance, moment
    memset(cells - high, 0, (high - low + 1) * sizeof(double))
    row.low, row.high, row.is_filled = low, high, True


cdef inline double sum_at_node(
    const Singles *plan, ScoreRow *row, Measure measure, int first, int64_t score, int64_t busts,
    int64_t worth,
) noexcept nogil:
    # The sum over a hand joined with any single cards, and any repeated numbers from `first` on.
    cdef int64_t gain = worth - score * busts, slope = (busts + 1) * plan.unit, value, copies
    if gain <= 0:
        return 0
    if first < plan.repeats:
        value = plan.deck.value[plan.repeated[first]]
        copies = plan.deck.copies[plan.repeated[first]]
        return (1 - row.p) * sum_at_node(
            plan, row, measure, first + 1, score, busts, worth
        ) + copies * row.p * sum_at_node(
            plan, row, measure, first + 1, score + value, busts + copies - 1, worth - value * copies
        )
    cdef int64_t last = (gain - 1) // slope  # the highest live score of the single cards
    cdef double mean = row.p * plan.top
    if last >= plan.top or last > mean + SPREADS * plan.spread:
        return gain - slope * mean if measure == MEAN else busts
    if last < mean - SPREADS * plan.spread:
        return 0
    if not row.is_filled:
        fill_scores(plan, row)
    if last < row.low:
        return 0
    last = min(last, row.high)
    cdef const double *sums = row.sums + 2 * (last - row.low)
    if measure == MEAN:
        return (gain - slope * last) * sums[0] + slope * sums[1]
    return busts * sums[0]


cdef inline Status sum_singles(
    const Singles *plan, Measure measure, Progress *progress, double *result
) noexcept nogil:
    cdef const Deck *deck = plan.deck
    cdef double *memory = <double *>pl_allocate(plan.memory, 1)
    cdef double weight
    cdef Status status = SOLVED
    cdef int node
    if memory == NULL:
        return NO_MEMORY
    cdef ScoreRow row = ScoreRow(0, False, 0, 0, memory + plan.top, memory + plan.top + 1)
    result[0] = 0
    for node in range(plan.nodes):
        row.p = gauss_node(node, plan.nodes, deck.cards - deck.size - 1, &weight)
        row.is_filled = False
        weight *= sum_at_node(plan, &row, measure, 0, deck.score, deck.busts, deck.worth)
        result[0] += weight
        if cancelled(progress, plan.cost / plan.nodes):
            status = CANCELLED
            break
    pl_release(memory)
    return status
