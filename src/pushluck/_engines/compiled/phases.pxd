# The action cards, reduced to a graph of phases. `python/phases.py` is the twin.
# A phase is everything about a position but the numbers and modifiers in the hand.
from libc.stdlib cimport free, realloc
from libc.string cimport memmove

from .native cimport NO_MEMORY, SOLVED, TOO_LARGE, Status, pl_allocate, pl_release
from .turn cimport FLIP_THREE, FREEZE, SECOND_CHANCE, Effects, Pile, Role


cdef enum:
    END = -1  # the game is over and the hand is scored
    BUST = -2
    MAX_PHASES = 50000
    PHASE_COST = 500  # nanoseconds to list and link one: ten binary searches
    FORCED_DRAWS = 3
    # The moves from a phase: a new number or modifier, a duplicate, and each action card.
    NEW_CARD = 0
    DUPLICATE = 1
    FIRST_ACTION = 2
    MOVES = FIRST_ACTION + FREEZE - SECOND_CHANCE + 1

cdef struct Actions:  # those drawn so far
    int second_chances
    int forgiven  # only how many duplicates were forgiven matters, not which
    int flip_threes
    int freezes
    Effects effects

cdef struct Phase:
    Actions actions
    int after[MOVES]  # a later phase, END or BUST; NEW_CARD leads to this one unless forced
    int copies[MOVES]  # left of each action card
    int slot  # phases that are never needed together share the memory of one slot
    int kept  # its place among the planes of draw values, or -1
    bint has_exit  # whether the pile can run out here with play going on
    double exit  # what that is worth

cdef struct Phases:
    Phase *all
    int count
    int slots


cdef inline int cards_out(const Actions *actions) noexcept nogil:
    return actions.second_chances + actions.forgiven + actions.flip_threes + actions.freezes


cdef inline int make_move(Actions *actions, int move, const Pile *pile) noexcept nogil:
    # Returns END or BUST, or 0 if `actions` is now the next phase's.
    cdef Effects *effects = &actions.effects
    effects.forced = max(effects.forced - 1, 0)  # every card counts as one forced draw
    if move == DUPLICATE:
        if not effects.is_protected or actions.forgiven == pile.duplicates:
            return BUST
        effects.is_protected = False
        actions.forgiven += 1
    elif role_of(move) == SECOND_CHANCE:
        effects.is_protected = True
        actions.second_chances += 1
    elif role_of(move) == FLIP_THREE:
        effects.forced += FORCED_DRAWS
        actions.flip_threes += 1
    elif role_of(move) == FREEZE:
        effects.has_freeze = True
        actions.freezes += 1
    return END if effects.has_freeze and not effects.forced else 0


cdef inline Role role_of(int move) noexcept nogil:
    return <Role>(move - FIRST_ACTION + <int>SECOND_CHANCE)


cdef inline int copies_left(const Actions *actions, int move, const Pile *pile) noexcept nogil:
    cdef int[MOVES] drawn = [0, 0, actions.second_chances, actions.flip_threes, actions.freezes]
    return <int>(pile.copies[<int>role_of(move)] - drawn[move]) if move >= FIRST_ACTION else 1


cdef inline int compare(const Actions *a, const Actions *b) noexcept nogil:
    # Every move leads up this order. Of such orders, it keeps few phases in use at a time.
    return (
        FORCED_DRAWS * (a.flip_threes - b.flip_threes) - (a.effects.forced - b.effects.forced)
        or a.freezes - b.freezes
        or a.flip_threes - b.flip_threes
        or a.second_chances + a.forgiven - b.second_chances - b.forgiven
        or a.forgiven - b.forgiven
        or <int>a.effects.is_protected - <int>b.effects.is_protected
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
    Phases *phases, Effects start, const Pile *pile, int most
) noexcept nogil:
    # A move leads up the order, so the list is extended as it is read, near its end.
    cdef int capacity = 8, index = 0, move, place
    cdef Actions after
    cdef void *grown
    phases.count, phases.all = 0, <Phase *>realloc(NULL, capacity * sizeof(Phase))
    if phases.all == NULL:
        return NO_MEMORY
    phases.count, phases.all[0].actions = 1, Actions(0, 0, 0, 0, start)
    while index < phases.count:
        if phases.count + MOVES > capacity:
            capacity *= 2
            grown = realloc(phases.all, capacity * sizeof(Phase))
            if grown == NULL:
                return NO_MEMORY
            phases.all = <Phase *>grown
        for move in range(MOVES):
            after = phases.all[index].actions
            if not copies_left(&after, move, pile) or make_move(&after, move, pile):
                continue
            if find_phase(phases, &after) < 0:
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
    Phases *phases, Effects start, const Pile *pile, double memory
) noexcept nogil:
    # After TOO_LARGE, `count` says how far it got. The caller releases them in any case.
    cdef int most = <int>min(<double>MAX_PHASES, max(memory / sizeof(Phase), 1000))
    cdef Status status = list_phases(phases, start, pile, most)
    cdef Phase *phase
    cdef Actions after
    cdef int index, move
    if status != SOLVED:
        return status
    for index in range(phases.count):
        phase = &phases.all[index]
        phase.kept, phase.has_exit = -1, False
        for move in range(MOVES):
            after = phase.actions
            phase.copies[move] = copies_left(&after, move, pile)
            phase.after[move] = END
            if phase.copies[move]:
                phase.after[move] = make_move(&after, move, pile) or find_phase(phases, &after)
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
