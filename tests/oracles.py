"""Slow, obvious solvers in Fractions. They share no code with the package."""

from collections import Counter
from fractions import Fraction
from functools import cache
from math import comb


class DrawOracle:
    """Backward induction that tracks every card.

    A state is (copies left of each card, sorted places of the cards in the hand,
    whether a second chance is held, forced draws owed, whether a freeze is waiting).
    """

    def __init__(
        self,
        deck,
        *,
        max_cards=None,
        bonus=None,
        points=None,
        alone=False,
        utility=None,
        stay_at=None,
        target=None,
    ):
        deck = dict(deck) if isinstance(deck, dict) else dict(enumerate(deck))
        self.cards, self.counts = list(deck), tuple(deck.values())
        self.max_cards, self.bonus, self.alone = max_cards, bonus or {}, alone
        self.points = {card: card for card in deck if isinstance(card, int)} | (points or {})
        self.utility = lambda score: Fraction(utility(score) if utility else score)
        self.stay_at, self.for_average = stay_at, None
        if target is not None:
            self.utility = lambda score: Fraction(score >= target)
            self.for_average = DrawOracle(
                deck, max_cards=max_cards, bonus=bonus, points=points, alone=alone
            )
        self.value = cache(self.value)
        self.draw_value = cache(self.draw_value)
        self.endings = cache(self.endings)

    def state(self, hand=(), seen=()):
        out = Counter([*hand, *seen])
        left = tuple(count - out[card] for card, count in zip(self.cards, self.counts, strict=True))
        held = tuple(sorted(self.cards.index(card) for card in hand))
        return left, held, "second-chance" in hand, 0, self.alone and "freeze" in hand

    def numbers(self, state):
        return [self.cards[i] for i in state[1] if self.cards[i] in self.points]

    def score(self, state):
        total = sum(self.points[card] for card in self.numbers(state))
        others = [self.cards[i] for i in state[1] if self.cards[i] not in self.points]
        for card in others:
            total *= int(card[1:]) if card[0] == "x" else 1
        total += sum(int(card) for card in others if card[0] == "+")
        return total + self.bonus.get(len(self.numbers(state)), 0)

    def is_over(self, state):
        left, _, _, forced, frozen = state
        return (
            not any(left) or len(self.numbers(state)) == self.max_cards or (frozen and not forced)
        )

    def next_states(self, state):
        """(chance, state) for each card that can come; the state of a bust is None."""
        left, hand, protected, forced, frozen = state
        forced = max(forced - 1, 0)
        for i, card in enumerate(self.cards):
            if not left[i]:
                continue
            rest = (*left[:i], left[i] - 1, *left[i + 1 :])
            if card in self.points and i in hand:
                after = (rest, hand, False, forced, frozen) if protected else None
            elif card == "second-chance":
                after = rest, hand, True, forced, frozen
            elif card == "freeze":
                after = rest, hand, protected, forced, frozen or self.alone
            elif card == "flip-three":
                after = rest, hand, protected, forced + 3 * self.alone, frozen
            else:
                after = rest, tuple(sorted((*hand, i))), protected, forced, frozen
            yield Fraction(left[i], sum(left)), after

    def draw_value(self, state):
        return sum(chance * self.value(after) for chance, after in self.next_states(state))

    def draws(self, state):
        if self.is_over(state):
            return False
        if state[3]:
            return True
        if self.stay_at is not None:
            return self.score(state) < self.stay_at
        draw, stop = self.draw_value(state), self.utility(self.score(state))
        return self.for_average.draws(state) if self.for_average and draw == stop else draw > stop

    def value(self, state):
        if state is None:
            return self.utility(0)
        return self.draw_value(state) if self.draws(state) else self.utility(self.score(state))

    def endings(self, state):
        """The chance of each (score, "bust" or "full" or "stop")."""
        if state is None:
            return {(0, "bust"): Fraction(1)}
        if not self.draws(state):
            how = "full" if len(self.numbers(state)) == self.max_cards else "stop"
            return {(self.score(state), how): Fraction(1)}
        total = Counter()
        for chance, after in self.next_states(state):
            for ending, later in self.endings(after).items():
                total[ending] += chance * later
        return total


def reshuffle_values(pile, hand, discards, *, max_cards, bonus, alone, utility=lambda s: s):
    """The worth of stopping and of drawing, when the discards are shuffled in once."""
    scorer = DrawOracle(dict.fromkeys([*pile, *hand, *discards], 1), bonus=bonus)

    def stop(hand):
        return Fraction(utility(scorer.score((0, [scorer.cards.index(card) for card in hand]))))

    def ordered(cards):
        return tuple(sorted(cards, key=str))

    def draw(pile, hand, spent, protected, forced, frozen):
        if not pile:
            pile, spent = spent, None
        total, forced = 0, max(forced - 1, 0)
        for i, card in enumerate(pile):
            held, lost, effects = hand, (), (protected, forced, frozen)
            if isinstance(card, int) and card in hand:
                lost, effects = (card, "second-chance"), protected and (False, forced, frozen)
            elif card == "second-chance":
                lost, effects = (card,) * (protected and alone), (True, forced, frozen)
            elif card == "freeze":
                effects = protected, forced, frozen or alone
            elif card == "flip-three":
                effects = protected, forced + 3 * alone, frozen
            else:
                held = ordered((*hand, card))
            later = spent and ordered((*spent, *lost))
            total += (
                value(pile[:i] + pile[i + 1 :], held, later, *effects) if effects else utility(0)
            )
        return Fraction(total) / len(pile)

    @cache
    def value(pile, hand, spent, protected, forced, frozen):
        is_full = sum(isinstance(card, int) for card in hand) == max_cards
        if is_full or not (pile or spent) or (frozen and not forced):
            return stop(hand)
        drawing = draw(pile, hand, spent, protected, forced, frozen)
        return drawing if forced else max(drawing, stop(hand))

    scoring = ordered(card for card in hand if card != "second-chance")
    first = ordered(pile), scoring, ordered(discards), "second-chance" in hand, 0, False
    return stop(scoring), draw(*first)


def draw_score(deck, **rules):
    oracle = DrawOracle(deck, **rules)
    return oracle.value(oracle.state())


def uniform_deck_score(numbers, copies):
    """The optimal score of [copies] * numbers, from subset sums and the stopping rule."""
    subsets = Counter({(0, 0): 1})
    for value in range(numbers):
        for (size, score), ways in list(subsets.items()):
            if copies * (numbers * (numbers - 1) // 2 - score) > score * size * (copies - 1):
                subsets[size + 1, score + value] += ways
    total, cards, chance = Fraction(0), numbers * copies, [Fraction(1)]
    for size in range(numbers):
        chance.append(chance[-1] * copies * (size + 1) / (cards - size))
    for (size, score), ways in subsets.items():
        gain = copies * (numbers * (numbers - 1) // 2 - score) - score * size * (copies - 1)
        if gain > 0:
            total += ways * chance[size] * gain / (cards - size)
    return total


@cache
def chance_of_reaching(counts, target):
    """The chance that the first cards are all different until they add up to the target.

    That fails when the cards so far are different and fall short, and the next is a repeat.
    """
    ways, repeats = Counter({(0, 0): 1}), Counter()
    for value, copies in enumerate(counts):
        for size, score in sorted(ways, reverse=True):
            if score + value < target:
                before, after = (size, score), (size + 1, score + value)
                repeats[after] += copies * (repeats[before] + (copies - 1) * ways[before])
                ways[after] += copies * ways[before]
    cards = sum(counts)
    return 1 - sum(
        Fraction(count, comb(cards, size) * (cards - size)) for (size, _), count in repeats.items()
    )


def scratch_endings(symbols, spaces, max_scratches=None):
    """Space by space: the chance of each (ending symbol, spaces scratched, counts showing).

    `symbols` maps a name to (count, need).
    """
    names = list(symbols)
    counts = [count for count, _ in symbols.values()]
    counts.append(spaces - sum(counts))
    allowed = spaces if max_scratches is None else min(spaces, max_scratches)
    endings, open_cards = Counter(), {(0,) * len(counts): Fraction(1)}
    for scratched in range(allowed):
        following = Counter()
        for showing, chance in open_cards.items():
            for i, count in enumerate(counts):
                if showing[i] == count:
                    continue
                after = (*showing[:i], showing[i] + 1, *showing[i + 1 :])
                next_chance = chance * Fraction(count - showing[i], spaces - scratched)
                if i < len(names) and after[i] == symbols[names[i]][1]:
                    endings[names[i], scratched + 1, after] += next_chance
                else:
                    following[after] += next_chance
        open_cards = following
    for showing, chance in open_cards.items():
        endings[None, allowed, showing] += chance
    return endings
