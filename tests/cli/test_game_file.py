"""`pushluck solve --game FILE.py`."""

import json
import sys

import pytest

from pushluck.cli import main

COIN = """
from fractions import Fraction
from pushluck import Bust, End, Game
print("loading")
def draw(state, card):
    return End(Fraction(5, 2)) if card == "heads" else Bust(-0.5)
game = Game({"heads": 1, "tails": 2}, start=0, draw=draw, score=lambda state: 0)
"""


@pytest.fixture
def solve(tmp_path, capsys, monkeypatch):
    def solve(source, *options, status=0):
        (tmp_path / "my game.py").write_text(source, "utf-8")
        monkeypatch.chdir(tmp_path)
        assert main(["solve", "--game", "my game.py", *options]) == status
        return capsys.readouterr()

    return solve


def test_the_summary_and_the_histogram(backend, solve):
    lines = solve(COIN, "--target", "2").out.splitlines()
    assert lines[0] == "Best play: 33.3% to reach 2; 0.50 on average; 66.7% to bust"
    assert [line.split()[1] for line in lines[3:]] == ["66.7%", "33.3%"]


def test_json_is_free_of_the_files_prints(solve):
    printed = solve(COIN, "--json", "--exact")
    assert printed.err == "loading\n"
    assert json.loads(printed.out) == {
        "expected_score": "1/2",
        "value": "1/2",
        "bust_probability": "2/3",
        "distribution": {"-1/2": "2/3", "5/2": "1/3"},
    }


@pytest.mark.heavy
def test_the_plot_does_not_say_that_a_bust_is_0(solve, tmp_path):
    pytest.importorskip("matplotlib")
    solve(COIN, "--plot", "coin.svg")
    assert ">final score<" in (tmp_path / "coin.svg").read_text("utf-8")


def test_the_file_can_import_its_neighbours_and_is_not_main(solve, tmp_path):
    (tmp_path / "coin_rules.py").write_text(COIN, "utf-8")
    path = sys.path.copy()
    printed = solve("from coin_rules import game\nassert __name__ != '__main__'")
    assert "0.50 on average" in printed.out
    assert sys.path == path
    del sys.modules["coin_rules"]


@pytest.mark.parametrize(
    ("source", "options", "words"),
    [
        ("game = 3", [], "my game.py must set game = Game(...)"),
        ("\ngame = (", [], "SyntaxError: '(' was never closed (my game.py, line 2)"),
        ("\nraise SystemExit(0)", [], "my game.py, line 2: SystemExit"),
        ("open('no such deck.csv')", [], "line 1: FileNotFoundError"),
        (
            COIN.replace("5, 2", "5, 0"),
            [],
            "line 6: ZeroDivisionError: Fraction(5, 0); in draw(state=0, card='heads')",
        ),
        (COIN.replace("return", ""), [], "is a return missing?"),
        (COIN, ["--memory-limit", "100"], "pushluck: this game passed the memory allowed"),
        (COIN, ["2", "2"], "give no others"),
        (COIN, ["--max-cards", "2"], "give no others"),
        (COIN, ["--game", "missing.py"], "there is no file missing.py"),
    ],
)
def test_a_fault_is_one_line_that_says_where(solve, source, options, words):
    printed = solve(source, *options, status=2)
    assert (printed.out, printed.err.removeprefix("loading\n").count("\n")) == ("", 1)
    assert words in printed.err
