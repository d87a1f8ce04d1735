"""Each row and each column of numbers is used, skipped for a sure reason, or named in an error."""

import io
import json
from fractions import Fraction

import pytest
from support import cases

from pushluck import Rules, ScratchCard, Symbol, expected_score, read_deck, read_symbols
from pushluck.cli import main

FOES = {"Goblin": 1, "Cave Troll": 3, "Ygg, the Old": 6}
HEADED = "Name,Qty,Points\nRat,2,1\nOx,3,4\n"
SYMBOLS = "symbol,count,need,prize\na,3,2,5\nb,4,2,1\n"


def deck_in(text, points=None):
    return read_deck(io.StringIO(text), rules=Rules(points=points or {}))[0]


def figure(case):
    if "symbols" in case:
        symbols = read_symbols(io.StringIO(case["symbols"]))
        return ScratchCard(symbols, max_scratches=case.get("max_scratches")).expected_prize(True)
    deck, points = read_deck(io.StringIO(case["text"]), rules=Rules(points=case.get("points", {})))
    return expected_score(deck, rules=Rules(points=points), exact=True)


REFUSED = {
    "a card named like a total",
    "counts that equal the values",
    "a prize split by its comma",
    "a symbol named like a total",
}


@pytest.mark.parametrize("case", cases("files"), ids=lambda case: case["name"])
def test_tables_as_people_keep_them(case):
    right = case.get("score") or case.get("prize")
    if right and case["name"] not in REFUSED:
        assert figure(case) == Fraction(right)
    else:
        assert case["or_error"]
        with pytest.raises(ValueError, match=r"^line \d"):
            figure(case)


@pytest.mark.parametrize(
    "text",
    [
        "4 Goblin\n3 Cave Troll\n1 Ygg, the Old",
        "4x Goblin\r\n3 x cave troll\r\n\r\n1× Ygg, the Old\r\n",
        "4X Goblin\n3xCave Troll\n1 Ygg, the Old\n8 cards\n",
        '4,Goblin,\n3, Cave Troll,\n1,"Ygg, the Old",\n',
        '"4";"Goblin"\n"3";"Cave Troll"\n"1";"Ygg, the Old"\n',
        "4\tGoblin\n3\tCave Troll\n1\tYgg, the Old\n8\tTotal\n",
        "Goblin x4\nCave Troll x 3\nYgg, the Old ×1\nTotal 8\n",
        "4 Goblin # or 5?\n3 Cave Troll\n1 Ygg, the Old",
        "Goblin: 4\nCave Troll: 3\nYgg, the Old: 1\n",
        "# Cards, named\n// draft\n- 2 Goblin\n- 3 Cave Troll\n# more\n- 2 Goblin\n1 Ygg, the Old",
        "Cards\n4 Goblin\n3 Cave Troll\n\nBosses (1)\n1 Ygg, the Old\nTotal: 8\n",
        "Goblin\n" * 4 + "Cave Troll\n" * 3 + "Ygg, the Old\n",
    ],
)
def test_lists_as_players_type_them(text):
    assert deck_in(text, FOES) == {"Goblin": 4, "Cave Troll": 3, "Ygg, the Old": 1}


@pytest.mark.parametrize(
    ("text", "deck"),
    [
        ("7\n7\n-2\n+4\nx2\n2x\nFlip 3", {7: 2, -2: 1, "+4": 1, "x2": 2, "flip-three": 1}),
        ("4x 7\n2x 12\n1x +4\n", {7: 4, 12: 2, "+4": 1}),
        ("4 7\n2 x2\n3 Second Chance\n", {7: 4, "x2": 2, "second-chance": 3}),
        ("7 x4\nfreeze x2\n", {7: 4, "freeze": 2}),
        ("7 of Hearts\n2 Clubs\n2 Clubs\n", {"7 of Hearts": 1, "2 Clubs": 2}),
        ("Face\nTitle\nFace\n", {"Face": 2, "Title": 1}),
        ("4,Face\n2,Title\n", {"Face": 4, "Title": 2}),
    ],
)
def test_a_list_whose_cards_look_like_something_else(text, deck):
    assert deck_in(text, {"7 of Hearts": 7, "2 Clubs": 2, "Face": 1, "Title": 2}) == deck


@pytest.mark.parametrize(
    "text",
    [
        *(
            f"{HEADED}{total}\n"
            for total in (
                *("TOTAL:,5,", "Total number of cards,5,5", "Gesamt,5,14", "合計,5,5", ",5,5"),
                *("All cards,5,5", "Monsters total,5,5", "Total of beasts,5,", "Total,,5"),
                *("Total,5 cards,\nAverage,2.5,2.5", "# the end", "Note: a draft"),
                *("Made by Ann", "© 2026 Ann", "\nRemember to shuffle well", "All are poker size."),
                *("Total,5,\nShuffle before play", "All cards,5,5\n# the end"),
            )
        ),
        "# Name, Qty, Points, Value\n#Name,Qty\n" + HEADED,
        "Players,2,4\nBuild:,2,1\n" + HEADED,
        "// Name, Qty, Points\n" + HEADED,
        "#" + HEADED,
        "Name,Qty,Points,Cost,ID\nRat,2,1,100,001\nOx,3,4,X,002\nTotal cards: 5\n",
        "#,Name,Qty,Points\n1,Rat,2,1\n2,Ox,3,4\n3,,,\n",
        "# of cards,Name,Points\n2,Rat,1\n3,Ox,4\n",
        "Name,Qty,Points\nSmall,,\nRat,2,1\nSmall total,2,\nLarge,,\nOx,3,4\nSubtotal,3,4\n",
        "Small\nName,Qty,Points\nRat,2,1\n\nLarge\nNAME,QTY,POINTS\nOx,3,4\n",
        "Name,Points,Copies\nRat,1 VP,x2\nOx,4 pts,3 copies\n",
        "Name,Points,How many?\nRat,1,2\nOx,4,3\n",
        "Num,Name,Qty,Points,Cost\n7,Rat,2,1,100\n8,Ox,3,4,250\n",
        "```\n| Name | Qty | Points |\n|---|--:|---|\n| Rat | 2 | 1 |\n| Ox | 3 | 4 |\n```\n",
    ],
)
def test_what_cannot_be_a_card_is_skipped(text):
    assert read_deck(io.StringIO(text)) == ({"Rat": 2, "Ox": 3}, {"Rat": 1, "Ox": 4})


@pytest.mark.parametrize(
    "row",
    [
        "Troll,5,2",
        "Total Eclipse,2,7",
        "Count,1,5",
        "All In,1,1",
        "All In,5,3",
        "#1 Fan,1,1",
        "Totem,1,1",
        "Sum of Fears,1,3",
    ],
)
def test_a_card_that_only_resembles_a_total_is_kept(row):
    name, copies, _ = row.split(",")
    assert deck_in(HEADED + row)[name] == int(copies)


def test_a_cards_text_is_no_count():
    text = "Name,Points,Text,Added\nRat,1,2 damage,2026-01-01\nOx,4,+1 card,2026-01-02"
    assert deck_in(text) == {"Rat": 1, "Ox": 1}


def test_a_name_with_points_of_its_own_is_a_card():
    assert deck_in(HEADED + "Running Total,5,5", {"Running Total": 5})["Running Total"] == 5
    assert deck_in("Name,Qty,Points\nOne,1,1\nTwo,2,2\nThree,3,3")["Three"] == 3


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (HEADED + "Running Total,1,2\nBat,1,1", "line 4.*a card or a total"),
        (HEADED + "Total Eclipse,5,5", "line 4.*a card or a total"),
        (HEADED + "Total beasts,6,5", "line 4.*a card or a total"),
        (HEADED + "Whole lot,5,5", "line 4.*a card or a total"),
        (HEADED + "Kokku,5,14", "line 4.*a card or a total"),
        (HEADED + "Total,5,5\nMax,3,4\nMin,2,1", "line 6.*a card or a total"),
        (HEADED + "Kokku,5,14\n# the end", "line 4.*a card or a total"),
        ("Card,Qty,Points\n1,1,1\n2,2,2\n3,3,3\nKokku,6,6", "line 5.*a card or a total"),
        ("Name,Points\nRat,1\nOx,3\nAll,4", "line 4.*a card or a total"),
        (HEADED + "Potion of minor healing,,", "line 4.*is empty"),
        (HEADED + "\nLord of the Deep,,", "line 5.*is empty"),
        (HEADED + "\nPotion of minor healing,,\nBat,1,1", "line 5.*is empty"),
        (HEADED + "\nPotion of minor healing;2;1", "line 5.*all in one cell"),
        (HEADED + "#Orc,3,2", "line 4 may be commented out"),
        ("A\n" + HEADED + "\nB\n" + HEADED, "line 8.*one list in a file"),
        ("Number,Type,Qty,Gold\n1,Rat,4,1\n2,Ox,3,3", "line 1.*'Number' and 'Type'"),
        ("card,count\nfreeze,\n1,4", "line 2.*is empty"),
        (HEADED + "Average,3,3", "line 4.*a card or a total"),
        (HEADED + "Totale,6,5", "line 4.*add up to 5"),
        ("Name,Points\nRat,1\nSum,5\nOx,3", "line 3.*add up to 4"),
        ("Name,Points\nRat,5\nGrand Slam Total,5", "line 3.*a card or a total"),
        (HEADED + "Troll,,\nBat,1,1", "line 4.*is empty"),
        (HEADED + "Troll\nBat,1,1", "line 4.*is empty"),
        ("Name,Qty,Points\nFoes,,\nRat,2,1\nTroll,,\n", "line 4.*is empty"),
        ("Name,Qty,Points\nFoes,,\nRat,2,1\nTroll,,\nTotal,2,1", "line 4.*is empty"),
        ("Name,Qty,Points\nGoblin;4;3\nRat,2,1", "line 2.*all in one cell"),
        ("Name,Qty,Points\nGoblin\t4\t3\nRat,2,1", "line 2.*all in one cell"),
        ("Name;Qty;Points\nFoes\nRat;2;1\nGoblin,4,3\nOx;1;1", "line 4.*all in one cell"),
        ("Name,Qty,Points\nFoes\nRat,2,1\nGoblin 4 3\nOx,1,1", "line 4.*all in one cell"),
        ("id,card,count\n1,5,2\n2;6;3\n", "line 3.*all in one cell"),
        (HEADED + "# Troll,3,6", "line 4 may be commented out"),
        ("Bat,1,1\n" + HEADED, "line 1 looks like a row"),
        ("Name,Qty\nBat,1\n\n" + HEADED, "line 2 looks like a row"),
        ("Name,Qty,Points,Notes\nRat,2,1,000\nOx,1,2,big", "line 2.*cut at its comma"),
        ("Name,Qty,Points,Notes\nRat,1,500,3", "line 2.*cut at its comma"),
        ("Points,Cards\n1,1\n2,2", "line 1.*'Cards'.*count="),
        ("Name,Points,Stück\nRat,1,2 Stück\nOx,4,3 Stück", "line 1.*'Stück'.*count="),
        ("Name,Points,Print\nRat,1,two\nOx,4,three", "line 1.*'Print'.*count="),
        ("Name,Points,Extra\nRat,1,\nOx,4,(3)", "line 1.*'Extra'.*count="),
        ("Num,Name,Points\n1,Rat,1\n2,Ox,4", "line 1.*'Num'.*count="),
        ("Name,Points\n2x Rat,1\n3x Ox,4", "line 1.*'Name'.*count="),
        ("Name,Qty,Points\nRat,4/2,1", "line 2.*not a whole number"),
        ("4 7\n2 9\n", "no headings"),
        ("7 x4\n9 x2\n", "line 1.*unknown card"),
        ("Goblin,4\nCave Troll,3\n", "no headings"),
        ("4,Goblin,1\n3,Cave Troll,3\n", "no headings"),
        ("Punkte,Karte\n4,Goblin\n", "no headings"),
        ("4 Goblin\nCave Troll\n2 Goblin", "line 2: the count is empty"),
        ("Deck\n4 Goblin\nSideboard\n2 Cave Troll", "line 3.*sideboard"),
        ("1.000 Goblin\n", "line 1.*thousands"),
        ("4 Goblin\n3 Gobiln\n", "line 2.*unknown card"),
    ],
)
def test_a_guess_that_could_change_the_deck_is_an_error(text, message):
    with pytest.raises(ValueError, match=message):
        deck_in(text, FOES)


@pytest.mark.parametrize(
    "total", ["Total prizes,7,,", "Totale,7,4,6", ",7,,", "All symbols,7,,6", "Grand total,,,19"]
)
def test_a_total_of_symbols_is_skipped(total):
    assert list(read_symbols(io.StringIO(SYMBOLS + total))) == ["a", "b"]


@pytest.mark.parametrize(
    "row", ["blank,7,,", "Sorry,7,,", "Blank spaces,7,-, $ -  ", "Try again,9,n/a,No prize"]
)
def test_a_symbol_that_wins_nothing(row):
    name, count, *_ = row.split(",")
    assert read_symbols(io.StringIO(SYMBOLS + row))[name] == Symbol(int(count))


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (SYMBOLS + "Kokku,7,,", "line 4.*a symbol or a total"),
        (SYMBOLS + "Mega Total,7,7,500", "line 4.*a symbol or a total"),
        (SYMBOLS + "\nScratches allowed,6", "line 5.*a symbol or a setting"),
        (SYMBOLS + "c,2,,9", "line 4.*could never be won"),
        (SYMBOLS + "c,2,2,n/a", "line 4.*not a number"),
        ("Number,Symbol,On card,Need,Prize\n6,a,5,5,20", "line 1.*could each be the count"),
        (SYMBOLS + "c;2;2;9", "line 4.*all in one cell"),
        (SYMBOLS + "c,,,", "line 4.*is empty"),
        (SYMBOLS + "c,2,2,2/5", "line 4.*two numbers"),
        (SYMBOLS + "c,2,2,$5 100", "line 4.*two numbers"),
        ("symbol,count,need,prize,by\na,3,2,2,50", "line 2.*2,50, cut at its comma"),
        (SYMBOLS + "c,2,2,$5\nd,2,2,5 USD\ne,2,2,5 EUR", r"line 6.*is not in \$"),
        ("symbol,count,need,prize,notes\na,3,2,2,50", "line 2.*2,50, cut at its comma"),
        ("symbol,count,need,prize,by\na,3,2,2,50 €\nb,3,2,1,Ann", "line 2.*cut at its comma"),
        ("symbol,count,need,prize,\na,3,2,$1,500\nb,3,2,$2,500", "line 2.*cut at its comma"),
        ("symbol,count,need,prize,by\na,3,2,$1,000\nb,3,2,$2,500", "line 2.*cut at its comma"),
        ("symbol,prize,count,need,notes\na,$1,500,3,2", "line 2.*cut at its comma"),
    ],
)
def test_a_guess_that_could_change_a_prize_is_an_error(text, message):
    with pytest.raises(ValueError, match=message):
        read_symbols(io.StringIO(text))


def test_a_column_of_costs_is_not_the_ends_of_prizes():
    text = "symbol,count,need,prize,cost\na,3,2,5,100\nb,4,2,1,25"
    assert [symbol.prize for symbol in read_symbols(io.StringIO(text)).values()] == [5, 1]


def test_a_symbol_whose_need_is_no_sum_is_kept():
    assert read_symbols(io.StringIO(SYMBOLS + "c,7,3,6"))["c"] == Symbol(7, 3, 6)


@pytest.mark.parametrize("symbols", [["a:2:2:$5", "b:2:2:5 EUR"], ["a:3:2=$5,3=€9"]])
def test_typed_prizes_are_in_one_currency(symbols, capsys):
    assert main(["scratch", *(f"--symbol={s}" for s in symbols), "--pays", "best"]) == 2
    assert "use one currency" in capsys.readouterr().err


@pytest.mark.parametrize("heading", ["deck", "Variant", "Decks", "Build", "Name of deck", ""])
def test_cards_head_a_file_of_decks(heading, tmp_path, capsys):
    (tmp_path / "decks.csv").write_text(f"{heading},5,1,2\na,4,2,1\n")
    assert main(["score", "--file", str(tmp_path / "decks.csv"), "--exact"]) == 0
    assert capsys.readouterr().out == "a\t554/105\n"


def test_a_misspelt_name_is_shown_the_right_ones():
    with pytest.raises(ValueError, match=r"unknown card 'trol'.*'troll'"):
        expected_score({"trol": 1}, rules=Rules(points={"Troll": 3}))


def test_the_command_says_what_it_read(tmp_path, capsys):
    path = tmp_path / "list.csv"
    path.write_text("Mine\nName,Qty,Points,Cost\nFoes\nRat,2,1,3\nOx,3,4,1\nTotal,5\n")
    assert main(["score", "--deck", str(path), "--exact"]) == 0
    assert capsys.readouterr() == (
        "39/10\n",
        "pushluck: read 5 cards of 2 kinds from the columns 'Name', 'Qty' and 'Points'; "
        "did not use the column 'Cost'; "
        "skipped line 1 (above the headings), line 3 (a title), line 6 (a total)\n",
    )


def test_symbols_from_standard_input(tmp_path, capsys, monkeypatch):
    (tmp_path / "list.csv").write_text(SYMBOLS)
    with open(tmp_path / "list.csv") as piped:
        monkeypatch.setattr("sys.stdin", piped)
        assert main(["scratch", "--symbols", "-", "--max-scratches", "3", "--json", "--exact"]) == 0
    out, err = capsys.readouterr()
    assert json.loads(out)["expected_prize"] == "87/35"
    assert "read 2 symbols on 7 spaces" in err


def test_any_name_can_be_given_points_in_an_option(tmp_path, capsys):
    (tmp_path / "list.txt").write_text("1x Ygg, the Old\n1x Thief's Luck\n1x Ward: Red\n")
    points = "Ygg, the Old:1, Thief's Luck:2,Ward: Red:4"
    assert main(["score", "--deck", str(tmp_path / "list.txt"), "--points", points]) == 0
    assert capsys.readouterr().out == "7.0\n"
