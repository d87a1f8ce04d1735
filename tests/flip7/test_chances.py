"""Win chances, calls and aims of a position."""

from collections import Counter
from fractions import Fraction
from functools import cache
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from support import cases, close

import pushluck
from pushluck import flip7
from pushluck.flip7 import Player, Position
from pushluck.flip7.bots import BestChance
from pushluck.flip7.odds.model import Model

pytestmark = pytest.mark.usefixtures("backend")
CARDS = list(Counter(flip7.DECK).elements())
MODIFIERS = ["+2", "+4", "+6", "+8", "+10", "x2"]
DOUBLED = {card: 2 * copies for card, copies in flip7.DECK.items()}


def out(total):
    return Player(total, status="stayed")


def without(cards, *gone):
    return list((Counter(cards) - Counter(gone)).elements())


def score(hand):
    numbers = [card for card in hand if isinstance(card, int)]
    added = sum(int(card) for card in hand if str(card).startswith("+"))
    return sum(numbers) * 2 ** hand.count("x2") + added + 15 * (len(numbers) == 7)


def last_player_oracle(hand, pile, discards, to_tie):
    """The chances of staying and of drawing against one rival who is out, card by card."""

    def ordered(cards):
        return tuple(sorted(cards, key=str))

    def stay(hand):
        return Fraction((score(hand) > to_tie) + (score(hand) >= to_tie), 2)

    @cache
    def best(hand, pile, discards, forced, fresh, older):
        """`fresh` attacks came during the present forced draws, and go before the `older`."""
        if sum(isinstance(card, int) for card in hand) == 7 or not pile + discards:
            return stay(hand)
        if forced:
            return draw(hand, pile, discards, forced, fresh, older)
        if waiting := fresh + older:
            is_frozen = waiting[0] == "freeze"
            return stay(hand) if is_frozen else best(hand, pile, discards, 3, (), waiting[1:])
        return 1 if stay(hand) == 1 else max(draw(hand, pile, discards, 1, (), ()), stay(hand))

    def draw(hand, pile, discards, forced, fresh, older):
        if not pile:
            pile, discards = discards, ()
        chance = 0
        for card, copies in Counter(pile).items():
            after, attacks, spent = hand, fresh, (card,) if card in hand else ()
            if isinstance(card, int) and card in hand:
                if "second-chance" not in hand:
                    continue
                after, spent = without(hand, "second-chance"), (card, "second-chance")
            elif card in ("freeze", "flip-three"):
                attacks = (*fresh, card)
            elif card not in hand:
                after = (*hand, card)
            cards = ordered(after), ordered(without(pile, card)), ordered(discards + spent)
            chance += copies * best(*cards, forced - 1, attacks, older)
        return Fraction(chance, len(pile))

    return stay(hand), draw(ordered(hand), ordered(pile), ordered(discards), 1, (), ())


def deal(cards, size):
    """Take a legal hand off the cards."""
    hand = []
    for card in cards[:size]:
        if card not in (*hand, "freeze", "flip-three"):
            hand.append(card)
    del cards[:size]
    return hand


@st.composite
def tables(draw):
    cards = list(draw(st.permutations(CARDS)))
    statuses = [
        "playing",
        *draw(st.lists(st.sampled_from(["playing", "stayed", "bust"]), min_size=1, max_size=3)),
    ]
    players = [Player(draw(st.integers(0, 199)), deal(cards, 4), status) for status in statuses]
    left = draw(st.integers(0, 9))
    return Position(players, pile=cards[:left], discards=cards[left:9])


class TestTheCases:
    def test_a_reshuffle_is_one_card_away(self):
        hands = [[3], [*MODIFIERS, "second-chance"], ["second-chance"], ["second-chance"]]
        discards = without(CARDS, "freeze", *[card for hand in hands for card in hand])
        position = Position([Player(0, hand) for hand in hands], discards=discards)
        assert position.pile == ("freeze",)
        advice = position.advise()
        assert advice.draw == cases("matches")[0]["draw"]
        assert advice.draw_value > advice.stop_value + 0.03

    @pytest.mark.parametrize(
        ("case", "me", "best", "seen"),
        [
            (1, Player(191, [5, 11, 4, 12]), 224, ["x2", 2, 11, "+10", 10, 9, 12, 10]),
            (2, Player(168, [8, 10, 3, "x2"]), 200, [12, 5, "+6", 10, 4, 5, 11, 6, 7, 9, 12]),
        ],
    )
    @pytest.mark.compiled
    def test_the_end_of_a_match(self, case, me, best, seen):
        position, expected = Position([me, out(best)], discards=seen), cases("matches")[case]
        advice = position.advise()
        assert (advice.draw, advice.stop_value) == (expected["draw"], expected["stop_value"])
        assert BestChance().draws(position) == expected["draw"]


class TestWithTheMatchOnTheLine:
    @pytest.mark.compiled
    @given(st.integers(0, 10**6), st.integers(0, 6), st.integers(-3, 25))
    def test_the_chances_are_exact(self, seed, left, behind):
        elevens = [11] * 5  # so that the cards cannot run out twice
        cards = [card for card in CARDS if card not in (9, 10, 11)]
        Random(seed).shuffle(cards)
        hand = deal(cards, 4) or [cards.pop(cards.index(12))]
        pile, discards = cards[:left], cards[left:6] + elevens
        to_tie = max(score(hand) + behind, 1)
        position = Position([Player(210 - to_tie, hand), out(210)], pile=pile, discards=discards)
        stay, draw = last_player_oracle(tuple(hand), tuple(pile), tuple(discards), to_tie)
        advice = position.advise()
        assert (advice.stop_value, advice.draw_value) == (close(stay), close(draw))
        assert stay == draw or advice.draw == (draw > stay) == BestChance().draws(position)
        assert position.win_chances() == (close(max(stay, draw)), close(1 - max(stay, draw)))

    @pytest.mark.slow
    @pytest.mark.heavy
    def test_they_are_exact_from_a_long_pile(self):
        hand = (5, 11, 4, 12, 9)
        gone = ["x2", "+2", "+6", "+8", *["second-chance", "flip-three", "freeze"] * 2]
        pile = tuple(without(CARDS, *hand, *gone))
        position = Position([out(150), Player(180, hand), out(226)], pile=pile, turn=1)
        _, draw = last_player_oracle(hand, pile, (), 46)
        assert position.win_chances() == pytest.approx([0, draw, 1 - draw], abs=1e-3)
        alone = Position([Player(180, hand), out(226)], pile=pile)
        assert alone.advise().draw_value == close(draw)

    def test_rivals_who_share_the_lead_leave_everyone_another_round(self):
        position = Position([Player(180, [10, 12]), out(205), out(205), out(195)], pile=[10, 12, 1])
        replay = Position(map(Player, [202, 205, 205, 195])).win_chances()
        advice, chances = position.advise(), position.win_chances()
        assert (advice.draw, advice.stop_value) == (False, close(replay[0]))
        assert chances == pytest.approx(replay, abs=0.02)
        assert min(chances) > 0.05
        assert (advice.is_exact, position.is_exact) == (False, False)

    def test_the_turn_passes_on_from_a_player_who_is_out(self):
        position = Position([out(200), Player(190, [5, 9])], pile=[5, 9, 1])
        assert position.win_chances() == (0, 1)

    def test_freezing_the_last_rival_is_exact_too(self):
        pile = (1, 5, 9, 12, "+4", "flip-three")
        position = Position([Player(190, [5, 9]), Player(200, [7])], pile=pile)
        assert position.aim("freeze")[1] == close(last_player_oracle((5, 9), pile, (), 17)[1])


class TestTheCall:
    @pytest.mark.parametrize("others", [[], [Player(20, [3])]])
    def test_it_draws_on_a_certain_loss_however_long_the_odds(self, others):
        hand = [7, 8, 9, 10, 11, 12]
        pile = [*hand, *hand, *hand, "+10", "+8", "x2"]
        position = Position([Player(100, hand), out(231), *others], pile=pile)
        advice = position.advise()
        assert (advice.draw, advice.stop_value) == (True, 0)
        assert BestChance().draws(position)

    @pytest.mark.parametrize("others", [[], [out(150)]])
    def test_it_draws_when_the_last_rival_would_win_by_staying(self, others):
        position = Position([Player(142, [6, 8, 10, 11, 12]), Player(194, [10, 11]), *others])
        advice = position.advise()
        assert (advice.draw, advice.stop_value) == (True, 0)
        assert position.win_chances()[0] == close(advice.draw_value)
        assert BestChance().draws(position)

    @pytest.mark.parametrize("rival", [out(200), out(120), Player(10, [2, 3])])
    def test_it_never_risks_a_won_match(self, rival):
        pile = [1, 4, 5, 6, 7, 8, 12, 12, "flip-three"]
        for hand in ([2, 4], [4, 12, "second-chance"]):
            position = Position([Player(195, hand), rival], pile=pile)
            advice = position.advise()
            assert (advice.draw, advice.stop_value) == (False, 1)
            assert not BestChance().draws(position)

    @pytest.mark.parametrize(("total", "rivals"), [(0, 400), (400, 200), (400, 0)])
    @pytest.mark.parametrize(("pile", "draws"), [([10, 10, 11, 3], False), ([10, 9, 8, 7], True)])
    def test_a_tie_goes_to_the_better_average(self, total, rivals, pile, draws):
        position = Position([Player(total, [10, 11]), out(rivals)], pile=pile)
        advice = position.advise()
        assert advice.stop_value == close(advice.draw_value) == (total > rivals)
        assert advice.draw == BestChance().draws(position) == draws

    @pytest.mark.parametrize("pile", [[10, 11], [10, 11, "freeze"]])
    def test_a_loss_that_no_draw_can_reach_past_is_a_tie(self, pile):
        position = Position([Player(180, [10, 11]), out(205)], pile=pile, discards=[12, 9])
        advice = position.advise()
        assert (advice.draw, advice.stop_value, advice.draw_value) == (False, 0, 0)

    def test_an_empty_hand_draws(self):
        assert Position([Player(300), out(200)], pile=[1, 2, 2]).advise().draw

    def test_a_player_behind_takes_more_risk_than_one_ahead(self):
        def draws(hand, mine, theirs):
            return Position([Player(mine, hand), out(theirs)]).advise().draw

        assert draws([8, 9, 12], 100, 185)
        assert not draws([8, 9, 12], 100, 120)
        assert draws([9, 12], 100, 120)
        assert not draws([9, 12], 150, 80)

    def test_it_counts_cards(self):
        players = [Player(50, [10, 11, 12]), Player(50, [5, 6])]
        assert not Position(players).advise().draw
        assert Position(players, discards=[10, 11, 12] * 8).advise().draw


class TestWinChances:
    @settings(max_examples=10)
    @given(tables())
    def test_they_sum_to_one_and_agree_with_the_advice(self, position):
        chances, advice = position.win_chances(), position.advise()
        assert sum(chances) == close(1)
        assert all(0 <= chance <= 1 for chance in chances)
        if position.players[0].hand:
            assert chances[0] == close(advice.draw_value if advice.draw else advice.stop_value)

    @pytest.mark.parametrize("players", [2, 3, 18])
    def test_equals_have_equal_chances(self, players):
        position = Position([Player(199)] * players, deck={0: 1, 1: 2, 2: 9, 3: 9, "freeze": 1})
        assert position.win_chances() == (close(1 / players),) * players

    @pytest.mark.compiled
    @pytest.mark.parametrize("players", [4, 8, 18])
    def test_a_middling_first_card_gives_no_lead_near_the_goal(self, players):
        position = Position([Player(170, [5]), *[Player(170)] * (players - 1)], turn=1)
        assert position.win_chances()[0] == pytest.approx(1 / players, abs=0.03)

    def test_a_round_that_lists_no_card_is_still_in_play(self):
        position = Position([Player(190), out(200)], deck={5: 1, 12: 3})
        assert position.win_chances() == (1, 0)  # a 12 comes first, or else straight after the 5

    def test_the_model_sees_past_a_second_chance_that_ends_the_pile(self):
        hand = (9, 10, 11)
        discards = (1, 2, 5, 6, 7, 8, 9, 10, 11, 12)
        position = Position(
            [Player(169, hand), out(203)], pile=["second-chance"], discards=discards
        )
        _, draw = last_player_oracle(hand, position.pile, discards, 34)
        assert Model(position._state).values(0)[1] == pytest.approx(draw, abs=0.2)

    def test_a_finished_round_is_scored(self):
        assert Position([Player(190, [12], "stayed"), out(201)]).win_chances() == (1, 0)
        assert Position([Player(190, [12], "stayed"), out(202)]).win_chances() == (0.5, 0.5)

    @pytest.mark.compiled
    @pytest.mark.parametrize("goal", [1, 30, 200, 1000, 10**6])
    @pytest.mark.parametrize(
        "deck",
        [
            flip7.DECK,
            DOUBLED,
            {100 * n: n for n in range(1, 13)},
            {1: 3, "+1": 1, "x5": 9, "x0": 1},
        ],
    )
    def test_a_lead_helps_with_any_goal_and_deck(self, goal, deck):
        def chance(lead):
            return Position([Player(lead), Player()], goal=goal, deck=deck).win_chances()[0]

        assert chance(0) == close(0.5)
        assert chance(0) <= chance(goal // 20) <= chance(goal // 2) <= chance(goal)
        assert chance(goal) > 0.5

    @pytest.mark.compiled
    def test_a_far_goal_follows_the_square_root_law(self):
        def chance(lead, goal):
            return Position([Player(lead), Player()], goal=goal).win_chances()[0]

        assert chance(400, 20_000) == pytest.approx(chance(40, 200), abs=0.03)

    @pytest.mark.compiled
    def test_a_doubled_deck_on_the_line_gets_an_answer(self):
        advice = Position([Player(180, [7]), out(205)], deck=DOUBLED).advise()
        assert advice.draw
        assert 0.4 < advice.draw_value < 0.8

    def test_progress_ends_at_one(self):
        seen = []
        Position([Player(0, [3, 4, 5, 6]), out(9)]).win_chances(progress=seen.append)
        assert seen[-1] == 1


class TestOneScale:
    def test_staying_is_worth_what_simulated_matches_gave(self):
        position = Position([Player(168, [9, 11, 10]), Player(174, [4, 6, 9])])
        assert position.advise().stop_value == position.after_stay().win_chances()[0]
        # 8,706 matches gave 18.2% ± 0.8, and a chance may be 2 points out.
        assert position.advise().stop_value == pytest.approx(0.182, abs=0.008 + 0.02)

    @pytest.mark.slow
    @pytest.mark.heavy
    @pytest.mark.compiled
    @pytest.mark.parametrize("players", [2, 4])
    def test_each_figure_is_the_chance_after_its_move(self, players):
        gaps = []
        matches = [flip7.play([BestChance()] * players, seed=seed) for seed in range(2)]
        for position in [late for match in matches for late in match.positions[-40:-1:4]]:
            seat = position.turn
            if position.waiting:
                for receiver, chance in position.aim(position.waiting).items():
                    assert chance == position.after_give(receiver).win_chances()[seat]
                continue
            advice, cards = position.advise(), position.next_cards.items()
            mean = sum(p * position.after_flip(card).win_chances()[seat] for card, p in cards)
            gaps.append(abs(advice.draw_value - mean))
            if position.phase == "choose":
                assert advice.stop_value == position.after_stay().win_chances()[seat]
                best = max(advice.stop_value, advice.draw_value)
                assert best == (advice.draw_value if advice.draw else advice.stop_value)
                assert best == position.win_chances()[seat]
        assert max(gaps) < 0.08  # benchmarks/matches.py has a sample that can tell the rest

    @pytest.mark.slow
    @pytest.mark.heavy
    @pytest.mark.compiled
    @pytest.mark.parametrize("totals", [(40, 0), (150, 120), (180, 140)])
    def test_the_chances_between_rounds_are_near_those_of_an_exact_race(self, totals):
        # Steady players make a lead safer than do those who adapt to it.
        race = pushluck.race([flip7.solve().distribution] * len(totals), goal=200, finish="round")
        leader = totals.index(max(totals))
        chance = Position(map(Player, totals)).win_chances()[leader]
        assert -0.1 < chance - race.chances(totals)[leader] < 0.01


class TestAChangedTable:
    def test_one_who_left_has_no_chance_and_sets_no_bar(self):
        match, pair = flip7.Match(["A", "B", "C"]), flip7.Match(["B", "C"])
        match.set_total(0, 250)
        match.leave(0)
        for card in (9, 12, 10):
            assert match.position.win_chances() == (0, *pair.position.win_chances())
            match.flip(card)
            pair.flip(card)
        assert match.position.advise() == pair.position.advise()

    def test_one_who_joins_is_like_one_who_has_bust(self):
        match = flip7.Match(["A", "B"])
        match.flip(9)
        match.flip(12)
        match.join("C", total=30)
        same = Position([Player(0, [9]), Player(0, [12]), Player(30, status="bust")])
        assert match.position.win_chances() == same.win_chances()

    def test_one_who_holds_cards_may_stay_in_place_of_the_dealt_card(self):
        match = flip7.Match(["A", "B"], goal=30)
        match.flip("flip-three")
        match.give(1)
        for card in (10, 11, 12):
            match.flip(card)
        assert (match.position.phase, match.position.advise().draw) == ("deal", False)


class TestAim:
    def test_a_freeze_goes_to_the_rival_with_most_to_gain(self):
        players = [Player(100, [5, 6]), Player(100, [10, 11, 12]), Player(120, [2])]
        chances = Position(players).aim("freeze")
        assert list(chances) == [2, 1, 0]
        assert list(chances.values()) == sorted(chances.values(), reverse=True)

    def test_a_flip_three_goes_to_the_rival_with_most_to_lose(self):
        players = [Player(100, [9, 10]), Player(100, [1]), Player(100, [10, 11, 12])]
        assert next(iter(Position(players).aim("flip-three"))) == 2

    def test_a_waiting_card_counts_as_played_at_its_best(self):
        match = flip7.Match(["Ada", "Bo"], deck={3: 3, 9: 9, 12: 12, "freeze": 2}, goal=60)
        for card in (3, 9, "freeze"):
            match.flip(card)
        assert match.position.win_chances()[0] == close(match.position.aim("freeze")[1])

    def test_you_may_be_the_best_receiver(self):
        players = [Player(100, [0, "second-chance"]), Player(100, [1, "second-chance"])]
        assert set(Position(players).aim("flip-three")) == {0, 1}
        pile = [9, 10, 11, "flip-three"]
        winning = Position([Player(195, [12, 11]), Player(0, [1])], pile=pile)
        assert winning.aim("freeze")[0] == close(1)
        needy = Position([Player(175, [1]), Player(175, [2])], pile=[9, 10, 11])
        assert list(needy.aim("flip-three")) == [0, 1]

    def test_a_spare_second_chance_goes_to_the_least_threat(self):
        players = [Player(150, [4, "second-chance"]), Player(160, [8, 9]), Player(40, [8, 9])]
        assert list(Position(players).aim("second-chance")) == [2, 1]
