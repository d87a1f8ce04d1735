"""Opens a workbook, for the Deck and Scratch card views."""

import sys
from base64 import b64decode
from importlib.util import find_spec
from io import BytesIO
from pathlib import Path

from pushluck._read.deck_list import WORDS
from pushluck._read.symbol_list import COLUMNS
from pushluck._read.table import Columns, lists_in

from .common import Json, Progress

LISTS = {"deck": Columns(WORDS, {"card": None}), "symbols": COLUMNS}


def sheets(given: Json, _: Progress) -> list[tuple[str, str]]:
    """The name and text of each sheet that could be the list."""
    if find_spec("openpyxl") is None:  # it is sent only now, as few visits need it
        library = Path("workbooks.zip").resolve()
        library.write_bytes(b64decode(given["library"]))
        sys.path.append(str(library))
    found = lists_in(BytesIO(b64decode(given["file"])), LISTS[given["of"]])
    return [(name, text) for name, text, _ in found]
