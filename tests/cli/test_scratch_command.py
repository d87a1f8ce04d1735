import json
import shlex
from fractions import Fraction

import pytest
from support import cases

import pushluck
from pushluck._scratch import pays_first
from pushluck.cli import main

STARS = "--spaces 20 --max-scratches 7 --pays all"
PROMOTION = "--symbol holiday:5:5:2000 dinner:5:4:40 coffee:7:3:2.50 --spaces 30 --max-scratches 6"


@pytest.fixture
def scratch(capsys):
    def scratch(options, status=0):
        assert main(["scratch", *shlex.split(options)]) == status
        return capsys.readouterr()

    return scratch


def test_json_has_the_names_of_the_api(scratch):
    card = json.loads(
        scratch("--symbol w:6:6:1.5 --spaces 30 --max-scratches 6 --json --exact").out
    )
    assert card["outcomes"] == {"w": "1/593775", "null": "593774/593775"}
    assert (card["expected_prize"], card["scratches"]) == ("1/395850", {"6": "1"})
    assert card["payout"] == {"0": "593774/593775", "1.5": "1/593775"}
    assert json.loads(scratch("--json --exact").out) == {"scratch_probability": "1/3"}


@pytest.mark.parametrize(
    "star", ["5:3=5,4=20,5=100", "5::5=100,3=5,4=20", "'5: 3 = 5; 4=20 5=100'"]
)
def test_a_ladder(scratch, star):
    printed = scratch(f"--symbol star:{star} bell:6:3:2 {STARS} --json --exact")
    assert json.loads(printed.out)["payout"] == cases("promotions")[1]["payout"]


def test_the_budgets_of_a_run(scratch):
    total = json.loads(scratch(f"{PROMOTION} --cards 10000 --json").out)["total"]
    assert (total["quantiles"]["0.99"], total["quantiles"]["0.999"]) == (8517.5, 10580)
    exact = json.loads(scratch("--symbol a:1:1:1/3 b:1:1 --cards 3 --json --exact").out)["total"]
    assert (Fraction(exact["mean"]), exact["quantiles"]["0.95"]) == (0.5, "1")


def test_a_budget_says_that_each_card_is_shuffled_on_its_own(scratch):
    assert "each card is shuffled on its own" in scratch(f"{PROMOTION} --cards 100").err


def test_a_run_past_the_limit_is_estimated_within_its_margin(scratch):
    printed = scratch(
        f"{PROMOTION.replace('2.50', '2.5010')} --cards 10000 --memory-limit 128M --json"
    )
    total = json.loads(printed.out)["total"]
    assert f"estimates, to within {total['margin']:,.0f}" in printed.err
    assert 0 < total["margin"] <= 3000
    # The margin is a proven bound; an estimate is far closer. The odd tenth of a cent adds about 1.
    assert total["quantiles"]["0.999"] == pytest.approx(10580, abs=100)


@pytest.mark.parametrize(
    "text",
    [
        "symbol,count,need,prize\nstar,5,3,5\nstar,5,4,20\nstar,5,5,100\nbell,6,3,2\n",
        "\ufeffSpring\r\nPayout;Name;Notes;Qty;Match\r\n$5,00;star;x;5;3\r\n2;bell;;6;3\r\n;;;;\r\n"
        "100;star;;;5\r\n20;star;;5;4\r\n-;dud;;2;-\r\n;Total;;13;\r\n",
        "Symbol,Count,Matches needed,Prize value\nTotal spaces,20,,\nstar,5,3,5\n,,4,20\n,,5,100\n"
        "bell,6,3,2\nBlank,9,0,0\n",
    ],
)
def test_symbols_from_a_file(scratch, tmp_path, text):
    (tmp_path / "card.csv").write_bytes(text.encode())
    printed = scratch(f"--symbols '{tmp_path / 'card.csv'}' {STARS} --json --exact")
    assert json.loads(printed.out)["payout"] == cases("promotions")[1]["payout"]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("symbol,count,need,prize\na,5,3,1\na,6,4,2", "line 3, column 'count'"),
        ("symbol,count,need,prize\na,5,3,1\na,5,3,2", "line 3, column 'need'"),
        ("symbol,count,need,prize\na,5,3,1\na,5,,2", "line 3, column 'need'"),
        ("symbol,count,need,prize\na,5,3,1\nA,5,4,2", "line 3, column 'symbol'"),
        ("symbol,count,need,prize\na,5,3,1\na,5,4,", "line 3, column 'prize'"),
        ("symbol,count,need\na,5,3\na,5,4", "twice"),
        ("symbol,count,need\na,5,6", "line 2: symbol 'a': it needs 6"),
        ("symbol,count,need\n,5,3", "line 2, column 'symbol'"),
        ("symbol,count,need,prize\na,5,3,a car", "line 2, column 'prize'"),
        ("symbol,count,need,euros\na,5,3,10", "'euros'"),
        ("symbol,count,prize\na,5,3", "'need'"),
        ("symbol,count,need,prize\na,5,3,5\nTotal,20,,", "the symbols add up to 5"),
        ("symbol,count,need,prize\na,5,3,25.000", "thousands"),
    ],
)
def test_a_fault_in_a_file_names_its_place(scratch, tmp_path, text, cause):
    (tmp_path / "card.csv").write_text(text)
    assert cause in scratch(f"--symbols '{tmp_path / 'card.csv'}'", 2).err


def test_a_huge_card_still_gets_its_odds(scratch):
    printed = scratch(f"--symbol win:2:2 lose:1:1 --spaces {10**15} --simulate 700")
    assert "33.33%" in printed.out
    assert "left out" in printed.err


def test_a_long_fraction_prints(scratch):
    assert len(scratch("--spaces 20000 --winners 10000 --losers 10000 --exact").out) > 6000


def test_notes_on_cards_that_cannot_be_meant(scratch):
    assert "'a' has a prize but no need" in scratch("--symbol a:1::5").err
    assert "every card pays the same" in scratch("--symbol a:1:1:5 --pays best").err
    assert not scratch(PROMOTION).err


def test_a_name_cannot_move_the_cursor(scratch):
    printed = scratch("--symbol 'a\nb\x1b[2J:1:1' 'c\x1b:1::5'")
    assert r"a\nb\x1b[2J" in printed.out
    assert "\x1b" not in printed.out + printed.err


def test_outcomes_are_counted_once(scratch, monkeypatch):
    counted, outcomes = [], pays_first.outcomes
    monkeypatch.setattr(pays_first, "outcomes", lambda *card: counted.append(1) or outcomes(*card))
    scratch(f"{PROMOTION} --cards 2")
    assert len(counted) == 1


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ("--spaces 2", "2 spaces"),
        ("--simulate 5", "needs --symbol"),
        ("--cards 5", "needs --symbol"),
        ("--symbol a:1 --winners 2", "--winners"),
        ("--symbol a:1 --symbols a.csv", "not allowed"),
        ("--symbols missing.csv", "missing.csv"),
        ("--symbol a", "NAME:COUNT"),
        ("--symbol a:1 a:2", "twice"),
        ("--symbol a:1.000", "'a'"),
        ("--symbol a:1.000:1", "thousands"),
        ("--symbol a:1:1:free", "free"),
        ("--symbol a:1:1:1e99999999", "prize"),
        ("--symbol a:1:2", "'a'"),
        ("--symbol a:1:1 --cards 0", "1 or more"),
        ("--symbol a:1:1 --simulate 0", "1 or more"),
        ("--symbol a:1:1 --pays most", "best"),
        ("--symbol a:5:3=5,4=20", "'best' or 'all'"),
        ("--symbol a:5:3=1.000", "thousands"),
        ("--symbol a:5:3=1,3=2", "twice"),
        ("--symbol a:5:3=1:2", "alone"),
    ],
)
def test_bad_input_is_one_line_and_status_2(scratch, options, cause):
    printed = scratch(options, 2)
    assert (printed.out, printed.err.count("\n")) == ("", 1)
    assert cause in printed.err


@pytest.mark.heavy
def test_plots_keep_users_text_as_text(scratch, tmp_path):
    pytest.importorskip("matplotlib")
    picture, name = tmp_path / "card.svg", "$5 & $x^_"
    scratch(f"--symbol '{name}:2:2:2.50' 'lose\x1b:1:1' --cards 100 --plot '{picture}'")
    for label in ("$5 &amp; $x^_", r"lose\x1b", "2.50", "99.9% budget: 120"):
        assert f">{label}<" in picture.read_text("utf-8")
    ax = pushluck.ScratchCard({name: pushluck.Symbol(2, 1)}).hits(name).plot()
    ax.figure.canvas.draw()
    assert ax.get_xlabel() == f"{name} showing"
