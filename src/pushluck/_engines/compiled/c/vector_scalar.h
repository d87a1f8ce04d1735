/* The operations of each_isa.h, one lane at a time. */
#define ISA scalar
#define LANES 1
#define TARGET

typedef double vec;
OP vec v_load(const double *from) { return *from; }
OP void v_store(double *to, vec a) { *to = a; }
OP vec v_set(double a) { return a; }
OP vec v_add(vec a, vec b) { return a + b; }
OP vec v_sub(vec a, vec b) { return a - b; }
OP vec v_mul(vec a, vec b) { return a * b; }
OP vec v_div(vec a, vec b) { return a / b; }
OP vec v_fma(vec a, vec b, vec c) { return a * b + c; }
OP vec v_max(vec a, vec b) { return a > b ? a : b; }
OP vec v_min(vec a, vec b) { return a < b ? a : b; }
OP vec v_if_above(vec a, vec b, vec yes, vec no) { return a > b ? yes : no; }
OP vec v_keep(vec a, unsigned mask) { return (void)mask, a; }

typedef int64_t ivec;
OP ivec i_load(const int64_t *from) { return *from; }
OP void i_store(int64_t *to, ivec a) { *to = a; }
OP ivec i_set(int64_t a) { return a; }
OP ivec i_add(ivec a, ivec b) { return a + b; }
OP ivec i_sub(ivec a, ivec b) { return a - b; }
OP ivec i_and(ivec a, ivec b) { return a & b; }
OP ivec i_shift(ivec a, int bits) { return (ivec)((uint64_t)a >> bits); }
OP ivec i_mul32(ivec a, ivec b) { return (ivec)((uint64_t)(uint32_t)a * (uint32_t)b); }
OP unsigned i_above(ivec a, ivec b) { return a > b; }
OP ivec i_keep(ivec a, unsigned mask) { return (void)mask, a; }
OP vec i_to_vec(ivec a) { return (double)a; }
OP vec v_lookup(const double *table, ivec index) { return table[index]; }
OP vec v_pick(vec a, ivec halves) { return (void)halves, a; }
OP int count_lanes(unsigned mask) { return (int)mask; }
