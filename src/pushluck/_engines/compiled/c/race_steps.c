#include "race_steps.h"

#define PL_STEPS "race_steps.inc"
#include "each_isa.h"

const pl_race_steps *pl_choose_race_steps(int isa) { return PL_CHOOSE(isa); }
