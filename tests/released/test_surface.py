"""A program written against any release keeps working."""

import json
import sys
from pathlib import Path

import pytest
from released import surface

RELEASES = {p.stem: json.loads(p.read_text("utf-8")) for p in Path(__file__).parent.glob("*.json")}
each_release = pytest.mark.parametrize("release", RELEASES.values(), ids=RELEASES)


@each_release
def test_names_stay_and_only_gain_optional_parameters(release):
    today = surface.names()
    for name, was in release["names"].items():
        now = today[name]
        if isinstance(was, str):
            assert was == "value" or now == was, name
            continue
        # A parameter that was required may gain a default, since every old call passes it.
        required = {parameter[0] for parameter in was if parameter[2] is None}
        now = [[key, kind, None if key in required else default] for key, kind, default in now]
        in_order = [parameter for parameter in was if parameter[1] != "KEYWORD_ONLY"]
        assert now[: len(in_order)] == in_order, name
        assert all(parameter in now for parameter in was), name
        assert all(parameter in was or parameter[2] is not None for parameter in now), name


@each_release
def test_flags_and_json_fields_stay(release):
    for command, flags in release["flags"].items():
        assert set(flags) <= set(surface.flags(command)), command
    for command, fields in release["json"].items():
        assert set(fields) <= set(surface.json_fields(command)), command


@pytest.mark.compiled
@pytest.mark.skipif(sys.platform == "emscripten", reason="no native callers in a browser")
@each_release
def test_c_signatures_and_codes_stay(release, backend):
    assert release["c_api"].items() <= surface.c_api().items()
