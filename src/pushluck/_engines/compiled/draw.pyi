from ..._common.budget import Budget
from ..._common.types import Card
from ..objective import Objective
from ..position import EncodedPosition
from ..python.draw import *  # noqa: F403

VERSION: str
RUNNABLE: list[int]
__pyx_capi__: dict[str, object]

def use(isa: int | None) -> None: ...

class Prepared:
    cards: tuple[Card, ...]
    address: int
    def __init__(
        self,
        cards: tuple[Card, ...],
        position: EncodedPosition,
        objective: Objective,
        budget: Budget,
    ) -> None: ...
