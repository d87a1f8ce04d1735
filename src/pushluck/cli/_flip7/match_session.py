"""A match that is kept in a file, which is never overwritten unread."""

import copy
from pathlib import Path

from ... import flip7
from .match_entry import Reply, enter


class Session:
    def __init__(self, path: Path, match: flip7.Match) -> None:
        self.path, self.match = path, match

    @classmethod
    def start(cls, path: Path, match: flip7.Match) -> "Session":
        """Only a finished match may make way for a new one."""
        there = _read(path)
        if there is not None and there.winner is None:
            raise ValueError(
                f"{path} holds a match that is still running; "
                "leave out --players to resume it, or name another file"
            )
        match.save(path)
        return cls(path, match)

    @classmethod
    def resume(cls, path: Path) -> "Session":
        match = _read(path)
        if match is None:
            raise ValueError(f"there is no file {path}; to start a match, add --players A,B,C")
        return cls(path, match)

    def enter(self, line: str) -> Reply:
        """A line counts whole or not at all, and only once it is saved."""
        try:
            self._check_file()
            match = copy.copy(self.match)
            reply = enter(match, line)
            if match.to_json() != self.match.to_json():
                match.save(self.path)
        except OSError as error:
            raise ValueError(f"{self.path} cannot be saved ({error.strerror})") from None
        self.match = match
        return reply

    def _check_file(self) -> None:
        there = _read(self.path)
        if there is not None and there.to_json() != self.match.to_json():
            self.match = there
            raise ValueError(
                f"something else changed {self.path}, so it was opened again; "
                "an empty line shows where it stands"
            )


def _read(path: Path) -> flip7.Match | None:
    if not path.exists():
        return None
    if not path.is_file():
        raise ValueError(f"{path} is not an ordinary file")
    return flip7.Match.load(path)
