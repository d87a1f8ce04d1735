"""Helpers that several test files use."""

import json
import os
import subprocess
import sys
from collections import Counter
from pathlib import Path

import pytest

ROOT = Path(__file__).parent.parent


def cases(name, part="cases"):
    return json.loads((ROOT / "tests" / "cases" / f"{name}.json").read_text("utf-8"))[part]


def close(expected):
    """The accuracy that floats promise."""
    return pytest.approx(float(expected), rel=1e-11, abs=1e-13)


def skip_if_slow(is_slow):
    if is_slow and not os.environ.get("CI"):
        pytest.skip("up to a minute in pure Python; runs when CI is set")


def totals(chances, key):
    """Sum a mapping of chances by a function of its keys."""
    summed = Counter()
    for outcome, chance in chances.items():
        summed[key(outcome)] += chance
    return dict(summed)


def run_python(*arguments, env=None, check=True, **options):
    """Run a fresh interpreter, which picks its own backend unless `env` says otherwise."""
    inherited = {key: value for key, value in os.environ.items() if key != "PUSHLUCK_BACKEND"}
    done = subprocess.run(
        [sys.executable, *map(str, arguments)],
        env=inherited | (env or {}),
        capture_output=True,
        text=True,
        timeout=600,
        **options,
    )
    assert not check or done.returncode == 0, done.stdout + done.stderr
    return done
