"""One grammar for amounts, in files and options."""

import io
import json
import shlex
from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from pushluck import read_symbols
from pushluck._common.budget import size_text
from pushluck._read.numbers import parse_amount
from pushluck._read.symbol_list import parse_symbols
from pushluck._read.text import parse_size
from pushluck._report.scratch import _money
from pushluck.cli import main

AMOUNTS = {
    1000: "1000|1,000|$1,000|US$ 1,000.00|CHF 1'000|CHF 1\u2019000.\u2013|1 000 €|1\u202f000|€1.000"
    "|1.000,00|1.000,-|1.000 EUR|1e3|1.000E+03|1000 kr|¥1,000|\uff11\uff10\uff10\uff10|1000.",
    Fraction(5, 2): "2.5|2,50|2,50 EUR|EUR 2,50|2.50usd|£2.50|2.5000|R$ 2,50|2,50 zł|PHP 2.50",
    Fraction(2469, 2): "$1,234.50|1.234,5 €|1'234.50",
    Fraction(1, 8): "0.125|0,125|.125|$0.125",
    10**6: "1.000.000|1,000,000|1 000 000",
    -5: "-5|−5|-$5|$-5|-5 €",
}
DOUBTS = "1.000|25.000|2.501|$1.000|1000,000"
FAULTS = "$5 $100|$5€|5 or 100|5-100|5k|50¢|50p|2 MIO|5%|(5)|1,00,0|$|NaN|inf|1e9999|--5|-$-5|5/0"


def prize_in_a_file(text, delimiter):
    table = 'symbol,count,need,prize\na,1,1,"@"'.replace(",", delimiter).replace("@", text)
    return read_symbols(io.StringIO(table))["a"].prize


READERS = [
    lambda text: prize_in_a_file(text, ","),
    lambda text: prize_in_a_file(text, "\t"),
    lambda text: parse_symbols([["a", "1", "1", text]])["a"].prize,
    lambda text: parse_symbols([["a", "2", "", f"1={text},2={text}"]])["a"].prize[1],
]


@pytest.mark.parametrize("read", READERS)
def test_an_amount_reads_alike_everywhere(read):
    for amount, texts in AMOUNTS.items():
        for text in texts.split("|"):
            assert Fraction(read(text)) == amount, text
    for text in DOUBTS.split("|"):
        with pytest.raises(ValueError, match="thousands separator"):
            read(text)
    for text in FAULTS.split("|"):
        with pytest.raises(ValueError, match="is not a number"):
            read(text)


def test_semicolons_go_with_a_decimal_comma():
    assert prize_in_a_file("$1,000", ";") == 1000
    with pytest.raises(ValueError, match=r"line 2, column 'prize'.* write 1250 or 1\.25$"):
        prize_in_a_file("1,250", ";")


def test_options_take_amounts(capsys):
    def run(command):
        assert main([*shlex.split(command), "--json"]) == 0
        return json.loads(capsys.readouterr().out)

    card = run("scratch --symbol 'a:1,000:1:2,50 EUR' --spaces 2,000 --cards 500,000")
    assert card["total"]["mean"] == 1_250_000
    assert run("score king:1,5:1 --points king:1,000 --bonus 2:2,000")["expected_score"] == 3005
    assert run("advise 1:1,000 2:1,000 --hand 1")["bust_probability"] == pytest.approx(999 / 1999)
    assert [parse_size(text) for text in ("1,024 bytes", "1.5 KiB", "2G")] == [1024, 1536, 2**31]


def test_a_printed_size_reads_back():
    for size in (512, 1536, 2**31, 3 * 2**60, 10**25):
        assert parse_size(size_text(size)) == size


@given(st.decimals(0, 10**7, places=3))
def test_a_printed_prize_reads_back(prize):
    assert parse_amount(_money(prize), "it") == prize
