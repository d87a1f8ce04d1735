"""The sums behind the chances of a match."""

from functools import cache
from math import inf

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from support import close

import pushluck
from pushluck import flip7
from pushluck._engines import backend as engines
from pushluck._engines.python.match import model as twin

NUMBERS = {1: 2, 2: 3, 4: 1, 8: 4, 16: 3}  # no two hands share a sum, so the model is exact
RULES = pushluck.Rules(max_cards=7)


@pytest.fixture
def engine(backend):
    return engines.engine("match.model")


def player(engine, held, total, owed):
    pile = [copies - (number in held) for number, copies in NUMBERS.items()] + [0, 0]
    places = [list(NUMBERS).index(number) for number in held]
    cards = engine.Cards(list(NUMBERS), [], 7, 15)
    hand = engine.Hand(cards, pile, [0] * 7, inf, places, 1, False, 40)
    return engine.Player(hand, total + sum(held), total, owed)


def test_a_hand_is_solved_exactly_where_no_two_share_a_sum(engine):
    me = player(engine, [2], 0, 1)
    exact = pushluck.advise(NUMBERS, [2], rules=RULES).draw_value
    assert engine.Round([me], 0, 0, 1, 1, 0).point_values(me) == (2, close(exact))


def test_a_duel_in_a_last_round_agrees_with_a_search_of_it(engine):
    @cache
    def search(hands, is_in, turn):
        """Seat 0's chance, where each draws from a deck of their own and seat 1 starts 3 ahead."""
        if not any(is_in):
            lead = sum(hands[0]) - sum(hands[1]) - 3
            return (lead > 0) + (lead == 0) / 2
        if not is_in[turn]:
            return search(hands, is_in, 1 - turn)
        return (min if turn else max)(values(hands, is_in, turn))

    def values(hands, is_in, turn):
        def after(hand, stays_in):
            pair = (hands[0], hand) if turn else (hand, hands[1])
            return search(pair, (is_in[0], stays_in) if turn else (stays_in, is_in[1]), 1 - turn)

        hand, left = hands[turn], {n: copies - (n in hands[turn]) for n, copies in NUMBERS.items()}
        ways = [
            c * (after(frozenset(), False) if n in hand else after(hand | {n}, True))
            for n, c in left.items()
        ]
        return after(hand, False), sum(ways) / sum(left.values())

    me, rival = player(engine, [2], 0, 1), player(engine, [4], 3, 0)
    expected = values((frozenset([2]), frozenset([4])), (True, True), 0)
    assert engine.Round([me, rival], 0, 0, 1, 1, 0).duel(me, rival, False) == tuple(
        map(close, expected)
    )


@pytest.mark.slow
@pytest.mark.heavy
@pytest.mark.compiled
@pytest.mark.parametrize(("numbers_only", "rounds"), [(True, 11.51), (False, 10.68)])
def test_rounds_to_200_are_those_that_eppie_flip_seven_publishes(backend, numbers_only, rounds):
    deck = {card: n for card, n in flip7.DECK.items() if isinstance(card, int) or not numbers_only}
    rules = pushluck.Rules(max_cards=7, bonus={7: 15}, alone=True)
    scores = pushluck.solve(deck, rules=rules).distribution
    assert round(pushluck.race([scores], goal=200).rounds, 2) == rounds


@pytest.mark.compiled
@settings(max_examples=min(settings().max_examples, 10))
@given(
    st.lists(st.integers(0, 5), min_size=18, max_size=18).filter(lambda counts: any(counts[:9])),
    st.sets(st.integers(0, 4), max_size=2),
    st.booleans(),
    st.sampled_from([0, 2, inf]),
    st.integers(-30, 5),
)
def test_compiling_changes_no_answer(engine, piles, held, is_protected, draws_left, total):
    def answers(engine):
        cards = engine.Cards([0, 1, 2, 3, 5], [(4, 1), (0, 2)], 4, 15)
        hand = engine.Hand(cards, piles[:9], piles[9:], draws_left, list(held), 2, is_protected, 20)
        players = [engine.Player(hand, total - 4 * n, total - 4 * n - 6, n) for n in range(3)]
        round_ = engine.Round(players, 0.03, 0.06, 0.6, 25, 3)
        round_.adapt()
        return [*round_.values(players[2], 3), *round_.duel(players[0], players[1], True)]

    assert answers(engine) == pytest.approx(answers(twin), abs=1e-12)
