"""A match in which people come and go, rounds are typed as scores and the pile is reshuffled."""

import copy
import pickle
import random
from collections import Counter

import pytest
from flip7.real_table import RealTable
from flip7.tables import DECKS, FREEZE, THREE, hands, played

from pushluck import flip7
from pushluck.flip7 import Match, SheetRow


def table_of(match):
    now = match.position
    players = tuple((player.total, player.hand, player.status) for player in now.players)
    return players, Counter(now.pile), Counter(now.discards)


@pytest.mark.slow
def test_random_evenings_agree_with_a_second_referee():
    seen = Counter()
    for seed in range(60):
        rng, deck = random.Random(seed), DECKS[seed % 3]
        players = rng.choice([2, 3, 4, 6])
        referee = RealTable(players, deck, 80, rng)
        match = Match([f"P{seat}" for seat in range(players)], goal=80, deck=deck)
        for (method, arguments, keywords), due, names, table in referee.log:
            assert (match.names, table_of(match)) == (names, table)
            assert due in (None, match.due)
            assert match.can_stay() or method != "stay"
            getattr(match, method)(*arguments, **keywords)
        assert (match.winner, match.goal) == (referee.winner, referee.goal)
        assert match.totals == referee.in_seat_order(referee.totals)
        assert match.rounds == tuple(map(referee.in_seat_order, referee.rounds))
        columns = zip(*(row.points for row in match.sheet), strict=True)
        assert tuple(sum(filter(None, column)) for column in columns) == match.totals
        assert Match.from_json(match.to_json()).events == match.events
        for _, _, names, table in reversed(referee.log):
            match.undo()
            assert (match.names, table_of(match)) == (names, table)
        seen += referee.seen
    assert sum(isinstance(what, tuple) for what in seen) == 16  # each, amid a round and before one
    assert seen["may stay in the deal"]


def test_a_match_on_paper_has_rows_a_moving_deal_and_a_winner():
    match = played(goal=50)
    match.score_round([20, 0, 30])
    assert (match.due, match.cards_left) == (1, 94)
    match.score_round([30, 5, 20])
    assert (match.due, match.winner) == (2, None)  # the lead is shared
    match.score_round([0, 60, 14])
    assert (match.totals, match.winner) == ((50, 65, 64), 1)


def test_typed_scores_end_a_round_that_was_partly_entered():
    match = played(12, 9, FREEZE)
    match.score_round([25, 9, 0])
    assert (match.totals, match.waiting, hands(match)) == ((25, 9, 0), None, [(), (), ()])
    assert (match.position.discards, match.cards_left) == ((9, 12, FREEZE), 91)


def test_the_sheet_shows_set_totals_as_adjustments():
    match = played(names="AB")
    match.score_round([20, 7])
    match.set_total(0, 15)
    match.join("C", after=0, total=9)
    match.score_round([1, 2, 3])
    assert match.sheet == (
        SheetRow("round", 0, (20, None, 7)),
        SheetRow("adjustment", 1, (-5, None, None)),
        SheetRow("adjustment", 1, (None, 9, None)),
        SheetRow("round", 1, (1, 2, 3)),
    )


def test_one_who_left_cannot_win_or_share_the_lead():
    match = played(goal=50)
    match.score_round([50, 50, 10])
    match.leave(0)
    match.score_round([None, 0, 0])
    assert (match.winner, match.statuses) == (1, ("left", "won", "lost"))


def test_leaving_settles_a_waiting_card():
    giver_leaves, one_receiver_remains = played(1, 2, FREEZE), played(1, 2, 3, "stay", FREEZE)
    giver_leaves.leave(2)
    assert (giver_leaves.waiting, giver_leaves.due) == (None, 0)
    one_receiver_remains.leave(2)
    assert one_receiver_remains.rounds == ((1, 2, None),)


def test_a_status_follows_its_player_to_a_new_seat():
    match = played(1, FREEZE, [2])
    match.join("D", after=0)
    assert match.statuses == ("playing", "joining", "playing", "frozen")
    assert match.events[2].names[match.events[2].seat] == "C"


def test_one_who_flipped_three_may_stay_in_place_of_the_dealt_card():
    match = played(THREE, [1], 4, 5, 6)
    assert (match.position.phase, match.can_stay(), match.can_stay(2)) == ("deal", True, False)
    match.stay()
    assert (match.due, match.events[-1].outcomes) == (2, (("undealt", 1, None),))


def test_a_higher_goal_plays_on_after_a_win_and_a_lower_one_waits_for_the_round():
    match = played(names="AB", goal=10)
    match.score_round([30, 5])
    match.set_goal(30)
    match.rename(0, "Ada")
    assert match.winner == 0
    match.set_goal(31)
    assert (match.winner, match.due, match.position.phase) == (None, 1, "deal")
    match.set_goal(20)
    assert match.winner is None
    match.score_round([0, 0])
    assert match.winner == 0


def test_a_refused_card_says_whether_a_reshuffle_would_help():
    match = played(1, 5, "stay", "stay", 0, names="AB")
    for card, is_discarded in [(0, False), (1, True)]:
        with pytest.raises(flip7.CardGoneError) as refusal:
            match.flip(card)
        error = pickle.loads(pickle.dumps(refusal.value))
        assert (error.card, error.is_discarded) == (card, is_discarded)
        assert ("reshuffled" in str(error)) == is_discarded
    match.reshuffle()
    match.flip(1)
    assert (match.cards_left, match.position.discards) == (92, ())


def test_a_rematch_is_for_those_who_are_still_there():
    match = played(names="ABCD", deck={3: 9})
    match.leave(1)
    match.set_goal(5)
    match.score_round([9, None, 0, 0])
    again = match.rematch()
    assert (again.names, again.goal, again.due, again.events) == (("A", "C", "D"), 5, 1, ())
    assert (again.cards_left, match.winner) == (9, 0)


@pytest.mark.parametrize(
    ("call", "error", "cause"),
    [
        (lambda match: match.score_round([1, 2]), ValueError, "list of 4"),
        (lambda match: match.score_round({0: 1, 1: 1, 2: 1, 3: 1}), ValueError, "list of 4"),
        (lambda match: match.score_round("1234"), TypeError, "list"),
        (lambda match: match.score_round([1, 2, 3, 4]), ValueError, "'C' has left"),
        (lambda match: match.score_round([1, None, None, 4]), ValueError, "'B' needs a score"),
        (lambda match: match.score_round([-1, 2, None, 4]), ValueError, "0 or more"),
        (lambda match: match.score_round([1.5, 2, None, 4]), ValueError, "whole"),
        (lambda match: match.join("A"), ValueError, "two players"),
        (lambda match: match.join(" "), ValueError, "blank"),
        (lambda match: match.join(7), TypeError, "str"),
        (lambda match: match.join("E", after=4), ValueError, "from 0 to 3"),
        (lambda match: match.join("E", total=-1), ValueError, "0 or more"),
        (lambda match: match.join("C", after=0), ValueError, "goes back to that seat"),
        (lambda match: match.leave(2), ValueError, "already"),
        (lambda match: match.leave(None), TypeError, "seat"),
        (lambda match: match.rename(0, "C"), ValueError, "two players"),
        (lambda match: match.set_goal(0), ValueError, "goal"),
        (lambda match: match.flip(5, 2), ValueError, "'C' has left"),
        (lambda match: match.flip(5, 3), ValueError, "'D' is not dealt in"),
    ],
)
def test_a_refusal_says_why_and_changes_nothing(call, error, cause):
    match = played(7)
    match.leave(2)
    match.join("D")
    before = copy.copy(match)
    with pytest.raises(error, match=cause):
        call(match)
    assert (match.to_json(), match.undo()) == (before.to_json(), before.undo())


def test_a_table_has_2_to_18_players():
    with pytest.raises(ValueError, match="needs 2 players"):
        played(names="AB").leave(0)
    with pytest.raises(ValueError, match="not 19"):
        played(names="ABCDEFGHIJKLMNOPQR").join("S")
