from ..python.match import *  # noqa: F403

VERSION: str
