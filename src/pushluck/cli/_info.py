"""The info command."""

from argparse import Namespace

from .. import __version__, backend, backend_reason
from ._output import print_json


def run(arguments: Namespace) -> None:
    if arguments.json:
        print_json(
            {"version": __version__, "backend": backend(), "backend_reason": backend_reason()}
        )
    else:
        print(f"pushluck {__version__}\nbackend: {backend()}\nreason: {backend_reason()}")
