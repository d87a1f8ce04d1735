#include "forward_steps.h"

#define PL_STEPS "forward_steps.inc"
#include "each_isa.h"

const pl_forward_steps *pl_forward = &steps_scalar;

void pl_use_forward_steps(int isa) { pl_forward = PL_CHOOSE(isa); }
