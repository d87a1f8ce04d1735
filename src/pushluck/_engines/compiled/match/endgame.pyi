from ...python.match.endgame import *  # noqa: F403
