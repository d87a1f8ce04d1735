#include "forward_steps.h"

#include "narrow.h"

#define PL_STEPS "forward_steps.inc"
#include "each_isa.h"

const pl_forward_steps *pl_forward = &steps_scalar;

void pl_use_forward_steps(int isa) {
    derive_kept_bytes();
    pl_forward = PL_CHOOSE(isa);
}
