"""What is stored in the browser, by this release and by the last."""

import json
import re
from random import Random

import pytest
from page_support import Journal, RefusalError, ask
from support import ROOT, cases


@pytest.mark.parametrize("case", cases("journals"))
def test_a_journal_of_0_2_0_opens_whole(case):
    table = ask("table", case["saved"])
    assert json.loads(ask("match_file", case["saved"]))["events"] == case["events"]
    assert [player["total"] for player in table["players"]] == case["totals"]
    assert [player["hand"] for player in table["players"]] == case["hands"]
    assert (table["winner"], table["canRedo"]) == (case["winner"], case["canRedo"])


def test_a_journal_of_0_2_0_takes_new_actions():
    match = Journal("Ada", "Bo")
    match.actions = [["flip", 5, None], ["flip", 6, None], ["correct", 0, 7]]
    assert match.column("hand") == [[7], [6]]
    match.act("undo")
    match.act("edit", 1, 1, {"kind": "flip", "card": 9})
    assert match.column("hand") == [[5, 6], [9]]


@pytest.mark.parametrize("action", [["dance"], ["enter", {"kind": "dance"}], ["drop", [0]]])
def test_an_action_that_means_nothing_is_skipped(action):
    match = Journal("Ada", "Bo")
    assert match.act(*action)["refusal"]
    match.play(5)
    assert match.column("hand") == [[5], []]


def test_two_matches_do_not_mix():
    one, other = Journal("Ada", "Bo"), Journal("Ada", "Bo")
    one.play(5)
    other.play(6, 7)
    assert (one.column("hand"), other.column("hand")) == ([[5], []], [[6], [7]])


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_an_export_is_imported_however_it_was_saved(encoding):
    match = Journal("Zoë", "Bo")
    match.play(5, "+4")
    text = match.ask("match_file")
    saved = json.dumps(json.loads(text), ensure_ascii=False).encode(encoding)
    assert ask("read_match", {"bytes": list(saved)}) == text


@pytest.mark.parametrize("data", [b"", b"card,count\n1,2", b"\x89PNG\r\n", b"{}", b"[1]"])
def test_another_file_is_not_a_match(data):
    with pytest.raises(RefusalError, match=r"^this is not a saved match") as refusal:
        ask("read_match", {"bytes": list(data)})
    assert "CSV" not in str(refusal.value)


def test_a_summary_tells_matches_apart():
    match = Journal("Ada", "Bo", goal=50)
    match.score(20, 30)
    assert match.ask("summary") == {
        "headline": "Round 2, to 50",
        "players": [{"name": "Ada", "total": 20}, {"name": "Bo", "total": 30}],
    }
    match.score(0, 25)
    assert match.ask("summary")["headline"] == "Bo has won with 55"


def test_a_rematch_is_for_those_who_are_still_there():
    match = Journal("Ada", "Bo", "Cy", goal=50)
    match.enter("leave", seat=2)
    match.score(60, 0, "")
    again = json.loads(match.ask("rematch"))
    assert (again["names"], again["goal"], again["first"]) == (["Ada", "Bo"], 50, 1)


def test_the_page_imports_nothing_from_the_command_line():
    sources = {path.name: path.read_text("utf-8") for path in (ROOT / "web/page").glob("*.py")}
    assert sources
    assert [
        name for name, text in sources.items() if re.search(r"import.*\bcli\b|\.cli\b", text)
    ] == []


def random_entry(random, seats):
    seat, number = random.randrange(seats), str(random.randrange(40))
    card = random.choice([*range(13), "freeze", "flip-three", "second-chance", "x2"])
    changes = [
        {"kind": "scores", "scores": random.choices(["", number], k=seats)},
        {"kind": "join", "name": random.choice(["Ada", "Di"]), "after": seat, "total": ""},
        {"kind": "leave", "seat": seat},
        {"kind": "rename", "seat": seat, "name": number},
        {"kind": "total", "seat": seat, "total": number},
        {"kind": "goal", "goal": f"{number}0"},
        {"kind": "reshuffle"},
    ]
    moves = [{"kind": "flip", "card": card}] * 3 + [
        {"kind": "stay"},
        {"kind": "give", "seat": seat},
    ]
    return random.choice(changes if random.random() < 0.15 else moves)


def tap_at_random(seed, taps):
    """Yields the match and its table after each."""
    random, match = Random(seed), Journal("Ada", "Bo", "Cy", goal=60)
    table = match.ask("table")
    for _ in range(taps):
        history, entry = match.ask("history"), random_entry(random, len(table["players"]))
        mend, start = history["mend"], random.randint(0, sum(map(len, history["rounds"])))
        edit = ["edit", start, start + random.randrange(2), random.choice([entry, None])]
        others = [["undo"], ["redo"], ["pick", random.randrange(3)], edit, edit]
        if mend:
            actions = [["drop", mend["misfits"]], ["edit", mend["at"], mend["at"], entry], edit]
            table = match.act(*random.choice([*actions, ["cancel"]]))
        else:
            table = match.act(*random.choice([["enter", entry]] * 15 + others))
        yield match, table


@pytest.mark.parametrize("seed", range(3))
def test_whatever_is_tapped_the_sheet_adds_up_and_the_export_opens(seed):
    for match, table in tap_at_random(seed, 60):
        for place, player in enumerate(table["players"], 1):
            cells = [row[place] for row in table["sheet"][1:-1]]
            assert sum(int(cell) for cell in cells if cell.strip("-")) == player["total"]
        file = match.ask("match_file")
    exported = ask("table", {"start": file, "actions": []})
    assert (exported["players"], exported["sheet"]) == (table["players"], table["sheet"])
