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

/* The sum over the next card for one vector, apart from the kinds that vary along the row. */
OP vec NAMED(other_cards)(const pl_batch *batch, ptrdiff_t at, vec busts) {
    vec after_duplicate = batch->forgiven ? v_load(batch->forgiven + at) : v_set(batch->bust);
    return v_fma(busts, after_duplicate, v_load(batch->sums + at));
}

/* Positive where a draw is allowed. A hand forgiven more duplicates than it has cannot
 * occur, and stopping keeps it finite. */
OP vec NAMED(openness)(vec share, vec busts) { return v_min(share, v_add(busts, v_set(1))); }

/* A cell can depend on later cells of its own vector. Those are reached by repeating the
 * vector until its longest chain has settled; going round the batch hides the latency.
 * Cells read too early, or past a row's end, are finite and have no copies or are redone. */
OP void NAMED(settle_column)(const pl_batch *batch, const pl_columns *columns, int i, vec share) {
    const int rows = batch->rows, stride = columns->stride, near_kinds = columns->near_kinds;
    const int step0 = columns->step[0], step1 = columns->step[1], step2 = columns->step[2];
    const vec odds0 = v_mul(share, v_load(columns->copies[0] + i));
    const vec odds1 = near_kinds > 1 ? v_mul(share, v_load(columns->copies[1] + i)) : v_set(0);
    const vec odds2 = near_kinds > 2 ? v_mul(share, v_load(columns->copies[2] + i)) : v_set(0);
    const vec spares = v_sub(v_load(columns->busts + i), v_set(batch->spent));
    vec far_draws[PL_BATCH], draws[PL_BATCH], bars[PL_BATCH], far_copies[PL_ROW_KINDS];
    const double *far_cells[PL_ROW_KINDS];
    int far_kinds = 0;
    for (int kind = near_kinds; kind < columns->kinds; kind++) {
        far_copies[far_kinds] = v_load(columns->copies[kind] + i);
        far_cells[far_kinds] = batch->values + columns->step[kind];
        far_kinds += columns->offered[i / 8] >> kind & 1;
    }
    for (ptrdiff_t row = 0, at = i; row < rows; row++, at += stride) {
        vec busts = v_add(spares, v_set(batch->hands[row].busts));
        vec sum = NAMED(other_cards)(batch, at, busts), bar = v_load(batch->payoffs + at);
        for (int kind = 0; kind < far_kinds; kind++)
            ADD_PRODUCT(sum, far_copies[kind], v_load(far_cells[kind] + at));
        draws[row] = far_draws[row] = v_mul(sum, share);
        /* A near tie keeps the higher value, or a long game would lose the tolerance at each draw. */
        if (batch->policy == PL_STAY_AT)
            bar = v_if_above(v_set(batch->stay_at), bar, v_set(-HUGE_VAL), v_set(HUGE_VAL));
        bars[row] = v_if_above(NAMED(openness)(share, busts), v_set(0), bar, v_set(HUGE_VAL));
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
            vec busts = v_add(v_set(batch.hands[row].busts - batch.spent), v_load(columns->busts + i));
            vec share = v_load(shares + i), sum = NAMED(other_cards)(&batch, at, busts);
            for (int kind = 0; kind < columns->kinds; kind++)
                ADD_PRODUCT(sum, v_load(columns->copies[kind] + i), v_load(batch.next + at + columns->step[kind]));
            v_store(batch.values + at, v_if_above(NAMED(openness)(share, busts), zero, v_mul(sum, share),
                                                  v_load(batch.payoffs + at)));
        }
}

static const pl_table_steps NAMED(steps) = {LANES, NAMED(score), NAMED(mix), NAMED(settle)};
