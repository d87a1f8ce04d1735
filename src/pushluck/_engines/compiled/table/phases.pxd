# The action cards, reduced to a graph of phases. The twin in Python
# follows forced draws card by card where this folds them into runs.
# A phase is everything about a position but the numbers and modifiers in the hand.
from libc.stdlib cimport free, realloc
from libc.string cimport memmove

from ..native cimport NO_MEMORY, SOLVED, TOO_LARGE, Status, pl_allocate, pl_release
from .runs cimport FORCED_DRAWS, Run, longest, run_from
from ..position cimport Effects, PileCounts


cdef enum:
    END = -1  # the game is over and the hand is scored
    BUST = -2
    MAX_PHASES = 50000
    PHASE_COST = 500  # nanoseconds to list and link one: ten binary searches
    # A phase's step is how many other cards its run has had, or one of these.
    MUST_DRAW = -1
    CHOOSING = 1 << 30
    # The moves from a phase.
    NEW_CARD = 0  # a number or modifier that joins the hand
    DUPLICATE = 1
    NEW_SECOND_CHANCE = 2
    NEW_FLIP_THREE = 3
    NEW_FREEZE = 4
    RELEASE = 5  # no card: a run ends, and the player chooses again
    MOVES = 6

cdef struct Actions:  # those drawn so far
    int second_chances
    int forgiven  # only how many duplicates were forgiven matters, not which
    int flip_threes  # without those inside the present run
    int step
    bint is_protected

cdef struct Phase:
    Actions actions
    int after[MOVES]  # a later phase, END or BUST; while choosing, NEW_CARD stays here
    int copies[MOVES]  # left of each action card; 0 for any move that cannot happen
    int slot  # phases that are never needed together share the memory of one slot
    int kept  # its place among the planes of draw values, or -1
    bint has_exit  # whether the pile can run out here with play going on
    double exit  # what that is worth

cdef struct Phases:
    Effects start
    Phase *all
    int count
    int slots


cdef inline bint is_in_run(const Actions *actions) noexcept nogil:
    return 0 <= actions.step < CHOOSING


cdef inline Actions actions_for(
    int second_chances, int forgiven, int flip_threes, Effects effects
) noexcept nogil:
    # At a choice, or at the start.
    cdef int step = CHOOSING
    if effects.forced:
        step = MUST_DRAW if effects.forced == 1 and not effects.has_freeze else 0
    return Actions(second_chances, forgiven, flip_threes, step, effects.is_protected)


cdef inline double cards_left(const Actions *actions, const PileCounts *pile) noexcept nogil:
    # Before the hand's are taken off. A run leaves its flip-threes and freezes to its forks.
    cdef double cards = pile.active - actions.second_chances - actions.forgiven
    if is_in_run(actions):
        return cards - pile.flip_threes - pile.freezes
    return cards - actions.flip_threes


cdef inline int copies_left(
    const Actions *actions, int move, Effects start, const PileCounts *pile
) noexcept nogil:
    cdef Run run = run_from(actions.flip_threes, start, pile)
    if move == NEW_SECOND_CHANCE:
        return <int>pile.second_chances - actions.second_chances
    if move == NEW_FLIP_THREE or move == NEW_FREEZE:
        return 0 if is_in_run(actions) else run.freezes if move == NEW_FREEZE else run.flip_threes
    if move == RELEASE:
        return (
            is_in_run(actions) and not run.has_freeze and actions.step >= run.owed
            and (actions.step - run.owed) % (FORCED_DRAWS - 1) == 0
        )
    return 1


cdef inline int make_move(
    Actions *actions, int move, Effects start, const PileCounts *pile
) noexcept nogil:
    # Returns END or BUST, or 0 if `actions` is now the next phase's.
    cdef Run run = run_from(actions.flip_threes, start, pile)
    if move == NEW_FREEZE:
        return END
    if move == NEW_FLIP_THREE:
        actions.flip_threes, actions.step = actions.flip_threes + 1, 0
        return 0
    if move == DUPLICATE:
        if not actions.is_protected or actions.forgiven == pile.duplicates:
            return BUST
        actions.is_protected, actions.forgiven = False, actions.forgiven + 1
    elif move == NEW_SECOND_CHANCE:
        actions.is_protected, actions.second_chances = True, actions.second_chances + 1
    if is_in_run(actions):
        actions.step += move != RELEASE
        if move != RELEASE and actions.step < longest(run):
            return 0
        if run.has_freeze:
            return END
        actions.flip_threes += (actions.step - run.owed) // (FORCED_DRAWS - 1)
    actions.step = CHOOSING
    return 0


cdef inline int compare(const Actions *a, const Actions *b) noexcept nogil:
    # Every move leads up this order.
    return (
        a.flip_threes - b.flip_threes
        or a.step - b.step
        or a.second_chances + a.forgiven - b.second_chances - b.forgiven
        or a.forgiven - b.forgiven
        or <int>a.is_protected - <int>b.is_protected
    )


cdef inline int place_for(const Phases *phases, const Actions *actions) noexcept nogil:
    cdef int low = 0, high = phases.count, middle
    while low < high:
        middle = (low + high) // 2
        if compare(&phases.all[middle].actions, actions) < 0:
            low = middle + 1
        else:
            high = middle
    return low


cdef inline int find_phase(const Phases *phases, const Actions *actions) noexcept nogil:
    # Its index, or -1.
    cdef int place = place_for(phases, actions)
    if place == phases.count or compare(&phases.all[place].actions, actions):
        return -1
    return place


cdef inline Status list_phases(
    Phases *phases, Effects start, const PileCounts *pile, int most
) noexcept nogil:
    # A move leads up the order, so the list is extended as it is read.
    cdef int capacity = 8, index = 0, move, place
    cdef Actions after
    cdef void *grown
    phases.count, phases.all = 0, <Phase *>realloc(NULL, capacity * sizeof(Phase))
    if phases.all == NULL:
        return NO_MEMORY
    phases.count, phases.all[0].actions = 1, actions_for(0, 0, 0, start)
    while index < phases.count:
        if phases.count + MOVES > capacity:
            capacity *= 2
            grown = realloc(phases.all, capacity * sizeof(Phase))
            if grown == NULL:
                return NO_MEMORY
            phases.all = <Phase *>grown
        for move in range(MOVES):
            after = phases.all[index].actions
            if not copies_left(&after, move, start, pile):
                continue
            if not make_move(&after, move, start, pile) and find_phase(phases, &after) < 0:
                place = place_for(phases, &after)
                memmove(
                    phases.all + place + 1, phases.all + place,
                    (phases.count - place) * sizeof(Phase),
                )
                phases.all[place].actions = after
                phases.count += 1
        if phases.count > most:
            return TOO_LARGE
        index += 1
    return SOLVED


cdef inline Status build_phases(
    Phases *phases, Effects start, const PileCounts *pile, double memory
) noexcept nogil:
    # After TOO_LARGE, `count` says how far it got. The caller releases them in any case.
    cdef int most = <int>min(<double>MAX_PHASES, max(memory / sizeof(Phase), 1000))
    cdef Status status = list_phases(phases, start, pile, most)
    cdef Phase *phase
    cdef Actions after
    cdef int index, move
    phases.start = start
    if status != SOLVED:
        return status
    for index in range(phases.count):
        phase = &phases.all[index]
        phase.kept, phase.has_exit = -1, False
        for move in range(MOVES):
            after = phase.actions
            phase.copies[move] = copies_left(&after, move, start, pile)
            phase.after[move] = END
            if phase.copies[move]:
                phase.after[move] = (
                    make_move(&after, move, start, pile) or find_phase(phases, &after)
                )
    return share_slots(phases)


cdef inline Status share_slots(Phases *phases) noexcept nogil:
    # Going backward, a phase holds a slot until the first phase that leads to it is done.
    cdef int *first_source = <int *>pl_allocate(2 * phases.count, sizeof(int))
    if first_source == NULL:
        return NO_MEMORY
    cdef int *vacant = first_source + phases.count
    cdef int index, move, target, vacancies = 0
    for index in range(phases.count - 1, -1, -1):
        for move in range(MOVES):
            if phases.all[index].after[move] > index:
                first_source[phases.all[index].after[move]] = index
    phases.slots = 0
    for index in range(phases.count - 1, -1, -1):
        if vacancies:
            vacancies -= 1
            phases.all[index].slot = vacant[vacancies]
        else:
            phases.all[index].slot = phases.slots
            phases.slots += 1
        for move in range(MOVES):
            target = phases.all[index].after[move]
            if target > index and first_source[target] == index:
                vacant[vacancies] = phases.all[target].slot
                vacancies += 1
    pl_release(first_source)
    return SOLVED


cdef inline void release_phases(Phases *phases) noexcept nogil:
    free(phases.all)
    phases.all = NULL
