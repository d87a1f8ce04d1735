"""`pushluck advise` and `pushluck flip7 advise`: ties, reshuffles and the match's totals."""

import json
import shlex

import pytest
from support import close

from pushluck import flip7
from pushluck.cli import main
from pushluck.flip7 import Player


@pytest.fixture
def run(capsys):
    def run(command, status=0):
        assert main(shlex.split(command)) == status
        printed = capsys.readouterr()
        return json.loads(printed.out) if "--json" in command else printed.out + printed.err

    return run


@pytest.mark.parametrize(
    ("command", "draws"),
    [
        ("flip7 advise --hand 5 --target 200", True),
        ("flip7 advise --hand 12,11,10 --target 200", False),
        ("flip7 advise --hand 12,11,10,sc --target 20", True),
        ("advise 1:1 2:1 --hand 1 --target 1 --exact", True),
        ("advise 1:1 -2:1 --hand 1 --target -5", False),
    ],
)
@pytest.mark.compiled
def test_under_a_target_a_tie_goes_to_the_better_average(backend, run, command, draws):
    assert run(command).startswith("DRAW" if draws else "STOP")
    assert run(f"{command} --json")["draw"] is draws


def test_discards_come_back_when_the_pile_runs_out(run):
    # The 2 is sure to come; then the 9 is, from the discards.
    command = "advise 1:1 2:1 9:1 --hand 1 --exact --json"
    assert run(f"{command} --discards 9")["draw_value"] == "12"
    assert run(f"{command} --seen 9")["draw_value"] == "3"


@pytest.mark.compiled
def test_flip7_takes_discards_and_2x(backend, run):
    advice = run("flip7 advise --hand 12,11,2x --discards 12,12 --seen 11 --json")
    assert (advice["stop_value"], advice["bust_probability"]) == (46, close(18 / 88))


@pytest.mark.compiled
def test_with_totals_the_call_is_to_win(backend, run):
    lost = "flip7 advise --hand 5,11,4,12 --total 191 --seen x2,2,11,+10,10,9,12,10"
    assert run(f"{lost} --rival 224:stayed").startswith("DRAW: ")
    assert run(f"{lost} --rival 224,90 --alone --json")["stop_value"] == 0
    won = run("flip7 advise --hand 8,10,3,x2 --total 168 --rival 200:frozen 170:9,9:bust --json")
    assert (won["draw"], won["stop_value"], won["win_chances"]) == (False, 1, [1, 0, 0])


def test_every_option_reaches_the_position(run):
    players = [Player(40, [9, 10]), Player(70, [12, "+4"]), Player(20, [3], "stayed")]
    pile = flip7.Position(players, discards=[9, 9, 10, "freeze"]).pile
    position = flip7.Position(players, discards=[9, 9], pile=pile, goal=100)
    command = "flip7 advise --hand 9,10,fr --total 40 --rival 70:12,+4 --rival 20:3:stayed"
    command += " --discards 9,9 --seen 10 --goal 100 --json"
    assert run(command)["draw_value"] == close(position.advise().draw_value)
    aim = {str(seat): chance for seat, chance in position.aim("freeze").items()}
    assert run(f"{command} --aim fr") == {"aim": aim, "is_exact": False}


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ("--total 5", "--rival"),
        ("--rival 5", "--total"),
        ("--total 5 --rival 5 --target 9", "--target"),
        ("--total 5 --rival lots", "'lots'"),
        ("--total 5 --rival 5:stoyed", "'stoyed'"),
        ("--total 5 --rival 5:7,fr:frozen", "--seen"),
        ("--total 5 --rival 5:1 5:1", "card 1"),
        ("--total 5 --rival 5 --aim 7", "action card"),
    ],
)
def test_bad_totals(run, options, cause):
    assert cause in run(f"flip7 advise --hand 5 {options}", 2)
