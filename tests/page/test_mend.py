"""Mending the history. Every mend ends as if the match had been entered rightly."""

import pytest
from page_support import Journal

CARDS = [12, 9, 7, 8, 4, 3, 2, 1, 5]


def played(*moves, goal=200):
    match = Journal("Ada", "Bo", "Cy", goal=goal)
    match.play(*moves)
    return match


def flip(card):
    return {"kind": "flip", "card": card, "seat": None}


@pytest.mark.parametrize(
    ("entered", "edit"),
    [
        ([12, 9, 7, 4, 3, 2, 1, 5], (3, 3, flip(8))),
        ([12, 9, 7, 8, 8, 4, 3, 2, 1, 5], (3, 4, None)),
        ([12, 9, 7, 6, 4, 3, 2, 1, 5], (3, 4, flip(8))),
        ([12, 9, 7, "stay", 4, 3, 2, 1, 5], (3, 4, flip(8))),
    ],
)
def test_the_8_is_mended_in_one_step(entered, edit):
    match = played(*entered)
    before = match.ask("match_file")
    match.act("edit", *edit)
    assert match.column("hand") == [[12, 8, 2], [9, 4, 1], [7, 3, 5]]
    assert match.ask("match_file") == played(*CARDS).ask("match_file")
    match.act("undo")
    assert match.ask("match_file") == before
    assert "Entry" in match.act("redo")["news"][0]


@pytest.mark.parametrize("later", [[], [7]])
def test_a_second_chance_that_becomes_a_freeze_asks_who_got_it(later):
    match = played(5, "second-chance", *later)
    assert match.act("edit", 1, 2, flip("freeze"))["isMending"]
    mend = match.ask("history")["mend"]
    assert (mend["question"], mend["misfits"]) == ("Who got the freeze that Bo flipped?", [])
    assert not match.act("edit", mend["at"], mend["at"], {"kind": "give", "seat": 0})["isMending"]
    assert match.column("status") == ["frozen", "playing", "playing"]
    assert match.column("hand") == [[5], [], later]


def test_an_aim_is_changed():
    match = played(5, 6, "freeze")
    match.enter("give", seat=0)
    assert match.ask("past", **{"from": 3, "to": 4})["waiting"] == "freeze"
    match.act("edit", 3, 4, {"kind": "give", "seat": 1})
    assert match.column("status") == ["playing", "frozen", "playing"]


@pytest.mark.parametrize(
    ("decision", "hands"),
    [
        (["cancel"], [[5, 9], [6], [1]]),
        (["drop", [2]], [[1], [6], [9]]),
        (["edit", 2, 3, flip(2)], [[1, 9], [6], [2]]),
    ],
)
def test_a_misfit_waits_for_a_decision(decision, hands):
    match = played(5, 6, 1, 9)
    match.act("edit", 0, 1, flip(1))
    match.act("edit", 2, 3, flip(1))  # refused, which leaves the mend waiting
    mend = match.ask("history")["mend"]
    assert mend["misfits"] == [2]
    assert [line["card"] for line in mend["later"]] == [1, 9]
    assert "no 1 is left" in mend["later"][0]["text"]
    assert match.column("hand") == [[5, 9], [6], [1]]
    assert not match.act(*decision)["isMending"]
    assert match.column("hand") == hands


def test_a_mend_after_the_win_changes_the_winner():
    match = played(12, 11, 3, "stay", "stay", "stay", goal=10)
    assert match.act("edit", 0, 1, flip(2))["prompt"] == "Bo has won with 11"
    assert match.ask("history")["news"][-1] == "Bo wins the match!"


def test_a_form_shows_each_change_as_it_can_be_entered_again():
    match = Journal("Ada", "Bo")
    match.enter("join", name="Cy", after=0, total="9")
    match.enter("join", name="Di", after=None, total="")
    match.enter("rename", seat=0, name="Al")
    match.enter("leave", seat=1)
    match.score(1, "", 2, 3)
    match.enter("join", name="Cy", after=None, total="")
    match.enter("total", seat=2, total="0")
    match.enter("goal", goal="150")
    match.enter("reshuffle")
    before = match.ask("match_file")
    lines = [line for lines in match.ask("history")["rounds"] for line in lines]
    assert len(lines) == 9
    for line in lines:
        match.act("edit", line["index"], line["index"] + 1, line["entry"])
        assert match.ask("refusal") is None
        assert match.ask("match_file") == before
