"""Scratches shuffled cards; `python/scratch.py` is its twin."""

from cpython.ref cimport PyObject
from libc.stdint cimport int32_t, int64_t, uint32_t

from .native cimport (
    CANCELLED, NO_MEMORY, PL_VERSION, SOLVED, Status, Progress, pl_allocate, pl_release,
    raise_failure, start_progress,
)
from .shuffling cimport (
    Shuffle, Twister, below, is_cancelled, new_shuffle, put_back, read_twister, release_shuffle,
    take,
)

VERSION = PL_VERSION.decode()


cdef struct Symbol:
    int64_t wins
    uint32_t hits
    uint32_t ends_at  # 0 if it never ends the card

cdef struct Step:
    int32_t symbol
    uint32_t need
    uint32_t passed

cdef struct Card:
    Symbol *symbols
    Step *steps
    int symbol_count  # one more symbol stands for none
    int step_count
    uint32_t spaces
    uint32_t scratches
    bint pays_all
    bint skips_blanks


cdef inline bint scratch_one(
    const Card *card, Shuffle *pile, Twister *twister, double *draws
) noexcept nogil:
    # Whether a symbol pays.
    cdef uint32_t covered = card.spaces, scratches = card.scratches, reached = 0, place
    cdef Symbol *symbol
    cdef bint has_paid = False
    cdef int i
    if card.skips_blanks:
        for place in range(pile.size):
            reached += below(twister, covered - place) < scratches - reached
        covered, scratches = pile.size, reached
        draws[0] += pile.size
    cdef uint32_t first = covered, last = covered - scratches
    while covered > last and pile.left and not has_paid:
        place = below(twister, covered)
        covered -= 1
        if place < pile.left:
            symbol = &card.symbols[take(pile, place)]
            symbol.hits += 1
            has_paid = symbol.hits == symbol.ends_at
            symbol.wins += has_paid
    draws[0] += first - covered
    for i in range(0 if has_paid else card.step_count):
        symbol = &card.symbols[card.steps[i].symbol]
        if card.steps[i].need <= symbol.hits < card.steps[i].passed:
            symbol.wins += card.pays_all or not has_paid
            has_paid = True
    return has_paid


cdef Status play(
    const Card *card, Shuffle pile, Twister *twister, int64_t games, Progress *progress
) noexcept nogil:
    cdef int64_t played
    cdef double draws
    cdef int i
    for played in range(games):
        draws = 1 + card.step_count
        card.symbols[card.symbol_count].wins += not scratch_one(card, &pile, twister, &draws)
        put_back(&pile)
        for i in range(card.symbol_count):
            card.symbols[i].hits = 0
        if is_cancelled(progress, draws, played, games):
            return CANCELLED
    return SOLVED


def scratch_many(described, simulation):
    """See the twin. The spaces fit 32 bits."""
    cdef Card card = Card(
        NULL, NULL, len(described.copies), len(described.steps), described.spaces,
        described.scratches, described.pays == "all", described.skips_blanks,
    )
    cdef int64_t games = simulation.games
    cdef Twister twister
    cdef Shuffle pile
    cdef Progress progress
    cdef Status status
    cdef int i, symbol
    read_twister(&twister, simulation)
    report = simulation.report
    start_progress(&progress, <PyObject *>report)
    try:
        new_shuffle(&pile, described.copies)
        card.symbols = <Symbol *>pl_allocate(card.symbol_count + 1, sizeof(Symbol))
        card.steps = <Step *>pl_allocate(card.step_count, sizeof(Step))
        if card.symbols == NULL or card.steps == NULL:
            raise_failure(NO_MEMORY)
        for i, (symbol, need, passed) in enumerate(described.steps):
            card.steps[i] = Step(symbol, need, passed)
            card.symbols[symbol].ends_at = need if described.pays == "first" else 0
        with nogil:
            status = play(&card, pile, &twister, games, &progress)
        raise_failure(status)
        return [card.symbols[i].wins for i in range(card.symbol_count + 1)]
    finally:
        release_shuffle(&pile)
        pl_release(card.symbols)
        pl_release(card.steps)
