"""What a setting is called where the user is: a keyword, a flag, or the label of a field."""

from contextvars import ContextVar

# A front end sets this, from keyword to its own name, so that messages need no rewriting.
SETTING_NAMES: ContextVar[dict[str, str]] = ContextVar("setting_names")


def setting(keyword: str, in_python: str = "") -> str:
    """The name to use in a message. `in_python` is for a keyword that Python spells otherwise."""
    return SETTING_NAMES.get({}).get(keyword, in_python or keyword)
