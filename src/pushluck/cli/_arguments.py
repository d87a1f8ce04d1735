"""The parser, to which each command's module adds its own options."""

import argparse
import re
from collections.abc import Sequence
from typing import NoReturn

from .. import __version__
from . import _advise, _flip7, _info, _race, _score, _scratch, _solve
from ._options import help_for


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise ValueError(f"{message} (see {self.prog} --help)")


def parse_arguments(argv: Sequence[str]) -> argparse.Namespace:
    # With a space before it, argparse does not take a card such as -4:2 for an option.
    return build_parser().parse_args([re.sub(r"^(?=-\d)", " ", word) for word in argv])


def build_parser() -> argparse.ArgumentParser:
    parser = _Parser(
        prog="pushluck",
        **help_for("Exact odds and optimal play for push-your-luck games.", "score 2 2 2 2"),
    )
    parser.add_argument("--version", action="version", version=f"pushluck {__version__}")
    commands = parser.add_subparsers(required=True, metavar="COMMAND")
    for module in (_score, _solve, _advise, _race, _scratch, _flip7, _info):
        module.add_command(commands)
    return parser
