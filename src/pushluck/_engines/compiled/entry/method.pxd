# Chooses the method for a position: the forward sum if it is plain, else layers, else a table.
from libc.stdint cimport int64_t

from ..native cimport (
    CANCELLED, MAX_KINDS, MAX_VALUE, NO_MEMORY, SOLVED, TOO_LARGE, Status, Progress, cancelled,
)
from ..objective cimport (
    FOR_AVERAGE, FOR_CHANCE, FOR_TARGET, FOR_UTILITY, Choice, Objective, is_a_chance, worth_of,
)
from ..plain.choose cimport Limits, Needs, is_small
from ..plain.deck cimport (
    MEAN, NO_CAP, SUCCESS, Deck, add_extras, add_number, first_gain, fits_a_word, start_deck,
)
from ..plain.rule cimport is_live, set_rule
from ..plain.totals cimport forward_sum
from ..position cimport (
    ADDER, MULTIPLIER, NUMBER, Bounds, Card, PileCounts, Position, bonus_for, bound_scores,
    can_draw, count_pile, is_inert, score_now, scores_fit,
)
from ..table.cells cimport Table, build_cells, new_table
from ..table.choices cimport choice_at
from ..table.layers cimport LayerPlan, plan_layers, solve_layers, suits_layers
from ..table.phases cimport PHASE_COST
from ..table.plan cimport plan_table
from ..table.solve cimport solve_table
from ..ties cimport beats, is_doubtful, most_at_stake


# The forward sum takes each copy of "+4" on its own, where the table only counts them. Past this
# many repeats, a table of up to SMALL_TABLE hands (32 MiB) is the quicker of the two.
cdef enum:
    FEW_REPEATS = 16
    SMALL_TABLE = 1 << 22
    HAND_BYTES = 256  # more than a table takes for one

cdef enum Wanted:
    FIRST_CHOICE
    FIRST_CHOICE_IF_SMALL  # for a caller that cannot be cancelled
    EVERY_CHOICE
    # From a table, even where the position is plain.
    FIRST_BY_TABLE
    EVERY_BY_TABLE

cdef struct Solved:
    Position position
    Objective objective
    PileCounts pile
    bint is_plain
    Table *table  # NULL if none was needed; the owner releases it
    Choice first  # counts only if an active card can be drawn


cdef inline double count_hands(const Position *position) noexcept nogil:
    # Were there no cap.
    cdef double hands = 1
    cdef int i
    for i in range(position.count):
        if position.cards[i].role == NUMBER:
            hands *= 1 + (position.cards[i].copies > 0)
        elif position.cards[i].role <= MULTIPLIER:
            hands *= 1 + position.cards[i].copies
    return hands


cdef inline bint read_plain(Deck *deck, const Solved *solved) noexcept nogil:
    # Whether nothing left can make drawing right again once it is wrong, and if so, the deck.
    cdef const Position *position = &solved.position
    cdef const Objective *objective = &solved.objective
    cdef const Card *card
    cdef double score = score_now(position)
    cdef int i, repeats = 0
    cdef Status status
    if objective.rule == FOR_UTILITY or position.effects.is_protected or position.effects.forced:
        return False
    for i in range(min(solved.pile.room, solved.pile.numbers) + 1):
        if bonus_for(position.rules, position.held + i):
            return False
    if not 0 <= score <= MAX_KINDS * MAX_VALUE:
        return False
    start_deck(deck, <int64_t>score, position.busts)
    deck.room = min(position.rules.max_cards - position.held, NO_CAP)
    for i in range(position.count - 1, -1, -1):
        card = &position.cards[i]
        if not card.copies or is_inert(position.rules, card):
            continue
        if card.role == NUMBER and 0 <= card.amount and card.amount * position.factor <= MAX_VALUE:
            status = add_number(deck, <int64_t>(card.amount * position.factor), card.copies)
        elif card.role == ADDER or card.role == MULTIPLIER and card.amount == 1:
            status = add_extras(deck, card.amount * (card.role == ADDER), card.copies)
            repeats += card.copies - 1
        else:
            return False
        if status != SOLVED:
            return False
    if repeats > FEW_REPEATS and count_hands(position) <= SMALL_TABLE or not fits_a_word(deck):
        return False
    set_rule(
        deck, FOR_TARGET if objective.rule == FOR_CHANCE else objective.rule,
        <int64_t>objective.threshold,
    )
    return True


cdef inline Status choose_by_sum(
    Solved *solved, Deck *deck, Limits limits, Progress *progress, Needs *needs
) noexcept nogil:
    cdef const Objective *objective = &solved.objective
    cdef Choice *choice = &solved.first
    cdef double stop = worth_of(objective, deck.score)
    cdef Status status = SOLVED
    choice.draws = is_live(deck)
    if choice.draws:
        status = forward_sum(
            deck, SUCCESS if is_a_chance(objective) else MEAN, limits, progress, needs,
            &choice.draw_value,
        )
    elif not is_a_chance(objective):  # nor will it draw after one more card
        choice.draw_value = deck.score + <double>first_gain(deck) / deck.cards
    else:
        choice.draw_value = (
            stop * (deck.cards - deck.busts) + worth_of(objective, 0) * deck.busts
        ) / deck.cards
    if objective.rule == FOR_CHANCE:
        choice.draws = status == SOLVED and beats(choice.draw_value, stop, 0)
    return status


cdef inline Status choose_by_layers(
    Solved *solved, Limits limits, Progress *progress
) noexcept nogil:
    # TOO_LARGE leaves the position to the table.
    cdef const Position *position = &solved.position
    cdef Choice *choice = &solved.first
    if solved.objective.rule != FOR_AVERAGE or not suits_layers(position, &solved.pile):
        return TOO_LARGE
    cdef Bounds bounds = bound_scores(position, &solved.pile)
    cdef LayerPlan plan = plan_layers(&solved.pile)
    if not scores_fit(bounds) or not fits(limits, Needs(plan.memory, plan.nanoseconds)):
        return TOO_LARGE
    cdef Status status = solve_layers(position, &solved.pile, plan, progress, &choice.draw_value)
    if status != SOLVED:
        return status
    choice.draws = beats(choice.draw_value, score_now(position), 0)
    cdef double stakes = most_at_stake(bounds.lowest, bounds.highest)
    return TOO_LARGE if is_doubtful(choice.draw_value, score_now(position), stakes) else SOLVED


cdef inline bint fits(Limits limits, Needs needs) noexcept nogil:
    return needs.memory <= limits.memory and needs.nanoseconds <= limits.nanoseconds


cdef inline Status build_table(
    Solved *solved, bint keep, Limits limits, Progress *progress, Needs *needs
) noexcept nogil:
    cdef Table *table = new_table()
    if table == NULL:
        return NO_MEMORY
    solved.table = table
    cdef Status status = plan_table(
        &table.plan, &solved.position, keep, solved.objective.rule, limits.memory
    )
    if cancelled(progress, PHASE_COST * table.plan.phases.count):
        return CANCELLED
    cdef Needs planned = Needs(table.plan.memory, table.plan.nanoseconds)
    if not solved.is_plain:  # or the forward sum's are the ones to name
        needs[0] = planned
    if status != SOLVED:
        return status
    if not scores_fit(table.plan.bounds) or not fits(limits, planned):
        return TOO_LARGE
    return build_cells(table, &solved.position, progress)


cdef inline Status start_solving(
    Solved *solved, Wanted wanted, Limits limits, Progress *progress, Needs *needs
) noexcept nogil:
    # Given the position and the objective, finds the first choice or else builds a table.
    # That waits for `finish_solving`, so that Python can fill in a utility and exits.
    cdef Deck deck
    cdef Status status = TOO_LARGE
    solved.pile, solved.table, solved.is_plain = count_pile(&solved.position), NULL, False
    if not can_draw(&solved.position, &solved.pile) or not solved.pile.active:
        solved.first = Choice(False, 0)
        return SOLVED
    if wanted == EVERY_CHOICE and solved.objective.rule == FOR_CHANCE:
        # No plain rule stops on these ties, so only a table has every choice at hand.
        if count_hands(&solved.position) <= min(<double>SMALL_TABLE, limits.memory / HAND_BYTES):
            wanted = EVERY_BY_TABLE
    if wanted <= EVERY_CHOICE and read_plain(&deck, solved):
        if wanted == FIRST_CHOICE_IF_SMALL and not is_small(&deck):
            return TOO_LARGE
        solved.is_plain = True
        status = choose_by_sum(solved, &deck, limits, progress, needs)
    # The choices of a plain game follow from its rule, so they are never kept.
    cdef bint keep = wanted == EVERY_BY_TABLE or wanted == EVERY_CHOICE and not solved.is_plain
    if status == TOO_LARGE and not keep and wanted != FIRST_BY_TABLE:
        status = choose_by_layers(solved, limits, progress)
    if status == TOO_LARGE:
        status = build_table(solved, keep, limits, progress, needs)
    return status


cdef inline Status finish_solving(Solved *solved, Limits limits, Progress *progress) noexcept nogil:
    if solved.table == NULL:
        return SOLVED
    solved.table.objective = solved.objective
    cdef Status status = solve_table(solved.table, &solved.position, limits.memory, progress)
    if status == SOLVED:
        solved.first = choice_at(solved.table, 0, 0)
    return status
