"""Bots, single matches and tournaments."""

from functools import partial

import pytest

import pushluck
from pushluck import flip7
from pushluck.flip7 import Player, Position
from pushluck.flip7.bots import BestAverage, BestChance, StayAt

SMALL = {1: 2, 2: 3, 3: 4, 4: 5, "+2": 1, "freeze": 1, "flip-three": 1, "second-chance": 2}


class Scripted:
    def __init__(self, call=False, seat=0):
        self.call, self.seat = call, seat

    def draws(self, position):
        return self.call

    def aims(self, position, card):
        return self.seat


def test_stay_at_looks_only_at_its_score():
    position = Position([Player(0, [12, 11, "second-chance"]), Player(250, status="stayed")])
    assert (StayAt(24).draws(position), StayAt(23).draws(position)) == (True, False)


def test_simple_bots_attack_the_leading_rival_and_help_the_last():
    players = [Player(30), Player(90), Player(80, status="stayed"), Player(30, [2]), Player(30)]
    position = Position(players, turn=1)
    assert StayAt().aims(position, "freeze") == BestAverage().aims(position, "flip-three") == 3
    assert StayAt().aims(position, "second-chance") == 4


@pytest.mark.compiled
@pytest.mark.parametrize("alone", [False, True])
def test_best_average_makes_the_exact_call(backend, alone):
    rival = Player(status="stayed" if alone else "playing")
    for hand in ([10, 11, 2], [3, 9, 12], [2, 3, 9, 12], [2, 3, 4, 5, 12], [1, 2, 4, 8, 9, 12]):
        position = Position([Player(0, hand), rival])
        assert BestAverage().draws(position) == flip7.advise(hand, alone=alone).draw


@pytest.mark.compiled
def test_best_chance_follows_the_advice(backend):
    match = flip7.play([BestChance(), BestChance(), BestChance()], seed=3, goal=100)
    choices = 0
    for position, event in zip(match.positions, match.events, strict=False):
        if position.phase == "give":
            assert event.seat == next(iter(position.aim(position.waiting)))
        elif position.phase == "choose":
            assert (event.kind == "flip") == position.advise().draw
            choices += 1
    assert choices > 20


@pytest.mark.slow
def test_play_gives_a_finished_match_that_a_seed_repeats(backend):
    bots = [BestChance(), BestAverage(), StayAt(5)]
    match = flip7.play(bots, seed=1, goal=20, deck=SMALL)
    assert match.names == ("BestChance 0", "BestAverage 1", "StayAt 2")
    assert match.totals[match.winner] == max(match.totals) >= 20
    assert match.events == flip7.play(bots, seed=1, goal=20, deck=SMALL).events
    assert match.events != flip7.play(bots, seed=2, goal=20, deck=SMALL).events


def test_eighteen_can_play():
    assert flip7.play([StayAt(n) for n in range(15, 33)], seed=1, goal=60).winner is not None


def test_equal_bots_share_the_wins_exactly_as_seats_turn_on_the_same_shuffles():
    standings = flip7.tournament([StayAt()] * 3, 12, seed=5, goal=60)
    assert [(standing.wins, standing.share) for standing in standings] == [(4, 1 / 3)] * 3


def test_standings_are_in_the_order_of_the_bots():
    bots = [StayAt(1), StayAt(25), StayAt(2)]
    standings = flip7.tournament(bots, 20, seed=1)
    assert [standing.bot for standing in standings] == bots
    assert sum(standing.wins for standing in standings) == 20
    assert standings[1].share > 0.9
    assert all(standing.margin > 0 for standing in standings)


def test_a_tournament_tells_the_seats_and_the_length_of_its_matches():
    # Whoever is dealt first gets the only card, and that ends the round. So seat 0 wins in round 3.
    first, second = flip7.tournament([StayAt(), StayAt()], 5, seed=1, goal=10, deck={5: 1})
    assert (first.wins_by_seat, second.wins_by_seat) == ((3, 0), (2, 0))
    assert (first.mean_rounds, second.mean_rounds, first.matches) == (3, 3, 5)


def test_a_tournament_plays_until_its_margin_is_met_and_no_longer():
    play = partial(flip7.tournament, [StayAt(4), StayAt(7)], seed=1, goal=6, deck=SMALL)
    standings = play(margin=0.05)
    assert max(standing.margin for standing in standings) <= 0.05
    assert play(standings[0].matches) == standings
    assert play(standings[0].matches - 50)[0].margin > 0.05


class TestPlayOn:
    def test_from_the_start_it_is_the_match_that_play_gives(self):
        bots = [StayAt(20), StayAt(30)]
        match = flip7.play(bots, seed=4)
        assert flip7.play_on(bots, match.positions[0], seed=4) == match.position
        assert flip7.play_on(bots, match.position).winner == match.winner

    def test_it_draws_from_the_pile_that_is_left(self):
        position = Position([Player(205, status="stayed"), Player(190, [5])], pile=[12])
        last = flip7.play_on([StayAt(), StayAt(10)], position)
        assert (last.winner, [player.total for player in last.players]) == (1, [205, 207])

    def test_it_needs_a_position_and_a_bot_for_each_seat(self):
        with pytest.raises(ValueError, match="3 players, but 2 bots"):
            flip7.play_on([StayAt()] * 2, Position([Player()] * 3))
        with pytest.raises(TypeError, match="must be a Position"):
            flip7.play_on([StayAt()] * 2, flip7.Match(["Ada", "Bo"]))


@pytest.mark.slow
@pytest.mark.heavy
def test_the_margin_covers_the_true_share_about_19_times_in_20():
    bots = [StayAt(4), StayAt(7)]
    runs = [flip7.tournament(bots, 200, seed=seed, goal=6, deck=SMALL)[0] for seed in range(60)]
    share = sum(run.share for run in runs) / len(runs)
    assert sum(abs(run.share - share) <= run.margin for run in runs) >= 54
    assert sum(abs(run.share - share) <= run.margin / 3 for run in runs) <= 48


@pytest.mark.slow
@pytest.mark.heavy
@pytest.mark.skipif(pushluck.backend() == "python", reason="would take minutes in pure Python")
def test_best_chance_beats_a_rule_of_thumb():
    best, _ = flip7.tournament([BestChance(), StayAt(25)], 400, seed=1)
    assert best.share - best.margin > 0.5


@pytest.mark.parametrize(
    ("bots", "options", "error", "message"),
    [
        ([StayAt()], {}, ValueError, "2 to 18 players"),
        ([StayAt(), BestChance], {}, TypeError, r"BestChance\(\), not BestChance"),
        ([StayAt(), len], {}, TypeError, "has no method draws"),
        ([StayAt(), Scripted(call=None)], {}, TypeError, r"Scripted.draws\(\) must be True"),
        ([StayAt(), Scripted(seat=7)], {}, ValueError, r"Scripted.aims\(\) must be one of"),
        ([StayAt(), Scripted(call=lambda: 1)], {"workers": 2}, TypeError, "must pickle"),
        ([StayAt()] * 2, {"matches": 0}, ValueError, "matches must be 1 or more"),
        ([StayAt()] * 2, {"matches": None}, TypeError, "either matches"),
        ([StayAt()] * 2, {"margin": 0.1}, TypeError, "either matches"),
        ([StayAt()] * 2, {"matches": None, "margin": 2}, ValueError, "such as 0.02, not 2"),
        ([StayAt()] * 2, {"matches": None, "margin": 0}, ValueError, "between 0 and 1"),
        ([StayAt()] * 2, {"workers": 0}, ValueError, "workers must be 1 or more"),
        ([StayAt()] * 2, {"seed": "a"}, TypeError, "seed"),
        ([StayAt(9)] * 2, {"deck": {1: 9}}, ValueError, "does not end"),
        ([StayAt(1)] * 2, {"deck": {1: 9}, "goal": 1}, ValueError, "does not end"),
    ],
)
def test_bad_input_names_its_cause(bots, options, error, message):
    with pytest.raises(error, match=message):
        flip7.tournament(bots, **{"matches": 20, "seed": 1} | options)
