# The shape of a table and what it will cost, worked out before any of it is built.
# Each phase has a plane: a cell for every hand that can still draw.
from libc.math cimport INFINITY

from .lattice cimport Kind, build_columns, count_subsets, lattice_bytes, radix
from ..native cimport NO_MEMORY, SOLVED, Status, pl_allocate, pl_release
from ..objective cimport FOR_AVERAGE, FOR_TARGET, FOR_UTILITY, STAY_AT, Rule
from .phases cimport CHOOSING, Phase, Phases, build_phases, is_in_run, release_phases
from .runs cimport Fork, longest, run_from, run_states
from .steps cimport COLUMN_KINDS, WIDTH, Columns, table_steps
from ..position cimport (
    ADDER, MULTIPLIER, NUMBER, Bounds, Card, PileCounts, Position, bound_scores, count_pile,
)


cdef enum:
    # Room to read past the last row. Not whole rows, so that planes do not alias in the cache.
    PADDING = WIDTH + 24
    SCORE_BYTES = 200  # a dict's entry with its int and float, while the dict grows
    CACHED_CELLS = 1 << 21  # 16 MiB, the share of a last-level cache that one core can expect
    NOWHERE = 1 << 20

cdef struct TablePlan:
    PileCounts pile
    Bounds bounds
    Phases phases
    Columns columns
    Kind *kinds  # those of the columns, then those that pick the row
    int *place  # of each card: among the row's kinds, or ~ that among the columns', or NOWHERE
    int row_kinds
    int row_modifiers  # the first of those
    double rows
    double open_rows
    bint keeps
    int kept  # planes of draw values
    bint in_place  # whether values overwrite their payoffs
    double depth  # one more than the cards that can be drawn, flip-threes and freezes apart
    double forks
    double edge_cost
    double memory
    double nanoseconds


cdef inline Status plan_table(
    TablePlan *plan, const Position *position, bint keep, Rule rule, double memory
) noexcept nogil:
    # `plan` starts zeroed, and the caller releases it in any case.
    cdef bint pays_scores = rule == FOR_AVERAGE or rule == STAY_AT
    cdef int index
    plan.keeps, plan.pile = keep, count_pile(position)
    plan.bounds = bound_scores(position, &plan.pile)
    cdef Status status = build_phases(&plan.phases, position.effects, &plan.pile, memory)
    plan.memory = plan.phases.count * sizeof(Phase)
    if status == SOLVED:
        status = split_kinds(plan, position)
    if status != SOLVED:
        return status
    for index in range(plan.phases.count):
        if keep and plan.phases.all[index].actions.step == CHOOSING:
            plan.phases.all[index].kept = plan.kept
            plan.kept += 1
    # This halves what the cache must hold. Scores are cheap to work out again; worths are not.
    plan.in_place = (
        plan.phases.count == 1 and not position.effects.forced and (pays_scores or not keep)
    )
    cdef int working = plan.phases.slots if keep or not plan.in_place else 0
    cdef double scores = plan.bounds.highest - plan.bounds.lowest + 1
    plan.memory += (
        8 * (all_cells(plan) * (1 + keep) + plane_cells(plan) * (working + plan.kept))
        + lattice_bytes(plan.row_kinds, plan.rows, plan.open_rows)
        + SCORE_BYTES * min(scores, all_cells(plan)) * (keep or rule == FOR_UTILITY)
        + plane_cells(plan) * plan.kept * (rule == FOR_TARGET)
    )
    plan.edge_cost = 1.5 if all_cells(plan) < CACHED_CELLS else 9  # a hit, and a miss
    # Judged at scalar speed, so that every compiled backend accepts the same games.
    plan.nanoseconds = row_cost(plan, 1) * plan.open_rows * plan.phases.count
    plan_forks(plan)
    return SOLVED


cdef inline void plan_forks(TablePlan *plan) noexcept nogil:
    # One for each step of each run, at each depth.
    cdef const PileCounts *pile = &plan.pile
    cdef int index, outside = 0
    for index in range(plan.phases.count):
        actions = &plan.phases.all[index].actions
        outside = max(outside, actions.second_chances + actions.forgiven)
    plan.depth = 1 + outside + min(pile.room, pile.numbers) + pile.modifiers
    for index in range(first_run(plan), pile.flip_threes + 1):
        run = run_from(index, plan.phases.start, pile)
        plan.forks += longest(run) * plan.depth
        plan.nanoseconds += min(longest(run), plan.depth) * plan.depth * run_states(run)
    plan.memory += plan.forks * sizeof(Fork)


cdef inline int first_run(const TablePlan *plan) noexcept nogil:
    # By the flip-threes drawn before it.
    return not is_in_run(&plan.phases.all[0].actions)


cdef inline double plane_cells(const TablePlan *plan) noexcept nogil:
    return plan.open_rows * plan.columns.stride + PADDING


cdef inline double all_cells(const TablePlan *plan) noexcept nogil:
    return plan.rows * plan.columns.stride + PADDING


cdef inline double row_cost(const TablePlan *plan, int lanes) noexcept nogil:
    # Nanoseconds for a row, each edge and each cell: a rough fit to the games in
    # benchmarks/real_rules.py on a Zen core, good to about a factor of two.
    cdef double kinds = plan.row_kinds
    return 10 + plan.edge_cost * kinds + plan.columns.stride * (0.6 + (2.5 + 0.15 * kinds) / lanes)


cdef inline Kind kind_of(const Card *card, const Position *position) noexcept nogil:
    # Once the factor is 0 no multiplier matters, and their own product might overflow.
    return Kind(
        card.copies,
        card.role == NUMBER,
        card.amount if card.role == NUMBER else 0,
        card.amount if card.role == ADDER else 0,
        card.amount if card.role == MULTIPLIER and position.factor else 1,
    )


cdef inline int order_cards(int *order, const Position *position) noexcept nogil:
    # Modifiers first, as `build_rows` needs, and the rarest first, as more of those fit a row.
    cdef const Card *cards = position.cards
    cdef int count = 0, card, i
    for card in range(position.count):
        if cards[card].copies and (cards[card].role == ADDER or cards[card].role == MULTIPLIER):
            i, count = count, count + 1
            while i and cards[order[i - 1]].copies > cards[card].copies:
                order[i] = order[i - 1]
                i -= 1
            order[i] = card
    for card in range(position.count):
        if cards[card].copies and cards[card].role == NUMBER:
            order[count] = card
            count += 1
    return count


cdef inline Status split_kinds(TablePlan *plan, const Position *position) noexcept nogil:
    # Modifiers fill the columns first: numbers there waste cells when the hand is capped.
    plan.kinds = <Kind *>pl_allocate(position.count, sizeof(Kind) + 2 * sizeof(int))
    if plan.kinds == NULL:
        return NO_MEMORY
    plan.place = <int *>(plan.kinds + position.count)
    cdef int *order = plan.place + position.count
    cdef int numbers = plan.pile.numbers, room = plan.pile.room
    cdef int count = order_cards(order, position)
    cdef int modifiers = count - numbers, narrow = 0, width = 1, best = 0, in_columns = 0, i
    cdef double modifier_rows = 1, size, least = INFINITY
    cdef Kind kind
    for i in range(modifiers):
        kind = kind_of(&position.cards[order[i]], position)
        if narrow == i and width * radix(&kind) <= WIDTH:
            narrow, width = narrow + 1, width * radix(&kind)
        else:
            modifier_rows *= radix(&kind)
    for i in range(min(numbers, <int>COLUMN_KINDS) + 1):
        size = count_subsets(numbers - i, room) * (max(width << i, 8) + 24)  # edges cost 24 cells
        if width << i <= WIDTH and size < least:
            least, best = size, i
    for i in range(position.count):
        plan.place[i] = NOWHERE
    for i in range(count):
        kind = kind_of(&position.cards[order[i]], position)
        if i < narrow or modifiers <= i < modifiers + best:
            plan.place[order[i]], plan.kinds[in_columns] = ~in_columns, kind
            in_columns += 1
        else:
            plan.place[order[i]], plan.kinds[narrow + best + plan.row_kinds] = plan.row_kinds, kind
            plan.row_kinds += 1
    plan.row_modifiers = modifiers - narrow
    build_columns(&plan.columns, plan.kinds, in_columns, table_steps.lanes)
    # Capped, so that the sizes worked out from them stay finite.
    plan.rows = min(modifier_rows * count_subsets(numbers - best, room), 1e200)
    plan.open_rows = min(modifier_rows * count_subsets(numbers - best, room - 1), 1e200)
    return SOLVED


cdef inline void release_plan(TablePlan *plan) noexcept nogil:
    release_phases(&plan.phases)
    pl_release(plan.kinds)
    plan.kinds = NULL
