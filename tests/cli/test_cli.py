import io
import itertools
import json
import os
import shlex
import subprocess
import sys
import threading
from fractions import Fraction

import pytest
from oracles import draw_score
from support import close, run_python

import pushluck
from pushluck._read import source as sources
from pushluck._report import stay_at as _stay_at
from pushluck._report.histogram import histogram_rows
from pushluck.cli import _output, _plot, main


@pytest.fixture
def run(capsys):
    def run(command, status=0):
        assert main(shlex.split(command) if isinstance(command, str) else command) == status
        return capsys.readouterr()

    return run


@pytest.fixture
def score_file(run, tmp_path):
    def score_file(content, status=0, options=()):
        path = tmp_path / "decks.csv"
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return run(["score", "--exact", "--file", str(path), *options], status)

    return score_file


@pytest.mark.parametrize(
    "deck",
    ["2 2 2 2", "2,2,2,2", "2, 2, 2, 2", "'{2, 2, 2, 2}'", "[2,2,2,2.0]", "0:2 1:2,2:2 '3: 2'"],
)
def test_forms_of_deck(run, backend, deck):
    assert run(f"score {deck} --exact").out == "20/7\n"
    assert float(run(f"score {deck}").out) == close(20 / 7)


def test_every_rule_reaches_the_solver(run, backend):
    deck = {-4: 2, 5: 2, "ace": 2, "+4": 1, "freeze": 1, "second-chance": 1}
    expected = draw_score(deck, max_cards=2, bonus={2: -1, 1: 2}, points={"ace": 11}, alone=True)
    command = "score -4:2 5:2 Ace:2 +4:1 freeze:1 'second chance:1' --points ace:11 --alone"
    assert (
        Fraction(run(f"{command} --max-cards 2 --bonus 2:-1 --bonus 1:2 --exact").out) == expected
    )


@pytest.mark.slow
def test_the_call_comes_first(run, backend):
    call = "DRAW: 22.76 on average, against 22 for stopping; 22% to bust\n"
    assert run("flip7 advise --hand 10,12").out == run("flip7 advise --hand 10 12").out == call
    assert run("advise 2 2 2 2 --hand 2,3 --exact").out.startswith("STOP: 5, against 11/3 ")
    assert run("advise -4:1 1:1 --hand -4,1").out == "STOP: -3; no draw is allowed\n"
    assert run("advise 0 1 3 --hand 2 --target 3").out.startswith("DRAW: 33.3% to reach 3, ")


@pytest.mark.compiled
@pytest.mark.slow
def test_flip7_solve_plays_for_the_average_when_the_target_is_out_of_reach(backend, run):
    assert run("flip7 solve --target 200").out.startswith(
        "Best play: 0.0% to reach 200; 22.25 on average"  # the published best average
    )


def test_an_unreachable_target_falls_back_to_the_average(run):
    assert run("advise 2 2 2 2 --hand 1 --target 200 --exact").out == (
        "DRAW: 8/3 on average, against 1 for stopping; 1/7 to bust (200 is out of reach)\n"
    )


@pytest.mark.parametrize(
    "hand", ["5,second-chance,red-dragon", "'5 SC' 'Red Dragon'", "5 second chance 'red dragon'"]
)
def test_forms_of_hand(run, hand):
    deck = "5:2 second-chance:1 'red dragon:2' --points 'Red Dragon:9'"
    assert run(f"advise {deck} --hand {hand}").out.startswith("STOP: 14, ")


def test_json_has_the_api_names_and_fractions_as_strings(run):
    solved = json.loads(run("solve 2 2 2 2 --exact --json").out)
    assert (solved["value"], solved["bust_probability"]) == ("20/7", "5/21")
    assert solved["distribution"]["0"] == "5/21"
    for row in solved["stay_at"]:
        assert Fraction(row["value"]) == draw_score([2] * 4, stay_at=row["stay_at"])
        assert Fraction(row["value"]) + Fraction(row["gives_up"]) == Fraction(20, 7)
    advice = json.loads(run("advise 1 1 --hand 0 --seen 1 --json").out)
    assert advice == {"draw": False, "stop_value": 0, "draw_value": None, "bust_probability": 0}
    card = json.loads(
        run("scratch --symbol w:6:6:1.5 --spaces 30 --max-scratches 6 --json --exact").out
    )
    assert card["outcomes"] == {"w": "1/593775", "null": "593774/593775"}
    assert (card["expected_prize"], card["scratches"]) == ("1/395850", {"6": "1"})
    assert json.loads(run("score 1 1 --json").out) == {"expected_score": 1}
    assert json.loads(run("scratch --json --exact").out) == {"scratch_probability": "1/3"}
    assert json.loads(run("info --json").out)["backend"] == pushluck.backend()


@pytest.mark.parametrize(
    ("command", "cause"),
    [
        ("", "COMMAND"),
        ("score", "DECK"),
        ("score 1 --file x", "either"),
        ("score 2 -1", "cell 2 ('-1') is negative; a negative card is CARD:COUNT"),
        ("score 1 --deck x", "either"),
        ("solve --game missing.py", "there is no file missing.py"),
        ("solve 1 --deck x", "either"),
        ("solve cards.csv", "--deck"),
        ("solve mine.py", "--game"),
        ("solve --deck missing.csv", "missing.csv"),
        ("score 1 --count-column n", "needs --deck"),
        ("score 2 two", "'two'"),
        ("score 2,,2", "cell 2 is empty"),
        ("score ''", "DECK"),
        ("score 2 1:4", "'2 1'"),
        ("score 1:4 5", "'5'"),
        ("score 1:4 1:2", "twice"),
        ("score joker:1", "joker"),
        ("score 2 --bonus seven:15", "--bonus"),
        ("score 2 --memory-limit lots", "lots"),
        ("score 1:2 -1:2 --memory-limit 0.01K", "--memory-limit is 10 bytes"),
        ("score --file missing.csv", "missing.csv"),
        ("solve 2 2 --plot out.gif", ".png or .svg"),
        ("solve 2 2 --plot nowhere/out.png", "nowhere"),
        ("advise 2 2 --hand 1,1", "card 1"),
        ("flip7 advise --hand 4 --seen 4,4 --seen 4,4", "card 4"),
        ("flip7 solve --seen 1,1", "too many of card 1"),
    ],
)
def test_bad_input_is_one_line_and_status_2(run, command, cause):
    printed = run(command, 2)
    assert (printed.out, printed.err.count("\n")) == ("", 1)
    assert cause in printed.err


@pytest.mark.parametrize(
    "command",
    [
        "",
        "score",
        "solve",
        "advise",
        "scratch",
        "info",
        "flip7",
        "flip7 solve",
        "flip7 advise",
        "flip7 track",
    ],
)
def test_every_help_has_an_example_that_runs(run, capsys, monkeypatch, command):
    with pytest.raises(SystemExit):
        main([*command.split(), "--help"])
    example = capsys.readouterr().out.partition("example:\n  pushluck ")[2]
    assert example.startswith(command)
    monkeypatch.setattr("sys.stdin", io.StringIO("10 12"))
    if example.strip() != "flip7 solve --target 40" or pushluck.backend() != "python":
        assert run(example).out


@pytest.mark.parametrize(
    "content",
    [
        "2,2,2,2\n1,3\n",
        "2;2;2;2\r\n1;3;;\r\n",
        "2\t2\t2\t2\r1\t3\t\t",
        "  2  2 2 2 \n\n,,,\n1 3",
        '\ufeff"2","2","2","2"\n"1","3","",""\n',
        "{2, 2, 2, 2},\n[1, 3]\n",
        '"{2, 2, 2, 2}",,\n"1, 3"\n',
        "2.0,2.00,2e0,02\n1,0;3,00\n",
        "Sweep 2026\nExported 2026-12-25 10:30\n2026-12-25\nzeros,ones,twos\n2,2,2,2\n1,3\n",
        'My "best" decks\nSweep 1 of 2\n2024 decks\n"2" , "2" ,2,2\n"0:1, 1:3",,\n',
        'a,b,c,d,comment\n2,2,2,2,"one\n1,1\ntwo"\n1,3,,,7\n',
        "Deck 2\nMy deck\nzeros,ones,twos,threes\n2,2,2,2\n1,3\n",
        "My deck\n2,2,2,2\n1,3\n",
        "sep=;\n# of each card; 0s; 1s\n0:2 1:2 2:2 3:2\n0:1;1:3\n",
    ],
)
def test_files_as_people_save_them(score_file, content):
    assert score_file(content).out == "20/7\n1\n"


def test_a_skipped_or_doubtful_header_gets_a_note(score_file):
    assert "line 1 is not a deck" in score_file("My decks\n1,1\n").err
    assert "could be a header" in score_file("0,1,2\n1,1,1\n").err
    assert "start it with 'name'" in score_file("Mix,1,2,5\nsafe,4,2,1\n").err
    assert not score_file("1,1\n").err + score_file("safe,4,2,1\nrisky,1,2,5\n").err


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("1,1\n2,,2\n", "line 2: cell 2 is empty"),
        ("\t2\t2\n", "line 1: cell 1 is empty"),
        ("2,2,x,2\n1,1\n", "line 1: cell 3"),
        ("x,2,2\n1,1\n", "cell 1 is a number here, but 'x' on line 1"),
        ("2,x\n1,1\n", "line 1: cell 2"),
        ("2 x\n1,1\n", "line 1: cell 2"),
        ("1,1\ntotal\n", "line 2: cell 1"),
        ("1;2,5\n", "line 1: cell 2"),
        ("1;1.000\n", "thousands"),
        ("2,2.000\n", "thousands"),
        ("2,1,000\n", "thousands"),
        ("1,1\n1,9999999\n", "line 2: the count of card 1"),
        ("a,1,1\nb,1,x\n", "line 2: cell 3"),
        ("a,1,1\nb,,\n", "line 2: 'b,,' has no counts"),
        ('1,1\n"2,2\n1,1\n', "line 2: its quotes are not closed"),
        ('"2,2\n' + "1,1\n" * 200, "line 1: its quotes are not closed"),
        ("id,counts\n1,2,2\n", "line 2: it has more cells than the headings"),
        ("name,1,2\na,1,1,1\n", "line 2"),
        ("1:2 joker:1\n", "line 1: unknown card"),
        ("2;2\n1,5;;", "line 2: cell 1"),
        ("2;2\n1,5\n", "line 2: cell 1"),
        ('"1,5";;', "line 1: cell 1"),
        ('1,1\n2,"2"2,2', "line 2: its quotes"),
        ('2,2,"2', "line 1: its quotes"),
        ("snake:3 +5:2\n5:1", "line 1: unknown card"),
        ("NaN,NaN\n2,2", "line 1: cell 1"),
        ("2x,3x\n2,2", "line 1: cell 1"),
        ("only a title\n", "no decks"),
        ("2,2\n".encode("utf-16"), "UTF-8"),
        ("2,2\n".encode("utf-16-le"), "UTF-8"),
    ],
)
def test_a_doubt_in_a_file_names_its_place(score_file, content, cause):
    assert cause in score_file(content, 2).err.splitlines()[-1]


@pytest.mark.parametrize(
    "content",
    [
        "rank,qty\n1,1\n2,2\n12,12\n",
        "Count;Value\n1;1\n2;2\n12;12\n",
        "My deck\npoints,quantity\n1,1\n2,2\n12,12\n",
        "card,count\nLow cards,\n1,1\n2,2\n12,12\n",
        "rank qty\n1 1\n2 2\n12 12\n",
        "Name,Type,Text,Points,Copies\nRat,foe,small,1,1\nBat,foe,a bat,2,2\nOgre,foe,big,12,12\n",
        "value\n1\n2\n2\n" + "12\n" * 12,
    ],
)
def test_a_deck_list_is_refused_by_file_and_read_by_deck(run, score_file, tmp_path, content):
    printed = score_file(content, 2)
    assert (printed.out, "--deck" in printed.err) == ("", True)
    score = run(["score", "--exact", "--deck", str(tmp_path / "decks.csv")]).out
    assert Fraction(score) == draw_score({1: 1, 2: 2, 12: 12})


def test_headings_that_change_what_the_counts_mean(run, score_file, tmp_path):
    printed = score_file("name,zeros,ones,Total\nsmall,1,3,4\n")
    assert (printed.out, "the cards 0, 1, 2" in printed.err) == ("small\t1\n", True)
    assert "'Total' is not read as counts" in printed.err
    (tmp_path / "foes.csv").write_text("name,Rat,Troll\nstarter,4,2\n")
    command = ["score", "--file", str(tmp_path / "foes.csv"), "--points", "Rat:1"]
    assert "'Troll' is no card" in run(command, 2).err


def test_names_from_a_list_in_options(run, tmp_path):
    (tmp_path / "foes.csv").write_text('name,qty,points\n"Rat, giant",2,3\nRat,2,1\n')
    command = ["advise", "--deck", str(tmp_path / "foes.csv"), "--json", "--points", "Rta:2"]
    printed = run([*command, "--hand", "rat, giant,Rat"])
    assert json.loads(printed.out)["stop_value"] == 4
    assert "'Rta', which is not in the deck" in printed.err


def test_a_deck_list_plays_as_the_typed_deck_does(run, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "list.csv").write_text("Karte;Zahl;Wert\nRed Dragon;2;9\nRat;3;1\n+4;1;\n")
    listed = "--deck list.csv --card-column karte --count-column zahl --points-column wert"
    typed = "'red dragon:2' rat:3 +4:1 --points 'red dragon:9'"
    for command in ("score", "solve", "advise --hand 'Red Dragon'"):
        rules = "--points rat:5 --max-cards 2 --exact"
        assert run(f"{command} {rules} {listed}").out == run(f"{command} {rules} {typed}").out
    assert "--card-column" in run("score --deck list.csv", 2).err


@pytest.mark.parametrize(
    "content",
    [
        "Été 1,2,2,2,2\nb; c,1,3\n",
        'My decks;;\nName;zeros;ones;twos;threes\n"Été 1";2;2;2;2\n"b; c";1,0;3;;\n',
        "zeros\tones\ttwos\tthrees\tDeck name\n2\t2\t2\t2\tÉté 1\n1\t3\t\t\tb; c\n",
        ",name,0,1,2,3\n0,Été 1,2,2,2,2\n1,b; c,1,3,0,0\n",
        "name,a,b,c,d,Notes\nÉté 1,2,2,2,2,fine\nb; c,1,3,,,5\nTotal,3,5,2,2\n",
        '"Deck\nname",0.0,1.0,2.0,3.0\nÉté 1,2,2,2,2\nb; c,1,3\n',
        "name,3,2,1,0\nÉté 1,2,2,2,2\nb; c,0,0,3,1\n",
        'name,counts\nÉté 1,"{2, 2, 2, 2}"\nb; c,0:1 1:3\n',
        "Été 1,0:2,1:2,2:2,3:2\nb; c,1 3\n",
    ],
)
def test_named_decks(score_file, content):
    assert score_file(content).out == "Été 1\t20/7\nb; c\t1\n"


def test_names_stay_text(score_file):
    assert score_file("Deck ID,a,b\n007,1,3").out == "007\t1\n"
    assert score_file('a; b\tc,1,3\n"d\ne",1,3').out == "a; b\\tc\t1\nd\\ne\t1\n"
    content = '"a\x1b[2J\t""b""",1,3'
    assert score_file(content).out == 'a\\x1b[2J\\t"b"\t1\n'
    row = json.loads(score_file(content, options=["--json"]).out)
    assert row == {"name": 'a\x1b[2J\t"b"', "expected_score": "1"}


def test_a_block_may_end_anywhere(score_file, monkeypatch):
    monkeypatch.setattr(sources, "BLOCK_BYTES", 1)
    printed = score_file("\ufeffé,1,3\r\n\r\nü,1,1\rx,1,y", 2)
    assert (printed.out, "line 4: cell 3" in printed.err) == ("é\t1\nü\t1\n", True)


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("1" * 1_000_001, "line 2 is past the limit of 1,000,000"),
        ("1" * 100_000 + "xx", "line 2: cell 1 is past the limit"),
        ("[" * 2000 + "1" + "]" * 2000, "line 2: cell 1"),
    ],
    ids=["line", "number", "brackets"],
)
def test_long_lines_are_refused(score_file, line, cause):
    assert cause in score_file(f"1,1\n{line}\n", 2).err


def test_the_stay_at_rules_share_one_budget(run, monkeypatch):
    monkeypatch.setattr(_stay_at, "_clock", itertools.count().__next__)  # a second for each rule
    printed = run("solve 2 2 2 2")
    assert (printed.out[:15], "stay at" in printed.out) == ("Best play: 2.86", False)
    assert "stay-at table is left out" in printed.err
    assert json.loads(run("solve 2 2 2 2 --json").out)["stay_at"] == []
    assert "stay at" in run("solve 2 2 2 2 --memory-limit 200G").out


def test_a_bonus_past_the_cap_gets_a_note(run):
    assert "bonus for 3 cards can never pay" in run("score 1 1 1 --max-cards 2 --bonus 3:5").err
    assert not run("score 1 1 1 --max-cards 2 --bonus 2:5").err


@pytest.mark.parametrize("seen", ["1,1", "13", "joker"])
def test_flip7_solve_and_advise_refuse_alike(run, seen):
    assert run(f"flip7 solve --seen {seen}", 2) == run(f"flip7 advise --hand 2 --seen {seen}", 2)


def test_outcomes_need_not_be_whole():
    tenths = pushluck.Distribution({Fraction(n, 100): Fraction(1, 100) for n in range(100, 200)})
    rows = histogram_rows(tenths)
    assert (len(rows), rows[1]) == (10, ("1.1 to 1.19", close(0.1), close(0.9)))
    assert json.loads(_output.json_text({"d": tenths}))["d"]["3/2"] == "1/100"


def test_closed_standard_streams(run, monkeypatch):
    monkeypatch.setattr(sys, "stdin", None)
    assert "no decks" in run("score --file -", 2).err
    sys.stdin.close()
    monkeypatch.setattr(sys, "stdin", io.StringIO())
    monkeypatch.setattr(sys, "stderr", None)
    assert run("score 1 1").out == "1.0\n"
    assert run("score x", 2).out == ""


@pytest.mark.spawns
def test_a_slow_pipe_gets_each_score_at_once():
    command = [sys.executable, "-m", "pushluck", "score", "--file", "-"]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as process:
        watchdog = threading.Timer(60, process.kill)
        watchdog.start()
        try:
            for deck, score in [(b"1 1\n", 1), (b"1 1 1\n", 3)]:
                process.stdin.write(deck)
                process.stdin.flush()
                assert float(process.stdout.readline()) == score
        finally:
            watchdog.cancel()


@pytest.mark.slow
def test_plots_keep_users_text_as_text(run, tmp_path):
    pytest.importorskip("matplotlib")
    picture, name = tmp_path / "card.svg", "$5 & $x^_"
    run(["scratch", "--symbol", f"{name}:2:2", "lose:1:1", "--plot", str(picture)])
    assert ">$5 &amp; $x^_<" in picture.read_text("utf-8")
    run(["solve", "2,2,2,2", "--target", "4", "--plot", str(tmp_path / "scores.PNG")])
    assert (tmp_path / "scores.PNG").read_bytes().startswith(b"\x89PNG")
    ax = pushluck.ScratchCard({name: pushluck.Symbol(2, 1)}).hits(name).plot()
    ax.figure.canvas.draw()
    assert ax.get_xlabel() == f"{name} showing"


def test_without_matplotlib_the_message_says_how_to_get_it(run, monkeypatch):
    monkeypatch.setattr(_plot, "find_spec", lambda name: None)
    assert "pip install matplotlib" in run("solve 2 2 --plot out.png", 2).err


def test_progress_shows_only_on_a_terminal_and_only_for_long_work(run, monkeypatch):
    assert not run("solve 2 2 2").err
    monkeypatch.setattr(_output, "QUIET_SECONDS", 0)
    assert not run("solve 2 2 2").err
    monkeypatch.setattr(sys.stderr, "isatty", lambda: True)
    assert run("solve 2 2 2").err.startswith("\rsolving ")
    monkeypatch.setattr(_output, "QUIET_SECONDS", 1000)
    assert not run("solve 2 2 2").err


def test_ctrl_c_exits_quietly_with_130(run, monkeypatch):
    def interrupted(*arguments, **options):
        raise KeyboardInterrupt

    monkeypatch.setattr("pushluck.cli._score.expected_score", interrupted)
    assert run("score 2 2", 130) == ("", "")


@pytest.mark.spawns
def test_standard_input_and_a_windows_code_page():
    assert (
        run_python("-m", "pushluck", "score", "--file", "-", input="1 1\n1 1 1").stdout
        == "1.0\n3.0\n"
    )
    command = ["-m", "pushluck", "scratch", "--symbol", "\N{BLACK STAR}:1:1"]
    assert "\\u2605" in run_python(*command, env={"PYTHONIOENCODING": "cp437"}).stdout


@pytest.mark.spawns
@pytest.mark.parametrize("command", ["solve 2 2 2", "--help"])
def test_a_closed_pipe_is_quiet(command):
    reader, writer = os.pipe()
    os.close(reader)
    arguments = [sys.executable, "-m", "pushluck", *command.split()]
    done = subprocess.run(arguments, stdout=writer, stderr=subprocess.PIPE)
    os.close(writer)
    assert done.stderr == b""


@pytest.mark.parametrize(
    "content",
    [
        "name,5,1,2\na,4,2,1",
        "Deck;2;5;1;Notes\na;1;4;2;fine",
        "card\t1\t5\t2\na\t2\t4\t1",
        ",5,1,2\na,4,2,1",
        "5,1,2,name\n4,2,1,a",
        "name 5 1 2\na 4 2 1",
        "Scenario,5e0,1.0,\uff12\na,4,2,1",
        "My sweep\nname,5,1,2,+4\nSmall decks\na,4,2,1,0",
    ],
)
def test_headings_give_the_cards_in_any_order(score_file, content):
    assert score_file(content).out == "a\t554/105\n"


def test_headings_of_cards_need_no_column_of_names(score_file):
    assert Fraction(score_file("5,1,+4\n2,2,1").out) == draw_score({5: 2, 1: 2, "+4": 1})
    assert score_file("Rat,Ox\n2,3", options=["--points", "Rat:1 Ox:4"]).out == "39/10\n"


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("7\n7\n9\n", "--deck"),
        ("Rat,4\nOx,3\n", "--deck"),
        ("7\n+4\nfreeze\n", "--deck"),
        ("4 Goblin\n3 Cave Troll\n", "--deck"),
        ("name,5,1,5\na,4,2,1", "line 1: it heads two columns with one card"),
        ("name,5s,1s,2s\na,4,2,1", "name,1,2,5"),
        ("ones,twos,fives\n4,2,1", "name,1,2,5"),
        ("name,card 1,card 2\na,4,2", "name,1,2,5"),
    ],
)
def test_a_file_whose_counts_may_be_of_other_cards(score_file, content, cause):
    printed = score_file(content, 2)
    assert (printed.out, cause in printed.err.splitlines()[-1]) == ("", True)
    assert score_file("3\n1,3\n").out == "0\n1\n"


def test_headings_further_down_are_not_scored(score_file):
    printed = score_file("name,5,1\na,1,0\nname,1,5\nb,1,0\n", 2)
    assert (printed.out, "line 3 has headings again" in printed.err) == ("a\t5\n", True)


def test_short_spellings_serve_every_command(run):
    assert run("score 5:1 2x:1 sc:1").out == run("score 5:1 x2:1 second-chance:1").out == "10.0\n"
    assert run("advise 5:1 x2:1 --hand 5,2×").out.startswith("STOP: 10")
    assert run("advise 2x:1 sc:1 --points 2x:3,sc:4 --hand 2x,sc").out.startswith("STOP: 7")
    seen = "--seen 12,12,12,11,11,10,10,9,8,7"
    assert run(f"flip7 solve {seen} 2x,2x", 2).err == run(f"flip7 solve {seen} x2,x2", 2).err
