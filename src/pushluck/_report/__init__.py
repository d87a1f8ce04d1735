"""What is said about a result, as data and sentences, for the command line and the page."""

from .._common.settings import SETTING_NAMES

__all__ = ["SETTING_NAMES"]
