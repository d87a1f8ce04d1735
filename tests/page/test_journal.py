"""What is stored in the browser, by this release and by the last."""

import json
import re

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
