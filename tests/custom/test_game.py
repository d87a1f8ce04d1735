"""A user's game has the values, choices and endings that an independent recursion finds."""

import pickle
import runpy
from collections import Counter
from decimal import Decimal
from fractions import Fraction
from functools import cache
from math import comb, sqrt
from random import Random

import pytest
from dice_games import example
from hypothesis import given
from hypothesis import strategies as st
from support import ROOT, cases, close, totals

from pushluck import DRAW, Bust, Choice, End, Game, Rules, at_least, solve

CASES = {case["name"]: case for case in cases("games")}
each_arithmetic = pytest.mark.parametrize("exact", [False, True])


def add(total, card):
    return total + card


def red_black(half=26):
    return Game({1: half, -1: half}, start=0, draw=add, score=int)


def first_bag():
    def draw(state, chip):
        whites = state[0] + chip[1] * (chip[0] == "white")
        return Bust() if whites > 7 else (whites, state[1] + chip[1])

    bag = {("white", 1): 4, ("white", 2): 2, ("white", 3): 1, ("orange", 1): 1, ("green", 1): 1}
    return Game(bag, start=(0, 0), draw=draw, score=lambda state: state[1])


def dealer():
    def draw(state, card):
        total, has_ace = state[0] + card, state[1] or card == 1
        if total > 21:
            return Bust(1)
        return End(0) if total >= 17 or (has_ace and 7 <= total <= 11) else (total, has_ace)

    deck = dict.fromkeys(range(1, 10), 4) | {6: 3, 10: 16}
    return Game(deck, start=(6, False), draw=draw, moves=lambda state: {"hit": DRAW})


GAMES = {
    "red and black": red_black,
    "first bag": first_bag,
    "dealer": dealer,
    "vengeance": lambda: example("vengeance")["game"],
}


def agrees(found, expected, exact):
    return found == (Fraction(expected) if exact else close(Fraction(expected))) and isinstance(
        found, Fraction if exact else float
    )


@each_arithmetic
@pytest.mark.parametrize("name", GAMES)
def test_the_known_values(backend, name, exact):
    best = GAMES[name]().solve(exact=exact)
    assert agrees(best.expected_score, CASES[name]["value"], exact)
    assert agrees(best.distribution.mean(), CASES[name]["value"], exact)


@pytest.mark.heavy
def test_the_late_bag(backend):
    assert example("quacks")["game"].solve().value == close(CASES["late bag"]["value"])


@pytest.mark.heavy
def test_the_late_bag_in_fractions():
    value = example("quacks")["game"].solve(exact=True).value
    assert isinstance(value, Fraction)
    assert float(value) == close(CASES["late bag"]["value"])


def check_blackjack(exact):
    choice = example("blackjack")["game"].advise([10, 2], exact=exact)
    expected = CASES["10 and 2 against 4"]["values"]
    assert (choice.move, list(choice.values)) == ("hit", list(expected))
    assert all(agrees(choice.values[move], worth, exact) for move, worth in expected.items())
    assert agrees(choice.bust_probability, "15/49", exact)


def test_each_move_of_a_blackjack_hand(backend):
    check_blackjack(exact=False)


@pytest.mark.heavy
def test_each_move_of_a_blackjack_hand_in_fractions():  # which one engine gives on every backend
    check_blackjack(exact=True)


def test_the_chance_that_the_next_chip_busts(backend):
    assert first_bag().advise([("white", n) for n in (3, 2, 1)]).bust_probability == close(1 / 6)


@pytest.mark.heavy
@pytest.mark.parametrize(
    ("name", "printed"),
    [
        ("quacks", "best play reaches 20.73;"),
        ("blackjack", "stand -0.2118"),
        ("vengeance", "10.91 a round"),
        ("pig", "wins 53.06% of games"),
        ("farkle", "worth 446.57"),
        ("zombie_dice", "wins 46.6% of games"),
        ("cant_stop", "On (6, 7, 8), a roll fails 8.0%"),  # the well-known 92% of success
        ("no_mercy", "a turn; with 2, 4 and 9, stop"),
        ("dead_mans_draw", "a turn; with a mermaid, a key and a map, stop"),
    ],
)
def test_the_examples_run(name, printed, capsys):
    runpy.run_path(str(ROOT / "examples" / "games" / f"{name}.py"), run_name="__main__")
    assert printed in capsys.readouterr().out


@given(
    deck=st.dictionaries(st.integers(-3, 9), st.integers(1, 3), max_size=5),
    added=st.integers(0, 2),
    doubled=st.integers(0, 1),
    most=st.none() | st.integers(1, 4),
    bonus=st.integers(0, 20),
    target=st.none() | st.integers(1, 15),
)
def test_the_draw_game_as_a_game_equals_solve(backend, deck, added, doubled, most, bonus, target):
    def score(state):
        numbers, plus, factor = state
        return sum(numbers) * factor + plus + bonus * (len(numbers) == most)

    def draw(state, card):
        numbers, plus, factor = state
        if card in numbers:
            return Bust()
        if isinstance(card, str):
            return (numbers, plus + 4, factor) if card == "+4" else (numbers, plus, 2 * factor)
        state = numbers | {card}, plus, factor
        return End(score(state)) if len(state[0]) == most else state

    deck = deck | {"+4": added, "x2": doubled}
    rules = Rules(max_cards=most, bonus={most: bonus} if most else {})
    utility = None if target is None else at_least(target)
    expected = solve(deck, rules=rules, utility=utility, exact=True)
    found = Game(deck, start=(frozenset(), 0, 1), draw=draw, score=score).solve(utility=utility)
    assert found.value == close(expected.value)
    assert found.bust_probability == close(expected.bust_probability)
    assert dict(found.distribution) == {x: close(p) for x, p in expected.distribution.items()}


class Machine:
    """A random game, and its solution by plain recursion over the named cards left."""

    def __init__(self, seed, has_policy):
        rng = Random(seed)
        states = range(rng.randint(1, 6))

        def ending():
            return rng.choice([End, Bust])(Fraction(rng.randint(-4, 8), rng.choice([1, 1, 3])))

        def outcome(among):
            return rng.choice(among) if among and rng.random() < 0.75 else ending()

        self.deck = {card: rng.randint(0, 2) for card in "abcd"}
        # Cards mostly behave alike, so that they are merged at first and told apart late.
        usual = {state: outcome(states) for state in states}
        self.draws = {
            (state, card): usual[state] if rng.random() < 0.7 else outcome(states)
            for state in states
            for card in self.deck
        }
        self.scores = {state: rng.randint(-2, 5) for state in states}
        self.moves, self.own = {}, {}
        for state in states:
            targets = [outcome(states[state + 1 :]) for _ in range(rng.randint(0, 2))]
            targets += [DRAW] * rng.choice([not targets, 1, 1, 2])
            rng.shuffle(targets)
            self.own[state] = rng.choice([None, dict(zip("wxyz", targets, strict=False))])
            self.moves[state] = self.own[state] or {"stop": End(self.scores[state]), "draw": DRAW}
        self.policy = {state: rng.choice(list(self.moves[state])) for state in states}
        self.has_policy = has_policy
        self.play = cache(self.play)
        self.calls = Counter()

    def strategy(self, **options):
        def counted(name, table):
            def call(*key):
                self.calls[name, key] += 1
                return table[key if key[1:] else key[0]]

            return call

        tables = {"draw": self.draws, "score": self.scores, "moves": self.own}
        game = Game(self.deck, start=0, **{x: counted(x, table) for x, table in tables.items()})
        if self.has_policy:
            return game.evaluate(counted("policy", self.policy), **options)
        return game.solve(**options)

    def endings(self, pile, state, target):
        if target is not DRAW:
            return self.play(pile, target)[2]
        chances = Counter()
        for i, card in enumerate(pile):
            rest = self.play(pile[:i] + pile[i + 1 :], self.draws[state, card])[2]
            chances.update({ending: p / len(pile) for ending, p in rest.items()})
        return chances

    def play(self, pile, state):
        """The move, each move's worth, and the chance of each ending."""
        if isinstance(state, End):
            return None, {}, {state: Fraction(1)}
        results = {
            name: self.endings(pile, state, target)
            for name, target in self.moves[state].items()
            if pile or target is not DRAW
        }
        if not results:
            return None, {}, {End(self.scores[state]): Fraction(1)}
        values = {name: sum(x.score * p for x, p in r.items()) for name, r in results.items()}
        move = max(values, key=values.get)
        if self.has_policy:
            move = self.policy[state] if self.policy[state] in values else next(iter(values))
        return move, values, results[move]


@pytest.mark.parametrize("has_policy", [False, True])
@given(seed=st.integers(0, 2**32), exact=st.booleans())
def test_random_machines_equal_the_oracle(backend, has_policy, seed, exact):
    machine, rng = Machine(seed, has_policy), Random(seed)
    pile = "".join(Counter(machine.deck).elements())
    endings = machine.play(pile, 0)[2]
    strategy = machine.strategy(exact=exact)
    assert agrees(strategy.value, sum(x.score * p for x, p in endings.items()), exact)
    scores = totals(endings, lambda ending: ending.score)
    assert set(strategy.simulate(5, seed)) <= set(strategy.distribution) == set(scores)
    assert all(agrees(strategy.distribution[x], p, exact) for x, p in scores.items())
    assert agrees(strategy.bust_probability, totals(endings, type).get(Bust, 0), exact)
    assert max(machine.calls.values()) == 1

    for state in machine.moves:
        seen = rng.sample(pile, rng.randint(0, len(pile)))
        left = "".join((Counter(pile) - Counter(seen)).elements())
        move, values, _ = machine.play(left, state)
        machine.calls.clear()
        choice = strategy.advise(seen=seen, state=state)
        assert (choice.move, list(choice.values)) == (move, list(values))
        assert all(agrees(choice.values[name], worth, exact) for name, worth in values.items())
        busts = sum(type(machine.draws[state, card]) is Bust for card in left)
        busts *= DRAW in machine.moves[state].values()
        assert agrees(choice.bust_probability, Fraction(busts, len(left) or 1), exact)
        assert max(machine.calls.values(), default=1) == 1


def test_simulated_games_follow_the_distribution(backend):
    best, games = first_bag().solve(), 4000
    played = best.simulate(games, seed=1)
    assert played == best.simulate(games, seed=1) != best.simulate(games, seed=2)
    for score, chance in best.distribution.items():
        assert abs(played.get(score, 0) - chance) < 4 * sqrt(chance / games)


def test_evaluate_prices_a_rule_of_thumb(backend):
    # By reflection, the total is ever 2 ahead in comb(52, 24) of the comb(52, 26) orders.
    rule = red_black().evaluate(lambda total: "stop" if total >= 2 else "draw")
    assert rule.expected_score == close(2 * comb(52, 24) / comb(52, 26))
    assert red_black().solve(utility=at_least(2)).value == close(rule.distribution[2])
    assert rule.advise([1, 1]).move == "stop" != red_black().advise([1, 1]).move


def test_draw_is_only_tried_on_cards_that_can_come(backend):
    def draw(hand, card):
        assert card not in hand
        return tuple(sorted((*hand, card)))

    game = Game(dict.fromkeys(range(-3, 4), 1), start=(), draw=draw, score=sum)
    same = Game(dict.fromkeys(range(-3, 4), 1), start=0, draw=add, score=int)
    assert game.solve().value == close(same.solve(exact=True).value)


def test_named_cards_cost_what_their_colours_do(backend):
    deck = {(rank, suit): 1 for rank in range(13) for suit in "cdhs"}
    game = Game(deck, start=0, draw=lambda n, card: n + (1 if card[1] in "dh" else -1), score=int)
    best = game.solve(memory_limit=2**20)
    assert best.value == close(Fraction(CASES["red and black"]["value"]))
    assert best.advise([(3, "d")], [(3, "c")]).values["draw"] == close(
        1 + red_black(25).solve().value
    )


def test_more_kinds_than_fit_in_a_word(backend):
    def draw(first, card):
        return card if first == "none" else End(card * first)

    cards = range(70)
    game = Game(dict.fromkeys(cards, 2), start="none", draw=draw, moves=lambda state: {"go": DRAW})
    best, total = game.solve(), 2 * sum(cards)
    assert best.value == close(sum(2 * card * (total - card) for card in cards) / (140 * 139))
    assert best.advise([66]).values == {"go": close(66 * (total - 66) / 139)}
    assert best.distribution[69 * 69] == close(2 / (140 * 139))


def test_large_counts_that_fill_several_words(backend):
    def draw(state, card):
        return End(state[1] + card) if state[0] == 4 else (state[0] + 1, state[1] + card)

    deck = dict.fromkeys(range(7), 10**6)
    best = Game(deck, start=(0, 0), draw=draw, score=lambda state: 0).solve()
    assert (best.value, best.distribution.mean()) == (close(15), close(15))
    assert best.advise([6, 0, 6]).values["draw"] == close(12 + 2 * (21e6 - 12) / (7e6 - 3))


def test_a_tie_that_rounding_would_break_goes_to_the_first_move(backend):
    deck = {Fraction(1, 10): 1, Fraction(2, 10): 1, Fraction(-3, 10): 1}
    for moves in ({"a": End(0), "b": DRAW}, {"a": DRAW, "b": End(0)}):
        game = Game(deck, start=0, draw=lambda _, card: End(card), moves=lambda _, m=moves: m)
        assert game.advise().move == "a"
        assert len(game.solve().distribution) == (3 if moves["a"] is DRAW else 1)


def test_scores_of_every_type_meet_in_one_outcome(backend):
    scores = [1, 1.0, True, Decimal(1), 0.5, Fraction(1, 2), Decimal("0.1"), Fraction(1, 10)]
    game = Game(
        dict.fromkeys(range(8), 1), start=None, draw=lambda _, i: End(scores[i]), score=bool
    )
    best = game.solve(exact=True)
    assert dict(best.distribution) == {Fraction(1, 10): 0.25, 0.5: 0.25, 1: 0.5}
    assert best.distribution.mean() == Fraction(13, 20)
    assert game.solve(utility=at_least(0.5)).value == 0.75


@each_arithmetic
@pytest.mark.parametrize(
    ("cards", "total"), [([0.1, 0.7], 0.8), ([0.3, -0.1, -0.2], 0), ([0.7, 0.2, 0.1], 1)]
)
def test_rounding_does_not_decide_a_target(backend, cards, total, exact):
    game = Game(Counter(cards), start=0, draw=add, score=float, moves=lambda _: {"draw": DRAW})
    assert game.solve(utility=at_least(total), exact=exact).value == close(1)
    assert game.advise(target=total, exact=exact).values == {"draw": close(1)}
    scores = game.solve(exact=exact).distribution
    assert (len(scores), scores.at_least(total), scores.at_most(total)) == (1, close(1), close(1))
    assert game.solve(target=total + 1e-9, exact=exact).value == 0


@each_arithmetic
def test_a_target_that_is_sure_or_hopeless_plays_for_the_average(backend, exact):
    game, average = red_black(3), red_black(3).solve(exact=True).value
    for target, chance in [(0, 1), (4, 0)]:
        played = game.solve(target=target, exact=exact)
        assert (played.value, played.expected_score) == (close(chance), close(average))
        assert game.advise(target=target, exact=exact).move == "draw"
    assert game.evaluate(lambda total: "draw", target=1, exact=exact).value == 0
    with pytest.raises(ValueError, match="a utility or a target, not both"):
        game.solve(utility=abs, target=1)


def test_equal_states_are_one_state(backend):
    asked = []
    game = Game(
        {1: 1, 2: 1, 3: 1},
        start=0,
        draw=lambda _, card: [1, 1.0, True][card - 1],
        score=lambda state: asked.append(state) or 0,
    )
    game.solve()
    assert len(asked) == 2


def test_advice_at_the_end(backend):
    assert red_black(1).advise([1, -1]) == Choice("stop", {"stop": 0}, 0)
    assert dealer().advise([10, 10]) == Choice(None, {}, 0)
    over = Game({1: 1}, start=Bust(2), draw=add, score=int).solve()
    assert (over.value, over.bust_probability, dict(over.simulate(3))) == (2, 1, {2: 1})
    assert Game({}, start=3, draw=add, score=int).solve().distribution == {3: 1}


def test_a_hand_is_replayed_through_a_forced_move(backend):
    def moves(total):
        return {"lose one": total - 1} if total == 3 else None

    game = Game({3: 1, 5: 1}, start=0, draw=add, score=int, moves=moves)
    assert game.advise([3, 5]).values == {"stop": 7}
    assert game.advise([3], state=10).values == {"stop": 10, "draw": 15}


def test_a_long_chain_of_moves(backend):
    def moves(n):
        return {"on": n + 1} if n < 3000 else {"end": End(n)}

    assert Game({1: 1}, start=0, draw=add, moves=moves).solve().distribution == {3000: 1}


def test_a_strategy_can_be_pickled(backend):
    best = red_black(3).solve()
    copy = pickle.loads(pickle.dumps(best))
    assert (copy.distribution, copy.advise([1])) == (best.distribution, best.advise([1]))
    assert pickle.loads(pickle.dumps(DRAW)) is DRAW
