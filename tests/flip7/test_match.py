"""flip7.Match: the rules and the history."""

import copy
import pickle
import random
from collections import Counter

import pytest
from flip7.referee import Referee
from flip7.tables import DECKS, FREEZE, SECOND, THREE, hands, in_four_threads, played

from pushluck import TooLargeError
from pushluck.flip7 import Match, Player


def test_random_matches_agree_with_a_second_referee():
    seen = Counter()
    for seed in range(60):
        rng, deck = random.Random(seed), DECKS[seed % len(DECKS)]
        players, goal = rng.choice([2, 2, 3, 4, 7, 18]), 100 if len(deck) > 5 else 2
        first = rng.randrange(players)
        referee = Referee(players, deck, goal, first, rng)
        match = Match(map(str, range(players)), goal=goal, deck=deck, first=first)
        for (method, *arguments), table in referee.log:
            now = match.position
            seats = [(player.total, player.hand, player.status) for player in now.players]
            assert (match.due, seats, Counter(now.pile), Counter(now.discards)) == table
            getattr(match, method)(*arguments)
        assert (match.winner, match.due) == (referee.winner, None)
        assert (list(match.totals), list(match.rounds)) == (referee.totals, referee.rounds)
        assert Match.from_json(match.to_json()).events == match.events
        seen += referee.seen
    assert len(seen) == 8  # every rare turn of events came up


def test_waiting_cards_are_given_out_in_order_once_the_three_are_drawn():
    match = played(1, 2, THREE, [0], FREEZE, THREE)
    assert (match.due, match.waiting, match.position.forced_draws) == (0, None, 1)
    match.flip(5)
    assert (match.due, match.waiting) == (0, FREEZE)
    match.give(0)  # being frozen does not cancel the other card
    assert (match.due, match.waiting, match.position.receivers(THREE)) == (0, THREE, (1, 2))
    match.give(2)
    assert (match.due, match.position.phase, match.position.forced_draws) == (2, "forced", 3)


def test_the_deal_skips_a_frozen_player_and_still_reaches_one_who_flipped_three():
    match = played(FREEZE, [1], THREE, [3], 1, 2, 3, names="ABCD")
    assert (match.due, match.position.phase) == (3, "deal")
    match.flip(4)
    assert hands(match) == [(), (), (), (1, 2, 3, 4)]
    assert (match.due, match.position.phase) == (0, "draw")


def test_an_event_tells_what_came_of_it():
    match = played(SECOND, 0, 5, "stay", 5, SECOND, SECOND, 1, 2, 3, 4, 6, 7, names="AB", goal=43)
    assert [event.outcomes for event in match.events if event.outcomes] == [
        (("saved", 0, 5),),
        (("discarded", None, SECOND),),
        (("flip7", 0, None), ("round", None, None), ("win", 0, None)),
    ]
    assert [player.score for player in match.events[-1].ending] == [43, 0]
    assert match.position.win_chances() == (1, 0)
    assert len(match.positions) == 14
    assert match.positions[3].players == (Player(0, [SECOND, 5]), Player(0, [0]))


def test_play_out_of_turn_goes_on_from_that_player():
    match = played(1, names="ABCD")
    match.flip(3, seat=2)
    assert match.due == 1  # the deal still owes this player
    match.flip(2)
    match.flip(4)
    match.flip(5, seat=2)
    assert match.due == 3
    match.stay(1)
    assert (match.due, hands(match)) == (2, [(1,), (2,), (3, 5), (4,)])


def test_a_total_can_be_set_and_counts_when_the_round_ends():
    match = played(3, 4, names="AB")
    match.set_total(0, 250)
    assert (match.totals, match.winner) == ((250, 0), None)
    match.stay()
    match.stay()
    assert (match.totals, match.rounds, match.winner) == ((253, 4), ((3, 4),), 0)


@pytest.mark.parametrize(
    ("moves", "call", "cause"),
    [
        ([], ("stay",), "be dealt a card"),
        ([], ("flip", 13), "no card 13"),
        ([], ("flip", "joker"), "joker"),
        ([], ("flip", 5, 3), "from 0 to 2"),
        ([], ("flip", 5, -1), "from 0 to 2"),
        ([], ("give", 1), "no card is waiting"),
        ([], ("set_total", 0, -1), "0 or more"),
        ([], ("undo",), "nothing to undo"),
        ([1], ("redo",), "nothing to redo"),
        ([1], ("flip", 1), "history"),
        ([1], ("correct", 1, 2), "no event 1"),
        ([1, 2], ("correct", 0, FREEZE), "entry 2 does not fit"),
        ([FREEZE], ("flip", 5), "give out the freeze"),
        ([FREEZE], ("stay",), "give out the freeze"),
        ([FREEZE, [1]], ("correct", 1, 5), "not a flipped card"),
        ([FREEZE, [1]], ("flip", 5, 1), "'B' is out"),
        ([FREEZE, [1], 5], ("stay",), "empty hand"),
        ([FREEZE, [1], FREEZE], ("give", 1), "'B' is out"),
        ([1, 2, 3, THREE, [1], 4], ("stay",), "draw 2 more"),
        ([SECOND, 2, 3, SECOND], ("give", 0), "already has"),
        ([12, 2, 3, "stay", "stay", "stay"], ("flip", 5), "'A' has won"),
    ],
)
def test_a_refused_call_says_why_and_changes_nothing(moves, call, cause):
    match = played(*moves, goal=10)
    before = match.to_json(), match.position
    with pytest.raises(ValueError, match=cause):
        getattr(match, call[0])(*call[1:])
    assert (match.to_json(), match.position) == before


@pytest.mark.parametrize(
    ("settings", "error", "cause"),
    [
        ({"names": ["A"]}, ValueError, "2 to 18"),
        ({"names": map(str, range(19))}, ValueError, "not 19"),
        ({"names": "AB"}, TypeError, "list"),
        ({"names": ["A", 2]}, TypeError, "str"),
        ({"names": ["A", "A"]}, ValueError, "two players"),
        ({"names": ["A", " "]}, ValueError, "blank"),
        ({"goal": 0}, ValueError, "goal"),
        ({"first": 2}, ValueError, "first"),
        ({"deck": {0: 5, "x2": 1}}, ValueError, "no one could win"),
        ({"deck": {-1: 5, 3: 1}}, ValueError, "negative"),
        ({"deck": {1: 10_001}}, TooLargeError, "10,000"),
    ],
)
def test_bad_settings(settings, error, cause):
    with pytest.raises(error, match=cause):
        Match(**{"names": ["A", "B"]} | settings)


def test_undo_and_redo_cross_the_end_of_a_round_and_a_correction():
    match = played(7, 4, "stay", "stay", 5, names="AB")
    match.correct(0, 9)
    match.flip(6)
    assert match.totals == (9, 4)
    undone = [match.undo() for _ in range(4)]
    assert [event.kind for event in undone] == ["flip", "correct", "flip", "stay"]
    assert (match.totals, hands(match)) == ((0, 0), [(7,), (4,)])
    assert [match.redo() for _ in undone] == undone[::-1]
    assert (match.totals, match.can_redo) == ((9, 4), False)
    match.undo()
    match.flip(8)
    assert (match.can_undo, match.can_redo) == (True, False)


def test_a_correction_replays_the_rest_as_it_was_entered():
    match = played(5, 6, 7, 8, 1, 2, 3)
    match.flip(4, seat=2)
    match.correct(3, 5)  # which was a bust, so the 3 was not that player's
    assert hands(match) == [(5, 5), (6, 1, 3), (7, 2, 4)]


@pytest.mark.parametrize(
    "clone", [copy.copy, copy.deepcopy, lambda x: pickle.loads(pickle.dumps(x))]
)
def test_a_copy_goes_its_own_way(clone):
    match = played(5, 6)
    other = clone(match)
    other.flip(7)
    match.undo()
    assert (hands(match), hands(other)) == ([(5,), (), ()], [(5,), (6,), (7,)])


@pytest.mark.spawns
def test_threads_that_share_a_match_lose_no_card():
    match = Match(["A", "B"], deck={"+1": 400})
    in_four_threads(match.flip, ["+1"] * 360)
    assert match.cards_left == 40
