"""`pushluck race`."""

import json
import shlex

import pytest
from support import ROOT, cases

from pushluck.cli import main

TRIANGLE = "0 1 2 3 4 5 6 7"
PIG = f"--game {shlex.quote(str(ROOT / 'examples' / 'games' / 'pig.py'))}"
# Half of the turns score 1, so the first of n seats wins a race to 1 in 1 / (2 - 2 ** (1 - n)).
COIN = "0:1 1:1 --max-cards 1 --goal 1"


@pytest.fixture
def race(capsys):
    def race(options, status=0):
        assert main(["race", *shlex.split(options)]) == status
        printed = capsys.readouterr()
        return json.loads(printed.out) if "--json" in options else printed

    return race


def known(seats, finish="first"):
    return next(
        case
        for case in cases("races")
        if case["seats"] == seats and case.get("finish", "first") == finish
    )


@pytest.mark.compiled
def test_one_or_two_seats_play_to_win(backend, race):
    found = race(f"{TRIANGLE} --goal 50 --finish round --json")
    assert found["win_chances"][0] == pytest.approx(known(["triangle of 7"] * 2, "round")["first"])
    assert found["play"] == ["win", "win"]
    found = race(f"{PIG} --goal 100 --json")
    assert found["win_chances"][0] == pytest.approx(known(["pig", "pig"])["first"])
    found = race(f"{PIG} --goal 100 --players 1 --json")
    assert found["rounds"] == pytest.approx(known(["pig"])["rounds"])


def test_more_seats_play_for_the_average(backend, race):
    found = race(f"{COIN} --players 3 --json")
    assert found["win_chances"] == pytest.approx([4 / 7, 2 / 7, 1 / 7])
    assert (found["rounds"], found["lengths"]["2"]) == pytest.approx((8 / 7, 7 / 64))
    assert (found["play"], found["margin"]) == (["average"] * 3, 0)


def test_the_report_names_each_seats_strategy_and_gathers_the_long_tail(race):
    lines = race(f"{COIN} --play average,1,1").out.splitlines()
    assert lines[0] == "A race to 1, won by the first to get there, lasts 1.14 rounds on average"
    assert lines[3].startswith("   1  playing for the average  57.14%")
    assert lines[5].split()[:5] == ["3", "staying", "at", "1", "14.29%"]
    assert lines[-1].split() == ["4", "or", "more", "0.2%", "0.2%"]


def test_a_seat_alone_has_only_a_length(race):
    out = race(f"{COIN} --players 1").out
    assert out == "A race to 1, alone and playing to win, lasts 2.00 rounds on average\n"


@pytest.mark.parametrize(
    "options", [f"{'1 ' * 15} --goal 5", "0:1 9:1 --goal 2000 --memory-limit 1M"]
)
def test_a_large_race_is_played_for_the_average_and_says_so(race, options):
    printed = race(options)
    assert "do not play to win" in printed.err
    assert printed.out.count("playing for the average") == 2


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        (TRIANGLE, "required: --goal"),
        (f"{TRIANGLE} --goal 0", "--goal must be 1 or more"),
        (f"{COIN} --players 19", "--players must be from 1 to 18"),
        (f"{COIN} --players 0", "--players must be from 1 to 18"),
        (f"{COIN} --players 3 --play win", "give --play average"),
        (f"{COIN} --players 3 --play 1,2", "2 ways to play and --players is 3"),
        (f"{COIN} --play best", "not 'best'"),
        (f"{COIN} --play 2.5", "not a whole number"),
        (f"{COIN} --finish last", "--finish"),
        (f"{PIG} --goal 10 --play 20", "pushluck: for your own game, --play takes win or"),
        (f"{PIG} --goal 10 --players 19", "pushluck: --players must be from 1 to 18"),
        (f"{PIG} --goal 10 --max-cards 2", "takes its deck and rules from the file"),
        ("0:3 --goal 5", "no seat can score"),
        ("0:1 9:1 --goal 2000 --memory-limit 1M --play win", "--memory-limit is 1 MiB"),
    ],
)
def test_bad_input_names_its_cause(race, options, cause):
    printed = race(options, 2)
    assert cause in printed.err
    assert (printed.out, printed.err.count("\n")) == ("", 1)


@pytest.mark.slow
@pytest.mark.parametrize(("players", "has_lengths"), [(2, False), (3, True)])
def test_the_plot(race, tmp_path, players, has_lengths):
    pytest.importorskip("matplotlib")
    race(f"{COIN} --players {players} --plot {shlex.quote(str(tmp_path / 'race.svg'))}")
    picture = (tmp_path / "race.svg").read_text("utf-8")
    assert f"seat {players}, playing" in picture
    assert ("How long it lasts" in picture) == has_lengths
