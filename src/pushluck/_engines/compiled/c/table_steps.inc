/* The steps of table_steps.h; each_isa.h includes this once for each instruction set. */

#define ADD_PRODUCT(sum, a, b) sum = v_fma(a, b, sum)

static TARGET void NAMED(score)(double *scores, const pl_hand *hand, const double *bonus,
                                const pl_columns *columns) {
    const vec points = v_set(hand->points), factor = v_set(hand->factor), added = v_set(hand->added);
    for (int i = 0; i < columns->stride; i += LANES) {
        vec score = v_add(added, v_load(columns->added + i));
        ADD_PRODUCT(score, v_add(points, v_load(columns->points + i)),
                    v_mul(factor, v_load(columns->factor + i)));
        v_store(scores + i, v_add(score, v_load(bonus + i)));
    }
}

static TARGET void NAMED(mix)(double *sums, const pl_source *sources, int count, int stride) {
    int i = 0;
    for (; i + 4 * LANES <= stride; i += 4 * LANES) {
        vec a = v_set(0), b = a, c = a, d = a;
        for (int j = 0; j < count; j++) {
            const double *row = sources[j].row + i;
            vec copies = v_set(sources[j].copies);
            ADD_PRODUCT(a, copies, v_load(row));
            ADD_PRODUCT(b, copies, v_load(row + LANES));
            ADD_PRODUCT(c, copies, v_load(row + 2 * LANES));
            ADD_PRODUCT(d, copies, v_load(row + 3 * LANES));
        }
        v_store(sums + i, a);
        v_store(sums + i + LANES, b);
        v_store(sums + i + 2 * LANES, c);
        v_store(sums + i + 3 * LANES, d);
    }
    for (; i < stride; i += LANES) {
        vec sum = v_set(0);
        for (int j = 0; j < count; j++)
            ADD_PRODUCT(sum, v_set(sources[j].copies), v_load(sources[j].row + i));
        v_store(sums + i, sum);
    }
}

/* The chances of the cards that lead from a cell to another of its own vector, times `values`. */
OP vec NAMED(add_inner)(vec sum, vec values, const vec *odds, const int *step) {
    if (LANES > 4) ADD_PRODUCT(sum, odds[2], v_slide(values, values, step[2]));
    if (LANES > 2) ADD_PRODUCT(sum, odds[1], v_slide(values, values, step[1]));
    if (LANES > 1) ADD_PRODUCT(sum, odds[0], v_slide(values, values, step[0]));
    return sum;
}

/* One vector of each row. A cell can depend on later cells of its own vector: those are reached by
 * repeating it until its longest chain has settled, and going round the rows hides the latency.
 * Cells read too early, or past a row's end, are finite and have no copies. */
OP void NAMED(settle_column)(const pl_stretch *stretch, const pl_columns *columns, int i, int policy) {
    const int rows = stretch->rows, stride = columns->stride;
    const int step[3] = {columns->step[0], columns->step[1], columns->step[2]};
    const vec zero = v_set(0), one = v_set(1), never = v_set(-HUGE_VAL);
    const vec left = v_sub(v_set(stretch->cards - stretch->hands->drawn), v_load(columns->drawn + i));
    const vec room = v_sub(v_set(stretch->max_held - stretch->hands->held), v_load(columns->held + i));
    const vec share = v_div(one, v_max(left, one));
    const vec spares = v_sub(v_load(columns->busts + i), v_set(stretch->spent));
    /* A draw needs more busts than this. A hand forgiven more duplicates than it has cannot
     * occur, and stopping keeps it finite. */
    const vec closed_below = v_if_above(v_min(left, room), zero, v_set(-1), v_set(HUGE_VAL));
    vec odds[3], outer[PL_COLUMN_KINDS];
    vec draws[PL_BATCH], offers[PL_BATCH], stops[PL_BATCH], values[PL_BATCH];
    const double *outer_cells[PL_COLUMN_KINDS];
    int outer_kinds = 0;
    for (int kind = 0; kind < 3; kind++) odds[kind] = v_mul(share, v_load(columns->inner[kind] + i));
    for (int kind = 0; kind < columns->kinds; kind++) {
        outer[outer_kinds] = v_load(columns->outer[kind] + i);
        outer_cells[outer_kinds] = stretch->next + columns->step[kind];
        outer_kinds += columns->leaving[i] >> kind & 1;
    }
    for (ptrdiff_t row = 0, at = i; row < rows; row++, at += stride) {
        vec busts = v_add(spares, v_set(stretch->hands[row].busts)), stop = v_load(stretch->payoffs + at);
        vec after_duplicate = stretch->forgiven ? v_load(stretch->forgiven + at) : v_set(stretch->bust);
        vec draw = v_fma(busts, after_duplicate, v_load(stretch->sums + at));
        for (int kind = 0; kind < outer_kinds; kind++)
            ADD_PRODUCT(draw, outer[kind], v_load(outer_cells[kind] + at));
        draw = v_mul(draw, share);
        if (policy == PL_FORCED) {
            draw = NAMED(add_inner)(draw, v_load(stretch->next + at), odds, step);
            v_store(stretch->values + at, v_if_above(busts, closed_below, draw, stop));
            continue;
        }
        /* Each cell takes the higher of two offers, and one that it may not take is -inf.
         * A near tie keeps the higher too, or a long game would lose the tolerance at each draw. */
        draws[row] = draw;
        offers[row] = v_if_above(busts, closed_below, draw, never);
        stops[row] = stop;
        if (policy == PL_STAY_AT) {
            offers[row] = v_if_above(v_set(stretch->stay_at), stop, offers[row], never);
            stops[row] = v_if_above(offers[row], never, never, stop);
        }
        values[row] = v_max(offers[row], stops[row]);
    }
    if (policy == PL_FORCED) return;
    for (int round = columns->rounds; round > 0; round--)
        for (int row = 0; row < rows; row++)
            values[row] = v_max(NAMED(add_inner)(offers[row], values[row], odds, step), stops[row]);
    for (ptrdiff_t row = 0, at = i; row < rows; row++, at += stride) {
        v_store(stretch->values + at, values[row]);
        if (stretch->draw_values)
            v_store(stretch->draw_values + at, NAMED(add_inner)(draws[row], values[row], odds, step));
    }
}

static TARGET void NAMED(settle)(const pl_stretch *shared, const pl_columns *columns) {
    const pl_stretch stretch = *shared; /* a copy, which the stores below cannot alias */
    for (int i = columns->stride - LANES; i >= 0; i -= LANES) {
        if (stretch.policy == PL_FORCED) NAMED(settle_column)(&stretch, columns, i, PL_FORCED);
        else if (stretch.policy == PL_STAY_AT) NAMED(settle_column)(&stretch, columns, i, PL_STAY_AT);
        else NAMED(settle_column)(&stretch, columns, i, PL_OPTIMAL);
    }
}

static const pl_table_steps NAMED(steps) = {LANES, NAMED(score), NAMED(mix), NAMED(settle)};
