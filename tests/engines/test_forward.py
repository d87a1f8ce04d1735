"""The forward engine's own parts: its bounds, its limits, and which method it takes."""

import pytest

from pushluck._common import limits
from pushluck._engines import backend as _backend


@pytest.mark.compiled
def test_the_compiled_limits_and_codes_are_the_stated_ones(backend):
    from pushluck import capi

    stated = vars(limits) | vars(capi)
    compiled = _backend.draw.shared_constants()
    assert len(compiled) == 9
    assert compiled == {name: stated[name] for name in compiled}
