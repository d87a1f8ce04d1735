"""Games with dice have the published values, and those that value iteration finds."""

import math
import pickle
import re
from collections import Counter
from fractions import Fraction
from itertools import product

import pytest
from dice_games import GAMES, RandomGame, best_value, craps, holding_at, move_values, pig
from hypothesis import given, settings
from hypothesis import strategies as st
from support import cases, close, on_backend

from pushluck import DRAW, Bust, Distribution, End, Game, Roll, TooLargeError, dice
from pushluck._custom import usage

VALUES = {case["name"]: case["value"] for case in cases("dice")}
fewer_examples = settings(max_examples=max(settings().max_examples // 5, 4))
each_arithmetic = pytest.mark.parametrize("exact", [False, True])


def one_roll(die, result=End):
    return Game(start=0, moves=lambda _: {"roll": Roll(die, result)})


@pytest.mark.parametrize(
    "name",
    [pytest.param(x, marks=[pytest.mark.slow] * (x in ("farkle", "zombie"))) for x in VALUES],
)
def test_the_known_values(backend, name):
    best = GAMES[name]().solve()
    assert (best.value, best.distribution.mean()) == (close(VALUES[name]), close(VALUES[name]))


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("pig", Fraction(492303203, 60466176)),
        ("craps", Fraction(244, 495)),
        ("five alike", Fraction(2783176, 6**10)),
    ],
)
def test_the_published_fractions(name, value):
    best = GAMES[name]().solve(exact=True)
    assert best.value == best.distribution.mean() == value


def test_advice_on_a_roll(backend):
    choice = pig().solve().advise(state=20)
    assert (choice.move, choice.bust_probability) == ("hold", close(1 / 6))
    assert choice.values == {"hold": 20, "roll": close(20)}
    assert pig().advise(state=19).move == "roll"
    assert holding_at(5).advise(state=6).values == {"hold": 6, "roll": close(25 / 3)}
    assert craps().advise(state=4, exact=True).values == {"roll": Fraction(1, 3)}


@pytest.mark.parametrize("has_policy", [False, True])
@fewer_examples
@given(seed=st.integers(0, 2**32), exact=st.booleans())
def test_random_games_equal_value_iteration(backend, has_policy, seed, exact):
    made = RandomGame(seed)
    game, positions = made.game(), made.positions(has_policy)
    played = game.evaluate(made.policy.get, exact=exact) if has_policy else game.solve(exact=exact)
    values = move_values(positions, lambda ending: ending.score)
    assert played.value == close(max(values[made.pile, 0].values()))
    followed = {}
    for (pile, state), worths in values.items():
        seen = list((Counter(made.pile) - Counter(pile)).elements())
        choice = played.advise(seen=seen, state=state)
        assert {name: choice.values[name] for name in worths} == pytest.approx(worths, abs=1e-11)
        assert worths[choice.move] == close(max(worths.values()))
        followed[pile, state] = {choice.move: positions[pile, state][choice.move]}
        offered = made.moves[state].values()
        risk = DRAW if pile else next(x for x in offered if isinstance(x, list))
        busts = [p for x, p in made.steps(pile, state, risk).items() if isinstance(x, Bust)]
        assert choice.bust_probability == close(sum(busts))
    assert played.bust_probability == close(best_value(followed, lambda x: isinstance(x, Bust)))
    for score, chance in played.distribution.items():
        assert chance == close(best_value(followed, lambda x, score=score: x.score == score))
    assert set(played.simulate(5, seed)) <= set(played.distribution)
    if exact:
        assert played.distribution.mean() == played.value


@fewer_examples
@given(seed=st.integers(0, 2**32), target=st.integers(-4, 9))
def test_a_target_takes_the_best_average_among_the_best_chances(backend, seed, target):
    made = RandomGame(seed)
    positions = made.positions()
    chances = move_values(positions, lambda ending: ending.score >= target)
    best = {
        position: {
            x: positions[position][x] for x, p in worths.items() if p > max(worths.values()) - 1e-12
        }
        for position, worths in chances.items()
    }
    played = made.game().solve(target=target)
    assert played.value == close(max(chances[made.pile, 0].values()))
    assert played.expected_score == close(best_value(best, lambda ending: ending.score))
    assert made.game().advise(target=target).move == played.advise().move


def test_a_simulation_follows_the_distribution_and_is_the_same_everywhere(backend):
    played = craps().solve().simulate(4000, seed=1)
    assert abs(played[1] - 244 / 495) < 4 * math.sqrt(0.25 / 4000)
    with on_backend("python"):
        assert craps().solve(exact=True).simulate(4000, seed=1) == played


@pytest.mark.parametrize(
    "die",
    [
        [1, 1, 4],
        {1: 2, 4: 1, 9: 0},
        {1: 0.2, 4: 0.1},
        {1: Fraction(1, 7), 4: Fraction(1, 14)},
        Counter([1, 4, 1]),
        Distribution({1: Fraction(2, 3), 4: Fraction(1, 3)}),
    ],
)
def test_the_ways_to_give_a_die(die):
    assert one_roll(die).solve(exact=True).distribution == {1: Fraction(2, 3), 4: Fraction(1, 3)}


def test_a_die_from_icepool():
    icepool = pytest.importorskip("icepool")
    assert one_roll(2 @ icepool.d6).solve(exact=True).distribution[7] == Fraction(1, 6)


@pytest.mark.parametrize(("n", "sides"), [(0, 6), (1, 6), (3, 4), (3, "AAB")])
def test_dice_counts_the_ways_to_each_sorted_tuple(n, sides):
    faces = range(1, sides + 1) if isinstance(sides, int) else sides
    assert dice(n, sides) == Counter(tuple(sorted(x)) for x in product(faces, repeat=n))


@each_arithmetic
def test_a_roll_can_lead_back_to_itself(backend, exact):
    def result(face):
        return Roll(range(1, 7), result) if face == 6 else End(face)

    assert Game(start=result(6)).solve(exact=exact).value == close(3)


@each_arithmetic
@pytest.mark.parametrize("size", [5, 60])
def test_the_gamblers_ruin(backend, exact, size):
    def moves(purse):
        ends = {0: Bust(), size: End(1)}
        return {"bet": Roll({1: 2, -1: 3}, lambda won: ends.get(purse + won, purse + won))}

    played = Game(start=2, moves=moves).solve(exact=exact)
    chance = (Fraction(3, 2) ** 2 - 1) / (Fraction(3, 2) ** size - 1)
    assert played.value == pytest.approx(chance, rel=0 if exact else 1e-12, abs=0)
    assert played.distribution[1] == pytest.approx(chance, rel=1e-12, abs=0)


def test_a_loop_that_is_hard_to_leave_loses_no_digits(backend):
    game = one_roll({0: 10**15, 1: 1, 2: 2}, lambda face: End(face) if face else 0)
    assert game.solve().value == close(5 / 3)


@each_arithmetic
def test_free_rerolls_end_on_the_best_face(backend, exact):
    game = Game(start=1, moves=lambda face: {"again": Roll(range(1, 7), int), "keep": End(face)})
    best = game.solve(exact=exact)
    assert (best.value, best.distribution) == (close(6), {6: close(1)})
    assert (best.advise(state=6).move, best.advise(state=5).move) == ("keep", "again")


@each_arithmetic
def test_play_that_goes_on_for_ever_names_a_state(backend, exact):
    def game(**stop):
        return Game(start="a", moves=lambda _: stop | {"roll": Roll("ab", str)})

    with pytest.raises(ValueError, match="for ever from the state 'a', as nothing"):
        game().solve(exact=exact)
    with pytest.raises(ValueError, match="best play would go on for ever from the state 'a'"):
        game(stop=End(-1)).solve(exact=exact)
    with pytest.raises(ValueError, match="the policy can play for ever from the state 'a'"):
        game(stop=End(1)).evaluate(lambda _: "roll", exact=exact)


def endless_rolls():
    return Roll("HT", lambda face: End(1) if face == "H" else endless_rolls())


def endless_in_two_ways(state):
    a, b = state
    return {"stop": End(a), "roll": Roll([(a + 1, b), (a, b + 1), (0, 0)], tuple)}


@pytest.mark.parametrize(
    "game",
    [
        pig(cap=None),
        Game(start=0, moves=lambda n: {"stop": End(0), "on": n + 1}),
        Game(start=endless_rolls()),
        Game(start=(0, 0), moves=endless_in_two_ways),
    ],
)
def test_a_game_with_no_last_state_is_told_to_cap_it(game, monkeypatch):
    monkeypatch.setattr(usage, "ENDLESS_SHARE", 1e-3)
    with pytest.raises(TooLargeError, match=r"seems to have no last state.* cap it"):
        game.solve()


def test_the_refusal_names_a_state_and_not_a_roll(monkeypatch):
    def moves(total):
        return {"roll": Roll([1], lambda _: Roll([1], lambda _: Roll([1], lambda x: total + x)))}

    monkeypatch.setattr(usage, "ENDLESS_SHARE", 1e-3)
    with pytest.raises(TooLargeError, match=r"such as \d+\."):
        Game(start=0, moves=moves).solve()


@pytest.mark.parametrize(("hand", "error"), [(12, TypeError), ([4, 5], ValueError)])
def test_advice_on_a_hand_with_no_cards_asks_for_the_state(hand, error):
    with pytest.raises(error, match="has no cards, so say where you are with state="):
        pig().advise(hand)


def test_a_die_is_not_a_move(backend):
    with pytest.raises(TypeError, match=re.escape("gave a die; to roll it, write Roll(")):
        Game(start=0, moves=lambda _: {"roll": dice(2)}).solve()


def test_a_policy_needs_no_cap(backend):
    assert holding_at(20, cap=None).value == close(VALUES["pig"])


@pytest.mark.parametrize(
    ("call", "error", "words"),
    [
        (lambda: Roll([], End), ValueError, "a die is empty"),
        (lambda: Roll({}, End), ValueError, "a die is empty"),
        (lambda: Roll({1: 0}, End), ValueError, "weights are all 0"),
        (lambda: Roll({1: 1, "a": -1}, End), ValueError, "weight of the face 'a' is negative"),
        (lambda: Roll({1: math.inf}, End), ValueError, "face 1 must be a finite number"),
        (lambda: Roll({1: math.nan}, End), ValueError, "face 1 must be a finite number"),
        (lambda: Roll({1: [2]}, End), TypeError, "face 1 must be a number"),
        (lambda: Roll(6, End), TypeError, "an ordinary die is range(1, 7)"),
        (lambda: Roll([1], End(1)), TypeError, "result must be a function"),
        (lambda: dice(-1), ValueError, "number of dice must be 0 or more"),
        (lambda: dice(2, 0), ValueError, "sides must be 1 or more"),
        (lambda: dice(100), TooLargeError, "too many ways"),
        (lambda: Game(start=0), TypeError, "no deck needs moves"),
        (lambda: Game({1: 1}, start=0, score=int), TypeError, "needs draw"),
        (lambda: Game(start=0, draw=max, score=int), TypeError, "needs a deck"),
        (lambda: Game(start=0, moves=lambda _: None).solve(), TypeError, "a return missing"),
        (lambda: Game(start=0, moves=lambda _: {"a": DRAW}).solve(), ValueError, "has no deck"),
        (lambda: one_roll([3], lambda _: None).solve(), TypeError, "result(face=3) gave None"),
        (lambda: one_roll([3], lambda _: DRAW).solve(), TypeError, "DRAW, which is a move"),
        (lambda: Game(start=Roll([3], End)).advise(), ValueError, "a roll comes next"),
        (lambda: GAMES["zombie"]().advise(["green"] * 4), ValueError, "a roll comes before"),
    ],
)
def test_bad_input(call, error, words):
    with pytest.raises(error, match=re.escape(words)):
        call()


def test_a_fault_in_a_result_names_the_face_and_the_state(backend):
    with pytest.raises(ZeroDivisionError) as caught:
        one_roll([1, 0], lambda face: End(1 / face)).solve()
    assert caught.value.__notes__ == ["in result(face=0)", "after a move of moves(state=0)"]


def test_a_game_of_dice_can_be_pickled():
    copy = pickle.loads(pickle.dumps(Game(start=Roll(range(1, 7), End)).solve()))
    assert copy.distribution.mean() == close(3.5)
