"""A match that is kept in a file, which is never overwritten unread."""

import contextlib
import copy
import itertools
import stat
from collections.abc import Iterator
from pathlib import Path

from ... import flip7
from .file_lock import locked
from .match_changes import carry_out
from .match_queries import QUERIES, Reply, answer
from .match_words import UNDO, split_command

UNMENDED = "The mend is given up, and the match is as it was."


class Session:
    def __init__(self, path: Path) -> None:
        self.path = path
        self.match: flip7.Match
        self.mend: flip7.Rewrite | None = None
        # An open mend is replayed from its lines each time, so that a refused line leaves no trace.
        self._mend_lines: list[str] = []

    def start(self, match: flip7.Match) -> Reply:
        """Only a finished match makes way for a new one, and it is kept in another file."""
        with locked(self.path):
            there = _read(self.path)
            if there is not None and there.winner is None:
                raise ValueError(
                    f"{self.path} holds a match that is still running; "
                    "leave out --players to resume it, or name another file"
                )
            return self._replace(there, match)

    def resume(self) -> Reply:
        match = _read(self.path)
        if match is None:
            raise ValueError(f"there is no file {self.path}; to start a match, add --players A,B,C")
        self.match = match
        return Reply()

    def enter(self, line: str) -> Reply:
        """A line counts whole or not at all, and only once it is saved."""
        try:
            self._check_file()
            return self._enter(line)
        except OSError as error:
            raise ValueError(f"{self.path} cannot be saved ({error.strerror})") from None

    def _enter(self, line: str) -> Reply:
        shown, later = (self.mend.past, self.mend.later) if self.mend else (self.match, ())
        command, rest = split_command(line, shown.names)
        if not line:
            return Reply()
        if command in QUERIES:
            return answer(shown, command, rest, later)
        if self.mend and command in (*UNDO, "cancel") and not rest:
            return self._carry_out([] if command == "cancel" else self._mend_lines[:-1])
        if self.mend and command in (*UNDO, "redo", "rematch"):
            raise ValueError("a mend is open: finish it first, or type cancel")
        if command == "rematch":
            return self._rematch()
        return self._carry_out([*self._mend_lines, line])

    def _carry_out(self, lines: list[str]) -> Reply:
        match = copy.copy(self.match)
        result = carry_out(match, lines) if lines else Reply([UNMENDED])
        if isinstance(result, flip7.Rewrite):
            self.mend, self._mend_lines = result, lines
            return Reply()
        if match.to_json() != self.match.to_json():
            with self._unchanged_file():
                match.save(self.path)
        self.match, self.mend, self._mend_lines = match, None, []
        return result

    def _rematch(self) -> Reply:
        if self.match.winner is None:
            raise ValueError("this match is still running; a rematch comes after a win")
        with self._unchanged_file():
            return self._replace(self.match, self.match.rematch())

    def _replace(self, finished: flip7.Match | None, match: flip7.Match) -> Reply:
        if finished is None:
            match.save(self.path)
            self.match = match
            return Reply()
        kept = _free_name(self.path)
        mode = self.path.stat().st_mode if self.path.exists() else 0o666
        kept.touch(mode | stat.S_IWUSR, exist_ok=False)  # as private as the file that it was
        try:
            finished.save(kept)
            match.save(self.path)
        except OSError:
            kept.unlink()
            raise
        self.match = match
        return Reply([f"The finished match is kept as {kept}."])

    @contextlib.contextmanager
    def _unchanged_file(self) -> Iterator[None]:
        """No other prompt can save between the check and the end of the block."""
        with locked(self.path):
            self._check_file()
            yield

    def _check_file(self) -> None:
        ours = self.match.to_json()
        if self.path.is_file() and self.path.read_bytes() == ours.encode():
            return
        there = _read(self.path)
        if there is not None and there.to_json() != ours:
            self.match, self.mend, self._mend_lines = there, None, []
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


def _free_name(path: Path) -> Path:
    """friday-1.json for friday.json, or the next number that is free."""
    numbered = (path.with_stem(f"{path.stem}-{number}") for number in itertools.count(1))
    return next(name for name in numbered if not name.exists() and not name.is_symlink())
