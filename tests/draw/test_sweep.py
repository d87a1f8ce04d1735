"""sweep."""

import random
from fractions import Fraction
from functools import cache

import pytest
from hypothesis import given
from oracles import DrawOracle
from support import close, draw_games

from pushluck import Rules, TooLargeError, evaluate, solve, sweep

pytestmark = pytest.mark.usefixtures("backend")
COLUMNS = ["expected_score", "bust_probability", "value"]
# One pair of 1s and a 2. The best play holds 1 and 2, unless the second card is the other 1.
TINY, TINY_ROW = [0, 2, 1], (2, Fraction(1, 3), 2)


def oracle_row(deck, rules, target=None, stay_at=None):
    play = {"target": target} if stay_at is None else {"stay_at": stay_at}
    oracle = DrawOracle(deck, **rules, **play)
    endings = oracle.endings(oracle.state()).items()
    mean = sum(score * chance for (score, _), chance in endings)
    bust = sum(chance for (_, how), chance in endings if how == "bust")
    if target is None:
        return mean, bust, mean
    return mean, bust, sum(chance for (score, _), chance in endings if score >= target)


def rows_of(table):
    assert list(table) == COLUMNS
    return list(zip(*(table[column] for column in COLUMNS), strict=True))


def same(row):
    return tuple(map(close, row))


@cache
def plain_game(seed):
    """A deck with equal values, zeros, single cards and "+N" cards; its rules, goals and row."""
    rng = random.Random(seed)
    deck = {
        value: rng.choice([0, 1, 1, 2, 3, 13]) for value in rng.sample(range(9), rng.randint(0, 6))
    }
    deck |= {card: rng.randint(1, 2) for card in ("twin", "+0", "+4") if rng.random() < 0.25}
    rules = {"points": {"twin": rng.randint(0, 8)}, "max_cards": rng.choice([None, None, 1, 3, 4])}
    goals = {goal: rng.randint(-1, 24) for goal in ("target", "stay_at") if rng.random() < 0.55}
    return deck, rules, goals, oracle_row(deck, rules, **goals)


def test_plain_decks_match_backward_induction():
    for deck, rules, goals, row in map(plain_game, range(150)):
        assert rows_of(sweep([deck], rules=Rules(**rules), **goals)) == [same(row)], (deck, goals)


@pytest.mark.slow
@given(draw_games())
def test_any_rules_match_backward_induction(game):
    deck, rules, goal = game
    goal.pop("utility", None)
    for goals in (goal, goal | {"target": 6}):
        row = oracle_row(deck, rules, **goals)
        assert rows_of(sweep([deck], rules=Rules(**rules), **goals)) == [same(row)]


@cache
def exact_row(size, cap, target, stay_at):
    """From the twin, which the tests above hold to backward induction."""
    rng = random.Random(size)
    deck, options = [rng.randint(1, 10) for _ in range(size)], {"rules": Rules(max_cards=cap)}
    if stay_at is None:
        play = solve(deck, target=target, exact=True, **options)
    else:
        play = evaluate(deck, stay_at=stay_at, exact=True, **options)
    value = play.value if target is None else play.distribution.at_least(target)
    return deck, (play.expected_score, play.bust_probability, value)


@pytest.mark.compiled
@pytest.mark.parametrize(
    ("size", "cap", "target", "stay_at"),
    [
        (16, None, None, None),
        (16, 4, None, None),
        (16, None, 25, None),
        (16, 3, 25, None),
        (16, None, 30, 25),
        (30, None, None, 20),
        (30, None, 20, None),
        pytest.param(26, None, None, None, marks=pytest.mark.slow),
        pytest.param(26, None, 70, None, marks=pytest.mark.slow),
    ],
)
def test_larger_decks_match_exact_fractions(size, cap, target, stay_at):
    deck, row = exact_row(size, cap, target, stay_at)
    table = sweep([deck], rules=Rules(max_cards=cap), target=target, stay_at=stay_at)
    assert rows_of(table) == [same(row)]


@pytest.mark.parametrize("workers", [1, 3])
def test_every_form_of_batch_keeps_its_order(workers):
    decks = [TINY, {1: 1, "x2": 1}, [0, 0, 0, 5]] * 3
    rows = [same(TINY_ROW), (2, 0, 2), (3, 0, 3)] * 3
    for batch in (decks, tuple(decks), iter(decks)):
        table = sweep(batch, workers=workers)
        assert rows_of(table) == rows
        assert {type(column) for column in table.values()} == {list}
    assert sweep([], workers=workers) == {column: [] for column in COLUMNS}


def test_an_array_gives_arrays():
    np = pytest.importorskip("numpy")
    table = sweep(np.array([TINY, [0, 0, 3]], "u1"), target=3)
    assert rows_of(table) == [same((2, Fraction(1, 3), Fraction(2, 3))), (2, 0, 0)]
    assert {column.dtype for column in table.values()} == {np.dtype(float)}


@pytest.mark.parametrize(
    "dtypes",
    ["i8", "Int64", "Float32", object, "category", {2: "UInt8"}, {"+4": bool}, {"+4": "boolean"}],
)
def test_a_dataframe_gives_a_dataframe_on_its_index(dtypes):
    pd = pytest.importorskip("pandas")
    decks = [{2: 1, "+4": 0, 1: 2}, {2: 3, "+4": 1, 1: 2}]
    frame = pd.DataFrame(decks, index=["same", "same"]).astype(dtypes)
    table = sweep(frame, stay_at=3, target=4)
    assert table.index.equals(frame.index)
    assert rows_of(table) == [same(oracle_row(deck, {}, 4, 3)) for deck in decks]
    assert rows_of(sweep(frame[:0])) == []


def test_a_missing_count_in_a_nullable_column_is_named():
    pd = pytest.importorskip("pandas")
    with pytest.raises(ValueError, match=r"^row 1: .*card 5"):
        sweep(pd.DataFrame({3: [1, 1], 5: [1, None]}, dtype="Int64"))


@pytest.mark.compiled
def test_a_dataframe_longer_than_a_chunk():
    pd = pytest.importorskip("pandas")
    frame = pd.DataFrame({4: [1, 0, 0] * 3000, 7: [0, 1, 0] * 3000}, dtype="Int64")
    assert sweep(frame, workers=2)["value"].tolist() == [4, 7, 0] * 3000


@pytest.mark.parametrize("workers", [1, 3])
@pytest.mark.parametrize(
    ("bad", "error"), [([1, -1], ValueError), (None, TypeError), ([10**7], TooLargeError)]
)
def test_the_first_bad_row_is_named(workers, bad, error):
    with pytest.raises(error, match=r"^row 7: "):
        sweep([TINY] * 7 + [bad] + ["also bad"] * 9, target=2, workers=workers)


@pytest.mark.parametrize(
    ("options", "error"),
    [
        ({"target": 2.5}, ValueError),
        ({"stay_at": "9"}, TypeError),
        ({"stay_at": float("nan")}, ValueError),
        ({"rules": 7}, TypeError),
    ],
)
def test_a_bad_option_is_refused_before_any_row(options, error):
    with pytest.raises(error, match=f"^{next(iter(options))}"):
        sweep([], **options)


def test_goals_beyond_any_score():
    assert rows_of(sweep([TINY], stay_at=float("inf"), target=10**30)) == [(0, 1, 0)]
    assert rows_of(sweep([TINY], stay_at=-(10**30), target=-(10**30))) == [(0, 0, 1)]


def test_progress_ends_at_one_and_may_cancel(monkeypatch):
    monkeypatch.setattr("pushluck._common.budget.PROGRESS_INTERVAL", 0)
    decks, seen = [{1: 2, "x2": 1}] * 5, []
    sweep(decks, progress=seen.append)
    assert seen == sorted(seen)
    assert seen[0] < seen[-2] < seen[-1] == 1
    with pytest.raises(ZeroDivisionError):
        sweep(decks, progress=lambda done: 1 / (done < 0.5))
