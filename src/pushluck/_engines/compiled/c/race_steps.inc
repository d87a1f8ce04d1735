/* The steps of race_steps.h; each_isa.h includes this once for each instruction set. */

#define SLOT(numbers, slot) ((numbers) + (size_t)(slot) * PL_RACE_LANES)
#define EACH_VECTOR(lanes) for (int v = 0; v < (lanes) / LANES; v++)

/* `lanes` is a constant at each call, so that the sums stay in registers. */
OP void NAMED(value_lanes)(const pl_turn *turn, double *values, int start, int end, int lanes) {
    const int32_t *others = turn->others, *first_edge = turn->first_edge, *targets = turn->targets;
    const int32_t *sure = turn->sure, need = turn->need;
    const double *chances = turn->chances;
    double *result = SLOT(values, turn->first_slot + start);
    for (int step = start; step < end; step++, result += PL_RACE_LANES) {
        const double *other = SLOT(values, others[step]);
        vec sums[PL_RACE_LANES / LANES];
        if (sure[step] >= need) continue;
        EACH_VECTOR(lanes) sums[v] = v_set(0);
        for (int edge = first_edge[step]; edge < first_edge[step + 1]; edge++) {
            const double *target = SLOT(values, targets[edge]);
            const vec chance = v_set(chances[edge]);
            EACH_VECTOR(lanes) sums[v] = v_fma(chance, v_load(target + v * LANES), sums[v]);
        }
        EACH_VECTOR(lanes) v_store(result + v * LANES, v_max(sums[v], v_load(other + v * LANES)));
    }
}

static TARGET void NAMED(value)(const pl_turn *turn, double *values, int start, int end, int count) {
    if (count > PL_RACE_LANES / 2)
        NAMED(value_lanes)(turn, values, start, end, PL_RACE_LANES);
    else
        NAMED(value_lanes)(turn, values, start, end, PL_RACE_LANES / 2);
}

static TARGET void NAMED(follow)(const pl_turn *turn, const double *values, double *arrived,
                                 int start, int end) {
    for (int step = end - 1; step >= start; step--) {
        const int slot = turn->first_slot + step, other = turn->others[step];
        vec going_on[PL_RACE_LANES / LANES], reached = v_set(0);
        double lanes[LANES], total = 0;
        /* Best play comes to few of the steps of a long turn. */
        EACH_VECTOR(PL_RACE_LANES) reached = v_add(reached, v_load(SLOT(arrived, slot) + v * LANES));
        v_store(lanes, reached);
        for (int lane = 0; lane < LANES; lane++) total += lanes[lane];
        if (total == 0) continue;
        EACH_VECTOR(PL_RACE_LANES) {
            double *here = SLOT(arrived, slot) + v * LANES, *there = SLOT(arrived, other) + v * LANES;
            const vec chance = v_load(here), value = v_load(SLOT(values, slot) + v * LANES);
            going_on[v] = v_if_above(value, v_load(SLOT(values, other) + v * LANES), chance, v_set(0));
            v_store(here, v_set(0));
            v_store(there, v_add(v_load(there), v_sub(chance, going_on[v])));
        }
        for (int edge = turn->first_edge[step]; edge < turn->first_edge[step + 1]; edge++) {
            double *target = SLOT(arrived, turn->targets[edge]);
            const vec share = v_set(turn->chances[edge]);
            EACH_VECTOR(PL_RACE_LANES)
                v_store(target + v * LANES, v_fma(share, going_on[v], v_load(target + v * LANES)));
        }
    }
}

static const pl_race_steps NAMED(steps) = {NAMED(value), NAMED(follow)};
