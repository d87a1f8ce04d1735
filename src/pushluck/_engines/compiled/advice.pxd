# From a position to its advice with no Python on the way; `_draw/advice.py` does the same.
from libc.math cimport NAN, isnan
from libc.stdint cimport int64_t

from .plain.choose cimport Limits, Needs, forward_sum, is_small
from .plain.deck cimport MEAN, NO_CAP, Deck, add_extras, add_number, first_gain, start_deck
from .plain.rule cimport is_live
from .table.induction cimport draws_at, solve_table
from .table.layers cimport LayerPlan, has_numbers_alone, plan_layers, solve_layers
from .native cimport CANCELLED, NO_MEMORY, SOLVED, TOO_LARGE, Status, Watch, cancelled
from .table.phases cimport PHASE_COST
from .table.cells cimport Policy, TableCells, build_cells, new_table, release_table, worth_of
from .table.plan cimport plan_table
from .ties cimport beats, is_doubtful, most_at_stake
from .position cimport (
    ADDER, NUMBER, Bounds, Card, PileCounts, Position, bonus_for, bound_scores, count_pile, is_inert,
    score_now, scores_fit,
)


cdef enum:
    MOST_UNCAPPED = 11  # with more numbers and no cap, the table's vectors beat the layers

cdef struct Choice:  # for the next card that does something
    bint draws
    double draw_value

cdef struct Advice:
    bint draw
    double stop_value
    double draw_value  # NaN if no draw is allowed
    double bust_probability


cdef inline bint can_draw(const Position *turn, const PileCounts *pile) noexcept nogil:
    return pile.cards and pile.room and not turn.effects.has_freeze


cdef inline bint read_plain(Deck *deck, const Position *turn, const PileCounts *pile) noexcept nogil:
    # Whether the position is plain, and if so, its deck.
    cdef const Card *card
    cdef Status status = SOLVED
    cdef int i
    if turn.factor != 1 or turn.points < 0 or turn.effects.is_protected:
        return False
    for i in range(turn.held, turn.held + min(pile.room, pile.numbers) + 1):
        if bonus_for(turn.rules, i):
            return False
    start_deck(deck, <int64_t>(turn.points + turn.added), turn.busts)
    deck.room = min(turn.rules.max_cards - turn.held, NO_CAP)
    for i in range(turn.count - 1, -1, -1):
        card = &turn.cards[i]
        if card.role == NUMBER:
            status = add_number(deck, card.amount, card.copies)
        elif card.role == ADDER:
            status = add_extras(deck, card.amount, card.copies)
        elif card.copies and not is_inert(turn.rules, card):
            return False
        if status != SOLVED:
            return False
    return True


cdef inline Status choose_by_layers(
    const Position *turn, const PileCounts *pile, Bounds bounds, Limits limits, Watch *watch, Choice *choice
) noexcept nogil:
    # TOO_LARGE leaves the position to the table.
    if not has_numbers_alone(turn, pile):
        return TOO_LARGE
    if pile.numbers > MOST_UNCAPPED and 2 * pile.room > pile.numbers + 2:
        return TOO_LARGE
    cdef LayerPlan plan = plan_layers(pile)
    if plan.memory > limits.memory or plan.nanoseconds > limits.nanoseconds:
        return TOO_LARGE
    cdef Status status = solve_layers(turn, pile, plan, watch, &choice.draw_value)
    if status != SOLVED:
        return status
    choice.draws = beats(choice.draw_value, score_now(turn), 0)
    cdef double stakes = most_at_stake(bounds.lowest, bounds.highest)
    return TOO_LARGE if is_doubtful(choice.draw_value, score_now(turn), stakes) else SOLVED


cdef inline Status choose_by_table(
    const Position *turn, const Policy *policy, Limits limits, Watch *watch, Choice *choice
) noexcept nogil:
    cdef TableCells *table = new_table()
    if table == NULL:
        return NO_MEMORY
    table.policy = policy[0]
    cdef Status status = plan_table(&table.plan, turn, False, False, limits.memory)
    if cancelled(watch, PHASE_COST * table.plan.phases.count):
        status = CANCELLED
    if status == SOLVED:
        status = TOO_LARGE
        if table.plan.memory <= limits.memory and table.plan.nanoseconds <= limits.nanoseconds:
            status = build_cells(table, turn, watch)
    if status == SOLVED:
        status = solve_table(table, turn, limits.memory, watch)
    if status == SOLVED:
        choice[0] = Choice(draws_at(table, 0, 0), table.first_draw)
    release_table(table)
    return status


cdef inline Status choose(
    const Position *turn, const PileCounts *pile, const Policy *policy, Limits limits, bint if_small,
    Watch *watch, Choice *choice,
) noexcept nogil:
    # Optimal play, by the cheapest method that fits.
    cdef Deck deck
    cdef Needs needs
    cdef Status status = TOO_LARGE
    if not policy.worths.count and read_plain(&deck, turn, pile):
        if if_small and not is_small(&deck):
            return TOO_LARGE
        choice[0] = Choice(is_live(&deck), deck.score + <double>first_gain(&deck) / deck.cards)
        status = SOLVED
        if choice.draws:
            status = forward_sum(&deck, MEAN, limits, watch, &needs, &choice.draw_value)
        if status != TOO_LARGE:
            return status
    cdef Bounds bounds = bound_scores(turn, pile)
    if not scores_fit(bounds):
        return TOO_LARGE
    if not policy.worths.count:
        status = choose_by_layers(turn, pile, bounds, limits, watch, choice)
    return choose_by_table(turn, policy, limits, watch, choice) if status == TOO_LARGE else status


cdef inline Advice advice_for(
    const Position *turn, const PileCounts *pile, const Policy *policy, Choice choice
) noexcept nogil:
    # `choice` counts only if an active card can be drawn.
    cdef double stop = worth_of(&policy.worths, score_now(turn)), offset = policy.worths.offset
    cdef double value = choice.draw_value
    if not can_draw(turn, pile):
        return Advice(False, stop + offset, NAN, 0)
    if not pile.active:
        return Advice(policy.stays and stop < policy.stay_at, stop + offset, stop + offset, 0)
    if not choice.draws:  # after a card that does nothing, the player stops
        value += (stop - value) * (<double>(pile.cards - pile.active) / pile.cards)
    if policy.worths.count:
        value = min(value, policy.worths.highest)
    cdef double bust = 0 if turn.effects.is_protected else <double>turn.busts / pile.cards
    return Advice(choice.draws, stop + offset, value + offset, bust)


cdef inline Status advise_on(
    const Position *turn, const Policy *policy, Limits limits, bint if_small, Watch *watch,
    Advice *advice,
) noexcept nogil:
    cdef PileCounts pile = count_pile(turn)
    cdef Choice choice = Choice(False, 0)
    cdef Status status = SOLVED
    if can_draw(turn, &pile) and pile.active:
        status = choose(turn, &pile, policy, limits, if_small, watch, &choice)
    if status == SOLVED:
        advice[0] = advice_for(turn, &pile, policy, choice)
    return status


cdef inline tuple fields_of(Advice advice):
    draw_value = None if isnan(advice.draw_value) else advice.draw_value
    return advice.draw, advice.stop_value, draw_value, advice.bust_probability
