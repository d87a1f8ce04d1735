"""A second referee, written straight from the rules, with a real pile and players who guess."""

from collections import Counter
from math import prod

SECOND, FREEZE, THREE = "second-chance", "freeze", "flip-three"


class RoundOver(Exception):
    pass


class Referee:
    """Plays a random match. `log` has each call for `Match`, with the table just before it."""

    def __init__(self, players, deck, goal, first, random):
        self.random, self.seats, self.log, self.seen = random, range(players), [], Counter()
        self.pile, self.discards = list(Counter(deck).elements()), []
        random.shuffle(self.pile)
        self.totals, self.rounds = [0] * players, []
        while max(self.totals) < goal or self.totals.count(max(self.totals)) > 1:
            self.seen["shared lead"] += max(self.totals) >= goal
            self.play_round([(first + len(self.rounds) + step) % players for step in self.seats])
        self.winner = self.totals.index(max(self.totals))

    def play_round(self, order):
        self.hands, self.table = [[] for _ in self.seats], []
        self.status = ["playing" if seat in order else "left" for seat in self.seats]
        try:
            for seat in order:
                if self.status[seat] == "playing":
                    self.deal(seat)
            while "playing" in self.status:
                for seat in order:
                    if self.status[seat] != "playing":
                        continue
                    self.take_turn(seat)
        except RoundOver:
            pass
        self.rounds.append(tuple(map(self.score, self.seats)))
        self.totals = [a + (b or 0) for a, b in zip(self.totals, self.rounds[-1], strict=True)]
        self.discards += self.table + [card for hand in self.hands for card in hand]

    def deal(self, seat):
        self.draw(seat, 1)

    def take_turn(self, seat):
        self.need_a_card()
        if self.hands[seat] and self.random.random() < 0.2:
            self.note(seat, "stay")
            self.status[seat] = "stayed"
        else:
            self.draw(seat, 1)

    def score(self, seat):
        numbers = [card for card in self.hands[seat] if isinstance(card, int)]
        words = [card for card in self.hands[seat] if isinstance(card, str)]
        score = sum(numbers) * prod(int(card[1:]) for card in words if card[0] == "x")
        score += sum(int(card) for card in words if card[0] == "+") + 15 * (len(numbers) == 7)
        return 0 if self.status[seat] == "bust" else score

    def note(self, due, *call):
        hands = list(zip(self.totals, map(tuple, self.hands), self.status, strict=True))
        self.log.append((call, (due, hands, Counter(self.pile), Counter(self.discards))))

    def need_a_card(self):
        if not self.pile and not self.discards:
            self.seen["no cards"] += 1
            raise RoundOver

    def draw(self, seat, cards):
        hand, waiting = self.hands[seat], []
        for _ in range(cards):
            if self.status[seat] != "left":
                self.need_a_card()
            if self.status[seat] == "left":
                break
            source = self.pile or self.random.sample(self.discards, len(self.discards))
            self.note(seat, "flip", source[-1])
            if not self.pile:
                self.seen["reshuffle"] += 1
                self.pile, self.discards = source, []
            card = self.pile.pop()
            if card in (FREEZE, THREE):
                self.table.append(card)
                waiting.append(card)
            elif card == SECOND and SECOND in hand:
                taker = self.choose(seat, lambda other: SECOND not in self.hands[other])
                self.seen["spare discarded" if taker is None else "spare given"] += 1
                (self.discards if taker is None else self.hands[taker]).append(card)
            elif isinstance(card, int) and card in hand and SECOND in hand:
                hand.remove(SECOND)
                self.discards += [card, SECOND]
            else:
                hand.append(card)
                if isinstance(card, int) and hand.count(card) == 2:
                    self.status[seat] = "bust"
                    break
                if sum(isinstance(held, int) for held in hand) == 7:
                    self.seen["seven"] += 1
                    raise RoundOver
        self.seen["two waiting"] += len(waiting) > 1
        for card in waiting:
            if self.status[seat] in ("bust", "left"):
                self.seen["cancelled"] += 1
                return
            taker = self.choose(seat, lambda other: True)
            if taker is not None and card == FREEZE:
                self.status[taker] = "stayed"
            elif taker is not None:
                self.draw(taker, 3)

    def choose(self, giver, is_able):
        able = [seat for seat in self.seats if self.status[seat] == "playing" and is_able(seat)]
        taker = self.random.choice(able) if able else None
        if len(able) > 1:
            self.note(giver, "give", taker)
        return taker
