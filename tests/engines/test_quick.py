"""The paths that reach an engine with no Python on the way, and that they really ran."""

import pickle
import random
from collections import Counter, OrderedDict, defaultdict

import pytest
from hypothesis import given
from hypothesis import strategies as st
from oracles import DrawOracle, draw_score
from support import close, draw_games, expected_advice, random_position

from pushluck import Rules, TooLargeError, advise, expected_score, expected_scores, solve
from pushluck._common.budget import Budget
from pushluck._draw.batch.question import Question
from pushluck._draw.checked import CheckedGame
from pushluck._draw.objective import read_objective
from pushluck._draw.position import Position
from pushluck._draw.rules import engine_rules
from pushluck._engines import backend as engines
from pushluck._engines.objective import AVERAGE

pytestmark = [pytest.mark.compiled, pytest.mark.usefixtures("backend")]
COUNTS = [0, 4, 0, 0, 0, 1]  # worth 2.4, from the contest


def quickly(deck, **rules):
    """The expected score, if the compiled core reads the deck itself."""
    found = engines.draw.quick_advice(deck, engine_rules(Rules(**rules)), (), (), AVERAGE, Budget())
    return found and found[2 if found[0] else 1]


@given(draw_games())
def test_a_dict_with_any_rules(game):
    deck, rules, _ = game
    assert quickly(deck, **rules) == close(draw_score(deck, **rules))


@given(draw_games())
def test_a_batch_with_any_rules_leaves_nothing_to_python(game):
    deck, rules, _ = game
    question = Question(Rules(**rules))
    (column,), others = question.quick_rows([deck, COUNTS], None, 2**31, id)
    scores = list(column)
    assert others == []
    assert scores == [close(draw_score(deck, **rules)), close(draw_score(COUNTS, **rules))]
    assert expected_scores([deck, COUNTS], rules=Rules(**rules)) == scores


@given(draw_games(), st.randoms(use_true_random=False))
def test_advice_with_any_rules(game, rng):
    deck, rules, goal = game
    goal.pop("stay_at", None)
    oracle, encoded = DrawOracle(deck, **rules, **goal), engine_rules(Rules(**rules))
    hand, seen = random_position(deck, oracle, rng)
    objective = read_objective(goal.get("utility"), goal.get("target"), exact=False)
    found = engines.draw.quick_advice(deck, encoded, hand, seen, objective, Budget())
    assert found == expected_advice(oracle, hand, seen)


@given(draw_games(), st.randoms(use_true_random=False))
def test_a_table_answers_for_any_hand_that_can_draw(game, rng):
    deck, rules, _ = game
    oracle, objective = DrawOracle(deck, **rules, utility=abs), read_objective(abs, None, False)
    start = Position(CheckedGame(deck, Rules(**rules)))
    solution = engines.draw.Solution(start.encoded(), objective, Budget(), keep=True)
    hand = [card for card in random_position(deck, oracle, rng)[0] if card != "flip-three"]
    found = solution.quick_advice(start.game.places, hand, [], Budget(memory_limit=1))
    assert found == expected_advice(oracle, hand, [])


def test_expected_score_takes_the_short_cut_and_is_still_a_function(monkeypatch):
    monkeypatch.setattr("pushluck._draw.score.optimal_score", None)
    assert expected_score(deck={5: 1, 1: 4}, rules=Rules(max_cards=2)) == close(2.4)
    assert expected_score(COUNTS, memory_limit=int("2147483648")) == close(2.4)
    assert pickle.loads(pickle.dumps(expected_score)) is expected_score
    assert "optimal play" in expected_score.__doc__
    engines.use("python", "the short cut must follow")
    with pytest.raises(TypeError, match="NoneType"):
        expected_score(COUNTS)


@pytest.mark.parametrize(
    "options", [{"memory_limit": int("2147483648")}, {"memory_limit": 2**20}, {"progress": id}]
)
def test_no_option_sends_advice_through_the_checks(monkeypatch, options):
    monkeypatch.setattr("pushluck._draw.solving.CheckedGame", None)
    assert advise(COUNTS, [1], **options).draw_value == close(1.5)
    assert advise(COUNTS, [1], target=6, **options).draw_value == close(0.25)


def test_the_usual_forms_of_deck():
    for deck in (COUNTS, tuple(COUNTS), Counter([1, 1, 1, 5, 1]), defaultdict(int, {5: 1, 1: 4})):
        assert quickly(deck) == close(2.4)


def test_numpy_integers_and_arrays():
    np = pytest.importorskip("numpy")
    for code in "bBhHiIlLqQd":
        counts = np.array(COUNTS, code)
        for deck in (counts, np.repeat(counts, 3)[::3], counts[::-1].copy()[::-1]):
            assert quickly(deck) == close(2.4)
    for deck in (list(np.array(COUNTS)), Counter(np.array([1, 5, 1, 1, 1]))):
        assert quickly(deck) == close(2.4)
    assert quickly(np.array([0, 200, 40_000], "H")) == close(draw_score([0, 200, 40_000]))
    unread = [np.array(COUNTS, code) for code in (">i4", "m8[s]", "e", "O", "D")]
    unread += [np.array([1, 2**64 - 1], "Q"), np.array([1, 2**32 + 1]), np.array([1, np.nan])]
    unread += [np.ma.array(COUNTS, mask=[1] * 6), np.array([COUNTS]), [np.timedelta64(1)]]
    assert [quickly(deck) for deck in unread] == [None] * len(unread)


def test_what_could_be_misread_is_left_to_the_checks():
    class Doubled(dict):
        def items(self):
            return [(card, 2 * copies) for card, copies in super().items()]

    assert expected_score(Doubled({1: 2})) == expected_score({1: 4})
    assert expected_score(OrderedDict({5: 1, 1: 4})) == close(2.4)
    assert expected_score({1: 2, "1": 2, 5: 1}) == close(2.4)
    rules = Rules(points={"one": 1, "5": 5})
    assert expected_score({"one": 2, "One": 2, "5": 1}, rules=rules) == close(2.4)
    assert expected_score({"5": 1, 5: 1}, rules=rules) == 5
    with pytest.raises(TooLargeError, match="1,000,000"):
        expected_score({"+4": 600_000, "+04": 600_000})


@given(
    st.dictionaries(st.integers(0, 30), st.integers(1, 4), min_size=2, max_size=8),
    st.sampled_from([None, 2, 3, 5]),
    st.dictionaries(st.integers(0, 6), st.integers(0, 40), max_size=2),
    st.booleans(),
)
def test_numbers_alone_are_solved_in_layers(numbers, most, bonus, has_hand):
    hand = ["x3", "+2", min(numbers)] * has_hand
    deck = numbers | dict.fromkeys(hand[:2], 1)
    oracle = DrawOracle(deck, max_cards=most, bonus=bonus)
    expected = close(oracle.draw_value(oracle.state(hand)))
    assert advise(deck, hand, rules=Rules(max_cards=most, bonus=bonus)).draw_value == expected


@pytest.mark.parametrize(("size", "most"), [(16, 7), (21, 4), (300, 2)])
def test_layers_agree_with_the_table_on_larger_decks(size, most):
    rng = random.Random(size)
    deck = {value: rng.randint(1, 10) for value in range(-3, size - 3)}
    rules = Rules(max_cards=most, bonus={most: 15, 1: -2})
    expected, start = solve(deck, rules=rules).value, Position(CheckedGame(deck, rules)).encoded()
    assert advise(deck, [], rules=rules, memory_limit=2**18).draw_value == close(expected)
    with pytest.raises(TooLargeError):  # so it was no table
        engines.draw.Solution(start, AVERAGE, Budget(2**18), by_table=True)
