"""read_deck, and the reading of tables beneath it."""

import csv
import io
from collections import Counter

import pytest
from hypothesis import given
from hypothesis import strategies as st

from pushluck import Rules, TooLargeError, read_deck
from pushluck._read import source as sources

DECK = {1: 1, 2: 2, 12: 12}


def read(text, **options):
    return read_deck(io.StringIO(text), **options)


@pytest.mark.parametrize(
    "text",
    [
        "rank,qty\n1,1\n2,2\n12,12\n",
        "Count,Value\r\n1,1\r\n2,2\r\n12,12",
        "points,quantity\r1,1\r2,2\r12,12\r",
        '\ufeff"FACE";"Copies"\n"1";"1,0"\n2,00;2\n12;12\n',
        "Card Number\tNumber of cards\tArt\n1\t1\ta, b; c\n2\t2\n12\t1.2E+01\t\n",
        'sep=;\n"Best" cards\nName:;Mine\n;;\n;Card;Qty.\n;1;1\n;;\n;2;2\n;12;12\n',
        "Card count\ncard,count\n1,1\n2,2\n12,5\n12,7\nTotal,15\n",
        "card,count\n1,1\n2,2\n12,12\n,15\n",
        "card,count\nLow cards,\n1,1\n2,2\ncard,count\n12,12\nExported today\n",
        'id,CardName,"Copies\n(2 players)",text\n7, "1" ,1,"two\nlines"\n8,2,2,\n9,12,12,5" wide\n',
        "rank  duplication\n1     1\n2     2 \n12    12\n",
        "card,count,points\n1,1,1\n2,2,2\n12,12,12\nSum,15,15\n",
        "card,count\nDeck size,15\n1,1\n2,2\nLow total,3\n12,12\nSubtotal,12\n"
        "Total (all),15\nMean,5",
        "type,qty,score\nfoe,1,1\nfoe,2,2\nfoe,12,12\nTotal,15,15\n",
        "card|count\n1|1\n2|2\n12|12\n",
        "card,value,count\n1,1,1\n2,2,2\n12,12,12\n",
        "value,art\n1,a\n2,b\n2,c\n" + "12,d\n" * 12,
    ],
)
def test_lists_as_people_save_them(text, tmp_path):
    path = tmp_path / "deck.csv"
    path.write_bytes(text.encode())
    assert read_deck(path) == read_deck(str(path)) == read(text) == (DECK, {})


def test_every_kind_of_card():
    text = "Name,Points,Qty\nThings,,\nÉpée,+3,1\nE\u0301PE\u0301E,3,2\n"
    text += "Rat,−2,1\n-4,-4,1\n'+4,4,1\n×2,,1\n"
    assert read(text + "Actions,,\nSecond Chance,-,3\nFlip 3,0,0\n") == (
        {"Épée": 3, "Rat": 1, -4: 1, "+4": 1, "x2": 1, "second-chance": 3, "flip-three": 0},
        {"Épée": 3, "Rat": -2},
    )


def test_a_card_may_have_total_in_its_name():
    assert read("name,qty\nRat,2\nTotal Eclipse,2\n") == ({"Rat": 2, "Total Eclipse": 2}, {})


def test_a_value_beside_a_name_is_its_points():
    assert read("name,value\nAce,11\nKing,10\n") == ({"Ace": 1, "King": 1}, {"Ace": 11, "King": 10})
    shared = "name,value,qty\nJack,10,4\nKing,10,3\n"
    named = {"Jack": 4, "King": 3}, {"Jack": 10, "King": 10}
    assert read(shared, card="Name") == read(shared, points="value") == named
    assert read(shared, card="value") == ({10: 7}, {})


def test_options_name_columns():
    text = "Karte;Stück;Wert\nAs;4;11\n"
    assert read(text, card="karte", count="STÜCK", points="Wert") == ({"As": 4}, {"As": 11})
    assert read("card,number\n5,2\n", count="number") == ({5: 2}, {})
    assert read("card,Qty (2p),Qty (4p)\n5,2,4\n", count="qty (4p)") == ({5: 4}, {})
    assert read("card,cost,points\n5,2,1\n", count="", points="") == ({5: 1}, {})
    assert read("rank,value,qty\n5,1,2\n", card="rank") == ({5: 2}, {})


def test_the_points_of_rules_join_and_override():
    rules = Rules(points={"ace": 1, "king": 10})
    assert read("name,points\nAce,11\nKing,\nRat,2\n", rules=rules) == (
        {"ace": 1, "king": 1, "Rat": 1},
        {"ace": 1, "king": 10, "Rat": 2},
    )
    assert read("card,count\nJoker,2\n") == ({"Joker": 2}, {})
    with pytest.raises(ValueError, match="line 2, column 'card': 'Joker' is an unknown card"):
        read("card,count\nJoker,2\n", rules=rules)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "no headings"),
        ("1,1\n2,2\n", "no headings.*card="),
        ("card,count\n", "no rows"),
        ("card,count\nTotal,0\n", "no cards"),
        ("Karte,count\n1,1\n", "line 1: no column is headed 'card'.*card="),
        ("card,Anzahl\n1,4\n", r"line 1: .*column 2 \('Anzahl'\).*count="),
        ("Deck\nname,rank,qty\nAce,1,4\n", "line 2: columns 1 .'name'. and 2 .'rank'.*card="),
        ("card,count,qty\n1,1,1\n", "could each be the count.*count="),
        ("name,value\nJack,10\nKing,10\n", "'name' and 'value'.*card="),
        ("name,value,points\nJack,11,10\n", "'name' and 'value'.*card="),
        ("rank,points\n5,10\n", "line 2, column 'points': '10' is not what card 5 scores"),
        ('card,count,text\n1,1,"a\nb"\n2,,\n', "line 4, column 'count': the cell is empty"),
        ("card,count\nace,4\nking,\n", "line 3, column 'count': the cell is empty"),
        ("card,count\n1,4\nfreeze,\n", "line 3, column 'count': the cell is empty"),
        ("card,count\n1,4\n,4\n", "line 3, column 'card': the cell is empty"),
        ("card,count\n1,two\n", "'two' is not a whole number"),
        ("card,count\n1,-1\n", "'-1' is not from 0 to 1,000,000"),
        ("card,count\n1.5,1\n", "column 'card': '1.5' is not a whole number"),
        ("card;count\n1;1.000\n", "thousands"),
        ("card,count\n1,1,000\n", "line 2 has more cells"),
        ('card,count,text\n1,1,"open\n2,2,b\n', "line 2: its quotes"),
        ("card,count\n1,4\nTotal,5\n", "line 3.*add up to 4"),
        ("name,qty,points\nRat,5,1\nTroll,3,6\nDeck total,9,7\n", "line 4.*add up to 8"),
        ("foe,qty,points\nRat,5,1\nBat,2,1\n", "'foe' and 'points'.*card="),
        ("name,points\nAce,\n", "line 2, column 'points': the cell is empty"),
        ("name,points\nAce,1\nace,11\n", "line 3, column 'points': '11' differs"),
    ],
)
def test_a_doubt_names_its_place(text, message):
    with pytest.raises(ValueError, match=message):
        read(text)


@pytest.mark.parametrize("encoding", ["cp1252", "utf-16", "utf-16-le"])
def test_other_encodings_are_named(tmp_path, encoding):
    (tmp_path / "deck.csv").write_text("name,points\nÉpée,3\n", encoding)
    with pytest.raises(ValueError, match="save it as CSV UTF-8"):
        read_deck(tmp_path / "deck.csv")


def test_bad_arguments(monkeypatch):
    with pytest.raises(ValueError, match="no column is headed 'copeis'"):
        read("card,copies\n1,1\n", count="copeis")
    for source, options in [(0, {}), (["card", "1"], {}), ("deck.csv", {"card": 1})]:
        with pytest.raises(TypeError):
            read_deck(source, **options)
    monkeypatch.setattr(sources, "MAX_CHARACTERS", 10)
    with pytest.raises(TooLargeError, match="limit of 10 characters"):
        read("card\n1\n2\n3\n")


@given(
    st.lists(st.tuples(st.integers(-99, 99), st.integers(0, 99), st.text(',;\t"\n é')), min_size=1),
    st.permutations(range(3)),
    st.sampled_from(",;\t"),
    st.sampled_from([csv.QUOTE_ALL, csv.QUOTE_MINIMAL]),
)
def test_whatever_the_csv_module_writes(rows, order, delimiter, quoting):
    file, deck = io.StringIO(), Counter()
    writer = csv.writer(file, delimiter=delimiter, quoting=quoting)
    writer.writerows([row[place] for place in order] for row in [("Rank", "Qty", "Text"), *rows])
    for card, copies, _ in rows:
        deck[card] += copies
    assert read(file.getvalue()) == (dict(deck), {})
