"""Bots, single matches and tournaments."""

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


@pytest.mark.heavy
def test_the_margin_covers_the_true_share_about_19_times_in_20():
    bots = [StayAt(4), StayAt(7)]
    runs = [flip7.tournament(bots, 200, seed=seed, goal=6, deck=SMALL)[0] for seed in range(60)]
    share = sum(run.share for run in runs) / len(runs)
    assert sum(abs(run.share - share) <= run.margin for run in runs) >= 54
    assert sum(abs(run.share - share) <= run.margin / 3 for run in runs) <= 48


@pytest.mark.heavy
@pytest.mark.spawns
def test_workers_change_nothing():
    bots = [StayAt(20), StayAt(30)]
    assert flip7.tournament(bots, 31, seed=1, workers=2) == flip7.tournament(bots, 31, seed=1)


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
        ([StayAt(), len], {}, TypeError, "draws"),
        ([StayAt(), Scripted(call=None)], {}, TypeError, r"Scripted.draws\(\) must be True"),
        ([StayAt(), Scripted(seat=7)], {}, ValueError, r"Scripted.aims\(\) must be one of"),
        ([StayAt(), Scripted(call=lambda: 1)], {"workers": 2}, TypeError, "must pickle"),
        ([StayAt()] * 2, {"matches": 0}, ValueError, "matches must be 1 or more"),
        ([StayAt()] * 2, {"workers": 0}, ValueError, "workers must be 1 or more"),
        ([StayAt()] * 2, {"seed": "a"}, TypeError, "seed"),
        ([StayAt(9)] * 2, {"deck": {1: 9}}, ValueError, "does not end"),
        ([StayAt(1)] * 2, {"deck": {1: 9}, "goal": 1}, ValueError, "does not end"),
    ],
)
def test_bad_input_names_its_cause(bots, options, error, message):
    with pytest.raises(error, match=message):
        flip7.tournament(bots, **{"matches": 20, "seed": 1} | options)
