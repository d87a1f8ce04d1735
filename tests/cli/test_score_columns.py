"""The score command prints the columns of `sweep`."""

import json
from fractions import Fraction

import pytest
from support import close

from pushluck.cli import main

# Two 1s and a 2. After a 1, the next card is the other 1 or the 2; after the 2, it is a 1.
PLAYS = {
    "--sweep": ("2", "1/3", "2"),
    "--target 3": ("2", "1/3", "2/3"),
    "--stay-at 1": ("4/3", "0", "4/3"),
    "--stay-at 2 --target 3": ("5/3", "1/3", "1/3"),
}


@pytest.fixture
def score(capsys, tmp_path):
    def score(content, options, status=0):
        (tmp_path / "decks.csv").write_text(content)
        assert main(["score", "--file", str(tmp_path / "decks.csv"), *options.split()]) == status
        return capsys.readouterr()

    return score


@pytest.mark.parametrize(("options", "row"), PLAYS.items())
def test_each_way_to_play(score, capsys, backend, options, row):
    headings, first, second = score("name,2,1\na,1,2\nb,1,0", f"{options} --exact").out.splitlines()
    assert headings == "name\texpected_score\tbust_probability\tvalue"
    assert (first.split(), second.split()[:3]) == (["a", *row], ["b", "2", "0"])
    printed = json.loads(score("0,2,1", f"{options} --json").out)
    assert list(printed) == headings.split()[1:]
    assert list(printed.values()) == [close(float(Fraction(figure))) for figure in row]
    assert main(["score", "1:2", "2:1", "--exact", *options.split()]) == 0
    assert capsys.readouterr().out.splitlines()[1].split() == list(row)


@pytest.mark.parametrize("bad", ["1,9999999", "1,x"])
def test_the_rows_above_a_bad_one_are_printed(score, bad):
    printed = score(f"0,1\n\n{bad}\n0,1\n", "--target 1", 2)
    assert printed.out.splitlines()[1:] == ["1.0\t0.0\t1.0"]
    assert "line 3: " in printed.err
