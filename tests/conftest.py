"""Runs each test that uses the `backend` fixture on every backend that this CPU has.

A missing extension is an error here, unless PUSHLUCK_BACKEND=python asks for the fallback
alone. PUSHLUCK_TEST_EXAMPLES sets the number of cases for each property.
"""

import os

import pytest
from hypothesis import HealthCheck, settings
from support import on_backend

import pushluck
from pushluck._engines import backend as _backend

IS_CI = bool(os.environ.get("CI"))
FORCED = os.environ.get("PUSHLUCK_BACKEND")
if not FORCED:
    BACKENDS = [*_backend.runnable(), "python"]
else:
    BACKENDS = _backend.runnable() if FORCED == "compiled" else [FORCED]

settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    max_examples=int(os.environ.get("PUSHLUCK_TEST_EXAMPLES", 100 if IS_CI else 10)),
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")


def pytest_report_header():
    return f"pushluck {pushluck.__version__} on: {', '.join(BACKENDS)}"


@pytest.hookimpl(tryfirst=True)  # before -m chooses among them
def pytest_collection_modifyitems(items):
    for item in items:
        if "backend" in item.fixturenames:
            item.add_marker("engine")
        if not IS_CI and (item.get_closest_marker("slow") or item.get_closest_marker("heavy")):
            item.add_marker(pytest.mark.skip(reason="slow; runs when CI is set"))


def pytest_generate_tests(metafunc):
    if "backend" in metafunc.fixturenames:
        backends = BACKENDS
        if metafunc.definition.get_closest_marker("compiled"):
            backends = [name for name in BACKENDS if name != "python"]
        metafunc.parametrize("backend", backends, indirect=True)


@pytest.fixture
def backend(request):
    with on_backend(request.param):
        yield request.param
