"""What happens at a table, as the page enters and shows it."""

import pytest
from page_support import Journal


def test_rounds_are_typed_as_scores_until_someone_wins():
    match = Journal("Ada", "Bo", goal=50)
    assert match.score(" 20 ", "")["prompt"] == "Deal a card to Bo"
    match.enter("total", seat=1, total="7")
    table = match.score(31, 12)
    assert table["prompt"] == "Ada has won with 51"
    assert table["sheet"] == [
        ["", "Ada", "Bo"],
        ["Round 1", "20", "0"],
        ["Adjusted", "", "+7"],
        ["Round 2", "31", "12"],
        ["Total", "51", "19"],
    ]


@pytest.mark.parametrize(
    ("entry", "cause"),
    [
        ({"kind": "scores", "scores": ["5", "x"]}, "the score of Bo"),
        ({"kind": "scores", "scores": ["5", "-1"]}, "a score"),
        ({"kind": "total", "seat": 0, "total": " "}, "the total is empty"),
        ({"kind": "goal", "goal": "0"}, "the goal"),
        ({"kind": "rename", "seat": 0, "name": " Bo "}, "two players are called 'Bo'"),
        ({"kind": "join", "name": " ", "after": None, "total": ""}, "blank"),
        ({"kind": "leave", "seat": 0}, "a match needs 2 players"),
    ],
)
def test_a_refusal_names_its_cause_and_changes_nothing(entry, cause):
    match = Journal("Ada", "Bo")
    before = match.ask("match_file")
    match.act("enter", entry)
    assert cause in match.ask("refusal")
    assert match.ask("match_file") == before


def test_players_join_leave_and_come_back():
    match = Journal("Ada", "Bo")
    match.play(5)
    match.enter("join", name=" Cy ", after=0, total="30")
    assert match.column("status") == ["playing", "joining", "playing"]
    match.score(5, "", 8)
    match.enter("leave", seat=0)
    match.enter("rename", seat=2, name="Bob")
    match.score("", 1, 2)
    table = match.enter("join", name="Ada", after=None, total="")
    assert table["sheet"] == [
        ["", "Ada", "Cy", "Bob"],
        ["Adjusted", "", "+30", ""],
        ["Round 1", "5", "-", "8"],
        ["Round 2", "-", "1", "2"],
        ["Total", "5", "31", "10"],
    ]


def test_a_name_in_another_case_is_no_second_player():
    match = Journal("Ada", "Bo", "Cy")
    match.score(5, 8, 2)
    match.enter("leave", seat=1)
    match.enter("join", name="bo ", after=0, total="")
    match.act("enter", {"kind": "join", "name": "ADA", "after": None, "total": ""})
    assert "'Ada'" in match.ask("refusal")
    assert match.column("name") == ["Ada", "Bo", "Cy"]
    assert match.column("total") == [5, 8, 2]
    assert "left" not in match.column("status")


def test_a_higher_goal_opens_a_won_match_again():
    match = Journal("Ada", "Bo", goal=10)
    match.play(12, 3, "stay", "stay")
    match.enter("rename", seat=0, name="Al")
    assert match.column("hand") == [[12], [3]]
    table = match.enter("goal", goal="100")
    assert (table["winner"], table["goal"], table["round"]) == (None, 100, 2)


def test_a_goal_that_is_reached_already_waits_for_the_round_to_end():
    match = Journal("Ada", "Bo")
    match.score(60, 10)
    assert "named when this round ends" in match.enter("goal", goal="50")["news"][-1]


def test_a_card_among_the_discards_is_offered_a_reshuffle():
    match = Journal("Ada", "Bo")
    match.play(1, 2)
    assert match.enter("flip", card=1)["afterReshuffle"] is None  # Ada holds it
    match.play("stay", "stay")
    match.act("pick", 0)
    again = match.enter("flip", card=1)["afterReshuffle"]
    assert match.enter("reshuffle")["cardsLeft"] == 94
    match.act("enter", again)
    assert match.column("hand") == [[1], []]


def test_undo_takes_back_a_pick_and_no_card():
    match = Journal("Ada", "Bo")
    match.play(1, 2)
    match.act("pick", 1)
    assert match.act("undo")["prompt"] == "Ada draws or stays"
    assert match.column("hand") == [[1], [2]]


def test_a_pick_outlasts_a_refused_card_and_serves_for_one_move():
    match = Journal("Ada", "Bo", "Cy")
    match.play(1, 2, 3)
    match.act("pick", 2)
    assert match.enter("flip", card=1)["prompt"] == "Cy, out of turn"
    match.play(4, 5)
    assert match.column("hand") == [[1, 5], [2], [3, 4]]


@pytest.mark.compiled
def test_cards_from_a_flip_three_may_be_kept_in_place_of_the_dealt_card(backend):
    match = Journal("Ada", "Bo")
    match.play("flip-three")
    match.enter("give", seat=1)
    assert match.play(10, 11, 12)["canStay"]
    assert match.ask("advice", muted=[])["call"]["verb"] == "STAY"
    match.play("stay")
    assert match.column("status") == ["playing", "stayed"]


@pytest.mark.compiled
def test_advice_and_the_chart_follow_those_who_come_and_go(backend):
    match = Journal("Ada", "Bo", "Cy", goal=40)
    match.score(10, 5, 35)
    match.play(4, 5, 6)
    match.enter("join", name="Di", after=0, total="")
    match.enter("leave", seat=3)
    match.act("pick", 0)
    advice = match.ask("advice", muted=[])
    assert advice["call"]["verb"] == "DRAW"
    assert advice["chances"][3]["value"] == 0
    assert match.ask("advice", muted=[0])["call"] is None
    chart = match.ask("chart")
    assert [[at is not None for at in point] for point in chart] == [
        [True, False, True, True],
        [True, False, True, True],
        [True, True, True, True],
    ]
    assert chart[1][3]["value"] > 0.5
