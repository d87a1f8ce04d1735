#include "table_steps.h"

#include <math.h>

#define PL_STEPS "table_steps.inc"
#include "each_isa.h"

const pl_table_steps *pl_choose_table_steps(int isa) { return PL_CHOOSE(isa); }
