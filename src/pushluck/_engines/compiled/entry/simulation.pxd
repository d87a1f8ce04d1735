# Plays shuffled games of the draw game; `python/entry/simulation.py` is the twin.
from cpython.ref cimport PyObject
from libc.stdint cimport int64_t
from libc.string cimport memset

from ..native cimport CANCELLED, SOLVED, Status, Progress, raise_failure, start_progress
from ..shuffling cimport (
    Shuffle, Twister, below, is_cancelled, new_shuffle, put_back, read_twister, release_shuffle,
    take,
)
from .cursor cimport Cursor, cursor_draws, cursor_score, cursor_take, restart


cdef enum:
    ROOM = 1024

cdef struct Tally:
    int64_t played
    int64_t counts[ROOM]  # of the scores from 0 to ROOM - 1
    int64_t others[ROOM]  # any other score is listed, for Python to count
    int listed


cdef inline Status play_until_full(
    Cursor *cursor, Shuffle pile, Twister *twister, int64_t games, Tally *tally, Progress *progress
) noexcept nogil:
    cdef int64_t score
    while tally.played < games and tally.listed < ROOM:
        restart(cursor)
        while cursor_draws(cursor):
            cursor_take(cursor, take(&pile, below(twister, pile.left)))
        score = <int64_t>cursor_score(cursor)
        if 0 <= score < ROOM:
            tally.counts[score] += 1
        else:
            tally.others[tally.listed] = score
            tally.listed += 1
        if is_cancelled(progress, 1 + pile.size - pile.left, tally.played, games):
            return CANCELLED
        put_back(&pile)
        tally.played += 1
    return SOLVED


cdef inline dict play_many(Cursor *cursor, list copies, simulation):
    cdef int64_t games = simulation.games
    cdef Twister twister
    cdef Shuffle pile
    cdef Tally tally
    cdef Progress progress
    cdef Status status
    cdef dict counts = {}
    cdef int i
    memset(&tally, 0, sizeof(Tally))
    read_twister(&twister, simulation)
    report = simulation.report
    start_progress(&progress, <PyObject *>report)
    try:
        new_shuffle(&pile, copies)
        while tally.played < games:
            with nogil:
                status = play_until_full(cursor, pile, &twister, games, &tally, &progress)
            raise_failure(status)
            for i in range(tally.listed):
                score = <object>tally.others[i]
                counts[score] = counts.get(score, 0) + 1
            tally.listed = 0
    finally:
        release_shuffle(&pile)
    for i in range(ROOM):
        if tally.counts[i]:
            counts[i] = tally.counts[i]
    return counts
