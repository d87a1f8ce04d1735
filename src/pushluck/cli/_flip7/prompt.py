"""What the two Flip 7 prompts share."""

import contextlib
import io
import sys
from collections.abc import Iterator

from .._output import print_json, printable


class Prompt:
    def __init__(self, is_json: bool, help_text: str) -> None:
        self.is_json = is_json
        self._is_interactive = sys.stdin.isatty() and not is_json
        if isinstance(sys.stdin, io.TextIOWrapper):  # a stray byte must not end the game
            sys.stdin.reconfigure(errors="replace")
        if self._is_interactive:
            with contextlib.suppress(ImportError):
                import readline  # noqa: F401  (gives input() history and editing)
            print(f"Enter each card as it comes off the pile.\n{help_text}")

    def lines(self) -> Iterator[str]:
        """What is typed, until quit or the end of the input."""
        while True:
            sys.stdout.flush()
            try:
                line = input("> " if self._is_interactive else "").strip()
            except EOFError:
                return
            if line.casefold() in ("quit", "exit"):
                return
            if line.casefold() == "q":  # too near to 1 on the keyboard
                self.refuse("to leave, type quit in full")
            else:
                yield line

    def refuse(self, reason: str) -> None:
        refusal = f"Refused: {printable(reason)}. Nothing has changed; ? gives help."
        print_json({"error": reason}) if self.is_json else print(refusal)

    @contextlib.contextmanager
    def solving(self) -> Iterator[None]:
        """At a terminal, Ctrl-C skips the advice and the game goes on."""
        try:
            yield
        except KeyboardInterrupt:
            if not self._is_interactive:
                raise
            print("No call this time. Ctrl-C at the prompt leaves the game.")
