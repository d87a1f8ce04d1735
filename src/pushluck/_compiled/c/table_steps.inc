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

/* The sum over the next card for one vector, apart from the first `skipped` kinds of the row.
 * Also sets the bar that the mean must pass for the hand to draw. */
OP vec NAMED(look_ahead)(const pl_batch *batch, const pl_columns *columns, int row, int i, vec share,
                         int policy, int skipped, vec *bar) {
    const vec zero = v_set(0), always = v_set(-HUGE_VAL), never = v_set(HUGE_VAL);
    const ptrdiff_t at = (ptrdiff_t)row * columns->stride + i;
    vec busts = v_add(v_set(batch->hands[row].busts - batch->spent), v_load(columns->busts + i));
    vec stop = v_load(batch->payoffs + at), sum = v_load(batch->sums + at), wanted = always;
    ADD_PRODUCT(sum, busts, batch->forgiven ? v_load(batch->forgiven + at) : v_set(batch->bust));
    for (int kind = columns->kinds - 1; kind >= skipped; kind--)
        ADD_PRODUCT(sum, v_load(columns->copies[kind] + i), v_load(batch->next + at + columns->step[kind]));
    /* A near tie keeps the higher value, or a long game would lose the tolerance at each draw. */
    if (policy == PL_OPTIMAL) wanted = stop;
    if (policy == PL_STAY_AT) wanted = v_if_above(v_set(batch->stay_at), stop, always, never);
    /* A hand forgiven more duplicates than it has cannot occur; stopping keeps it finite. */
    *bar = v_if_above(v_min(share, v_add(busts, v_set(1))), zero, wanted, never);
    return sum;
}

/* A cell can depend on later cells of its own vector. Those are reached by repeating the
 * vector until its longest chain has settled; going round the batch hides the latency.
 * Cells read too early, or past a row's end, are finite and have no copies or are redone. */
OP void NAMED(settle_column)(const pl_batch *batch, const pl_columns *columns, int i, vec share) {
    const int rows = batch->rows, stride = columns->stride, near_kinds = columns->near_kinds;
    const int step0 = columns->step[0], step1 = columns->step[1], step2 = columns->step[2];
    const vec odds0 = v_mul(share, v_load(columns->copies[0] + i));
    const vec odds1 = near_kinds > 1 ? v_mul(share, v_load(columns->copies[1] + i)) : v_set(0);
    const vec odds2 = near_kinds > 2 ? v_mul(share, v_load(columns->copies[2] + i)) : v_set(0);
    vec far_draws[PL_BATCH], draws[PL_BATCH], bars[PL_BATCH];
    for (int row = 0; row < rows; row++) {
        vec sum = NAMED(look_ahead)(batch, columns, row, i, share, batch->policy, near_kinds, bars + row);
        draws[row] = far_draws[row] = v_mul(sum, share);
    }
    for (int round = columns->rounds; round > 0; round--)
        for (ptrdiff_t row = 0, at = i; row < rows; row++, at += stride) {
            vec low = v_if_above(draws[row], bars[row], draws[row], v_load(batch->payoffs + at));
            vec high = v_load(batch->values + at + LANES), draw = far_draws[row];
            if (LANES > 4) ADD_PRODUCT(draw, odds2, v_slide(low, high, step2));
            if (LANES > 2) ADD_PRODUCT(draw, odds1, v_slide(low, high, step1));
            draws[row] = v_fma(odds0, v_slide(low, high, step0), draw);
        }
    for (ptrdiff_t row = 0, at = i; row < rows; row++, at += stride) {
        v_store(batch->values + at, v_if_above(draws[row], bars[row], draws[row], v_load(batch->payoffs + at)));
        if (batch->draw_values) v_store(batch->draw_values + at, draws[row]);
    }
}

static TARGET void NAMED(settle)(const pl_batch *shared, const pl_columns *columns) {
    const pl_batch batch = *shared; /* a copy, which the stores below cannot alias */
    const int stride = columns->stride;
    const vec zero = v_set(0), one = v_set(1);
    double shares[PL_WIDTH]; /* the chance of each single card; 0 if no draw is allowed */
    for (int i = 0; i < stride; i += LANES) {
        vec left = v_sub(v_set(batch.cards - batch.hands->drawn), v_load(columns->drawn + i));
        vec room = v_sub(v_set(batch.max_held - batch.hands->held), v_load(columns->held + i));
        v_store(shares + i, v_if_above(v_min(left, room), zero, v_div(one, v_max(left, one)), zero));
    }
    if (batch.policy != PL_FORCED) {
        for (int i = stride - LANES; i >= 0; i -= LANES)
            NAMED(settle_column)(&batch, columns, i, v_load(shares + i));
        return;
    }
    for (int row = 0, at = 0; row < batch.rows; row++) /* `next` is another plane: any order will do */
        for (int i = 0; i < stride; i += LANES, at += LANES) {
            vec share = v_load(shares + i), bar;
            vec draw = v_mul(NAMED(look_ahead)(&batch, columns, row, i, share, PL_FORCED, 0, &bar), share);
            v_store(batch.values + at, v_if_above(draw, bar, draw, v_load(batch.payoffs + at)));
        }
}

static const pl_table_steps NAMED(steps) = {LANES, NAMED(score), NAMED(mix), NAMED(settle)};
