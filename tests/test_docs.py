"""Every example in the README, the manual and the docstrings runs."""

import doctest
import importlib
import io
import pkgutil
import re
import runpy
import shlex

import pytest
from oracles import draw_score
from support import ROOT

import pushluck
from pushluck.cli import main

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]
each_page = pytest.mark.parametrize(
    "page", PAGES, ids=lambda page: page.relative_to(ROOT).as_posix()
)


def blocks(page, languages):
    return re.findall(rf"^```(?:{languages})\n(.*?)^```", page.read_text("utf-8"), re.S | re.M)


def run_example(name, capsys):
    if pushluck.backend() == "python":
        pytest.skip("would take minutes in pure Python")
    runpy.run_path(str(ROOT / "examples" / name), run_name="__main__")
    return capsys.readouterr().out


@each_page
def test_python_sessions(page):
    assert doctest.testfile(str(page), module_relative=False, encoding="utf-8").failed == 0


def test_docstrings():
    names = [found.name for found in pkgutil.walk_packages(pushluck.__path__, "pushluck.")]
    names = [name for name in names if "compiled" not in name and "capi" not in name]
    results = [doctest.testmod(importlib.import_module(name)) for name in ["pushluck", *names]]
    assert sum(result.failed for result in results) == 0
    assert sum(result.attempted for result in results) > 10


@each_page
def test_shell_sessions(page, capsys, monkeypatch):
    monkeypatch.chdir(ROOT)
    for session in "".join(blocks(page, "console")).split("$ ")[1:]:
        command, *lines = session.splitlines()
        program, *arguments = shlex.split(command)
        typed = [line[2:] for line in lines if line.startswith("> ")]
        shown = [line for line in lines if not line.startswith("> ")]
        if program == "cat":
            assert (ROOT / arguments[0]).read_text("utf-8").splitlines() == shown
            continue
        monkeypatch.setattr("sys.stdin", io.StringIO("\n".join(typed)))
        assert (program, main(arguments)) == ("pushluck", 0)
        printed = capsys.readouterr()
        assert (printed.err + printed.out).splitlines() == shown


@each_page
def test_other_code_is_taken_from_files_that_run(page):
    sources = [path.read_text("utf-8") for path in (ROOT / "examples" / "embedding").glob("*.py*")]
    for block in blocks(page, "python|cython"):
        assert any(block in source for source in sources)


@pytest.mark.skipif(not (ROOT / ".ci").exists(), reason="only a checkout has .ci")
def test_the_readme_commands_are_the_ones_that_ci_runs_and_links_lead_somewhere():
    for command in "".join(blocks(PAGES[0], "sh")).splitlines():
        assert command in (ROOT / ".ci" / "run").read_text("utf-8")
    for page in PAGES:
        for target in re.findall(r"\]\((?!https://)([^)#]+)", page.read_text("utf-8")):
            assert (page.parent / target).exists()


@pytest.mark.heavy
def test_the_cheat_sheet_is_current(capsys):
    assert run_example("cheat_sheet.py", capsys) in (ROOT / "docs" / "flip7.md").read_text("utf-8")


@pytest.mark.heavy
def test_the_examples(capsys):
    shares = dict(re.findall(r"(\w+) +wins (\d+)%", run_example("bot.py", capsys)))
    assert int(shares["StayAt"]) < min(int(shares["Cautious"]), int(shares["BestChance"]))
    *copies, best, casual, _ = run_example("design_sweep.py", capsys).splitlines()[2].split()
    means = [draw_score([0, *map(int, copies)], stay_at=stay_at) for stay_at in (None, 12)]
    assert [best, casual] == [f"{float(mean):.2f}" for mean in means]
    best, simple = re.findall(r"\d+\.\d+", run_example("hazards_and_treasures.py", capsys))
    assert float(best) > float(simple)


@pytest.mark.slow
def test_the_bot_that_looks_ahead_beats_a_timid_one(capsys):
    shares = dict(re.findall(r"(\w+) +wins (\d+)%", run_example("lookahead_bot.py", capsys)))
    assert int(shares["LookAhead"]) > 60
