import math
import pickle
from decimal import Decimal
from fractions import Fraction
from functools import cache
from itertools import permutations

import pytest
from hypothesis import given
from hypothesis import strategies as st
from oracles import scratch_endings
from support import cases, totals

from pushluck import ScratchCard, Symbol, TooLargeError, scratch_probability

SIXTEEN = ScratchCard({"win": Symbol(2, 2, 30), "lose": Symbol(1, 1)}, spaces=16)


def test_the_16_game_against_all_orders_of_a_small_card():
    orders = ["".join(order).replace(".", "") for order in permutations("WWL....")]
    assert scratch_probability(7, exact=True) == Fraction(orders.count("WWL"), len(orders))


def test_the_16_game_against_the_space_by_space_recursion():
    @cache
    def win(spaces, winners):
        if winners == 0:
            return Fraction(1)
        blanks = spaces - winners - 1
        after_blank = blanks and blanks * win(spaces - 1, winners)
        return (winners * win(spaces - 1, winners - 1) + after_blank) / spaces

    for spaces in range(3, 51):
        assert scratch_probability(spaces, exact=True) == win(spaces, 2)
    assert scratch_probability() == scratch_probability(10**15) == 1 / 3


@given(st.integers(1, 30), st.integers(1, 30), st.integers(0, 10**15))
def test_the_simple_form_agrees_with_the_card(winners, losers, blanks):
    spaces = winners + losers + blanks
    card = ScratchCard({"w": Symbol(winners, winners), "l": Symbol(losers, 1)}, spaces=spaces)
    assert scratch_probability(spaces, winners, losers) == card.outcomes()["w"]


def test_the_simple_form_at_its_edges():
    assert scratch_probability(5, 5, 0) == 1
    assert ScratchCard({"w": Symbol(3000, 3000), "l": Symbol(1, 1)}).outcomes()["w"] == 1 / 3001
    assert scratch_probability(10**15, 10**14, 1, exact=True) == Fraction(1, 10**14 + 1)
    assert scratch_probability(10**15, 10**14, 10**14) == 0
    with pytest.raises(TooLargeError):
        scratch_probability(10**15, 10**14, 10**14, exact=True)
    for arguments in [(2,), (16, 0), (16, 2, -1), (16.5,)]:
        with pytest.raises(ValueError, match=r"spaces|winners|losers"):
            scratch_probability(*arguments)
    with pytest.raises(TypeError, match="spaces"):
        scratch_probability("16")


@pytest.mark.parametrize("case", cases("scratch"), ids=lambda case: case["about"])
def test_the_published_cards(case):
    card = ScratchCard(
        {name: Symbol(**symbol) for name, symbol in case["symbols"].items()},
        spaces=case.get("spaces"),
        max_scratches=case.get("max_scratches"),
    )
    assert card.outcomes(exact=True) == {name: Fraction(p) for name, p in case["outcomes"]}
    assert card.scratches(exact=True).mean() == Fraction(case["mean_scratches"])


@st.composite
def cards(draw):
    counts = draw(st.lists(st.integers(0, 5), max_size=4))
    needs = [draw(st.sampled_from([*range(1, count + 1), None])) for count in counts]
    symbols = dict(zip("abcd", zip(counts, needs, strict=True), strict=False))
    return symbols, sum(counts) + draw(st.integers(0, 6)), draw(st.none() | st.integers(0, 14))


def build(symbols, spaces, max_scratches):
    symbols = {name: Symbol(*symbol, prize=ord(name)) for name, symbol in symbols.items()}
    return ScratchCard(symbols, spaces=spaces, max_scratches=max_scratches)


@given(cards())
def test_cards_match_the_oracle_and_floats_are_correctly_rounded(described):
    card, endings = build(*described), scratch_endings(*described)
    outcomes = {name: 0 for name, (_, need) in described[0].items() if need}
    outcomes |= totals(endings, lambda ending: ending[0])
    assert sum(card.outcomes(exact=True).values()) == 1
    for exact, kind in ((True, Fraction), (False, float)):

        def rounded(chances, kind=kind):
            return {key: kind(chance) for key, chance in chances.items()}

        assert card.outcomes(exact) == rounded(outcomes)
        assert card.expected_prize(exact) == kind(sum(ord(n) * p for n, p in outcomes.items() if n))
        assert card.scratches(exact) == rounded(totals(endings, lambda ending: ending[1]))
        for i, name in enumerate(described[0]):
            assert card.hits(name, exact) == rounded(totals(endings, lambda e, i=i: e[2][i]))


def test_the_card_that_is_left():
    assert SIXTEEN.after({"win": 1}, blanks=5).outcomes(exact=True)["win"] == Fraction(1, 2)
    mines = ScratchCard({"mine": Symbol(5, 1), "gem": Symbol(9)}, spaces=25, max_scratches=5)
    assert mines.after({"gem": 3}, 1).outcomes(exact=True)["mine"] == Fraction(5, 21)
    assert mines.after({"gem": 5}).outcomes() == {"mine": 0, None: 1}
    assert mines.after({}) == mines == pickle.loads(pickle.dumps(mines))
    with pytest.raises(ValueError, match=r"ended.*'gem'"):
        mines.after({"gem": 6})


@pytest.mark.parametrize("prize", [0.75, Decimal("0.75"), Fraction(3, 4)])
def test_prizes_of_any_type(prize):
    card = ScratchCard({"win": Symbol(2, 2, prize), "lose": Symbol(1, 1, 3)})
    assert card.expected_prize(exact=True) == Fraction(9, 4)


def test_huge_cards():
    vast = ScratchCard(SIXTEEN.symbols, spaces=10**15, max_scratches=10**14)
    # Both winners are reached, unless the loser is too and comes before one of them.
    assert vast.outcomes()["win"] == pytest.approx(0.1**2 - 2 / 3 * 0.1**3, rel=1e-12)
    assert ScratchCard(SIXTEEN.symbols, spaces=10**15).hits("win", True)[0] == Fraction(1, 3)
    lottery = ScratchCard({"win": Symbol(10**5, 1)}, spaces=10**12, max_scratches=10)
    miss = Fraction(math.perm(10**12 - 10**5, 10), math.perm(10**12, 10))
    assert lottery.outcomes() == {"win": float(1 - miss), None: float(miss)}
    assert lottery.scratches(exact=True)[1] == Fraction(1, 10**7)
    blank = ScratchCard({"dud": Symbol(10**14)}, spaces=10**15)
    assert (blank.scratches(), blank.hits("dud")) == ({10**15: 1}, {10**14: 1})


@pytest.mark.parametrize(
    "card",
    [
        SIXTEEN,
        ScratchCard(
            {"a": Symbol(9, 3), "b": Symbol(4, 2), "c": Symbol(2)}, spaces=20, max_scratches=4
        ),
        ScratchCard(SIXTEEN.symbols, spaces=10**30, max_scratches=6 * 10**29),
        ScratchCard(SIXTEEN.symbols, spaces=10**6),
        ScratchCard({}),
    ],
)
def test_simulation_agrees_within_its_error(backend, card):
    shares, chances = card.simulate(4000, seed=2), card.outcomes()
    assert shares == card.simulate(4000, seed=2)
    assert shares.keys() == chances.keys()
    for name, chance in chances.items():
        assert abs(shares[name] - chance) <= 4 * math.sqrt(chance * (1 - chance) / 4000)


@pytest.mark.heavy
@pytest.mark.parametrize("max_scratches", [None, 500])
@pytest.mark.parametrize(
    "symbols", [[(10, 10)] * 100, [(2, 2)] * 300, [(500, 500)] * 2, [(400, 400), (500, None)]]
)
def test_every_method_works_on_a_thousand_spaces(symbols, max_scratches):
    symbols = {name: Symbol(*symbol) for name, symbol in enumerate(symbols)}
    card = ScratchCard(symbols, spaces=1000, max_scratches=max_scratches)
    for chances in (card.outcomes(True), card.scratches(True), card.hits(1, True)):
        assert sum(chances.values()) == 1
    # A symbol shows in full exactly when it ends the card.
    assert card.hits(0, True).get(symbols[0].need, 0) == card.outcomes(True)[0]


def test_too_much_work_is_refused():
    deep = ScratchCard({name: Symbol(10**9, 10**8) for name in "ab"})
    wide = ScratchCard(SIXTEEN.symbols, spaces=10**15)
    for call in (deep.outcomes, lambda: deep.hits("a"), lambda: deep.simulate(1), wide.scratches):
        with pytest.raises(TooLargeError, match="limit"):
            call()


@pytest.mark.parametrize(
    ("call", "error", "message"),
    [
        (lambda: ScratchCard({"a": Symbol(3), "b": Symbol(3)}, spaces=5), ValueError, "'b'"),
        (lambda: ScratchCard({"a": Symbol(3, 0)}), ValueError, "'a': its need"),
        (lambda: ScratchCard({"a": Symbol(3, 4)}), ValueError, "'a': it needs 4"),
        (lambda: ScratchCard({"a": Symbol(-1)}), ValueError, "'a': its count"),
        (lambda: ScratchCard({"a": Symbol(1, 1, math.nan)}), ValueError, "'a': its prize"),
        (lambda: ScratchCard({"a": Symbol(1, 1, "5")}), TypeError, "'a': its prize"),
        (lambda: ScratchCard({"a": (3, 3)}), TypeError, "'a' must be a Symbol"),
        (lambda: ScratchCard({None: Symbol(1)}), ValueError, "None"),
        (lambda: ScratchCard([Symbol(1)]), TypeError, "mapping"),
        (lambda: ScratchCard({}, max_scratches=-1), ValueError, "max_scratches"),
        (lambda: SIXTEEN.hits("draw"), ValueError, "'draw'"),
        (lambda: SIXTEEN.after({"draw": 1}), ValueError, "'draw'"),
        (lambda: SIXTEEN.after({"lose": 1}), ValueError, "ended: symbol 'lose'"),
        (lambda: SIXTEEN.after({"win": 3}), ValueError, "'win'"),
        (lambda: SIXTEEN.after({}, 14), ValueError, "blanks"),
    ],
)
def test_bad_cards_name_the_symbol(call, error, message):
    with pytest.raises(error, match=message):
        call()
