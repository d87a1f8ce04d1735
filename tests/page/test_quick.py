"""Quick mode."""

import pytest
from page_support import RefusalError, ask


def given(*cards, total="", rivals=(), is_out=False):
    rivals = [{"total": rival, "isOut": is_out} for rival in rivals]
    return {"cards": cards, "total": total, "goal": "200", "rivals": rivals}


@pytest.mark.compiled
def test_with_no_totals_it_plays_for_points(backend):
    made = ask("quick_call", given(10, 12))
    assert (made["verb"], made["reason"]) == ("DRAW", "22.76 on average, against 22 for staying")
    hand = ask("quick_hand", given(10, 12))
    assert (hand["nextTotal"], hand["note"]) == ("22", "")


@pytest.mark.compiled
def test_a_lone_total_counts_once_staying_reaches_the_goal(backend):
    assert ask("quick_call", given(4, total="195"))["verb"] == "DRAW"
    assert ask("quick_call", given(5, total="195"))["verb"] == "STAY"
    assert "no rival's total" in ask("quick_hand", given(4, total="195", rivals=[""]))["note"]


@pytest.mark.compiled
def test_with_a_rival_it_plays_for_the_win(backend):
    made = ask("quick_call", given(10, 12, 5, 11, total="185", rivals=["224"], is_out=True))
    assert made["verb"] == "DRAW"
    assert made["reason"].endswith("against 0.0% for staying (exact)")  # 223 loses


@pytest.mark.parametrize(
    ("total", "rivals", "result"),
    [
        ("205", [], "You have won with 205"),
        ("205", ["190", "", "210"], "Rival 3 has won with 210"),
        ("205", ["100"] * 17, "You have won with 205"),
        ("205", ["205"], ""),
        ("199", ["150"], ""),
    ],
)
def test_between_rounds_it_says_who_has_won(total, rivals, result):
    assert ask("quick_hand", given(total=total, rivals=rivals))["result"] == result
    assert ask("quick_hand", given(3, total=total, rivals=rivals))["result"] == ""


def test_cards_after_a_bust_are_ignored():
    hand = ask("quick_hand", given(7, 7, 8, total="30"))
    assert (hand["hand"], hand["nextTotal"]) == ([7, 7], "30")
    assert hand["ending"] == "You bust on a second 7"


def test_a_bad_total_is_named():
    with pytest.raises(RefusalError, match="the total of rival 2"):
        ask("quick_hand", given(rivals=["1", "many"]))
