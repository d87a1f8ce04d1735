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

typedef struct {
    vec odds[PL_LANE_KINDS];
    ivec picks[PL_LANE_KINDS];
} NAMED(inner_cards);

/* Adds up to `most` of the cards that lead from each cell to another of its own vector. */
OP vec NAMED(add_inner)(vec sum, vec values, const NAMED(inner_cards) *inner, int most) {
    if (LANES > 4 && most > 2) ADD_PRODUCT(sum, inner->odds[2], v_pick(values, inner->picks[2]));
    if (LANES > 2 && most > 1) ADD_PRODUCT(sum, inner->odds[1], v_pick(values, inner->picks[1]));
    if (LANES > 1) ADD_PRODUCT(sum, inner->odds[0], v_pick(values, inner->picks[0]));
    return sum;
}

/* Round r settles the cells that are r cards from their vector's end, and so can draw r at most. */
#define ROUND(most) \
    for (int row = 0; row < rows; row++) \
        values[row] = v_max(NAMED(add_inner)(offers[row], values[row], &inner, most), stops[row])

/* One vector of each row; going round the rows hides the latency.
 * Cells read too early, or past a row's end, are finite and have no copies. */
OP void NAMED(settle_column)(const pl_stretch *stretch, const pl_columns *columns, int i, int policy) {
    const int rows = stretch->rows, stride = columns->stride;
    const vec zero = v_set(0), never = v_set(-HUGE_VAL), share = v_load(stretch->odds->card + i);
    const vec end = v_load(stretch->odds->end + i), release = v_load(stretch->odds->release + i);
    const vec spares = v_sub(v_load(columns->busts + i), v_set(stretch->spent));
    /* A hand forgiven more duplicates than it has cannot occur, and stopping keeps it finite. */
    const vec too_few = policy == PL_FORCED ? v_set(-1) : v_if_above(share, zero, v_set(-1), v_set(HUGE_VAL));
    vec draws[PL_BATCH], offers[PL_BATCH], stops[PL_BATCH], values[PL_BATCH], outer[PL_COLUMN_KINDS];
    const double *outer_cells[PL_COLUMN_KINDS];
    NAMED(inner_cards) inner;
    int outer_kinds = 0;
    for (int kind = 0; kind < PL_LANE_KINDS; kind++) {
        inner.odds[kind] = v_mul(share, v_load(columns->inner[kind] + i));
        inner.picks[kind] = i_load(columns->picks[kind] + i);
    }
    for (int kind = 0; kind < columns->kinds; kind++) {
        outer[outer_kinds] = v_load(columns->outer[kind] + i);
        outer_cells[outer_kinds] = stretch->next + columns->step[kind];
        outer_kinds += columns->leaving[i] >> kind & 1;
    }
    for (ptrdiff_t row = 0, at = i; row < rows; row++, at += stride) {
        vec busts = v_add(spares, v_set(stretch->hands[row].busts)), stop = v_load(stretch->payoffs + at);
        vec after_duplicate = stretch->forgiven ? v_load(stretch->forgiven + at) : v_set(stretch->bust);
        vec draw = v_fma(busts, after_duplicate, v_load(stretch->sums + at));
        ADD_PRODUCT(draw, v_set(stretch->second_chances), v_load(stretch->protected + at));
        for (int kind = 0; kind < outer_kinds; kind++)
            ADD_PRODUCT(draw, outer[kind], v_load(outer_cells[kind] + at));
        draw = v_mul(draw, share);
        if (policy == PL_FORCED) {
            draw = NAMED(add_inner)(v_fma(end, stop, draw), v_load(stretch->next + at), &inner, 3);
            if (stretch->released) ADD_PRODUCT(draw, release, v_load(stretch->released + at));
            v_store(stretch->values + at, v_if_above(busts, too_few, draw, stop));
            continue;
        }
        /* Each cell takes the higher of two offers, and one that it may not take is -inf.
         * A near tie keeps the higher too, or a long game would lose the tolerance at each draw. */
        if (stretch->draw_values) draws[row] = draw;
        draw = v_if_above(busts, too_few, draw, never);
        if (policy == PL_STAY_AT) {
            draw = v_if_above(v_set(stretch->stay_at), stop, draw, never);
            stop = v_if_above(draw, never, never, stop);
        }
        offers[row] = draw, stops[row] = stop;
        values[row] = v_max(NAMED(add_inner)(draw, v_max(draw, stop), &inner, 1), stop);
    }
    if (policy == PL_FORCED) return;
    if (LANES > 2 && columns->rounds > 1) ROUND(2);
    for (int round = 3; LANES > 2 && round < columns->rounds; round++) ROUND(3);
    for (ptrdiff_t row = 0, at = i; row < rows; row++, at += stride) {
        vec value = values[row];
        if (LANES > 2 && columns->rounds > 2) value = v_max(NAMED(add_inner)(offers[row], value, &inner, 3), stops[row]);
        v_store(stretch->values + at, value);
        if (stretch->draw_values) v_store(stretch->draw_values + at, NAMED(add_inner)(draws[row], value, &inner, 3));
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
