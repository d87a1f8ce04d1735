"""The ordinary jobs of an evening, at the prompt of `pushluck flip7 match`."""

import random
import re

import pytest
from flip7.real_table import RealTable
from flip7.tables import hands

from pushluck import flip7

THREE = "--players Ada,Bo,Cy --no-advice"


def saved():
    return flip7.Match.load("m.json")


def as_typed(method, arguments, keywords, names):
    if method == "join" and keywords:
        return f"join {arguments[0]} after {names[keywords['after']]} with {keywords['total']}"
    if method == "score_round":
        return " ".join(["scores", *(str(n) for n in arguments[0] if n is not None)])
    if method in ("give", "leave", "rename", "set_total"):
        arguments = names[arguments[0]], *arguments[1:]
    word = {"flip": "", "give": "to"}.get(method, method.removeprefix("set_"))
    return " ".join(map(str, [word, *arguments]))


@pytest.mark.parametrize("seed", range(3))
def test_an_evening_agrees_with_a_second_referee(sit, seed):
    referee = RealTable(3, flip7.DECK, 80, random.Random(seed))
    lines = [as_typed(*call, names) for call, _, names, _ in referee.log]
    assert "Refused" not in sit("--players P0,P1,P2 --goal 80 --no-advice", *lines)
    match = saved()
    assert (match.totals, match.winner) == (referee.in_seat_order(referee.totals), referee.winner)


@pytest.mark.parametrize(
    ("typed", "mend"),
    [
        ("12 9 7 4 3 2 1 5", "insert 4 8"),
        ("12 9 7 8 8 4 3 2 1 5", "remove 4"),
        ("12 9 7 6 4 3 2 1 5", "fix 4 8"),
        ("12 9 7 s 4 3 2 1 5", "fix 4 8"),
        ("12 7 9 8 4 3 2 1 5", "fix 2-3 9 7"),
        ("12 9 7 8 4 3 2 1", "insert 9 5"),
    ],
)
def test_a_slip_is_mended_in_one_line_and_undone_in_one(sit, typed, mend):
    _, wrong, mended, undone, redone = sit(f"{THREE} --json", typed, mend, "undo", "redo")
    assert hands(saved()) == [(12, 8, 2), (9, 4, 1), (7, 3, 5)]
    assert (undone["players"], redone["players"]) == (wrong["players"], mended["players"])


def test_a_second_chance_that_was_a_freeze_asks_who_got_it(sit):
    def check_nothing_is_saved():
        assert saved().events[2].card == "second-chance"

    said = sit(THREE, "12 9 sc 4 3", "fix 3 fr", "history", "7", check_nothing_is_saved, "Bo")
    assert "Who got the freeze that Cy flipped?" in said
    assert "   4  not replayed yet: Ada flips 4." in said
    assert (said.count("Refused"), hands(saved())) == (1, [(12, 4), (9,), (3,)])


def test_an_aim_is_mended_after_a_win(sit):
    said = sit("--players A,B --goal 15 --no-advice", "12 9 fr A 11 s", "fix 4 B")
    assert re.findall(r"(\w+) wins the match", said) == ["B", "A"]
    assert saved().totals == (23, 9)


@pytest.mark.parametrize(
    ("decision", "cards"),
    [
        (["drop"], [1, 6, 7]),
        (["drop all"], [1, 6, 7]),
        (["fix 3 11"], [1, 6, 11, 7]),
        (["remove 3"], [1, 6, 7]),
        (["cancel"], [5, 6, 1, 7]),
        (["8", "undo", "undo"], [5, 6, 1, 7]),
        (["quit"], [5, 6, 1, 7]),
    ],
)
def test_entries_that_stop_fitting_stay_in_view_until_the_user_decides(sit, decision, cards):
    said = sit(THREE, "5 6 1 7", "fix 1 1", "", *decision)
    assert said.count("Entry 3 (Cy flips 1) does not fit: no 1 is left") >= 2
    assert [event.card for event in saved().events] == cards
    assert ("The mend is given up" in said) == (cards[0] == 5)


def test_an_open_mend_in_json(sit):
    reply = sit(f"{THREE} --json", "5 6 1 7", "fix 1 1")[-1]
    assert [event["card"] for event in reply["mend"]["later"]] == [1, 7]
    assert [misfit["index"] for misfit in reply["mend"]["misfits"]] == [2]
    assert reply["players"][0]["hand"] == [5, 7]


@pytest.mark.parametrize(
    "line",
    ["scores 12 0 31", "Score 12, bust, 31", "scores cy 31, Ada: 12; @2 0", "scores 12 0 31,"],
)
def test_a_round_as_scores(sit, line):
    assert "Round 1 is over: Ada has 12 (+12), Bo has 0 (+0), Cy has 31 (+31)." in sit(THREE, line)
    assert saved().due == 1


@pytest.mark.parametrize("mend", ["Bo 9", "12 9 3", "scores Bo 9"])
def test_one_typed_score_is_mended(sit, mend):
    sit(THREE, "scores 12 0 3", "5 6", f"fix 1 {mend}")
    assert (saved().rounds, hands(saved())) == (((12, 9, 3),), [(), (5,), (6,)])


def test_typed_scores_are_replaced_by_the_cards(sit):
    sit(THREE, "scores 12 0 3", "fix 1 12 9 3 s s s")
    assert (saved().rounds, saved().cards_left) == (((12, 9, 3),), 91)


def test_a_match_on_paper_its_sheet_and_a_rematch(sit):
    lines = ["scores 90 0 31", "total Bo 15", "leave Cy", "join Dee with 40", "scores 110 8 9"]
    said = sit(THREE, *lines, "sheet", "rematch")
    assert "Ada wins the match!" in said
    sheet = """
          Ada   Bo  Cy  Dee
Round 1    90    0  31    -
Adjusted       +15
Adjusted                +40
Round 2   110    8   -    9
Total     200   23  31   49
The finished match is kept as m-1.json.
"""
    assert sheet in said
    assert (saved().names, saved().totals) == (("Ada", "Bo", "Dee"), (0, 0, 0))
    assert flip7.Match.load("m-1.json").totals == (200, 23, 31, 49)


def test_people_come_and_go_amid_a_round(sit):
    lines = ["5 6 7", "join Dee Lee after Ada", "leave bo", "rename Cy to Cyd", "s s", "join BO"]
    sit(THREE, *lines)
    match = saved()
    assert match.names == ("Ada", "Dee Lee", "Bo", "Cyd")
    assert (match.rounds, set(match.statuses)) == (((5, None, None, 7),), {"playing"})


@pytest.mark.parametrize(
    ("words", "seat"),
    [
        ("after Ada with 50", 1),
        ("with 50 points after Bo", 2),
        ("before Cy with 50", 2),
        ("Before Ada with 50", 3),
    ],
)
def test_a_late_arrival_gets_a_seat_and_a_total_but_no_score_yet(sit, words, seat):
    said = sit(THREE, "5 6 7", f"join Dee {words}", "s s s")
    assert (saved().names[seat], saved().totals[seat]) == ("Dee", 50)
    assert re.search(r"Round 1 is over: .*Dee has 50[,.]", said)


def test_a_total_that_is_refused_after_the_win_names_the_line_that_mends_it(sit):
    lines = ["scores 150 140 0", "scores 55 50 0", "rename Cy Cyd", "total Bo 160"]
    error = sit(f"{THREE} --json", *lines)[-1]["error"]
    said = sit("--no-advice", re.search(r"type '(.*)'", error)[1], "history")
    assert (saved().totals, saved().winner) == ((205, 210, 0), 1)
    assert "4  after the win: Cy is now called Cyd." in said


@pytest.mark.parametrize(
    ("line", "way_on"),
    [("leave Cy", "'rematch' and then 'leave Cy'"), ("7", "goal N to play on")],
)
def test_a_won_match_says_how_to_go_on(sit, line, way_on):
    assert way_on in sit(f"{THREE} --json", "scores 200 0 0", line)[-1]["error"]


def test_a_goal_that_is_reached_already_says_when_it_counts(sit):
    said = sit(THREE, "scores 160 0 0", "goal 170", "goal 150", "scores 0 0 0", "goal 250")
    assert said.count("The winner is named when this round ends.") == 1
    assert ("Ada wins" in said, "the match goes on" in said, saved().winner) == (True, True, None)


def test_a_refused_card_offers_a_reshuffle(sit):
    said = sit(THREE, "1 2 3 s s s", "5 1", "5 we reshuffled 1")
    assert re.search(r"Refused: after '5', no 1 is left.* type 'reshuffle 1'", said)
    assert (hands(saved()), saved().cards_left) == ([(), (5,), (1,)], 92)


def test_a_stay_in_place_of_the_dealt_card_is_offered_with_a_call(sit):
    said = sit("--players Ada,Bo,Cy", "f3 Bo 10 11 12", "stay")
    assert re.search(r"Bo takes the dealt card or stays.\n(DRAW|STAY)", said)
    assert ("Bo stays, and is dealt no card." in said, saved().due) == (True, 2)


def test_how_each_hand_scored(sit):
    cards = "12 9 0 3 9 1 x2 2 +4 3 s 4 5 6"
    assert """Round 1:
Ada: (12 + 3) x 2 + 4 = 34
Bo: bust on a second 9 = 0
Cy: 0 + 1 + 2 + 3 + 4 + 5 + 6 + 15 for seven numbers = 36
Round 2 has only its scores.
""" in sit(THREE, cards, "scores 1 2 3", "hands 1", "hands")


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("scores 1 2", "a number for each of Ada, Bo, Cy"),
        ("scores", "a number for each of"),
        ("scores 1 2 -3", "a number for each of"),
        ("scores 1 2 -", "'Cy' needs a score"),
        ("scores Ada 1 Bo 2", "'Cy' needs a score"),
        ("scores Ada 1 Ada 2 Cy 3", "Ada has two scores"),
        ("insert 9 5", "no entry 9"),
        ("insert 1", "what was missed"),
        ("remove 2-1", "comes after"),
        ("fix 1 13", "no card 13"),
        ("drop", "for a mend that is open"),
        ("join ada", "two players"),
        ("leave", "the player who goes"),
        ("leave Eve", "'Eve' names no player; type @1 for Ada, @2 for Bo, @3 for Cy"),
        ("remove Bo", "type leave"),
        ("scores -1 2 3", "a number for each of"),
        ("join Dee with -5", "join Dee after Ada with 50"),
        ("join Dee with fifty", "join Dee after Ada with 50"),
        ("Ada bust", "type the card that was drawn"),
        ("rename Bo Ada", "two players"),
        ("goal soon", "as in goal 150"),
        ("hands 4", "no round 4"),
        ("rematch", "still running"),
    ],
)
def test_a_refusal_says_why_and_changes_nothing(sit, line, cause):
    assert cause in sit(f"{THREE} --json", "5 6", line)[-1]["error"]
    assert [event.card for event in saved().events] == [5, 6]
