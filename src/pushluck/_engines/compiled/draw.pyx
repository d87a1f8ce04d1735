"""The draw game's engines, in one binary so that C can choose between them."""

from .native cimport PL_AVX512, PL_VERSION, pl_can_run
from .plain.steps cimport use_forward_steps
from .table.steps cimport use_table_steps

include "forward.pxi"
include "table.pxi"
include "quick.pxi"
include "capi.pxi"

VERSION = PL_VERSION.decode()
RUNNABLE = [isa for isa in range(PL_AVX512 + 1) if pl_can_run(isa)]


def use(int isa):
    global is_chosen
    if not pl_can_run(isa):
        raise ValueError(f"this CPU cannot run instruction set {isa}")
    use_forward_steps(isa)
    use_table_steps(isa)
    is_chosen = True


use(max(RUNNABLE))
