from .._python.forward import endings as endings
from .._python.forward import expected_gain as expected_gain
from .._python.forward import quick_array_scores as quick_array_scores
from .._python.forward import quick_score as quick_score
from .._python.forward import quick_scores as quick_scores

VERSION: str
RUNNABLE: list[int]
__pyx_capi__: dict[str, object]

def use(isa: int) -> None: ...
