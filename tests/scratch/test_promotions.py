import math
import pickle
from collections import Counter
from decimal import Decimal
from fractions import Fraction
from functools import cache
from itertools import product

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from support import cases, on_backend

from pushluck import ScratchCard, Symbol, TooLargeError
from pushluck._common import budget
from pushluck._scratch import work

*CARDS, RUN, RANKS = cases("promotions")
LADDER = {"star": Symbol(5, prize={3: 5, 4: 20, 5: 100}), "bell": Symbol(6, 3, 2)}


@pytest.mark.parametrize("case", CARDS, ids=lambda case: case["pays"])
def test_the_known_payouts(case):
    symbols = {}
    for name, fields in case["symbols"].items():
        prize = fields["prize"]
        prize = {int(need): prize[need] for need in prize} if isinstance(prize, dict) else prize
        symbols[name] = Symbol(fields["count"], fields.get("need"), prize)
    card = ScratchCard(symbols, **{key: case[key] for key in ("spaces", "max_scratches", "pays")})
    assert card.payout(exact=True) == {int(x): Fraction(p) for x, p in case["payout"].items()}


def test_the_budgets_of_the_manuals_promotion():
    prizes = {"holiday": Symbol(5, 5, 2000), "dinner": Symbol(5, 4, 40)}
    prizes["coffee"] = Symbol(7, 3, Decimal("2.50"))
    run = ScratchCard(prizes, spaces=30, max_scratches=6).payout().total(RUN["total"])
    assert {q: run.quantile(float(q)) for q in RUN["quantiles"]} == RUN["quantiles"]


def test_collecting_every_rank():
    pack = ScratchCard({rank: Symbol(4, 1) for rank in range(13)}, spaces=54)
    assert pack.collect_scratches(range(13), exact=True).mean() == Fraction(RANKS["value"])


@st.composite
def cards(draw, pays=("best", "all")):
    """Each symbol's count and its ladder, which may be empty; then the card's options."""
    ladders, kind = {}, draw(st.sampled_from(pays))
    for name in "abcd"[: draw(st.integers(0, 4))]:
        count = draw(st.integers(1, 4))
        most = 1 if kind == "first" else 3
        steps = st.dictionaries(st.integers(1, count), st.integers(-1, 4), max_size=most)
        ladders[name] = count, draw(steps)
    spaces = sum(count for count, _ in ladders.values()) + draw(st.integers(0, 4))
    return ladders, {"spaces": spaces, "max_scratches": draw(st.integers(0, spaces)), "pays": kind}


def build(ladders, options):
    symbols = {
        name: Symbol(count, prize=steps)
        if len(steps) > 1
        else Symbol(count, *sum(steps.items(), ()))
        for name, (count, steps) in ladders.items()
    }
    return ScratchCard(symbols, **options)


def enumerated(ladders, options, shown):
    """Every combination of further hits: the outcomes, the payout and the hits of each symbol."""
    left = {name: count - shown.get(name, 0) for name, (count, _) in ladders.items()}
    spaces, scratches = (options[key] - sum(shown.values()) for key in ("spaces", "max_scratches"))
    outcomes, payout, hits = Counter(), Counter(), {name: Counter() for name in ladders}
    for found in product(*(range(count + 1) for count in left.values())):
        if sum(found) > scratches:
            continue
        ways = math.prod(map(math.comb, left.values(), found))
        ways *= math.comb(spaces - sum(left.values()), scratches - sum(found))
        chance, won = Fraction(ways, math.comb(spaces, scratches)), {}
        for (name, (_, steps)), more in zip(ladders.items(), found, strict=True):
            hits[name][more] += chance
            if reached := [need for need in steps if need <= more + shown.get(name, 0)]:
                won[name] = steps[max(reached)]
        if won and options["pays"] == "best":
            won = dict([max(won.items(), key=lambda item: item[1])])
        outcomes.update(dict.fromkeys(won or [None], chance))
        payout[sum(won.values())] += chance
    return +outcomes, +payout, {name: +chances for name, chances in hits.items()}


@given(cards(), st.data())
def test_cards_and_what_is_left_of_them_match_enumeration(described, data):
    (ladders, options), card = described, build(*described)
    marked = [name for name, (count, _) in ladders.items() for _ in range(count)]
    order = data.draw(st.permutations(marked))
    for shown in ({}, Counter(order[: data.draw(st.integers(0, options["max_scratches"]))])):
        left, (outcomes, payout, hits) = card.after(shown), enumerated(ladders, options, shown)
        assert left.outcomes(True) == {n: 0 for n in ladders if ladders[n][1]} | outcomes
        assert left.payout(True) == payout
        assert left.payout() == {amount: float(chance) for amount, chance in payout.items()}
        assert left.expected_prize(True) == sum(x * chance for x, chance in payout.items())
        assert left.scratches() == {options["max_scratches"] - sum(shown.values()): 1}
        for name in ladders:
            assert left.hits(name, True) == hits[name]
            assert left.hits(name) == {n: float(chance) for n, chance in hits[name].items()}


@given(cards(["first", "all"]), st.integers(1, 4))
def test_collecting_matches_scratching_space_by_space(described, wanted):
    (ladders, options), card = described, build(*described)
    needs = {name: min(steps) for name, (_, steps) in ladders.items() if steps}
    names = list(needs)[:wanted]
    if not names:
        return

    @cache
    def lengths(showing, rivals, scratches):
        """The chance of completing the set after each number of further scratches."""
        reached = {name for name in needs if showing.count(name) >= needs[name]}
        if reached >= set(names):
            return {0: 1}
        left = {name: ladders[name][0] - showing.count(name) for name in needs}
        left["."] = options["spaces"] - len(showing) - sum(left.values())
        chances = Counter()
        if scratches and not (rivals and reached - set(names)):
            for name in filter(left.get, left):
                for n, p in lengths("".join(sorted(showing + name)), rivals, scratches - 1).items():
                    chances[n + 1] += p * Fraction(left[name], sum(left.values()))
        return chances

    chance = sum(lengths("", True, options["max_scratches"]).values())
    assert card.collect_probability(names, True) == chance
    assert card.collect_scratches(names, True) == lengths("", False, options["spaces"])


def test_collecting_goes_on_from_what_shows():
    card = ScratchCard({name: Symbol(1, 1) for name in "abc"}, spaces=5, pays="all")
    assert card.after({"a": 1}).collect_probability(["a", "b"]) == 0.5
    assert card.after({"a": 1}).collect_probability("a") == 1
    assert card.after({"a": 1}).collect_scratches(["a"]) == {0: 1}
    assert card.after({"c": 1}).collect_probability(["a", "b"]) == 0


def test_the_payout_of_a_card_that_the_first_symbol_ends():
    symbols = {"a": Symbol(1, 1, 5), "b": Symbol(1, 1, 5.0), "c": Symbol(1, 1)}
    assert ScratchCard(symbols, spaces=4, max_scratches=1).payout() == {0: 0.5, 5: 0.5}


@pytest.mark.parametrize("kind", [float, Decimal, Fraction])
def test_prizes_add_up_as_they_are_written(kind):
    symbols = {text: Symbol(1, 1, kind(text)) for text in ("0.1", "0.2", "0.3")}
    payout = ScratchCard(symbols, spaces=4, max_scratches=2, pays="all").payout(True)
    assert (payout[kind("0.3")], type(max(payout))) == (Fraction(1, 3), kind)


@pytest.mark.parametrize("pays", ["first", "best", "all"])
def test_prizes_that_are_written_alike_are_one(pays):
    symbols = {"a": Symbol(1, 1, Decimal("0.1")), "b": Symbol(1, 1, 0.1)}
    card = ScratchCard(symbols, spaces=4, max_scratches=1, pays=pays)
    assert list(card.payout().values()) == [0.5, 0.5]
    assert card.payout()[0.1] == card.payout()[Decimal("0.1")] == 0.5
    assert card.expected_prize(True) == card.payout(True).mean() == Fraction(1, 20)
    assert ScratchCard(symbols, pays="best").outcomes() == {"a": 1, "b": 0}  # a tie


def test_an_extreme_too_unlikely_for_a_float_is_still_a_quantile():
    card = ScratchCard({"a": Symbol(600, 600, 9)}, spaces=2000, max_scratches=600, pays="all")
    assert (card.hits("a").quantile(1), card.payout().quantile(1)) == (600, 9)


@pytest.mark.parametrize("method", ["outcomes", "expected_prize", "payout"])
@pytest.mark.parametrize("pays", ["first", "best", "all"])
def test_the_memory_limit_raises_the_limit_on_work(method, pays, monkeypatch):
    monkeypatch.setattr(work, "MAX_WORK", 10)
    monkeypatch.setattr(budget, "PROGRESS_INTERVAL", 0)
    card = ScratchCard({"a": Symbol(5, 3, 2), "b": Symbol(5, 2, 1)}, max_scratches=6, pays=pays)
    call, seen = getattr(card, method), []
    with pytest.raises(TooLargeError, match="limit"):
        call()
    call(memory_limit=2**50, progress=seen.append)
    assert (seen, seen[-1]) == (sorted(seen), 1)
    assert 0 < seen[-2] < 1


def test_sums_of_prizes_keep_to_the_memory_limit():
    card = ScratchCard({n: Symbol(2, 1, 2**n) for n in range(10)}, max_scratches=8, pays="all")
    with pytest.raises(TooLargeError, match="memory_limit is 16 KiB"):
        card.payout(memory_limit=2**14)


@given(cards(["first", "best", "all"]), st.sampled_from([1, 40, 10**8]), st.integers(0, 2**70))
@settings(max_examples=25)
def test_a_seed_gives_one_sample_on_every_backend(backend, described, scale, seed):
    ladders, options = described
    larger = {key: options[key] * scale for key in ("spaces", "max_scratches")}
    card = build(ladders, options | larger)
    with on_backend("python"):
        expected = card.simulate(40, seed)
    assert card.simulate(40, seed) == expected


@pytest.mark.parametrize("pays", ["best", "all"])
@pytest.mark.parametrize(("spaces", "scratches"), [(20, 7), (10**9, 5 * 10**8)])
def test_simulation_agrees_within_its_error(backend, pays, spaces, scratches):
    card = ScratchCard(LADDER, spaces=spaces, max_scratches=scratches, pays=pays)
    shares, chances = card.simulate(1000, seed=2), card.outcomes()
    assert shares.keys() == chances.keys()
    for name, chance in chances.items():
        assert abs(shares[name] - chance) <= 4 * math.sqrt(chance * (1 - chance) / 1000)


def test_a_card_keeps_its_own_ladder():
    ladder = {4: 20, 3: 5}
    card = ScratchCard({"star": Symbol(5, prize=ladder)}, max_scratches=3, pays="best")
    ladder[3] = 6
    assert card.payout() == {5: 1}
    assert {card} == {pickle.loads(pickle.dumps(card)), eval(repr(card))}
    assert card != ScratchCard(card.symbols, max_scratches=3, pays="all")


@pytest.mark.heavy
def test_a_common_symbol_on_a_huge_card():
    size = {"spaces": 10**6, "max_scratches": 600_000}
    hits = ScratchCard({"a": Symbol(2500)}, **size).hits("a")
    variance = 2500 * 0.6 * 0.4 * (10**6 - 2500) / (10**6 - 1)
    assert (hits.mean(), hits.std() ** 2) == pytest.approx((1500, variance), rel=1e-12)
    card = ScratchCard({"a": Symbol(2500, 3, 7)}, **size | {"max_scratches": 1000}, pays="best")
    assert card.payout()[7] == pytest.approx(card.hits("a").at_least(3), rel=1e-12)


def test_too_much_work_is_refused():
    size = {"spaces": 10**10, "max_scratches": 10**9}
    for pays in ("best", "all"):
        card = ScratchCard({name: Symbol(10**9, 10**8, 1) for name in "ab"}, **size, pays=pays)
        for call in (card.outcomes, card.payout):
            with pytest.raises(TooLargeError, match="limit"):
                call()
    for call in (card.collect_probability, card.collect_scratches):
        with pytest.raises(TooLargeError, match="limit"):
            call(["a"])
    with pytest.raises(TooLargeError, match="fewer copies"):
        ScratchCard({"a": Symbol(10**9)}, **size).hits("a")
    doubling = {n: Symbol(2, 1, 2**n) for n in range(100)}
    with pytest.raises(TooLargeError, match="different prizes"):
        ScratchCard(doubling, max_scratches=100, pays="all").payout()


@pytest.mark.parametrize(
    ("symbol", "pays", "message"),
    [
        (Symbol(5, prize={3: 5}), "first", "'a' has a ladder"),
        (Symbol(5, 3, {3: 5}), "all", "'a': a ladder has its own needs"),
        (Symbol(5, prize={}), "all", "'a': its ladder has no steps"),
        (Symbol(5, prize={6: 5}), "all", "'a': it needs 6"),
        (Symbol(5, prize={-1: 5}), "all", "'a': a step"),
        (Symbol(5, prize={3: math.inf}), "all", "'a': its prize"),
        (Symbol(5), "most", "pays must be"),
    ],
)
def test_bad_ladders_name_the_symbol(symbol, pays, message):
    with pytest.raises(ValueError, match=message):
        ScratchCard({"a": symbol}, pays=pays)


@pytest.mark.parametrize(("names", "message"), [([], "empty"), (["b"], "'b'"), (["a"], "no need")])
def test_only_symbols_with_a_need_are_collected(names, message):
    with pytest.raises(ValueError, match=message):
        ScratchCard({"a": Symbol(2)}).collect_probability(names)
