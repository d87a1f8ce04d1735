"""The info command."""

from argparse import Namespace

from .. import __version__, backend, backend_reason
from ._options import Commands, new_command
from ._output import print_json


def add_command(commands: Commands) -> None:
    new_command(commands, "info", run, "the version, the backend, and why that one", "info")


def run(arguments: Namespace) -> None:
    if arguments.json:
        print_json(
            {"version": __version__, "backend": backend(), "backend_reason": backend_reason()}
        )
    else:
        print(f"pushluck {__version__}\nbackend: {backend()}\nreason: {backend_reason()}")
