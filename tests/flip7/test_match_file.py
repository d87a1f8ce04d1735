"""Saving a match, and opening one that any release saved."""

import errno
import json
import os
import re
from pathlib import Path

import pytest
from flip7.tables import THREE, hands, played
from support import ROOT

from pushluck.flip7 import Match

FORMAT_1 = Path(__file__).parent / "format-1.json"
FORMAT_2 = Path(__file__).parent / "format-2.json"
# Each has the text that release 0.2.0's prompt saved, and what that release then read from it.
SAVED_BY_0_2_0 = json.loads((Path(__file__).parent / "saved-by-0.2.0.json").read_bytes())


@pytest.mark.parametrize("saved", SAVED_BY_0_2_0, ids=lambda saved: saved["about"])
def test_what_release_0_2_0_saved_opens_whole(saved):
    match = Match.from_json(saved["text"])
    found = {name: getattr(match, name) for name in saved["match"]}
    events = [(event.seat, event.round, event.outcomes) for event in match.events]
    assert json.loads(json.dumps([found, events, hands(match)])) == [
        saved["match"],
        saved["events"],
        saved["hands"],
    ]


def test_a_format_2_file_opens_in_every_release():
    match = Match.load(FORMAT_2)
    assert (match.names, match.goal) == (("Ada", "Dee", "Bob", "Cy"), 150)
    assert match.rounds == ((12, None, 0, 31), (7, 3, 9, None))
    assert (match.totals, match.cards_left) == ((19, 23, 9, 31), 91)
    assert match.to_json() == FORMAT_2.read_text("ascii")


def test_a_format_1_file_opens_in_every_release():
    match = Match.load(FORMAT_1)
    assert match.names == ("Ada", "Zoë \N{BLACK STAR}", 'C, "the" 3rd')
    # Round 1: (12 + 3) x 2 + 4; a bust; 9. Round 2: 1 + 2 + 5; frozen on 8; 10 + 11.
    assert match.rounds == ((34, 0, 9), (8, 8, 21))
    assert (match.totals, match.position.goal) == ((42, 58, 30), 150)
    assert (hands(match), match.due, match.waiting) == ([(7,), (), ()], 1, THREE)
    assert match.cards_left == 94 + 1 - 19
    assert json.loads(match.to_json()) == json.loads(FORMAT_1.read_bytes()) | {"format": 2}


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_file_that_an_editor_saved_again(tmp_path, encoding):
    text = json.dumps(json.loads(FORMAT_1.read_bytes()), ensure_ascii=False, indent=4)
    (tmp_path / "m").write_text(text, encoding, newline="\r\n")
    assert Match.load(tmp_path / "m").to_json() == Match.load(FORMAT_1).to_json()


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"format": 3}, "format 3.*upgrade"),
        ({"format": True}, "damaged.*format"),
        ({"names": "AB"}, "damaged.*names"),
        ({"names": [1, 2]}, "damaged.*name"),
        ({"deck": {"1": None}}, "damaged.*count"),
        ({"deck": {"1": 10**9}}, "damaged.*limit"),
        ({"events": None}, "damaged.*events"),
        ({"events": [7]}, "damaged.*entry 1 is not an event"),
        ({"events": [{"kind": []}]}, "damaged.*not an event"),
        ({"events": [{"kind": "flip"}]}, "damaged.*not an event"),
        ({"events": [{"kind": "flip", "card": True}]}, "damaged.*not an event"),
        ({"events": [{"kind": "flip", "card": 5, "saet": 1}]}, "damaged.*not an event"),
        ({"events": [{"kind": "flip", "card": 5, "seat": "A"}]}, "damaged.*seat"),
        ({"events": [{"kind": "scores", "scores": [1, True, 3]}]}, "damaged.*not an event"),
        ({"events": [{"kind": "scores", "scores": [1, 2]}]}, "damaged.*entry 1.*list of 3"),
        ({"events": [{"kind": "join", "name": 7, "total": 0}]}, "damaged.*name"),
        ({"events": [{"kind": "flip", "card": 1}] * 2}, "damaged.*entry 2"),
    ],
)
def test_a_file_that_cannot_be_read_says_why(change, cause):
    with pytest.raises(ValueError, match=cause):
        Match.from_json(json.dumps(json.loads(FORMAT_1.read_bytes()) | change))


def test_a_file_in_another_encoding_says_so():
    with pytest.raises(ValueError, match="not text in UTF-8"):
        Match.from_json('{"format": 2, "names": ["Zoë", "Bo"]}'.encode("cp1252"))


def test_the_manuals_file_is_as_it_would_be_saved():
    page = (ROOT / "docs" / "reference" / "match.md").read_text("utf-8")
    text = re.search(r"```json\n(.*?)```", page, re.S)[1]
    match = Match.from_json(text)
    assert (match.totals, match.to_json()) == ((12 + 31, 20, 57 + 7), text)


def test_a_file_cut_short_is_never_taken_for_a_match():
    whole = FORMAT_1.read_bytes().rstrip()
    for text in [b"\xff\x00\xfe", "[]", *(whole[:end] for end in range(0, len(whole), 7))]:
        with pytest.raises(ValueError, match="damaged"):
            Match.from_json(text)


def test_a_save_that_fails_leaves_the_old_file_and_nothing_else(tmp_path, monkeypatch):
    def disk_full(descriptor):
        raise OSError(28, "No space left on device")

    path = tmp_path / "match.json"
    played(5).save(path)
    monkeypatch.setattr(os, "fsync", disk_full)
    with pytest.raises(OSError, match=r"match\.json"):
        played(5, 6).save(path)
    assert (len(Match.load(path).events), list(tmp_path.iterdir())) == (1, [path])


@pytest.mark.skipif(os.name == "nt", reason="links and modes differ there")
def test_a_save_keeps_a_link_and_the_mode(tmp_path):
    path, link = tmp_path / "match.json", tmp_path / "link"
    played().save(path)
    path.chmod(0o600)
    link.symlink_to(path)
    played(5).save(link)
    assert (len(Match.load(path).events), path.stat().st_mode & 0o777) == (1, 0o600)


def test_a_read_only_file_is_not_replaced(tmp_path):
    path = tmp_path / "match.json"
    played(5).save(path)
    path.chmod(0o444)
    with pytest.raises(PermissionError, match=r"read-only.*match\.json"):
        played(5, 6).save(path)
    assert (len(Match.load(path).events), list(tmp_path.iterdir())) == (1, [path])


def test_a_share_that_refuses_chmod_takes_a_save_and_keeps_it_private(tmp_path, monkeypatch):
    def refuse(*_, **__):
        raise PermissionError(errno.EPERM, "Operation not permitted")

    path = tmp_path / "match.json"
    played(5).save(path)
    path.chmod(0o600)
    mode = path.stat().st_mode
    monkeypatch.setattr(Path, "chmod", refuse)
    played(5, 6).save(path)
    assert (len(Match.load(path).events), path.stat().st_mode) == (2, mode)


def test_a_save_waits_for_a_file_that_is_held_but_not_for_ever(tmp_path, monkeypatch):
    def held(*paths):
        if next(refusals, False):
            raise PermissionError(errno.EACCES, "Access is denied")
        replace(*paths)

    path, replace = tmp_path / "match.json", os.replace
    monkeypatch.setattr(os, "replace", held)
    monkeypatch.setattr("time.sleep", lambda seconds: None)
    refusals = iter([True] * 3)
    played(5).save(path)
    refusals = iter([True] * 100)
    with pytest.raises(PermissionError, match=r"match\.json"):
        played(5, 6).save(path)
    assert (len(Match.load(path).events), list(tmp_path.iterdir())) == (1, [path])
