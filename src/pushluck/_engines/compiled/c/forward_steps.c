#include "forward_steps.h"

#define PL_STEPS "forward_steps.inc"
#include "each_isa.h"

const pl_forward_steps *pl_choose_forward_steps(int isa) { return PL_CHOOSE(isa); }
