"""A saved match, in format 2. Format 1 is the same, with only the first four kinds of event."""

import contextlib
import errno
import json
import os
import stat
import time
from collections.abc import Iterable
from functools import lru_cache, partial
from pathlib import Path
from types import NoneType
from typing import Any

from .._common.checks import show
from ._entries import Entry

FORMAT = 2
_RETRY_SECONDS = (0.01, 0.02, 0.05, 0.1, 0.2, 0.5, 1.0)
_SETTINGS = ("names", "goal", "deck", "first")
# For each kind of event, the fields that it has. One of _SEATED may have a seat as well.
_FIELDS = {
    "flip": {"kind", "card"},
    "stay": {"kind"},
    "give": {"kind", "seat"},
    "total": {"kind", "seat", "total"},
    "scores": {"kind", "scores"},
    "join": {"kind", "name", "total"},
    "leave": {"kind", "seat"},
    "rename": {"kind", "seat", "name"},
    "goal": {"kind", "goal"},
    "reshuffle": {"kind"},
}
_SEATED = ("flip", "stay", "join")


class LaterFormatError(ValueError):
    """The match may well be sound, so it is not called damaged."""


def encode(settings: dict[str, Any], entries: Iterable[Entry]) -> str:
    """JSON in ASCII with one event to a line, which a person can read and mend."""
    head = "".join(
        f" {json.dumps(name)}: {json.dumps(value)},\n"
        for name, value in {"format": FORMAT, **settings}.items()
    )
    lines = ",".join(map(_line, entries))
    return f'{{\n{head} "events": [{lines}\n ]\n}}\n'


@lru_cache(maxsize=1024)  # a match repeats a few dozen entries, and is saved after each
def _line(entry: Entry) -> str:
    event = {field: value for field, value in entry._asdict().items() if value is not None}
    return f"\n  {json.dumps(event)}"


def decode(text: str | bytes) -> tuple[dict[str, Any], list[Entry]]:
    """The settings and the entries, with their shape checked but not their values."""
    try:
        saved = json.loads(text.removeprefix("\ufeff") if isinstance(text, str) else text)
    except (ValueError, RecursionError) as error:
        raise ValueError(_why_not_json(error) if text else "it is empty") from None
    if not isinstance(saved, dict) or type(saved.get("format")) is not int or saved["format"] < 1:
        raise ValueError('its "format" is missing or not a whole number')
    if saved["format"] > FORMAT:
        raise LaterFormatError(
            f"the match is in format {show(saved['format'])}, and this release reads formats "
            f"up to {FORMAT}; upgrade pushluck to open it"
        )
    for name, kind in zip((*_SETTINGS, "events"), (list, int, dict, int, list), strict=True):
        if type(saved.get(name)) is not kind:
            raise ValueError(f'its "{name}" is missing or of the wrong type')
    entries = [_entry(event, number) for number, event in enumerate(saved["events"], 1)]
    return {name: saved[name] for name in _SETTINGS}, entries


def _why_not_json(error: Exception) -> str:
    if isinstance(error, UnicodeDecodeError):
        return "it is not text in UTF-8"
    where = f" (see line {error.lineno})" if isinstance(error, json.JSONDecodeError) else ""
    return f"it is not JSON{where}"


def _entry(event: Any, number: int) -> Entry:
    if not _is_event(event):
        raise ValueError(f"entry {number} is not an event: {show(event)}")
    return Entry(**event)


def _is_event(event: Any) -> bool:
    if type(event) is not dict or type(kind := event.get("kind")) is not str or kind not in _FIELDS:
        return False
    fields = _FIELDS[kind]
    if event.keys() != fields and not (kind in _SEATED and event.keys() == fields | {"seat"}):
        return False
    if kind == "scores":
        return type(event[kind]) is list and {*map(type, event[kind])} <= {int, NoneType}
    return {*map(type, event.values())} <= {int, str}


def write_whole(path: str | os.PathLike[str], text: str) -> None:
    """Write beside the file and then rename, so that a kill leaves the old text or the new."""
    target = Path(os.path.realpath(path))
    draft = target.parent / f".pushluck-{os.urandom(6).hex()}.tmp"
    try:
        mode = _writable_mode(target)
        try:
            # Made with the mode, so that a private file is never open to others.
            opener = partial(os.open, mode=0o666 if mode is None else mode)
            with open(draft, "x", encoding="ascii", opener=opener) as file:
                file.write(text)
                file.flush()
                os.fsync(file.fileno())
            if mode is not None:
                with contextlib.suppress(OSError):  # a network share may have no modes
                    draft.chmod(mode)
            _replace(draft, target)
        finally:
            draft.unlink(missing_ok=True)
    except OSError as error:  # the draft's name would mean nothing to the user
        raise OSError(error.errno, error.strerror, os.fspath(path)) from None


def _writable_mode(target: Path) -> int | None:
    """The permissions of the file, if there is one. A rename alone would not heed them."""
    if not target.exists():
        return None
    mode = stat.S_IMODE(target.stat().st_mode)
    if not mode & 0o222 or not os.access(target, os.W_OK):
        raise PermissionError(errno.EACCES, "The file is read-only")
    return mode


def _replace(draft: Path, target: Path) -> None:
    """Windows refuses for as long as a virus scanner or an indexer holds either file."""
    for pause in _RETRY_SECONDS:
        with contextlib.suppress(PermissionError):
            return os.replace(draft, target)
        time.sleep(pause)
    return os.replace(draft, target)
