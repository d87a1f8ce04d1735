"""Races have the published values, and obey the rules as a plain recursion states them."""

import runpy
from collections import Counter, defaultdict
from functools import cache
from itertools import product
from math import prod, sqrt
from random import Random

import pytest
from dice_games import GAMES, RandomGame, best_value, example, holding_at, move_values, pig, piglet
from hypothesis import given, settings
from hypothesis import strategies as st
from support import ROOT, cases, close, draw_games

from pushluck import Distribution, End, Game, Roll, Rules, draw_game, evaluate, race, solve
from pushluck._race import shared_lead

RULES_OF_THUMB = {
    "pig, holding at 20": lambda: holding_at(20),
    "one toss, for 1 on heads": lambda: Distribution({0: 0.5, 1: 0.5}),
}
each_finish = pytest.mark.parametrize("finish", ["first", "round"])
fewer_examples = settings(max_examples=max(settings().max_examples // 10, 4))


def near(expected):
    return pytest.approx(expected, rel=1e-10, abs=1e-10)


def name_of(case):
    return f"{len(case['seats'])} of {case['seats'][0]} to {case['goal']} {case.get('finish', '')}"


def is_large(case):
    return case["goal"] > 10 and any(name in GAMES for name in map(str, case["seats"]))


@pytest.mark.parametrize("case", [x for x in cases("races") if not is_large(x)], ids=name_of)
def test_the_known_values(backend, case):
    check_case(case)


@pytest.mark.compiled
@pytest.mark.parametrize("case", list(filter(is_large, cases("races"))), ids=name_of)
def test_the_known_values_of_long_races(backend, case):
    check_case(case)


def check_case(case):
    made = cache(lambda name: (GAMES | RULES_OF_THUMB)[name]())
    seats = [
        made(x) if isinstance(x, str) else Distribution({int(score): x[score] for score in x})
        for x in case["seats"]
    ]
    found = race(seats, goal=case["goal"], finish=case.get("finish", "first"))
    assert sum(found.win_chances) == close(1)
    for figure in case.keys() & {"first", "win_chances", "rounds"}:
        value = found.win_chances[0] if figure == "first" else getattr(found, figure)
        assert value == near(case[figure])


def after_turn(totals, seat, score):
    return (*totals[:seat], max(totals[seat] + score, 0), *totals[seat + 1 :])


def winner(totals, seat, goal, finish):
    """Who has won when that seat is about to play."""
    is_over = max(totals) >= goal and totals.count(max(totals)) == 1
    return totals.index(max(totals)) if is_over and (finish == "first" or seat == 0) else None


def random_turns(seed, count):
    """Games that can score, half of them with losses."""
    rng = Random(seed)
    scores = rng.choice([(0, 0, 1, 2, 3), (0, 2, 4), (-2, -1, 0, 1, 2, 3, 3)])
    while count:
        made = RandomGame(rng.random(), scores, most_states=3)
        if best_value(made.positions(has_policy=True), lambda ending: ending.score) > 0.3:
            count -= 1
            yield made


@each_finish
@fewer_examples
@given(seed=st.integers(0, 2**32), goal=st.integers(1, 4), fixed=st.sampled_from([None, 0, 1]))
def test_each_chance_in_a_duel_is_that_of_the_best_turn(backend, finish, seed, goal, fixed):
    made = list(random_turns(seed, 2))
    seats = [x.game() for x in made]
    if fixed is not None:
        seats[fixed] = seats[fixed].evaluate(made[fixed].policy.get)
    try:
        duel = race(seats, goal=goal, finish=finish)
        for totals, seat in product(product(range(goal + 2), repeat=2), range(2)):
            if finish == "first" and max(totals) >= goal:
                continue
            check_position(duel, made[seat], totals, seat, is_fixed=seat == fixed)
    except ValueError as error:
        if "may never end" not in str(error):
            raise
        # Only a seat with a choice can hold back, and only equal scores can stay level.
        assert finish == "round" or fixed is None


def check_position(duel, made, totals, seat, is_fixed):
    chances = duel.chances(totals, seat)
    if (won := winner(totals, seat, duel.goal, duel.finish)) is not None:
        assert chances[won] == 1
        return

    def worth(ending):
        return duel.chances(after_turn(totals, seat, ending.score), 1 - seat)[seat]

    need = duel.goal - totals[seat] if duel.finish == "first" else None
    values = move_values(made.positions(is_fixed, need), worth)[made.pile, 0]
    assert chances[seat] == near(max(values.values()))
    if not is_fixed:
        choice = duel.advise(totals, seat)
        assert (choice.values, values[choice.move]) == (near(values), near(chances[seat]))


@fewer_examples
@given(seed=st.integers(0, 2**32), goal=st.integers(1, 6))
def test_a_seat_alone_takes_the_fewest_rounds(backend, seed, goal):
    [made] = random_turns(seed, 1)
    alone, positions = race([made.game()], goal=goal), made.positions()
    rounds = [1 + min(alone.advise([total], 0).values.values()) for total in range(goal)] + [0]
    assert (alone.win_chances, alone.rounds) == ((1,), near(rounds[0]))
    for total in range(goal):
        worth = lambda x, total=total: -rounds[max(0, min(total + x.score, goal))]  # noqa: E731
        assert rounds[total] == near(1 - best_value(positions, worth))


def play_out(turns, start, first, goal, finish):
    """The win chances and the mean rounds, by following all the totals together."""
    wins, rounds, going_on = [0] * len(turns), 0, {tuple(start): 1.0}
    while sum(going_on.values()) > 1e-13:
        rounds += sum(going_on.values())
        for seat in range(first, len(turns)):
            before, going_on = going_on, defaultdict(float)
            for totals, chance in before.items():
                for score, share in turns[seat](goal - totals[seat]).items():
                    after = after_turn(totals, seat, score)
                    if (won := winner(after, (seat + 1) % len(turns), goal, finish)) is not None:
                        wins[won] += chance * share
                    elif chance * share > 1e-18:
                        going_on[after] += chance * share
        first = 0
    return wins, rounds


@each_finish
@fewer_examples
@given(seed=st.integers(0, 2**32), goal=st.integers(1, 4), count=st.integers(1, 3))
def test_fixed_seats_equal_all_their_totals_played_together(backend, finish, seed, goal, count):
    rng, seats, turns = Random(seed), [], []
    for made in random_turns(seed, count):

        @cache
        def turn(need, made=made):
            positions = made.positions(True, need if finish == "first" else None)
            chances = {x: best_value(positions, lambda y, x=x: y.score == x) for x in range(-2, 5)}
            return +Counter(chances)

        if len(turn(99)) > 1:  # or two could stay level for ever
            seats.append(made.game().evaluate(made.policy.get))
            turns.append(turn)
    if not seats:
        return
    found = race(seats, goal=goal, finish=finish)
    wins, rounds = play_out(turns, [0] * len(seats), 0, goal, finish)
    assert (found.win_chances, found.rounds, found.margin) == (near(wins), near(rounds), 0)
    totals, seat = [rng.randrange(goal) for _ in seats], rng.randrange(len(seats))
    assert found.chances(totals, seat) == near(play_out(turns, totals, seat, goal, finish)[0])


@each_finish
@pytest.mark.parametrize("die", [{0: 2, 1: 1, 3: 1}, {-1: 1, 0: 1, 2: 2}])
def test_the_length_of_a_duel_with_no_choices(backend, finish, die):
    game = Game(start=Roll(die, End))
    chances = {score: weight / 4 for score, weight in die.items()}
    wins, rounds = play_out([lambda _: chances] * 2, [0, 0], 0, 4, finish)
    found = race([game, game], goal=4, finish=finish)
    assert (found.win_chances, found.rounds, found.lengths) == (near(wins), near(rounds), None)


def test_the_length_of_a_duel_follows_its_advice(backend):
    goal, game = 7, pig(cap=None, faces=(1, 2, 3))
    duel = race([game, game], goal=goal)

    @cache
    def turn(totals, seat, so_far=0):
        if duel.advise(totals, seat, state=so_far).move == "hold":
            return {so_far: 1}
        chances = Counter({0: 1 / 3})
        for face in (2, 3):
            chances.update({x: p / 3 for x, p in turn(totals, seat, so_far + face).items()})
        return chances

    rounds = defaultdict(float)
    for _, a, b, seat in product(range(40), range(goal)[::-1], range(goal)[::-1], (1, 0)):
        after = [(after_turn((a, b), seat, x), p) for x, p in turn((a, b), seat).items()]
        rounds[(a, b), seat] = (seat == 0) + sum(p * rounds[x, 1 - seat] for x, p in after)
    assert duel.rounds == near(rounds[(0, 0), 0])


def test_a_race_to_be_first_needs_no_cap(backend):
    uncapped, capped = (race([x, x], goal=12) for x in (pig(cap=None), pig()))
    assert uncapped.win_chances == near(capped.win_chances)
    choice = uncapped.advise([0, 11], 0, state=40)
    assert (choice.move, choice.values) == (
        "hold",
        near(capped.advise([0, 11], 0, state=40).values),
    )


def test_advice_gets_on_when_every_move_wins_or_loses(backend):
    idle = race([piglet(), Distribution({0: 1})], goal=3)
    assert idle.win_chances == near((1, 0))
    assert [idle.advise([0, 0], 0, state=x).move for x in (0, 3)] == ["roll", "hold"]
    assert idle.rounds == near(6)  # a point in every other turn, or two in every fourth


def test_totals_between_those_that_play_gives(backend):
    game = pig(gain=lambda face: 10 * face)
    for seats in ([game, game], [game.solve()] * 3):
        coarse, count = race(seats, goal=45), len(seats)
        assert coarse.chances([25, 10, 0][:count]) == near(coarse.chances([30, 10, 0][:count]))
        assert coarse.chances([24, 10, 0][:count]) == near(coarse.chances([20, 10, 0][:count]))


@pytest.mark.slow
def test_three_alike_that_can_lose_points_are_followed_to_the_end():
    scores = {-1: 0.25, 0: 0.25, 1: 0.5}
    found = race([Distribution(scores)] * 3, goal=1, finish="round")
    _, rounds = play_out([lambda _: scores] * 3, [0] * 3, 0, 1, "round")
    assert (found.rounds, found.margin) == (near(rounds), 0)


@pytest.mark.parametrize(
    "limit", [("MOST_LISTED", 0), ("ROUND_COST", 10**6), ("MOST_IN_A_ROUND", 1)]
)
@pytest.mark.parametrize("losses", [{}, {-2: 0.1}])
def test_a_shared_lead_that_is_sampled_is_within_its_margin(monkeypatch, losses, limit):
    seats = [Distribution({0: 0.3, 2: 0.7 - sum(losses.values())} | losses)] * 2
    seats += [Distribution({0: 0.5, 3: 0.5})]
    listed = race(seats, goal=3, finish="round")
    monkeypatch.setattr(shared_lead, *limit)
    monkeypatch.setattr(shared_lead, "SAMPLES", 5000)
    sampled = race(seats, goal=3, finish="round")
    assert listed.margin == 0 < sampled.margin < 1 / sqrt(5000)
    assert sampled.win_chances == pytest.approx(listed.win_chances, abs=sampled.margin)
    assert sampled.lengths[4] == pytest.approx(listed.lengths[4], abs=sampled.margin)


def test_a_turn_that_is_over_at_once(backend):
    game = Game(start=End(2), moves=dict)
    assert (race([game], goal=5).rounds, race([game, game], goal=5).win_chances) == (3, (1, 0))


def test_a_race_of_one_shows_its_length():
    alone = race([Distribution({0: 0.5, 1: 0.5})], goal=3)
    assert repr(alone) == "<Race to 3: alone, it takes 6.00 rounds>"


def test_eighteen_seats(backend):
    found = race([Distribution({0: 0.9, 1: 0.1})] * 18, goal=1)
    assert found.win_chances == near([0.1 * 0.9**i / (1 - 0.9**18) for i in range(18)])
    assert found.lengths[2] == near(prod([0.9] * 18) * (1 - 0.9**18))


@fewer_examples
@given(game=draw_games())
def test_the_draw_game_as_a_game_equals_solve(backend, game):
    deck, rules = game[0], Rules(**game[1])
    found, expected = draw_game(deck, rules).solve(), solve(deck, rules=rules)
    assert (found.value, found.bust_probability) == (
        close(expected.value),
        close(expected.bust_probability),
    )


@fewer_examples
@given(game=draw_games(), stay_at=st.integers(1, 12), goal=st.integers(1, 14))
def test_a_draw_strategy_stops_as_soon_as_stopping_wins(backend, game, stay_at, goal):
    deck, rules = game[0], Rules(**game[1])
    as_game, rival = draw_game(deck, rules), Distribution({0: 0.5, 4: 0.5})
    same = as_game.evaluate(lambda hand: "stop" if as_game._score(hand) >= stay_at else "draw")
    found = race([evaluate(deck, rules=rules, stay_at=stay_at), rival], goal=goal)
    assert found.win_chances == near(race([same, rival], goal=goal).win_chances)


@pytest.mark.heavy
@pytest.mark.compiled
def test_the_designers_walk_ends_in_a_fair_game(backend):
    walk = runpy.run_path(str(ROOT / "examples" / "balance_a_game.py"))
    assert abs(walk["table"].rounds - walk["ROUNDS"]) < 0.5
    assert max(walk["with_head_start"](walk["step"])) < 0.27 < walk["table"].win_chances[0]
    assert walk["gain"] > 0


@pytest.mark.slow
@pytest.mark.heavy
@pytest.mark.compiled
def test_the_plot_of_pig(backend, tmp_path):
    pytest.importorskip("matplotlib").use("Agg")
    pig_file = example("pig")
    match = race([pig_file["game"]] * 2, goal=100)
    pig_file["plot"](match, tmp_path / "holds.png", step=25)
    assert (tmp_path / "holds.png").read_bytes().startswith(b"\x89PNG")
    assert pig_file["hold_at"](match, 0, 0) == 21  # as Neller and Presser found
