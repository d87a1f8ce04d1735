"""Mending the past of a match."""

import contextlib
import copy
import pickle
import random
from collections import Counter

import pytest
from flip7.real_table import RealTable
from flip7.tables import FREEZE, SECOND, hands, played

from pushluck import flip7
from pushluck.flip7 import Match, MisfitError

TRUE_HANDS = [(12, 8, 2), (9, 4, 1), (7, 3, 5)]


def enter(match, calls):
    for method, arguments, keywords in calls:
        getattr(match, method)(*arguments, **keywords)


def test_any_slip_is_mended_into_what_the_referee_saw():
    mended = Counter()
    for seed in range(20):
        rng = random.Random(seed)
        log = RealTable(3, flip7.DECK, 60, rng).log
        calls = [call for call, *_ in log]
        for _ in range(8):
            at, slip = rng.randrange(len(calls)), rng.choice(["missed", "twice", "wrong"])
            if calls[at][0] in ("join", "rename"):  # the calls after these depend on them
                continue
            typed = {"missed": [], "twice": [calls[at]] * 2, "wrong": [("flip", [11], {})]}[slip]
            match = Match(["P0", "P1", "P2"], goal=60)
            with contextlib.suppress(ValueError):  # the table goes on until something is refused
                enter(match, calls[:at] + typed + calls[at + 1 : -1])
            end = len(match.events) + 1 - len(typed)  # the first call that was not entered
            if not at < end < len(calls):
                continue
            wrong = match.to_json()
            with match.rewrite(at, at + len(typed)) as past:
                enter(past, [calls[at]])
            now, (_, _, names, (players, pile, discards)) = match.position, log[end]
            assert tuple((p.total, p.hand, p.status) for p in now.players) == players
            assert (Counter(now.pile), Counter(now.discards)) == (pile, discards)
            assert match.names == names
            assert (match.undo().kind, match.to_json()) == ("rewrite", wrong)
            mended[slip] += 1
    assert min(mended[slip] for slip in ("missed", "twice", "wrong")) >= 15


def test_a_missed_card_and_a_doubled_one():
    missed, doubled = played(12, 9, 7, 4, 3, 2, 1, 5), played(12, 9, 7, 8, 8, 4, 3, 2, 1, 5)
    with missed.rewrite(3, 3) as past:
        past.flip(8)
    with doubled.rewrite(3, 4):
        pass
    assert hands(missed) == hands(doubled) == TRUE_HANDS
    assert (missed.undo().index, len(missed.events)) == (3, 8)
    assert (missed.redo().kind, hands(missed)) == ("rewrite", TRUE_HANDS)


def test_an_aim_and_a_stay_are_mended_after_a_win():
    match = played(12, 9, FREEZE, [0], 11, "stay", names="AB", goal=15)
    assert (match.totals, match.winner) == ((12, 20), 1)
    with match.rewrite(3, 4) as past:
        past.give(1)
    assert (match.totals, match.winner) == ((23, 9), 0)
    with match.rewrite(-1, 6) as past:
        past.flip(3)
    assert (hands(match), match.winner) == ([(12, 11, 3), (9,)], None)


def test_a_second_chance_that_was_a_freeze_asks_who_got_it():
    match = played(12, 9, SECOND, 4, 3)
    rewrite = match.rewrite(2, 3)
    rewrite.past.flip(FREEZE)
    assert (rewrite.advance(), rewrite.past.waiting) == (None, FREEZE)
    assert [event.card for event in rewrite.later] == [4, 3]
    assert hands(match)[2] == (SECOND,)
    rewrite.past.give(1)
    assert rewrite.advance().index == 2
    assert hands(match) == [(12, 4), (9,), (3,)]


def test_misfits_are_named_and_the_match_stays_as_it_was():
    match = played(5, 6, 1, 2, 7, names="AB")
    before, cause = match.to_json(), r"entry 3 does not fit: no 1 .*; nor does entry 4"
    with pytest.raises(MisfitError, match=cause) as refusal, match.rewrite(0, 1) as past:
        enter(past, [("flip", [card], {}) for card in (1, 2, 3, 2)])
    misfits = pickle.loads(pickle.dumps(refusal.value)).misfits
    assert [event for event, _ in misfits] == list(match.events[2:4])
    assert (match.to_json(), match.undo().card) == (before, 7)


def test_misfits_stay_in_the_draft_until_they_are_dropped():
    match = played(5, 6, "stay", "stay", 7, 8, names="AB", goal=10)
    rewrite = match.rewrite(0, 1)
    rewrite.past.flip(12)
    assert rewrite.advance() is None
    assert [(event.index, "has won" in why) for event, why in rewrite.misfits] == [
        (4, True),
        (5, True),
    ]
    with pytest.raises(ValueError, match="event 3 is not among"):
        rewrite.drop(3)
    rewrite.drop(4)
    assert (rewrite.advance(), rewrite.later[0].card, match.winner) == (None, 8, None)
    rewrite.drop(4)
    assert (rewrite.advance().kind, match.winner) == ("rewrite", 0)


def test_two_slips_are_mended_as_one_step():
    match = played(1, 2, 5, names="AB")  # which were 2, 1 and 5
    rewrite = match.rewrite(0, 0)
    rewrite.past.flip(2)
    rewrite.past.flip(1)
    assert rewrite.advance() is None
    with pytest.raises(ValueError, match="entry 3 does not fit"):
        rewrite.edit(4, 5)
    rewrite.edit(2, 4)
    rewrite.advance()
    assert hands(match) == [(2, 5), (1,)]
    match.undo()
    assert hands(match) == [(1, 5), (2,)]


def test_a_changed_card_can_keep_the_seat_that_it_named():
    match = played(5, 6, 7)
    match.flip(8, seat=2)
    assert (match.rewrite(2, 3).seat, match.rewrite(3, 4).seat) == (None, 2)
    assert match.rewrite(3, 3).seat is None


def test_later_entries_follow_their_players_when_a_join_is_inserted_or_removed():
    match = played(5)
    match.flip(7, seat=2)
    match.set_total(1, 40)
    match.score_round([1, 2, 3])
    with match.rewrite(1, 1) as past:
        past.join("D", after=0)
    assert (match.names, match.totals) == (("A", "D", "B", "C"), (1, 0, 42, 3))
    match.set_total(1, 9)
    with pytest.raises(MisfitError, match="'D' has not joined"), match.rewrite(1, 2):
        pass
    match.undo()
    with match.rewrite(1, 2):
        pass
    assert match.totals == (1, 42, 3)


def test_an_error_in_the_block_changes_nothing():
    match = played(5, 6)
    with pytest.raises(ValueError, match="nothing to undo"), match.rewrite(1, 2) as past:
        past.undo()
    with pytest.raises(ValueError, match="has changed since"), match.rewrite(0, 1):
        match.flip(7)
    assert hands(match) == [(5,), (6,), (7,)]


@pytest.mark.parametrize("span", [(0, 3), (2, 1), (-3, 1)])
def test_a_span_must_be_in_the_history(span):
    with pytest.raises(ValueError, match="the match has 2"):
        played(5, 6).rewrite(*span)


def test_a_long_match_copies_and_pickles():
    match = Match(["A", "B"])
    for _ in range(1100):  # deeper than Python recurses
        match.reshuffle()
    other = pickle.loads(pickle.dumps(copy.copy(match)))
    assert other.undo().index == len(match.events) - 1
