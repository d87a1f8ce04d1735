"""The numbers that both Python and the compiled core must spell out are the same in each."""

import re

import pytest
from support import ROOT

from pushluck import _engines
from pushluck._common import actions, limits, ties
from pushluck._engines import objective

CORE = ROOT / "src" / "pushluck" / "_engines" / "compiled"
pytestmark = pytest.mark.skipif(not CORE.exists(), reason="needs the source")


def source(name):
    return (CORE / name).read_text("utf-8")


@pytest.mark.parametrize(
    ("file", "module", "name"),
    [
        ("native.pxd", limits, "MAX_KINDS"),
        ("native.pxd", limits, "MAX_COPIES"),
        ("native.pxd", limits, "MAX_VALUE"),
        ("native.pxd", limits, "DEFAULT_MEMORY_LIMIT"),
        ("native.pxd", limits, "SECONDS_AT_DEFAULT_LIMIT"),
        ("table/phases.pxd", limits, "MAX_PHASES"),
        ("table/runs.pxd", actions, "FORCED_DRAWS"),
        ("ties.pxd", ties, "TOLERANCE"),
    ],
)
def test_a_constant(file, module, name):
    assert float(re.search(rf"{name}(?: =)? (\d[\d.e-]*)", source(file))[1]) == getattr(
        module, name
    )


@pytest.mark.parametrize(
    ("file", "module", "enum"),
    [("position.pxd", _engines, "Role"), ("objective.pxd", objective, "Rule")],
)
def test_an_enum(file, module, enum):
    body = re.search(rf"cdef enum {enum}:\n(.*?)\n\n", source(file), re.S)[1]
    names = [line.split()[0] for line in body.splitlines()]
    assert [getattr(module, name) for name in names] == list(range(len(names)))
