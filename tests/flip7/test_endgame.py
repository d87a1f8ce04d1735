"""The exact chances of the last player in, against brute force over the referee."""

from collections import Counter
from copy import copy
from fractions import Fraction
from random import Random

import pytest
from support import close, on_backend

from pushluck import flip7
from pushluck.flip7 import Player, Position

pytestmark = pytest.mark.usefixtures("backend")
ACTIONS = ["freeze", "flip-three", "second-chance"]


def out(total):
    return Player(total, status="stayed")


def brute_force(match):
    """The chances of staying and of drawing for whoever is due, by every card that may come."""
    seat, last_round, known = match.due, len(match.rounds), {}

    def after(match, move, *card):
        later = copy(match)
        getattr(later, move)(*card)
        if later.winner is not None:
            return Fraction(later.winner == seat)
        if len(later.rounds) > last_round:  # a shared lead, which is the model's to judge
            return Fraction(later.position.win_chances()[seat])
        if later.position not in known:
            stay = after(later, "stay") if later.can_stay() else 0
            known[later.position] = stay  # second chances can go round and round, for no gain
            known[later.position] = max(stay, draw(later))
        return known[later.position]

    def draw(match):
        cards = match.position.pile or match.position.discards
        return sum(n * after(match, "flip", card) for card, n in Counter(cards).items()) / len(
            cards
        )

    return after(match, "stay") if match.can_stay() else None, draw(match)


def random_endgames(seed):
    """Each position of a random match on a small deck in which one player is left to chase."""
    rng = Random(seed)
    deck = {number: rng.randint(1, 3) for number in rng.sample(range(7), rng.randint(2, 4))}
    deck |= {card: rng.randint(0, 2 + (card == "flip-three")) for card in ACTIONS}
    deck |= {rng.choice(["+2", "x2", "x0"]): rng.randint(0, 2)}
    match = flip7.Match(["a", "b", "c"][: rng.randint(2, 3)], goal=99, deck=+Counter(deck))
    last_round = rng.randint(0, 2)  # those before it leave discards
    while match.winner is None and len(match.rounds) <= last_round:
        if len(match.rounds) == last_round and max(match.totals) < match.goal:
            for seat in range(len(match.names)):
                match.set_total(seat, rng.randint(92, 101) if seat else 99)
        position = match.position
        players = [(p.status, p.total + p.score) for p in position.players]
        finished = [total for status, total in players if status != "playing"]
        if len(finished) == len(players) - 1 and max(finished) >= match.goal:
            yield match
        if position.waiting:
            match.give(rng.choice(position.receivers(position.waiting)))
        elif match.can_stay() and rng.random() < (0.9 if match.due == 0 else 0.2):
            match.stay()
        else:
            match.flip(rng.choice(position.pile or position.discards))


def check_against_brute_force(seeds):
    checked = 0
    for seed in seeds:
        for match in random_endgames(seed):
            stay, draw = brute_force(match)
            advice, chances = match.position.advise(), match.position.win_chances()
            assert (advice.is_exact, advice.draw_value) == (True, close(draw)), seed
            assert stay is None or advice.stop_value == close(stay), seed
            assert chances[match.due] == close(max(stay or 0, draw)), seed
            checked += 1
    return checked


def test_small_decks_agree_with_brute_force():
    assert check_against_brute_force(range(2)) > 3


@pytest.mark.slow
@pytest.mark.heavy
@pytest.mark.compiled
def test_many_small_decks_agree_with_brute_force(backend):
    assert check_against_brute_force(range(2, 16)) > 30


def test_a_waiting_freeze_cancels_a_later_flip_three():
    match = flip7.Match(["a", "b"], goal=20, deck={2: 1, 4: 2, 3: 1, "freeze": 1, "flip-three": 2})
    match.set_total(0, 16)
    match.set_total(1, 20)
    match.flip(2)
    match.flip(4)
    match.stay(1)
    assert brute_force(match)[1] == Fraction(3, 5)
    assert match.position.advise().draw_value == close(0.6)


def test_a_used_second_chance_comes_back_at_the_reshuffle():
    # The 5 is saved, and then 9, 5 and the second chance are shuffled. Only a 5 first loses.
    players = [Player(190, [5, "second-chance"]), out(200)]
    assert Position(players, pile=[5], discards=[9]).advise().draw_value == close(2 / 3)


def test_seven_numbers_end_the_chase():
    players = [Player(170, [0, 1, 2, 3, 4, 5]), out(206)]
    # With the bonus, a 6 ties and a 7 wins.
    assert Position(players, pile=[5, 6, 7, 7]).advise().draw_value == close(5 / 8)


@pytest.mark.slow
@pytest.mark.compiled
@pytest.mark.parametrize(
    ("hand", "is_exact"), [([3], False), ([5, 7, 9, 11, 12], True)], ids=["far", "near"]
)
def test_every_backend_solves_the_same_endgames(hand, is_exact):
    position = Position([Player(170, hand), out(224)])
    advice = position.advise()
    assert advice.is_exact == position.is_exact == is_exact
    with on_backend("python"):
        twin = position.advise()
    assert (twin.is_exact, twin.draw_value) == (is_exact, close(advice.draw_value))


def test_a_solve_past_the_memory_limit_gives_way_to_the_model():
    pile = [*range(13), *range(5, 13), "+4", "x2", *ACTIONS]
    position = Position([Player(165, [4, 9, 11, 2]), out(205)], pile=pile)
    exact, modelled = position.advise(), position.advise(memory_limit=1)
    assert (exact.is_exact, modelled.is_exact) == (True, False)
    assert modelled.draw_value == pytest.approx(exact.draw_value, abs=0.03)


@pytest.mark.parametrize("deck", [{"+1": 2000}, {"flip-three": 50}, {"second-chance": 900}])
def test_a_deck_that_is_too_deep_to_solve_gets_an_estimate(deck):
    advice = Position([Player(190, [5]), out(200)], deck={5: 5, 9: 2} | deck).advise()
    assert (advice.draw, advice.is_exact) == (True, False)
    assert 0 <= advice.draw_value <= 1
