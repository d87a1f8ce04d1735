"""What a program can rely on. `python surface.py > VERSION.json` records a release."""

import contextlib
import ctypes
import enum
import inspect
import io
import json
import re
from unittest import mock

import pushluck
from pushluck.cli import main

JSON_COMMANDS = [
    "score 2 2",
    "solve 2 2 2",
    "advise 2 2 --hand 1",
    "scratch",
    "scratch --symbol a:2:2:5 --simulate 1",
    "info",
    "flip7 advise --hand 9,10,11,12",
    "flip7 advise --hand 9,10,11,12 --total 50 --rival 60",
    "scratch --symbol a:2:2:5 --spaces 4 --max-scratches 3 --cards 2",
    "flip7 track",
    "race 0 1 2 --goal 3 --players 3",
    "score 2 2 --sweep",
]


def parameters(function):
    return [
        [p.name, p.kind.name, None if p.default is p.empty else repr(p.default)]
        for p in inspect.signature(function).parameters.values()
    ]


def describe(found):
    if isinstance(found, property):
        return "settable" if found.fset else "value"
    return parameters(found) if inspect.isfunction(inspect.unwrap(found)) else "value"


def names():
    """Each public name and member, with its parameters if it has any."""
    surface = {}
    for module in (pushluck, pushluck.flip7, pushluck.flip7.bots):
        for name in module.__all__:
            found, path = getattr(module, name), f"{module.__name__}.{name}"
            surface[path] = describe(found)
            if not inspect.isclass(found):
                continue
            for base in found.__mro__[1:]:
                if not base.__module__.startswith("pushluck"):
                    surface[f"{path} is a {base.__name__}"] = "value"
            # No one calls these constructors, and an Enum's differs between Pythons.
            is_made_for_you = name.endswith(("Strategy", "Race")) or issubclass(found, enum.Enum)
            members = ["__init__"] * (not is_made_for_you)
            members += [m for m in dir(found) if m[0] != "_" and not hasattr(Exception, m)]
            for member in (*members, *getattr(found, "__dataclass_fields__", ())):
                surface[f"{path}.{member}"] = describe(getattr(found, member, None))
    return surface


def printed(command):
    out, typed = io.StringIO(), io.StringIO("9 10 11 12\n13\n")
    with (
        contextlib.redirect_stdout(out),
        contextlib.suppress(SystemExit),
        mock.patch("sys.stdin", typed),
    ):
        main(command.split())
    return out.getvalue()


def flags(command):
    return sorted(set(re.findall(r"^  (--[a-z-]+)", printed(f"{command} --help"), re.M)))


def json_fields(command):
    def paths(found, path):
        if isinstance(found, list):
            return {p for item in found for p in paths(item, path)}
        if not isinstance(found, dict):
            return set()
        keys = [key for key in found if not key.isdigit()]
        return {p for key in keys for p in (path + key, *paths(found[key], f"{path}{key}."))}

    return sorted(paths(list(map(json.loads, printed(f"{command} --json").splitlines())), ""))


def c_api():
    from pushluck import capi

    name_of = ctypes.PYFUNCTYPE(ctypes.c_char_p, ctypes.py_object)
    name_of = name_of(("PyCapsule_GetName", ctypes.pythonapi))
    functions = {name: name_of(capsule).decode() for name, capsule in capi.__pyx_capi__.items()}
    return functions | {name: code for name, code in vars(capi).items() if type(code) is int}


if __name__ == "__main__":
    commands = ["", "score", "solve", "advise", "race", "scratch", "info"]
    commands += ["flip7 solve", "flip7 advise", "flip7 track", "flip7 match"]
    parts = {
        "names": names(),
        "flags": {command: flags(command) for command in commands},
        "json": {command: json_fields(command) for command in JSON_COMMANDS},
        "c_api": c_api(),
    }
    rows = (
        f'"{part}": {{\n' + ",\n".join(f" {json.dumps({k: v})[1:-1]}" for k, v in found.items())
        for part, found in parts.items()
    )
    print("{" + "\n},\n".join(rows) + "\n}}")
