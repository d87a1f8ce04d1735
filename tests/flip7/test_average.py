"""The short cuts of `BestAverage` never change its call."""

import random
from collections import Counter
from dataclasses import replace

import pytest
from flip7.tables import DECKS, FREEZE, SECOND, THREE

from pushluck import advise, flip7
from pushluck.flip7 import Player, Position
from pushluck.flip7.bots import BestAverage


@pytest.mark.slow
@pytest.mark.compiled
@pytest.mark.parametrize("alone", [False, True])
@pytest.mark.parametrize("deck", [DECKS[0], DECKS[2], DECKS[3], {**DECKS[2], "x0": 1}])
def test_it_makes_the_solvers_call_on_any_pile(backend, deck, alone):
    rng, calls = random.Random(1), Counter()
    rules = replace(flip7.RULES, alone=alone)
    rival = Player(status="stayed" if alone else "playing")
    for _ in range(100):
        cards = list(Counter(deck).elements())
        rng.shuffle(cards)
        dealt = [card for card in cards[: rng.randint(2, 6)] if card not in (FREEZE, THREE)]
        hand = list(dict.fromkeys(dealt)) or [SECOND]
        rest = list((Counter(cards) - Counter(hand)).elements())
        rng.shuffle(rest)
        size = rng.choice([0, 1, 2, 4, 8, 16, 24])
        pile, discards = rest[:size], rest[size : size + 9]
        position = Position([Player(0, hand), rival], pile=pile, discards=discards, deck=deck)
        best = advise(Counter(hand + pile + discards), hand, discards=discards, rules=rules)
        assert BestAverage().draws(position) == best.draw, (hand, pile, discards)
        calls[best.draw] += 1
    assert len(calls) == 2
