"""A saved match, format 1. Every later release must read it."""

import json
import os
from collections.abc import Iterable
from pathlib import Path
from typing import Any

from .._common.checks import show
from ._entries import Entry

FORMAT = 1
_SETTINGS = ("names", "goal", "deck", "first")
# For each kind of event: the fields that it must have, and those that it may have.
_FIELDS = {
    "flip": ({"card"}, {"card", "seat"}),
    "stay": (set(), {"seat"}),
    "give": ({"seat"}, {"seat"}),
    "total": ({"seat", "total"}, {"seat", "total"}),
}


class LaterFormatError(ValueError):
    """The match may well be sound, so it is not called damaged."""


def encode(settings: dict[str, Any], entries: Iterable[Entry]) -> str:
    """JSON in ASCII with one event to a line, which a person can read and mend."""
    head = "".join(
        f" {json.dumps(name)}: {json.dumps(value)},\n"
        for name, value in {"format": FORMAT, **settings}.items()
    )
    events = ({k: v for k, v in entry._asdict().items() if v is not None} for entry in entries)
    lines = ",".join(f"\n  {json.dumps(event)}" for event in events)
    return f'{{\n{head} "events": [{lines}\n ]\n}}\n'


def decode(text: str | bytes) -> tuple[dict[str, Any], list[Entry]]:
    """The settings and the entries, with their shape checked but not their values."""
    try:
        saved = json.loads(text.removeprefix("\ufeff") if isinstance(text, str) else text)
    except (ValueError, RecursionError) as error:
        raise ValueError(f"it is not JSON ({error})" if text else "it is empty") from None
    if not isinstance(saved, dict) or type(saved.get("format")) is not int or saved["format"] < 1:
        raise ValueError('its "format" is missing or not a whole number')
    if saved["format"] > FORMAT:
        raise LaterFormatError(
            f"the match is in format {show(saved['format'])}, and this release reads format "
            f"{FORMAT}; upgrade pushluck to open it"
        )
    for name, kind in zip((*_SETTINGS, "events"), (list, int, dict, int, list), strict=True):
        if type(saved.get(name)) is not kind:
            raise ValueError(f'its "{name}" is missing or of the wrong type')
    entries = [_entry(event, number) for number, event in enumerate(saved["events"], 1)]
    return {name: saved[name] for name in _SETTINGS}, entries


def _entry(event: Any, number: int) -> Entry:
    if isinstance(event, dict) and isinstance(event.get("kind"), str) and event["kind"] in _FIELDS:
        needed, allowed = _FIELDS[event["kind"]]
        is_plain = all(type(value) in (int, str) for value in event.values())
        if is_plain and needed <= event.keys() - {"kind"} <= allowed:
            return Entry(**event)
    raise ValueError(f"entry {number} is not an event: {show(event)}")


def write_whole(path: str | os.PathLike[str], text: str) -> None:
    """Write beside the file and then rename, so that a kill leaves the old text or the new."""
    target = Path(os.path.realpath(path))
    draft = target.parent / f".pushluck-{os.urandom(6).hex()}.tmp"
    try:
        try:
            with draft.open("x", encoding="ascii") as file:
                file.write(text)
                file.flush()
                os.fsync(file.fileno())
            if target.exists():
                draft.chmod(target.stat().st_mode)
            os.replace(draft, target)
        finally:
            draft.unlink(missing_ok=True)
    except OSError as error:  # the draft's name would mean nothing to the user
        raise OSError(error.errno, error.strerror, os.fspath(path)) from None
