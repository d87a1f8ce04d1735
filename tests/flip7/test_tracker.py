"""flip7.Tracker, and the prompt over it."""

import io
import json
import random
from collections import Counter

import pytest
from oracles import DrawOracle
from support import close

from pushluck import flip7
from pushluck.cli import main

ALL_CARDS = [card for card, count in flip7.DECK.items() for _ in range(count)]


def all_but(*cards):
    return list((Counter(ALL_CARDS) - Counter(cards)).elements())


def test_a_second_chance_is_spent_and_then_a_duplicate_busts():
    tracker = flip7.Tracker()
    tracker.take(12, "Second Chance", "x2", "+4")
    assert (tracker.score, tracker.bust_probability) == (28, 0)
    tracker.take(12)
    assert (tracker.hand, tracker.discards) == ((12, "x2", "+4"), (12, "second-chance"))
    assert tracker.bust_probability == 10 / 89
    tracker.take(12)
    assert (tracker.status, tracker.score, tracker.advise()) == ("bust", 0, None)
    with pytest.raises(ValueError, match="round is over"):
        tracker.take(3)


def test_seven_numbers_are_a_flip_7():
    tracker = flip7.Tracker()
    tracker.take(*range(7))
    assert (tracker.status, tracker.score) == ("flip7", 36)


def test_action_cards_act_only_on_the_last_player_in():
    tracker = flip7.Tracker()
    tracker.take("freeze", "flip-three", "second-chance", "second-chance")
    assert (tracker.status, tracker.forced_draws, tracker.hand) == (
        "playing",
        0,
        ("second-chance",),
    )
    tracker.alone = True
    tracker.take("flip-three", "freeze", "flip-three", "second-chance", 1, 2)
    assert (tracker.status, tracker.forced_draws, tracker.advise()) == ("playing", 1, None)
    tracker.take(3)
    assert (tracker.status, tracker.score, tracker.discards) == ("frozen", 6, ("second-chance",))
    tracker.next_round()
    assert (tracker.alone, tracker.hand, len(tracker.discards)) == (False, (), 11)


def test_a_refused_entry_changes_nothing_and_undo_goes_back_one():
    tracker = flip7.Tracker()
    tracker.take(1)
    tracker.target = 30
    for cards in ([5, 1], [5, 13], [5, "joker"]):
        with pytest.raises(ValueError, match=str(cards[1])):
            tracker.see(*cards)
    with pytest.raises(ValueError, match="another player"):
        tracker.discard(1)
    assert tracker.cards_left == 93
    tracker.undo()
    assert (tracker.target, tracker.hand) == (None, (1,))
    tracker.undo()
    with pytest.raises(ValueError, match="nothing to undo"):
        tracker.undo()


def test_only_the_discards_are_reshuffled():
    tracker = flip7.Tracker()
    tracker.see(*all_but(1, 7, 7, 5, "second-chance"))
    tracker.next_round()
    tracker.take(7)
    tracker.see(1, 7, "second-chance", 5)
    tracker.discard(5, "second-chance")
    assert (tracker.cards_left, tracker.bust_probability) == (0, 5 / 91)
    with pytest.raises(ValueError, match="no 1 is left"):
        tracker.see(1)
    tracker.see(12)
    assert (tracker.pile, tracker.discards) == (Counter(all_but(1, 7, 7, 12)), ())


def test_a_reshuffle_can_be_called_after_a_missed_card():
    tracker = flip7.Tracker(target=30)
    tracker.see(*all_but(1))
    tracker.next_round()
    with pytest.raises(ValueError, match="reshuffle"):
        tracker.take(12)
    tracker.reshuffle()
    tracker.take(12)
    assert (tracker.cards_left, tracker.target) == (93, 30)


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
            expected.append((list(hand), Counter(pile), is_bust))
            if rng.random() < 0.1:
                entries += ["13", "q", "n", "u"]
                expected += ["error", "error", None, expected[-1]]
        discards += hand + table
        entries.append("n")
        expected.append(([], Counter(pile), False))

    asked = []
    real_advise = flip7.Tracker.advise

    def advise_near_the_end(tracker, progress):  # an oracle can follow only a short pile
        return real_advise(tracker) if 0 < tracker.cards_left <= 9 else None

    monkeypatch.setattr(flip7.Tracker, "advise", advise_near_the_end)
    monkeypatch.setattr("sys.stdin", io.StringIO("\n".join(entries)))
    assert main(["flip7", "track", "--json"]) == 0
    replies = [json.loads(line) for line in capsys.readouterr().out.splitlines()]
    for reply, wanted in zip(replies, expected, strict=True):
        if wanted is None or wanted == "error":
            assert ("error" in reply) == (wanted == "error")
            continue
        hand, left, is_bust = wanted
        assert (reply["hand"], reply["cards_left"]) == (hand, left.total())
        assert (reply["status"] == "bust") == is_bust
        if reply["advice"]:
            oracle = DrawOracle(dict(left + Counter(hand)), max_cards=7, bonus={7: 15})
            assert reply["advice"]["draw_value"] == close(oracle.draw_value(oracle.state(hand)))
            asked.append(reply["advice"]["draw"])
    assert shuffles == 2
    assert set(asked) == {True, False}


def test_what_the_prompt_says(monkeypatch, capsys):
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
        "the advice does not look past the reshuffle",
        "Your second chance is spent.\n"
        "hand: 10 12 = 22 | pile: 2 | target: 25\nDRAW: 100.0% to reach 25",
        "3: 1, 4: 1",
        "The pile is empty: the next card is from the 90 discards",
        "The discards were shuffled into a new pile",
        "BUST: you score 0",
    ]:
        assert line in said
    assert said.count("Refused") == 1
