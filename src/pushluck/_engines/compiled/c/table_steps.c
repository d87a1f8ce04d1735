#include "table_steps.h"

#include <math.h>

#define PL_STEPS "table_steps.inc"
#include "each_isa.h"

const pl_table_steps *pl_table = &steps_scalar;

void pl_use_table_steps(int isa) { pl_table = PL_CHOOSE(isa); }
