"""`pushluck flip7 match`."""

import contextlib
import json
import random
import re
import subprocess
import sys
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest
from flip7.referee import Referee
from support import ROOT

from pushluck import flip7
from pushluck._report.match import aim_for
from pushluck.cli._flip7.match_session import Session

FILE = Path("m.json")  # where `sit` keeps the match


def hands(reply):
    return [player["hand"] for player in reply["players"]]


def test_a_whole_match_over_several_sittings(sit):
    rng = random.Random(3)
    referee = Referee(3, flip7.DECK, 200, 1, rng)
    short = {"second-chance": "sc", "freeze": "fr", "flip-three": "f3", "x2": "2x"}
    words = [
        "stay" if kind == "stay" else f"@{it[0] + 1}" if kind == "give" else short.get(it[0], it[0])
        for (kind, *it), _ in referee.log
    ]
    lines = [" ".join(map(str, words[start : start + 5])) for start in range(0, len(words), 5)]
    sit("--players A,B,C --first 2 --no-advice")
    for start in range(0, len(lines), 20):
        replies = sit("--json --no-advice", *lines[start : start + 20])
    assert (replies[-1]["totals"], replies[-1]["winner"]) == (referee.totals, referee.winner)
    assert replies[-1]["messages"][-1] == f"{'ABC'[referee.winner]} wins the match!"
    assert "has won with" in sit("")


def test_json_has_the_calls_of_the_position(sit):
    start, deal, choice, aim, refused = sit("--players A,B --json", "12", "11", "fr", "5")
    position = flip7.Match.load(FILE).positions[2]
    assert (start["due"], deal["due"], deal["advice"], deal["phase"]) == (0, 1, None, "deal")
    assert choice["advice"]["draw_value"] == position.advise().draw_value
    assert choice["win_chances"] == list(position.win_chances())
    assert (aim["waiting"], set(aim["aim"])) == ("freeze", {"0", "1"})
    assert aim["events"][0]["card"] == "freeze"
    assert "@1 for A, @2 for B" in refused["error"]


@pytest.mark.parametrize("number", range(3))
def test_the_manuals_sessions(sit, number):
    """Their chances come from the model, which has tests of its own."""
    page = (ROOT / "docs" / "flip7.md").read_text("utf-8")
    options, *lines = re.findall(r"```text\n\$ .*?json (.*?)```", page, re.S)[number].splitlines()
    said = sit(options, *(line[2:] for line in lines if line.startswith("> ")))
    shown = "\n".join(line for line in lines if not line.startswith("> "))
    assert re.sub(r"\d+\.\d%", "", said).split() == re.sub(r"\d+\.\d%", "", shown).split()


def test_a_line_counts_whole_or_not_at_all(sit):
    said = sit("--players A,B --no-advice", "5 6", "7 8 13", "7 stya", "B", "A B 7", "@3 7", "@x 7")
    assert said.count("Refused") == 6
    assert len(flip7.Match.load(FILE).events) == 2


def test_undo_says_what_it_undid(sit):
    said = sit("--players A,B --no-advice", "5 fr to A", "u undo", "redo", "total b 40", "u")
    assert re.findall(r"(?:Un|Re)done: (.*)\.", said) == [
        "the freeze goes to A",
        "B flips freeze",
        "B flips freeze",
        "the total of B is set to 40",
    ]


def test_a_slip_is_found_in_the_history_and_fixed(sit):
    sit("--players A,B --no-advice", "1 5 s s 6 7")
    said = sit("--no-advice", "1", "history 1", "fix 1 11", "1")
    assert "last entered as entry 1 (A); 'history 1'" in said
    assert "If you reshuffled, type 'reshuffle 1'" in said
    assert "   1  round 1: A flips 1.\n" in said
    assert said.count("Refused") == 1
    match = flip7.Match.load(FILE)
    assert (match.totals, match.position.players[1].hand) == ((11, 5), (6, 1))
    assert "fall to other players" in sit("--no-advice", "8 9", "fix 7 6")


def test_a_fix_that_is_given_up_changes_nothing(sit):
    said = sit("--players A,B --no-advice", "5 6 7", "fix 1 fr", "cancel", "fix 1 8", "u")
    assert "Who got the freeze that A flipped?" in said
    assert "Entry 1 was 5; now A flips 8." in said
    assert "Undone: the correction of entry 1 to 8." in said


def test_a_command_needs_a_line_of_its_own(sit):
    lines = ["12 9 total A 5", "fix 1 2 fix 2 4", "total A 5 total B 6", "u history", "history u"]
    said = sit("--players A,B --no-advice", "5 6", *lines)
    assert said.count("need a line of their own") == len(lines)
    assert len(flip7.Match.load(FILE).events) == 2


def test_a_summary_keeps_names_apart_from_numbers(sit):
    said = sit("--players 'Player 10,7' --no-advice", "9 5 s s")
    assert "Round 1 is over: Player 10 has 9 (+9), 7 has 5 (+5)." in said


def test_an_aim_names_the_best_and_three_others():
    aim = dict.fromkeys(range(6), 0.125)
    assert str(aim_for(flip7.Aim(aim), "ABCDEF")) == (
        "AIM AT A: 12.5% to win, against 12.5% for B, 12.5% for C, 12.5% for D; no other is better"
        " (estimated)"
    )


@pytest.mark.compiled
def test_names_are_text_whatever_they_contain(backend, sit):
    names = ["2", "stay", "Ann Lee", "Ann", "Lee, {0}", "\x1b[2J\nZoë", "(.*"]
    players = ["--players", ",".join(f'"{n}"' if "," in n else n for n in names), "--no-advice"]
    line = "2 @stay 3 ann lee 4 Ann 5 Lee, {0} 6 @6 7 @( 8 @2 9 @1 stay"
    reply = sit([*players, "--json"], line)[-1]
    assert reply["names"] == names
    assert hands(reply) == [[2], [3, 9], [4], [5], [6], [7], [8]]
    said = sit("", "@6 7", "history", "@6 1", "fr", "5")
    assert "\\x1b[2J\\nZoë busts" in said
    assert "\x1b" not in said


def test_house_and_doubled_decks(sit):
    Path("deck.csv").write_text("card,count\n13,4\nfreeze,1\n")
    assert sit("--players A,B --deck deck.csv --decks 2 --json", "13")[-1]["cards_left"] == 9


@pytest.mark.parametrize("options", ["", "--players X,Y"])
@pytest.mark.parametrize(
    ("content", "cause"),
    [("", "empty"), ("my notes", "not JSON"), ('{"format": 3}', "upgrade"), ("{}", "format")],
)
def test_a_file_that_cannot_be_read_is_left_alone(sit, options, content, cause):
    FILE.write_text(content)
    said = sit(options, "5", status=2)
    assert (cause in said, said.count("\n"), FILE.read_text()) == (True, 1, content)


def test_only_a_finished_match_makes_way_for_a_new_one_and_it_is_kept(sit):
    sit("--players A,B --goal 5 --no-advice", "5 4")
    assert "still running" in sit("--players X,Y", status=2)
    sit("--no-advice", "s s")
    assert "kept as m-1.json" in sit("--players X,Y --no-advice", "scores 0 200")
    assert "kept as m-2.json" in sit("--players P,Q --no-advice")
    kept = {path.name: flip7.Match.load(path) for path in Path().iterdir()}
    assert {name: (match.names, match.winner) for name, match in kept.items()} == {
        "m-1.json": (("A", "B"), 0),
        "m-2.json": (("X", "Y"), 1),
        "m.json": (("P", "Q"), None),
    }


def test_a_read_only_match_can_be_looked_at_but_not_changed(sit):
    sit("--players A,B --no-advice", "scores 200 7")
    saved = FILE.read_bytes()
    FILE.chmod(0o444)
    said = sit("--no-advice", "sheet", "undo", "rematch")
    assert (said.count("read-only"), "Round 1  200  7" in said) == (2, True)
    assert "read-only" in sit("--players X,Y", status=2)
    assert (FILE.read_bytes(), list(Path().iterdir())) == (saved, [FILE])


def test_a_match_of_format_1_is_resumed_and_rewritten_only_by_a_change(sit):
    saved = (ROOT / "tests" / "flip7" / "format-1.json").read_bytes()
    FILE.write_bytes(saved)
    assert sit("--json --no-advice", "history all")[-1]["totals"] == [42, 58, 30]
    assert FILE.read_bytes() == saved
    sit("--no-advice", "@1")
    assert json.loads(FILE.read_bytes())["events"][:-1] == json.loads(saved)["events"]


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ("", "--players"),
        ("--goal 100", "for a new match"),
        ("--players A", "2 to 18"),
        ("--players A,,B", "blank"),
        ("--players A,B --first 0", "--first"),
        ("--players A,B --decks 0", "--decks"),
    ],
)
def test_bad_options_write_no_file(sit, options, cause):
    assert cause in sit(options, status=2)
    assert not FILE.exists()


def test_a_file_that_changes_during_play_is_not_overwritten(sit):
    def elsewhere():
        match = flip7.Match.load(FILE)
        match.flip(6)
        match.save(FILE)

    def damage():
        FILE.write_text("oops")

    replies = sit("--players A,B --json --no-advice", "5", elsewhere, "7", "7", damage, "8")
    assert "opened again" in replies[2]["error"]
    assert hands(replies[3]) == [[5, 7], [6]]
    assert ("damaged" in replies[4]["error"], FILE.read_text()) == (True, "oops")


def test_an_entry_that_cannot_be_saved_does_not_count(sit, monkeypatch):
    def disk_full(descriptor):
        raise OSError(28, "No space left on device")

    def fill():
        monkeypatch.setattr("os.fsync", disk_full)

    replies = sit("--players A,B --json --no-advice", "5", fill, "6", "")
    assert "No space" in replies[2]["error"]
    assert hands(replies[3]) == [[5], []]


@pytest.mark.spawns
def test_of_two_prompts_that_coincide_one_is_refused(tmp_path, monkeypatch):
    def slow_sync(descriptor):  # without a lock, both are between their check and their save
        with contextlib.suppress(threading.BrokenBarrierError):
            both.wait(0.1)

    path, both = tmp_path / "m.json", threading.Barrier(2)
    flip7.Match(["A", "B"]).save(path)
    sessions = {card: Session(path) for card in (5, 6)}
    for session in sessions.values():
        session.resume()
    monkeypatch.setattr("os.fsync", slow_sync)
    with ThreadPoolExecutor(2) as pool:
        lines = {card: pool.submit(one.enter, str(card)) for card, one in sessions.items()}
    accepted = [card for card, line in lines.items() if line.exception() is None]
    assert accepted == [event.card for event in flip7.Match.load(path).events]
    assert (len(accepted), list(tmp_path.iterdir())) == (1, [path])


@pytest.mark.heavy
@pytest.mark.spawns
def test_a_kill_at_any_moment_leaves_a_file_that_opens(tmp_path):
    path, typed = tmp_path / "m.json", tmp_path / "typed"
    flip7.Match(["A", "B"]).save(path)
    typed.write_text("+2\nundo\n" * 100_000)
    command = [sys.executable, "-m", "pushluck", "flip7", "match", str(path), "--no-advice"]
    for pause in (0, 0.003, 0.007, 0.012):
        with (
            typed.open() as lines,
            subprocess.Popen(command, stdin=lines, stdout=subprocess.PIPE) as process,
        ):
            assert process.stdout.read(1000)
            time.sleep(pause)
            process.kill()
        assert len(flip7.Match.load(path).events) <= 1
