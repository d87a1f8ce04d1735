"""Choosing a backend, and living inside other programs."""

import os
import shutil
import sys
import sysconfig
from concurrent.futures import ThreadPoolExecutor
from fractions import Fraction
from importlib.util import find_spec
from pathlib import Path

import pytest
from support import cases, close, run_python

import pushluck

pytestmark = pytest.mark.spawns
PACKAGE = Path(pushluck.__file__).parent
REPORT = "import pushluck as p; print(p.backend(), round(p.expected_score([2] * 4), 4))"
needs_core = pytest.mark.skipif(
    os.environ.get("PUSHLUCK_BACKEND") == "python", reason="only the fallback was asked for"
)


def copy_package(folder, ignore=None):
    shutil.copytree(PACKAGE, folder, ignore=ignore, copy_function=shutil.copy)  # Wine lacks copy2


def test_a_backend_can_be_forced(backend):
    done = run_python("-W", "error", "-c", REPORT, env={"PUSHLUCK_BACKEND": backend})
    assert done.stdout.split() == [backend, "2.8571"]


@needs_core
def test_the_best_backend_is_the_default():
    best = pushluck._engines.backend.runnable()[-1]
    assert run_python("-W", "error", "-c", REPORT).stdout.split()[0] == best
    assert run_python("-c", REPORT, env={"PUSHLUCK_BACKEND": "compiled"}).stdout.split()[0] == best


@needs_core
def test_a_backend_that_cannot_be_had_fails_the_import():
    foreign = "avx2" if "neon" in pushluck._engines.backend.runnable() else "neon"
    for name, why in ((foreign, "can only run"), ("turbo", "the choices are")):
        error = run_python("-c", REPORT, env={"PUSHLUCK_BACKEND": name}, check=False).stderr
        assert f"ImportError: PUSHLUCK_BACKEND={name}" in error
        assert why in error


@pytest.mark.parametrize("fault", ["missing", "another version"])
def test_without_its_core_it_warns_once_and_still_answers(tmp_path, fault):
    unwanted = shutil.ignore_patterns("__pycache__", *["*.so", "*.pyd"] * (fault == "missing"))
    copy_package(tmp_path / "pushluck", ignore=unwanted)
    if fault != "missing":
        (tmp_path / "pushluck" / "_version.py").write_text("VERSION = '99'")
    done = run_python("-W", "always", "-c", REPORT, cwd=tmp_path)
    assert done.stdout.split() == ["python", "2.8571"]
    assert done.stderr.count("RuntimeWarning") == 1
    strict = run_python(
        "-c", REPORT, cwd=tmp_path, env={"PUSHLUCK_BACKEND": "compiled"}, check=False
    )
    assert "ImportError: PUSHLUCK_BACKEND=compiled" in strict.stderr


@needs_core
def test_importing_loads_nothing_heavy_and_computing_loads_no_numpy():
    script = """
import sys
before = set(sys.modules)
import pushluck
pushluck.expected_score([2, 2])
pushluck.expected_score({**dict.fromkeys(range(30), 2), "+4": 1})
print(sorted({"typing", "fractions", "re", "threading"} & (set(sys.modules) - before)))
pushluck.expected_scores([{1: 2}]), pushluck.flip7.advise([9, 10, 11])
pushluck.solve([2, 2]).distribution
[getattr(pushluck, name) for name in pushluck.__all__]
print("numpy" in sys.modules, "matplotlib" in sys.modules)
"""
    assert run_python("-c", script).stdout.split() == ["[]", "False", "False"]


@needs_core
@pytest.mark.parametrize("order", ["host._vendor.odds, pushluck", "pushluck, host._vendor.odds"])
def test_a_vendored_copy_works_beside_the_installed_one(tmp_path, order):
    copy_package(tmp_path / "host" / "_vendor" / "odds")
    script = f"""
import pickle, sys, {order}
odds = host._vendor.odds
for package in (odds, pushluck):
    assert package.backend() != "python"
    engine = package._engines.backend.draw
    assert engine.__file__.startswith(package.__path__[0]), engine
strategy = odds.solve([2] * 4, rules=odds.Rules(max_cards=4), utility=odds.at_least(3))
results = strategy, strategy.distribution, strategy.advise([1]), odds.TooLargeError("large")
for result in results:
    assert type(pickle.loads(pickle.dumps(result))) is type(result)
    assert type(result).__module__.startswith("host._vendor.odds")
print(round(odds.expected_score([2] * 4), 4), round(pushluck.expected_score([2] * 4), 4))
"""
    assert run_python("-W", "error", "-c", script, cwd=tmp_path).stdout.split() == ["2.8571"] * 2


@pytest.mark.parametrize("first", ["", "import pushluck"])
@pytest.mark.slow
def test_a_sub_interpreter_gets_right_answers(first):
    module = next(name for name in ("_interpreters", "_xxsubinterpreters") if find_spec(name))
    inner = f"""
import sys, warnings
sys.path[:] = {sys.path!r}
warnings.simplefilter("ignore")
import pushluck as p
print(round(p.expected_score([4] * 64), 4))
print(round(p.flip7.advise([10, 12]).draw_value, 4), flush=True)
"""
    script = f"""
{first}
import {module} as interpreters
child = interpreters.create()
print(interpreters.run_string(child, {inner!r}))
interpreters.destroy(child)
import pushluck
print(round(pushluck.expected_score([2] * 4), 4))
"""
    assert run_python("-c", script).stdout.split() == ["182.9123", "22.7648", "None", "2.8571"]


@pytest.mark.skipif(not hasattr(os, "fork"), reason="needs fork")
def test_computing_again_after_a_fork(backend):
    script = """
import os, signal, pushluck
compute = lambda: sum(pushluck.expected_scores([[1, 1, 1], {1: 1, -1: 1}] * 50, workers=2))
before = compute()
if os.fork() == 0:
    signal.alarm(60)
    os._exit(compute() != before)
print(os.wait()[1], compute())
"""
    assert run_python("-c", script, env={"PUSHLUCK_BACKEND": backend}).stdout == "0 175.0\n"


def test_many_threads_at_once(backend):
    contest, case = cases("contest"), cases("rules")[2]
    shared = pushluck.solve(dict(case["deck"]))

    def work(thread):
        for deck in contest[thread % 3 :: 3] + cases("big_decks")[5:6]:
            assert pushluck.expected_score(deck["deck"]) == close(deck["expected_score"])
        assert pushluck.expected_scores([[1, 1, 1]] * 20, workers=2) == [3] * 20
        return [
            shared.distribution.mean(),
            shared.advise([]).draw_value,
            pushluck.expected_score(dict(case["deck"])),
        ]

    with ThreadPoolExecutor(16) as pool:
        assert list(pool.map(work, range(48))) == [[close(Fraction(case["value"]))] * 3] * 48
    if sysconfig.get_config_var("Py_GIL_DISABLED"):
        assert not sys._is_gil_enabled()
