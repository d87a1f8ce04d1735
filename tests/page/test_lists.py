"""How the Deck and Scratch card views read their fields."""

import io
from base64 import b64encode
from pathlib import Path
from unittest.mock import Mock

import pytest
from page_support import RefusalError, ask

from pushluck import read_deck

RAT_AND_OX = {"points": "Rat:1 Ox:4"}


def scratch(*rows, **fields):
    symbols = [dict(zip(("name", "count", "need", "prize"), row, strict=True)) for row in rows]
    return ask("scratch", {"symbols": symbols, "pays": "", **fields})


@pytest.mark.parametrize(
    "text",
    [
        "1:2\n4:3",
        "{\n1: 2,\n4: 3\n}",
        "Rat: 2\nOx: 3",
        "2 Rat\n3 Ox",
        "Version: 2\nName,Qty\nRat,2\nOx,3",
        "Name\tQty\tWhen: what\nRat\t2\tDraw: 1\nOx\t3\tDraw: 2",
    ],
)
def test_pairs_and_lists_are_told_apart(backend, text):
    assert ask("deck", {"deck": text, **RAT_AND_OX})["figures"][0][1] == "3.90"


def test_a_list_of_one_line(backend):
    assert ask("deck", {"deck": "3x Ox", **RAT_AND_OX})["figures"][0][1] == "4"


def test_a_link_reads_as_its_list_does():
    text = 'Foe;Qty;Points;Notes\n"Ygg, the ""Old""";2;1;secret\nOx;3;4;\nImp;5;5;\nTotal;10;;'
    shared = ask("deck_reading", {"deck": text, "card_column": "Foe"})["shared"]
    assert "secret" not in shared
    assert read_deck(io.StringIO(shared)) == read_deck(io.StringIO(text), card="Foe")


@pytest.mark.parametrize(
    ("fields", "message"),
    [
        ({"deck": "5:x"}, "^“Deck”: card 5"),
        ({"deck": "5:2\n6;1"}, "^“Deck”: pair 2"),
        ({"deck": "Imp:2"}, "^“Deck”: unknown card 'Imp'"),
        ({"deck": "2 Imp\n1 Elf"}, "^“Deck”: line 1.*“Named cards”"),
        ({"deck": "Foe,Qty\n5,1"}, "^“Deck”: line 1.*“Card column”"),
        ({"max_cards": "0"}, "^“Most numbers held” must be"),
        ({"max_cards": "x"}, "^“Most numbers held”"),
        ({"bonus": "-1:5"}, "^“Bonus”"),
        ({"bonus": "a:5"}, "^“Bonus”"),
        ({"points": "freeze:3"}, "^“Named cards”"),
        ({"target": "1.000"}, "^“Target”.*thousands"),
        ({"hand": "9"}, "^“Your hand”: "),
        ({"hand": "", "seen": "Imp"}, "^“Cards seen”: "),
    ],
)
def test_an_error_in_a_deck_names_its_field(backend, fields, message):
    with pytest.raises(RefusalError, match=message):
        ask("deck_call", {"deck": "2 2 2 2", "hand": "1", **fields})


def test_the_prizes_of_a_card_are_in_one_currency():
    rows = [{"name": "", "count": "2", "need": "2", "prize": p} for p in ("$1,000", "2,50 EUR")]
    with pytest.raises(RefusalError, match=r"^Symbol 2: .*one currency"):
        ask("scratch", {"symbols": rows, "pays": ""})


def test_a_race_of_one_card_turns(backend):
    # A turn scores 1 or 2, as likely. The first seat loses only if it gets 1 and the second 2.
    fields = {"deck": "1:1 2:1", "max_cards": "1", "goal": "2"}
    report = ask("deck_race", fields)
    assert [row[-1] for row in report["sections"][0]["rows"]] == ["wins", "75.00%", "25.00%"]
    assert report["figures"][0][1] == "1.25"
    assert ask("deck_race", fields | {"finish": "round"})["sections"][0]["rows"][1][-1] == "50.00%"
    for name, label in [("goal", "“Goal”"), ("players", "“Players”")]:
        with pytest.raises(RefusalError, match=f"^{label}"):
            ask("deck_race", fields | {name: "0"})


@pytest.mark.compiled
def test_a_refusal_for_size_says_what_to_try(backend):
    large = " ".join(f"{card}:2" for card in range(60)) + " x2:1 second-chance:3"
    with pytest.raises(RefusalError, match=r"Try fewer kinds of card.*“Most numbers held”"):
        ask("deck", {"deck": large})


@pytest.mark.parametrize(
    ("row", "fields", "message"),
    [
        (("b", "x", "", ""), {}, "^Symbol 2: the count"),
        (("b", "2", "3", "1"), {}, "^Symbol 2: .*needs 3"),
        (("a", "2", "", ""), {}, "^Symbol 2: .*twice"),
        (("b", "2", "", "1=5,2=9"), {}, "“Which prize is paid”"),
        (("b", "2", "", ""), {"spaces": "3"}, "^“Spaces”"),
        (("b", "2", "", ""), {"max_scratches": "-1"}, "^“Scratches allowed”"),
        (("b", "2", "", ""), {"cards": "0"}, "^“Cards printed”"),
    ],
)
def test_an_error_in_a_card_names_its_field(backend, row, fields, message):
    with pytest.raises(RefusalError, match=message):
        scratch(("a", "2", "2", "5"), row, **fields)


def test_work_that_outgrows_the_heap_is_refused(monkeypatch):
    monkeypatch.setattr("page.scratch.CardReport", Mock(side_effect=MemoryError))
    with pytest.raises(RefusalError, match=r"more memory than the page may use.*Try fewer symbols"):
        scratch(("a", "2", "2", "5"))


def test_a_list_of_symbols_fills_the_rows(backend):
    text = 'symbol,count,need,prize\na,1,1,1.1250\nb,2,1,"$1,000"\nb,2,2,2e3\nc,4,,'
    rows = [tuple(row.values()) for row in ask("symbol_rows", {"text": text})["symbols"]]
    assert rows == [("a", "1", "1", "1.1250"), ("b", "2", "", "1=1000,2=2000"), ("c", "4", "", "0")]
    expected = dict(scratch(*rows, pays="all")["figures"])["Average prize"]
    assert float(expected.replace(",", "")) == pytest.approx(2001.125, abs=0.01)


def test_the_sheets_that_could_be_the_list():
    pytest.importorskip("openpyxl")
    data = b64encode((Path(__file__).parent.parent / "cases/lists.xlsx").read_bytes()).decode()
    sheets = {of: dict(ask("sheets", {"of": of, "file": data})) for of in ("deck", "symbols")}
    assert (list(sheets["deck"]), list(sheets["symbols"])) == (["Old", "Dungeon"], ["Prizes"])
