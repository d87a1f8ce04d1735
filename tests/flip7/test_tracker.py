"""flip7.Tracker."""

import copy
import pickle
from collections import Counter
from fractions import Fraction

import pytest
from flip7.tables import all_but, in_four_threads
from support import close

from pushluck import flip7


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


def test_a_card_played_on_you_is_counted_once():
    tracker = flip7.Tracker()
    tracker.see("flip-three", "second-chance", "freeze")
    tracker.receive("flip-three")
    assert (tracker.forced_draws, tracker.pile["flip-three"], tracker.advise()) == (3, 2, None)
    tracker.receive("second-chance")
    tracker.take(5, 5, 6)
    assert (tracker.status, tracker.hand, tracker.forced_draws) == ("playing", (5, 6), 0)
    for card, cause in [("flip-three", "first enter"), ("second-chance", "first"), (5, "action")]:
        with pytest.raises(ValueError, match=cause):
            tracker.receive(card)
    tracker.receive("freeze")
    assert (tracker.status, tracker.score, tracker.cards_left) == ("frozen", 11, 88)
    tracker.next_round()
    assert len(tracker.discards) == 6


def test_staying_needs_a_card_and_a_free_choice():
    tracker = flip7.Tracker(alone=True)
    with pytest.raises(ValueError, match="empty hand"):
        tracker.stay()
    tracker.take("flip-three", 4, 5)
    with pytest.raises(ValueError, match="1 more"):
        tracker.stay()
    tracker.take(6)
    tracker.stay()
    assert (tracker.status, tracker.score, tracker.advise()) == ("stayed", 15, None)


def test_the_advice_looks_past_a_reshuffle(backend):
    held = ["+2", "+4", "+6", "+8", "+10", "x2", *["second-chance"] * 3]
    tracker = flip7.Tracker()
    tracker.see(*all_but(3, "freeze", *held))
    tracker.next_round()
    tracker.see(*held)
    tracker.take(3)
    advice = tracker.advise()
    assert (advice.draw, advice.draw_value) == (True, close(Fraction(4894906057, 256851595)))


@pytest.mark.parametrize(
    ("hand", "target", "chance", "draws"),
    [
        ([12, 11, 10, 9, 8], 200, 0, False),
        ([0, 1, 2, 3, 4], 200, 0, True),
        ([12, 11, 10, 9, 8, "second-chance"], 20, 1, True),
    ],
)
def test_under_a_target_a_tie_goes_to_the_better_average(backend, hand, target, chance, draws):
    tracker = flip7.Tracker(target=target)
    tracker.take(*hand)
    advice = tracker.advise()
    assert (advice.draw, advice.stop_value, advice.draw_value) == (draws, chance, close(chance))


@pytest.mark.parametrize("clone", [copy.copy, lambda x: pickle.loads(pickle.dumps(x))])
def test_a_copy_goes_its_own_way(clone):
    tracker = flip7.Tracker()
    tracker.take(5)
    other = clone(tracker)
    other.take(6)
    tracker.undo()
    assert (tracker.hand, other.hand) == ((), (5, 6))


@pytest.mark.spawns
def test_threads_that_share_a_tracker_lose_no_card():
    tracker = flip7.Tracker()
    in_four_threads(tracker.see, all_but(1))
    assert tracker.pile == {1: 1}
