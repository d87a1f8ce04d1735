from .._common.actions import *  # noqa: F403
