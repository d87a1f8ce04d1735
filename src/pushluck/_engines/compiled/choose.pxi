# Picks the cheapest method that fits the limits, or says what the deck would need.

# The most that a dry run may cost, as a share of the time allowed: refusals must be quick.
cdef double PLANNING_SHARE = 1.0 / 120
# Bytes for each score in a distribution: a slot here, and a dict entry with its two objects.
cdef double OUTCOME_BYTES = 200

cdef struct Limits:
    double memory
    double nanoseconds

cdef struct Needs:
    double memory  # 0 if no dry run finished
    double nanoseconds


cdef Status choose_rows(
    Plan *best, Layout layout, bint for_endings, Limits limits, double rival, Watch *watch,
    Needs *needs,
) noexcept nogil:
    # Leaves in `best` the cheapest plan that fits and beats the `rival` cost, if any does.
    cdef Axis[3] axes = [layout.axis, <Axis>(ALONG_EXCESS + ALONG_SCORE - layout.axis), SPARSE]
    cdef Allowance allowance = Allowance(limits.memory, min(rival, limits.nanoseconds), 0)
    cdef Plan plan
    cdef Status status
    cdef double scores
    cdef int attempt
    best.rows = NULL
    for attempt in range(3):
        layout.axis = axes[attempt]
        allowance.planning = min(
            allowance.cost / (3 if best.rows == NULL else 20), limits.nanoseconds * PLANNING_SHARE
        )
        status = dry_run(&plan, layout, not for_endings, allowance, watch)
        if status == TOO_LARGE:
            continue
        if status != SOLVED:
            pl_release(best.rows)
            best.rows = NULL
            return status
        if for_endings:
            scores = score_range(&plan)
            plan.memory += 8 * scores + OUTCOME_BYTES * min(scores, plan.cells * layout.deck.size)
            plan.cost *= layout.deck.size + 1
        if needs.memory == 0 or plan.memory < needs.memory:
            needs[0] = Needs(plan.memory, plan.cost)
        if plan.memory <= limits.memory and plan.cost < allowance.cost:
            allowance.cost = plan.cost
            best[0], plan = plan, best[0]
        pl_release(plan.rows)
    return SOLVED if best.rows != NULL else TOO_LARGE


cdef Status total_gain(
    Deck *deck, Limits limits, Watch *watch, Needs *needs, double *result
) noexcept nogil:
    # What optimal play adds to the score of the starting hand.
    cdef WalkSize size
    cdef Plan plan
    if is_small(deck):
        return small_total_gain(deck, watch, result)
    sort_by_risk(deck)
    cdef Status status = estimate_walk(deck, 1e6 * limits.nanoseconds, &size)
    if status != SOLVED:
        return status
    # Judged at scalar speed, so that every compiled backend accepts the same decks.
    cdef bint can_walk = (
        walk_cost(size, 1) <= limits.nanoseconds and 24 * walk_capacity(deck) <= limits.memory
    )
    cdef double rival = walk_cost(size, steps.lanes) if can_walk else INFINITY
    needs[0] = Needs(0, walk_cost(size, 1))
    status = TOO_LARGE
    if rival > 2e5:
        status = choose_rows(&plan, make_layout(deck, 0), False, limits, rival, watch, needs)
    expect_work(watch, plan.cost if status == SOLVED else rival)
    if status == SOLVED:
        status = sum_rows(&plan, watch, result)
        pl_release(plan.rows)
    elif status == TOO_LARGE and can_walk:
        status = walk(deck, watch, result)
    return status


cdef inline bint is_small(const Deck *deck) noexcept nogil:
    return deck.size <= SMALL_DECK or first_gain(deck) <= 0 or is_all_singles(deck)


cdef inline Status small_total_gain(Deck *deck, Watch *watch, double *result) noexcept nogil:
    if first_gain(deck) <= 0:
        result[0] = 0
    elif is_all_singles(deck):
        result[0] = deck.worth
    else:
        if steps.narrow_walk != NULL and deck.score == 0 and deck.busts == 0:
            result[0] = steps.narrow_walk(
                deck.value, deck.copies, deck.size, deck.cards, deck.worth
            )
            if result[0] >= 0:
                return CANCELLED if cancelled(watch, 1000) else SOLVED
        if deck.size > 2 * TAIL:
            sort_by_risk(deck)
        return walk(deck, watch, result)
    return SOLVED
