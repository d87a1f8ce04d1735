"""The installed package inside other tools. Run by `.ci/platforms embedding`."""

import importlib
import shutil
import subprocess

import numpy as np
import pytest
from support import ROOT, cases, close, run_python

import pushluck
from pushluck import capi, flip7

EXAMPLES = ROOT / "examples" / "embedding"
CONTEST = [case for case in cases("contest") if len(case["deck"]) == 16]
DECKS = np.array([case["deck"] for case in CONTEST], dtype=np.int64)
SCORES = [case["expected_score"] for case in CONTEST]


def test_a_cython_extension(tmp_path, monkeypatch):
    shutil.copy(EXAMPLES / "sweep.pyx", tmp_path)
    run_python("-m", "Cython.Build.Cythonize", "-i", "sweep.pyx", cwd=tmp_path)
    monkeypatch.syspath_prepend(tmp_path)
    sweep = importlib.import_module("sweep")
    assert sweep.total_score(DECKS) == close(sum(SCORES))
    with pytest.raises(ValueError, match="row 1 gave code 1"):
        sweep.total_score(np.array([[1, 1], [1, -1]]))
    assert sweep.draws(np.array([2, 2, 2, 2]), bytes([0, 1, 0, 0]))
    assert not sweep.draws(np.array([2, 2, 2, 2]), bytes([0, 0, 1, 1]))


def test_a_numba_function(monkeypatch):
    monkeypatch.syspath_prepend(EXAMPLES)
    assert importlib.import_module("numba_sweep").total_score(DECKS) == close(sum(SCORES))
    assert run_python(EXAMPLES / "numba_sweep.py").stdout == "4.0\n"


def test_advice_with_rules_from_cython(tmp_path, monkeypatch):
    shutil.copy(EXAMPLES / "advisor.pyx", tmp_path)
    run_python("-m", "Cython.Build.Cythonize", "-i", "advisor.pyx", cwd=tmp_path)
    monkeypatch.syspath_prepend(tmp_path)
    count_draws = importlib.import_module("advisor").count_draws
    game = capi.prepare(flip7.DECK, rules=flip7.RULES)
    published = [case for case in cases("flip7", "advice") if "draw" in case]
    hands = np.array([[case["hand"].count(card) for card in game.cards] for case in published])
    assert count_draws(game, hands, 0 * hands[0]) == sum(case["draw"] for case in published)
    with pytest.raises(ValueError, match="row 0 gave code 1"):
        count_draws(game, 2 * hands, 0 * hands[0])


def test_advice_with_rules_from_numba():
    assert run_python(EXAMPLES / "numba_advisor.py").stdout == "True 22.7648\n"


def test_dask_on_two_worker_processes(monkeypatch):
    import dask.array as da
    from dask.distributed import Client, LocalCluster

    monkeypatch.syspath_prepend(EXAMPLES)
    scores = importlib.import_module("dask_sweep").scores_of(da.from_array(DECKS, chunks=(2, 5)))
    options = {"n_workers": 2, "processes": True, "dashboard_address": None}
    with LocalCluster(**options) as cluster, Client(cluster) as client:
        assert scores.compute().tolist() == [close(score) for score in SCORES]
        assert list(client.run(pushluck.backend).values()) == [pushluck.backend()] * 2
    assert "best deck" in run_python(EXAMPLES / "dask_sweep.py").stdout


def test_a_pyinstaller_app_keeps_the_compiled_backend(tmp_path):
    (tmp_path / "app.py").write_text(
        "import pushluck as p\n"
        "print(p.backend(), p.expected_score([2] * 4, exact=True),"
        " p.scratch_probability(exact=True),"
        " round(p.flip7.advise([10, 12]).draw_value, 4), p.expected_scores([[1, 1]]),"
        " p.Game({1: 1}, start=0, draw=max, score=int).solve().value,"
        " round(sum(p.flip7.Match(['A', 'B']).position.win_chances())))"
    )
    slim = ["--exclude-module", "matplotlib", "--exclude-module", "numpy"]
    run_python("-m", "PyInstaller", "--log-level", "ERROR", *slim, "app.py", cwd=tmp_path)
    printed = subprocess.check_output(tmp_path / "dist" / "app" / "app", text=True)
    assert pushluck.backend() != "python"
    assert printed == f"{pushluck.backend()} 20/7 1/3 22.7648 [1.0] 1.0 1\n"
