from ..._common.budget import Budget
from ..._common.types import Card
from ..._common.utility import CheckedUtility
from ..position import EncodedPosition
from ..python.draw import *  # noqa: F403

VERSION: str
RUNNABLE: list[int]
__pyx_capi__: dict[str, object]

def use(isa: int) -> None: ...
def stand_down() -> None: ...

class Prepared:
    cards: tuple[Card, ...]
    address: int
    def __init__(
        self,
        cards: tuple[Card, ...],
        turn: EncodedPosition,
        utility: CheckedUtility | None,
        budget: Budget,
    ) -> None: ...
