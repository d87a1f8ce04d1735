"""What a race asks of a strategy, against an oracle that tracks every card."""

from collections import Counter
from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st
from oracles import DrawOracle
from support import close, draw_games, totals

from pushluck import Rules, evaluate, solve
from pushluck._common.budget import Budget

pytestmark = pytest.mark.usefixtures("backend")


def strategy_for(deck, rules, goal, exact=False):
    return (evaluate if "stay_at" in goal else solve)(
        deck, rules=Rules(**rules), exact=exact, **goal
    )


def racing(oracle, need):
    """The chance of each final score, for one who stops when free to with the score needed."""
    ends, open_games = Counter(), {oracle.state(): Fraction(1)}
    while open_games:
        following = Counter()
        for state, chance in open_games.items():
            if state is None:
                ends[0] += chance
            elif not oracle.draws(state) or (not state[3] and oracle.score(state) >= need):
                ends[oracle.score(state)] += chance
            else:
                for share, after in oracle.next_states(state):
                    following[after] += chance * share
        open_games = following
    return ends


@given(draw_games(), st.integers(1, 12), st.booleans())
def test_a_strategy_that_stops_as_soon_as_it_wins(game, need, exact):
    deck, rules, goal = game
    expected = racing(DrawOracle(deck, **rules, **goal), need)
    strategy = strategy_for(deck, rules, goal, exact)
    found = strategy._endings_stopping_at(need, Budget())
    assert dict(found) == {score: close(chance) for score, chance in expected.items()}
    busts = strategy._busts_by_score(Budget())
    if busts is not None:
        wins = strategy.distribution.at_least(need) + sum(p for s, p in busts.items() if s >= need)
        assert wins == close(totals(expected, lambda score: score >= need).get(True, 0))


def test_only_a_game_whose_scores_can_fall_has_no_busts_by_score():
    for deck, bonus in [({1: 2, -1: 1}, {}), ({1: 2, "x0": 1}, {}), ({1: 2, 2: 2}, {1: 5})]:
        assert solve(deck, rules=Rules(bonus=bonus))._busts_by_score(Budget()) is None
    strategy = evaluate({1: 2, 2: 1}, stay_at=2, rules=Rules(bonus={2: 5}))
    assert strategy._busts_by_score(Budget()) == {1: close(Fraction(1, 3))}


@pytest.mark.compiled
@pytest.mark.parametrize("deck", [[3] * 30, [1 + n * n % 7 for n in range(27)]])
def test_a_large_plain_game_needs_no_table_for_its_busts(deck):
    # Up to the rule's own score, stopping at `need` is another stay-at rule.
    strategy = evaluate(deck, stay_at=70)
    busts = strategy._busts_by_score(Budget(2**26))
    assert sum(busts.values()) == close(strategy.bust_probability)
    for need in (1, 33, 69):
        late = sum(chance for score, chance in busts.items() if score >= need)
        expected = evaluate(deck, stay_at=need).distribution.at_least(need)
        assert strategy.distribution.at_least(need) + late == close(expected)


@pytest.mark.slow
@pytest.mark.heavy
@pytest.mark.parametrize("deck", [[3] * 14, [1 + n * n % 7 for n in range(14)]])
@pytest.mark.parametrize("goal", [{}, {"stay_at": 999}])
def test_the_forward_sum_and_the_table_agree_on_the_busts(deck, goal):
    strategy = strategy_for(deck, {}, goal)
    expected = strategy._solved(Budget()).table_endings(Budget(), with_busts=True)[3]
    assert strategy._busts_by_score(Budget()) == {s: close(p) for s, p in expected.items()}
