"""The page's Python, which answers with plain data. src/python/questions.ts has the shapes."""

import json
from importlib import import_module

from pushluck._report import SETTING_NAMES

from .common import LABELS, Progress, reason

# Each loads on first use, so the worker that takes the taps starts with no more than it needs.
MODULES = {
    "saved": ("new_match", "rematch", "read_match", "match_file", "summary"),
    "match": ("table", "refusal"),
    "history": ("history", "past"),
    "chances": ("advice", "chart"),
    "quick": ("quick_hand", "quick_call"),
    "deck": ("flip7_deck", "deck_reading", "deck", "deck_call", "deck_race", "stay_at"),
    "scratch": ("scratch", "symbol_rows"),
    "workbook": ("sheets",),
}


def answer(question: str, progress: Progress) -> str:
    """From JSON for [name, input], to JSON with a value or a refusal."""
    name, given = json.loads(question)
    [module] = (module for module, names in MODULES.items() if name in names)
    function = getattr(import_module(f".{module}", __name__), name)
    SETTING_NAMES.set(LABELS)
    try:
        return json.dumps({"value": function(given, progress)}, allow_nan=False)
    except (ValueError, OverflowError, MemoryError) as error:
        return json.dumps({"refusal": reason(error)})
