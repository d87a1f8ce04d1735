"""flip7.Player and flip7.Position, apart from their chances."""

import pickle
from collections import Counter

import pytest

from pushluck import flip7
from pushluck.flip7 import Player, Position
from pushluck.flip7.bots import StayAt

TWO = [Player(10, [12, 3]), Player(20, [12, "+4"], "stayed")]


def test_a_player_scores_by_the_rules():
    assert Player(5, ["12", 3, "X2", "+4", "Second Chance"]).score == 34
    assert Player(hand=range(7)).score == 36
    assert Player(hand=[9, 9], status="bust").score == 0


def test_the_pile_is_what_is_left_unless_it_is_listed():
    position = Position(TWO, discards=[1, 3])
    assert Counter(flip7.DECK) - Counter(position.pile) == Counter([12, 12, 3, 3, "+4", 1])
    assert position.bust_probability == 11 / 88
    assert Position(TWO, pile={12: 1, 5: 3}).bust_probability == 1 / 4
    assert Position(TWO, pile=[], discards=[3, 5]).bust_probability == 1 / 2


def test_a_position_is_an_immutable_value():
    position = Position(TWO, turn=1, discards=[5, 1], goal=50)
    same = Position(position.players, turn=1, discards=[1, 5], pile=position.pile, goal=50)
    assert {position, same, pickle.loads(pickle.dumps(position))} == {position}
    assert position != Position(TWO, turn=1, discards=[5, 1])
    position.deck.clear()
    assert position.deck == dict(flip7.DECK)
    for owner, name in ((position, "turn"), (position.players[0], "total")):
        with pytest.raises(AttributeError):
            setattr(owner, name, 0)


def test_seven_numbers_put_everyone_out():
    position = Position([Player(0, [12]), Player(0, range(7))])
    assert (position.phase, position.aim("freeze")) == ("over", {})


@pytest.mark.parametrize(
    ("make", "error", "cause"),
    [
        (lambda: Player(-1), ValueError, "total"),
        (lambda: Player(1.5), ValueError, "whole"),
        (lambda: Player(status="frozen"), ValueError, "'stayed'"),
        (lambda: Player(hand="12"), TypeError, "list cards"),
        (lambda: Player(hand=[5, 5]), ValueError, "twice"),
        (lambda: Player(hand=range(8)), ValueError, "7 numbers"),
        (lambda: Player(hand=["freeze"]), ValueError, "no freeze"),
        (lambda: Player(hand=["second-chance"] * 2), ValueError, "one second-chance"),
        (lambda: Position(TWO[:1]), ValueError, "2 to 18"),
        (lambda: Position([10, 20]), TypeError, "Player"),
        (lambda: Position(TWO, turn=2), ValueError, "turn"),
        (lambda: Position(TWO, discards=[13]), ValueError, "no card 13"),
        (lambda: Position(TWO, discards=[3, 3], pile=[3]), ValueError, "too many of card 3"),
        (lambda: Position(TWO).aim(5), ValueError, "action card"),
    ],
)
def test_what_cannot_be_is_refused(make, error, cause):
    with pytest.raises(error, match=cause):
        make()


def test_a_waiting_card_comes_before_any_other_question():
    match = flip7.Match(["A", "B"])
    match.flip("freeze")
    for ask in (match.position.advise, lambda: match.position.aim("flip-three")):
        with pytest.raises(ValueError, match="freeze must be given out"):
            ask()


@pytest.mark.parametrize("seed", range(3))
def test_its_moves_are_those_of_a_match(seed):
    match = flip7.play([StayAt(20), StayAt(30), StayAt(40)], seed=seed)
    position = match.positions[0]
    for event, after in zip(match.events, match.positions[1:], strict=True):
        assert position.winner is None
        if event.kind == "flip":
            assert position.next_cards[event.card] > 0
            position = position.after_flip(event.card)
        else:
            is_stay = event.kind == "stay"
            position = position.after_stay() if is_stay else position.after_give(event.seat)
        assert position == after
    assert (position.winner, position.next_cards) == (match.winner, {})


def test_the_next_card_comes_from_the_discards_once_the_pile_is_empty():
    assert Position(TWO, pile=[5, 5, 5, 1], discards=[7]).next_cards == {1: 0.25, 5: 0.75}
    position = Position(TWO, pile=[], discards=[7, "x2"])
    assert position.next_cards == {7: 0.5, "x2": 0.5}
    assert position.after_flip("X2").pile == (7,)


def test_a_described_round_that_is_over_has_its_winner():
    assert Position([Player(150, status="bust"), Player(195, [9], "stayed")]).winner == 1
    assert Position([Player(150, [3]), Player(195, [9], "stayed")], turn=1).winner is None


@pytest.mark.parametrize(
    ("move", "cause"),
    [
        (lambda: Position(TWO, pile=[5]).after_flip(6), "no 6 is left"),
        (lambda: Position(TWO).after_give(0), "no card is waiting"),
        (lambda: Position([Player(), Player()]).after_stay(), "empty hand"),
        (lambda: Position([Player(), Player()]).after_flip("freeze").after_flip(3), "give out"),
        (lambda: Position(TWO, goal=30).after_stay().after_flip(3), "seat 1 has won"),
    ],
)
def test_a_move_against_the_rules_is_refused(move, cause):
    with pytest.raises(ValueError, match=cause):
        move()
