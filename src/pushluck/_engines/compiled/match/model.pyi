from ...python.match.model import *  # noqa: F403
