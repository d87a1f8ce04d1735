"""The `pushluck` command. It uses the public API alone."""

import errno
import io
import os
import sys
from argparse import Namespace
from collections.abc import Sequence
from contextvars import copy_context

from .._report import SETTING_NAMES
from ._arguments import parse_arguments
from ._output import note

BAD_INPUT, INTERRUPTED, PIPE_CLOSED = 2, 130, 141


def main(argv: Sequence[str] | None = None) -> int:
    """Run one command and return its exit status."""
    if sys.stdout is None:
        return PIPE_CLOSED
    if sys.stderr is None:  # closed, so no one wants notes or progress
        sys.stderr = io.StringIO()
    if sys.stdin is None:  # closed, which reads as empty
        sys.stdin = open(os.devnull, encoding="utf-8")  # noqa: SIM115
    if isinstance(sys.stdout, io.TextIOWrapper):  # a user's names may not fit its code page
        sys.stdout.reconfigure(errors="backslashreplace")
    sys.set_int_max_str_digits(0)  # exact fractions can be long
    try:
        try:
            arguments = parse_arguments(sys.argv[1:] if argv is None else argv)
            copy_context().run(_run, arguments)
        finally:
            sys.stdout.flush()
    except KeyboardInterrupt:
        return INTERRUPTED
    except OSError as error:
        if error.filename is not None:
            return _fail(f"{error.filename}: {error.strerror}")
        # Otherwise the flush at exit would fail again.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        is_closed = error.errno in (errno.EPIPE, errno.EINVAL)  # EINVAL on Windows
        return PIPE_CLOSED if is_closed else _fail(str(error))
    except (ValueError, OverflowError, MemoryError) as error:
        return _fail(str(error) or "out of memory")
    return 0


def _run(arguments: Namespace) -> None:
    SETTING_NAMES.set({name: f"--{name.replace('_', '-')}" for name in vars(arguments)})
    arguments.run(arguments)


def _fail(message: str) -> int:
    note(message)
    return BAD_INPUT
