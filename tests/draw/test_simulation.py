"""Simulated games, against an oracle that plays the same shuffles."""

import math
import random
from collections import Counter

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st
from oracles import DrawOracle
from support import draw_games, on_backend

from pushluck import Rules, evaluate, flip7, solve
from pushluck._common import shuffling

pytestmark = pytest.mark.usefixtures("backend")

DECK = {0: 1, 2: 2, 3: 3, 4: 4, "+2": 1, "x2": 1, "second-chance": 2, "freeze": 1, "flip-three": 2}


def played_by(oracle, games, seed):
    """Fisher-Yates on the generator's words. Lemire's rejection is too rare to matter here."""
    words, scores = random.Random(seed), Counter()
    for _ in range(games):
        state = oracle.state()
        pile = [place for place, copies in enumerate(oracle.counts) for _ in range(copies)]
        while state is not None and oracle.draws(state) and any(is_active(oracle, c) for c in pile):
            at = words.getrandbits(32) * len(pile) >> 32
            pile[at], pile[-1] = pile[-1], pile[at]
            following = dict(zip(sorted(set(pile)), oracle.next_states(state), strict=True))
            _, state = following[pile.pop()]
        scores[0 if state is None else oracle.score(state)] += 1
    return {score: count / games for score, count in scores.items()}


def is_active(oracle, place):
    return oracle.alone or oracle.cards[place] not in ("freeze", "flip-three")


@given(draw_games(), st.integers(0, 2**70), st.booleans())
@settings(max_examples=60)
@example(({1: 2, 5: 3, 2000: 2, "+4": 2}, {}, {"stay_at": 2004}), 1, False)
@example(({1: 2, 3: 3, 5: 2, 6: 1, "+1": 1}, {"max_cards": 2}, {"target": 11}), 1, False)
def test_a_seed_plays_the_oracles_games(game, seed, exact):
    deck, rules, goal = game
    find = evaluate if "stay_at" in goal else solve
    strategy = find(deck, rules=Rules(**rules), exact=exact, **goal)
    assert strategy.simulate(25, seed) == played_by(DrawOracle(deck, **rules, **goal), 25, seed)


@pytest.mark.parametrize(
    ("deck", "rules"),
    [
        ([3, 4, 2, 5, 1], Rules()),
        ({1: 1, 6: 1, "freeze": 2}, Rules()),
        (DECK, Rules(max_cards=3, bonus={3: 5})),
        (DECK, Rules(max_cards=4, alone=True)),
    ],
)
def test_simulation_agrees_within_its_error(backend, deck, rules):
    games = 1000 if backend == "python" else 50_000
    for strategy in (solve(deck, rules=rules), evaluate(deck, rules=rules, stay_at=7)):
        exact, played = strategy.distribution, strategy.simulate(games, seed=5)
        assert set(played) <= set(exact)
        for score, chance in exact.items():
            error = math.sqrt(chance * (1 - chance) / games)
            assert abs(played.get(score, 0) - chance) <= 4.5 * error + 1 / games


@pytest.mark.compiled
@pytest.mark.parametrize(
    "deck", [{1000 * n: 3 for n in range(1, 6)}, {-3: 2, 4: 2, 9: 1}, [10**6] * 4, [10**6] * 5]
)
def test_large_scores_and_large_piles_give_the_same_sample_as_python(deck):
    with on_backend("python"):
        expected = solve(deck).simulate(2000, seed=3)
    assert solve(deck).simulate(2000, seed=3) == expected


@pytest.mark.compiled
def test_the_compiled_loop_plays_flip_7_as_the_python_one_does(monkeypatch):
    strategy = flip7.solve()
    compiled = strategy.simulate(2000, seed=7)
    monkeypatch.setattr(shuffling, "MAX_COMPILED_PILE", 0)
    assert strategy.simulate(2000, seed=7) == compiled


def test_only_a_seed_repeats_a_simulation():
    strategy = solve(DECK)
    assert strategy.simulate(200, seed=1) == strategy.simulate(200, seed=1)
    assert strategy.simulate(200, seed=1) != strategy.simulate(200, seed=2)
    assert strategy.simulate(200) != strategy.simulate(200)
    with pytest.raises(ValueError, match="games"):
        strategy.simulate(0)
