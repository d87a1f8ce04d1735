"""A mistake in a user's game gets an error that says where."""

import math
import re
from decimal import Decimal
from fractions import Fraction

import pytest

from pushluck import DRAW, Bust, End, Game, TooLargeError


def game(deck=None, **changes):
    usual = {"start": 0, "draw": lambda total, card: total + card, "score": int}
    return Game({1: 2, 5: 1} if deck is None else deck, **usual | changes)


def at_two(found):
    """A draw that goes wrong only with the state 2 and the card 5."""
    return lambda total, card: found if (total, card) == (2, 5) else total + card


def says(caught):
    return "\n".join([str(caught.value), *getattr(caught.value, "__notes__", [])])


@pytest.mark.parametrize(
    ("found", "error", "words"),
    [
        ([7], TypeError, "the state [7], which is not hashable"),
        ((1, {2}), TypeError, "not hashable"),
        (None, TypeError, "is a return missing?"),
        (Bust, TypeError, "write Bust(score)"),
        (DRAW, TypeError, "DRAW, which is a move"),
        (End(math.nan), ValueError, "must be a finite number, not nan"),
        (Bust(-math.inf), ValueError, "must be a finite number, not -inf"),
        (End(Decimal("sNaN")), ValueError, "must be a finite number"),
        (End(10**300), ValueError, "below 1e290"),
        (End("3"), TypeError, "must be a number, not str"),
        (End([]), TypeError, "must be a number, not list"),
    ],
)
def test_a_bad_result_of_draw(backend, found, error, words):
    with pytest.raises(error, match=re.escape(words)) as caught:
        game(draw=at_two(found)).solve()
    assert "draw(state=2, card=5)" in str(caught.value)
    with pytest.raises(error, match=re.escape(words)):
        game(draw=at_two(found)).advise([1, 1, 5])


@pytest.mark.parametrize(
    ("name", "found", "error", "words"),
    [
        ("score", None, TypeError, "score(state=7) gave None for a score"),
        ("score", math.inf, ValueError, "score(state=7): a score must be a finite number"),
        ("moves", {}, ValueError, "moves(state=7) gave no moves"),
        ("moves", ["stop"], TypeError, "moves(state=7) must give a mapping"),
        ("moves", {None: DRAW}, ValueError, "moves(state=7) named a move None"),
        ("moves", {"a": None}, TypeError, "moves(state=7) gave None"),
        ("moves", {"a": {}}, TypeError, "moves(state=7) gave the state {}"),
        ("moves", {"a": End(None)}, TypeError, "moves(state=7) gave None for a score"),
        ("moves", {"a": 7}, ValueError, "loop with no draw or roll: 7 -> 7"),
    ],
)
def test_a_bad_score_or_move(backend, name, found, error, words):
    usual = {"score": 0, "moves": None}[name]
    with pytest.raises(error, match=re.escape(words)) as caught:
        game(**{name: lambda total: found if total == 7 else usual}).solve()
    assert re.search(r"after draw\(state=(2, card=5|6, card=1)\)", says(caught))


def test_a_longer_loop_is_spelled_out(backend):
    with pytest.raises(ValueError, match="no draw or roll: 1 -> 2 -> 3 -> 1"):
        game(moves=lambda n: {"stop": End(0), "on": n % 3 + 1}).solve()


def test_a_policy_that_loops_once_the_pile_is_empty(backend):
    looping = game({}, moves=lambda n: {"draw": DRAW, "pass": 1 - n})
    with pytest.raises(ValueError, match="no draw or roll: 0 -> 1 -> 0"):
        looping.evaluate(lambda n: "draw")


def test_a_forgotten_return_is_caught_though_none_is_a_state(backend):
    with pytest.raises(TypeError, match="is a return missing"):
        game(start=None, draw=lambda state, card: None, score=bool).solve()


def test_a_game_that_needs_a_score_says_so(backend):
    with pytest.raises(TypeError, match="needs a score function for the state 7"):
        game(score=None, moves=lambda total: {"draw": DRAW}).solve()


@pytest.mark.parametrize("found", ["hit", None, True, []])
def test_a_policy_that_names_no_move(backend, found):
    with pytest.raises(ValueError, match=r"policy\(state=5\) gave .*'stop', 'draw'") as caught:
        game().evaluate(lambda total: found if total == 5 else "draw")
    assert "draw(state=0, card=5)" in says(caught)


def test_an_exception_keeps_its_type_and_gains_the_place(backend):
    broken = game(draw=lambda total, card: total + card + 0 // (total * card - 10))
    with pytest.raises(ZeroDivisionError) as caught:
        broken.solve()
    assert caught.value.__notes__ == ["in draw(state=2, card=5)"]
    assert broken.evaluate(lambda total: "stop" if total >= 2 else "draw").value == 13 / 3
    assert broken.advise(seen=[1]).values["draw"] == 6
    with pytest.raises(KeyError) as caught:
        game(score={0: 0, 1: 1}.__getitem__).solve()
    assert caught.value.__notes__ == ["in score(state=5)", "after draw(state=0, card=5)"]


@pytest.mark.parametrize("exact", [False, True])
@pytest.mark.parametrize("name", ["draw", "score", "moves", "policy", "utility"])
def test_stop_iteration_does_not_pass_for_the_end_of_the_search(backend, name, exact):
    functions = {
        "draw": lambda total, card: total + card,
        "score": int,
        "moves": lambda total: None,
        "policy": lambda total: "draw",
        "utility": float,
    }
    sound = functions[name]
    functions[name] = lambda n, *card: next(iter(())) if n + sum(card) == 7 else sound(n, *card)
    policy, utility = functions.pop("policy"), functions.pop("utility")
    with pytest.raises(StopIteration) as caught:
        game(**functions).evaluate(policy, utility=utility, exact=exact)
    assert caught.value.__notes__[0].startswith(f"in {name}(")


def test_a_fault_after_a_move_names_the_state_before_it(backend):
    with pytest.raises(TypeError) as caught:
        game(start=(4,), moves=lambda state: {"stop": state[0]}).solve()
    assert caught.value.__notes__ == ["in moves(state=4)", "after a move of moves(state=(4,))"]


def test_a_policy_is_not_asked_where_there_is_no_choice(backend):
    dealt = game(moves=lambda total: None if total else {"deal": DRAW})
    assert dealt.evaluate(lambda total: "stop", exact=True).value == Fraction(7, 3)


@pytest.mark.parametrize(
    ("call", "error", "words"),
    [
        (lambda: game([1, 2]), TypeError, "Counter(cards)"),
        (lambda: game({"a": -1}), ValueError, "the count of card 'a' must be 0 or more"),
        (lambda: game({"a": 1.5}), ValueError, "must be a whole number"),
        (lambda: game({"a": 10**6 + 1}), TooLargeError, "the limit is 1,000,000"),
        (lambda: game(dict.fromkeys(range(1025), 1)), TooLargeError, "1,024 kinds"),
        (lambda: game(start=[]), TypeError, "start gave the state []"),
        (lambda: game(draw=3), TypeError, "draw must be a function"),
        (lambda: game(score=None), TypeError, "needs score"),
        (lambda: game().evaluate("stop"), TypeError, "policy must be a function"),
        (lambda: game().solve(utility=3), TypeError, "utility must be callable"),
        (lambda: game().solve(memory_limit=0), ValueError, "memory_limit"),
        (lambda: game().advise([2]), ValueError, "hand has 2, which is not in the deck"),
        (lambda: game().advise(seen=[[1]]), ValueError, "seen has [1], which is not"),
        (lambda: game().advise([5], seen=[5]), ValueError, "more of card 5 than the deck"),
        (lambda: game().advise("15"), TypeError, "hand must be a list of cards"),
        (lambda: game().advise(state=[]), TypeError, "not hashable"),
        (lambda: game(draw=lambda *_: Bust()).advise([1, 5]), ValueError, "over before the card 5"),
        (lambda: game(moves=lambda n: {"a": 1, "b": 2}).advise([1]), ValueError, "give the state"),
        (lambda: game(moves=lambda n: {"a": 0}).advise([1]), ValueError, "offers no DRAW"),
    ],
)
def test_bad_arguments(call, error, words):
    with pytest.raises(error, match=re.escape(words)):
        call()
