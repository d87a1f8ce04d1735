from .._limits import Budget
from .._table import TableGame
from .._utility import Worth

VERSION: str

def use(isa: int) -> None: ...

class Table:
    tie_floor: float
    def __init__(
        self,
        spec: TableGame,
        utility: Worth | None,
        stay_at: int | None,
        keep: bool,
        budget: Budget,
    ) -> None: ...
    def draw_value(self, taken: list[int], phase: int) -> float: ...
    def endings(self, budget: Budget) -> tuple[dict[int, float], float, float]: ...
