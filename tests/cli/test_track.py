"""The prompt of `pushluck flip7 track`."""

import io
import json
import random
from collections import Counter

import pytest
from flip7.tables import ALL_CARDS, all_but
from support import close

from pushluck import flip7
from pushluck.cli import main


def test_a_whole_game_at_the_prompt_against_a_real_pile(monkeypatch, capsys):
    """A dealer with a list of cards plays a dozen rounds, typos and all."""
    rng, short = random.Random(7), {"second-chance": "sc", "freeze": "fr", "flip-three": "f3"}
    pile, discards, entries, expected, shuffles = rng.sample(ALL_CARDS, 94), [], [], [], 0
    for _ in range(12):
        hand, table, is_bust = [], [], False
        for turn in range(16):
            if not pile:
                pile, discards, shuffles = rng.sample(discards, len(discards)), [], shuffles + 1
            card = pile.pop()
            is_mine = turn < 6 and not is_bust
            entries.append(f"{'' if is_mine else 'o '}{short.get(card, card)}")
            if is_mine and card not in (*hand, "freeze", "flip-three"):
                hand.append(card)
            elif is_mine and isinstance(card, int) and "second-chance" in hand:
                hand.remove("second-chance")
                discards += [card, "second-chance"]
            else:
                table.append(card)
                is_bust |= is_mine and isinstance(card, int)
            expected.append((list(hand), Counter(pile), is_bust, list(table), list(discards)))
            if rng.random() < 0.1:
                entries += ["13", "q", "n", "u"]
                expected += ["error", "error", None, expected[-1]]
        discards += hand + table
        entries.append("n")
        expected.append(([], Counter(pile), False, [], list(discards)))

    asked = []
    real_advise = flip7.Tracker.advise

    def advise_near_the_end(tracker, progress):  # where a miscount tells most
        return real_advise(tracker) if 0 < tracker.cards_left <= 9 else None

    monkeypatch.setattr(flip7.Tracker, "advise", advise_near_the_end)
    monkeypatch.setattr("sys.stdin", io.StringIO("\n".join(entries)))
    assert main(["flip7", "track", "--json"]) == 0
    replies = [json.loads(line) for line in capsys.readouterr().out.splitlines()]
    for reply, wanted in zip(replies, expected, strict=True):
        if wanted is None or wanted == "error":
            assert ("error" in reply) == (wanted == "error")
            continue
        hand, left, is_bust, table, discards = wanted
        assert (reply["hand"], reply["cards_left"]) == (hand, left.total())
        assert (reply["status"] == "bust") == is_bust
        if reply["advice"]:
            advice = flip7.advise(hand, seen=table, discards=discards)
            assert reply["advice"]["draw_value"] == close(advice.draw_value)
            asked.append(reply["advice"]["draw"])
    assert shuffles == 2
    assert set(asked) == {True, False}


@pytest.mark.compiled
def test_what_the_prompt_says(backend, monkeypatch, capsys):
    others = " ".join(map(str, all_but(10, 12, 12, 3, 4, "second-chance")))
    entries = [
        "10, 12",
        "o5 x9",
        "u",
        f"o {others}",
        "n",
        "t 25",
        "10 12 SC",
        "12",
        "p",
        "o 3 4",
        "o 1",
        "12",
    ]
    monkeypatch.setattr("sys.stdin", io.StringIO("\n".join([*entries, "quit", "5"])))
    assert main(["flip7", "track"]) == 0
    said = capsys.readouterr().out
    for line in [
        "hand: 10 12 = 22 | pile: 92\nDRAW: 22.76 on average, against 22 for stopping; 22% to bust",
        "Refused: Flip 7 has no card 'x9'",
        "Your second chance is spent.\n"
        "hand: 10 12 = 22 | pile: 2 | target: 25\nDRAW: 100.0% to reach 25",
        "3: 1, 4: 1",
        "The pile is empty: the next card is from the 90 discards",
        "The discards were shuffled into a new pile",
        "BUST: you score 0",
    ]:
        assert line in said
    assert said.count("Refused") == 1


@pytest.mark.compiled
def test_receive_stay_and_2x(backend, monkeypatch, capsys):
    entries = ["o f3", "receive f3", "stay", "2x 9 10 stay", "u", "receive fr", "2X 9 10", "s"]
    monkeypatch.setattr("sys.stdin", io.StringIO("\n".join(entries)))
    assert main(["flip7", "track"]) == 0
    said = capsys.readouterr().out
    assert said.count("pile: 93\nDRAW: the flip three forces 3 more") == 2
    assert said.count("hand: x2 9 10 = 38 | pile: 90\nSTAYED: you score 38") == 2
    assert "Refused: you cannot stay" in said
    assert "Refused: no freeze is there to receive" in said


@pytest.mark.parametrize("command", ["track", "match m.json --players A,B --no-advice"])
def test_a_closed_standard_input_ends_the_prompt(monkeypatch, capsys, tmp_path, command):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("sys.stdin", None)
    assert (main(["flip7", *command.split()]), capsys.readouterr().err) == (0, "")
