from ..python.draw import *  # noqa: F403

VERSION: str
RUNNABLE: list[int]
__pyx_capi__: dict[str, object]

def use(isa: int) -> None: ...
