"""The second referee at a table where people come and go, look away and reshuffle early."""

from collections import Counter

from flip7.referee import Referee, RoundOver


class RealTable(Referee):
    """Inside, a player keeps the number that they came with, and `seating` has the order.

    Each call in `log` is a method's name, its arguments and its keywords, and is followed by
    the names and the table just before it, in seat order.
    """

    def __init__(self, players, deck, goal, random):
        self.random, self.log, self.seen, self.goal = random, [], Counter(), goal
        self.pile, self.discards = list(Counter(deck).elements()), []
        random.shuffle(self.pile)
        self.seating, self.names = list(range(players)), [f"P{n}" for n in range(players)]
        self.totals, self.rounds, self.gone, first = [0] * players, [], set(), 0
        while not self.rounds or self.leader() is None:
            self.hands, self.table, self.typed = [[] for _ in self.seats], [], None
            self.status = ["left" if one in self.gone else "playing" for one in self.seats]
            while self.typed is None and random.random() < 0.3:
                self.interrupt("playing")
                first = self.present_from(first)[0]
            self.play_round(self.present_from(first))
            first = self.present_from(self.seating[(self.seat(first) + 1) % len(self.seats)])[0]
        self.winner = self.seat(self.leader())

    @property
    def seats(self):
        return range(len(self.names))

    def seat(self, player):
        return self.seating.index(player)

    def in_seat_order(self, values):
        """Those who came later than `values` get None."""
        return tuple(values[one] if one < len(values) else None for one in self.seating)

    def present_from(self, player):
        order = self.seating[self.seat(player) :] + self.seating[: self.seat(player)]
        return [one for one in order if one not in self.gone]

    def leader(self):
        best = max(self.totals[one] for one in self.present_from(0))
        leaders = [one for one in self.present_from(0) if self.totals[one] == best]
        return leaders[0] if len(leaders) == 1 and best >= self.goal else None

    def note(self, due, method, *arguments, **keywords):
        arguments = (self.seat(*arguments),) if method == "give" else arguments
        players = list(zip(self.totals, map(tuple, self.hands), self.status, strict=True))
        table = self.in_seat_order(players), Counter(self.pile), Counter(self.discards)
        due = None if due is None else self.seat(due)
        self.log.append(((method, arguments, keywords), due, self.in_seat_order(self.names), table))

    def deal(self, seat):
        self.seen["may stay in the deal"] += bool(self.hands[seat])
        self.take_turn(seat)

    def need_a_card(self):
        if self.typed is None:
            super().need_a_card()
            if (self.table or any(self.hands)) and self.random.random() < 0.04:
                self.interrupt("joining")
        if self.typed is not None:
            raise RoundOver

    def score(self, seat):
        if self.typed is not None:
            return self.typed[seat]
        return None if self.status[seat] in ("left", "joining") else super().score(seat)

    def interrupt(self, newcomer):
        """`newcomer` is the status of anyone who joins now."""
        random, one = self.random, self.random.choice(self.seating)
        what = random.choice(["join", "leave", "rename", "goal", "total", "reshuffle", "scores"])
        name, points = f"N{len(self.log)}", random.randrange(self.goal)
        if what == "join" and one in self.gone:
            what = "come back"
            self.note(None, "join", self.names[one])
            self.gone.remove(one)
            self.status[one] = newcomer
        elif what == "join":
            self.note(None, "join", name, after=self.seat(one), total=points)
            self.seating.insert(self.seat(one) + 1, len(self.names))
            self.names.append(name)
            self.totals.append(points)
            self.hands.append([])
            self.status.append(newcomer)
        elif what == "leave":
            if one in self.gone or len(self.present_from(0)) == 2:
                return
            self.note(None, "leave", self.seat(one))
            self.gone.add(one)
            self.table += self.hands[one]
            self.hands[one].clear()
            self.status[one] = "left"
        elif what == "rename":
            self.note(None, "rename", self.seat(one), name)
            self.names[one] = name
        elif what == "goal":
            self.goal = random.randrange(40, 120)
            self.note(None, "set_goal", self.goal)
        elif what == "total":
            self.note(None, "set_total", self.seat(one), points)
            self.totals[one] = points
        elif what == "reshuffle":
            self.note(None, "reshuffle")
            cards = self.pile + self.discards
            self.pile, self.discards = random.sample(cards, len(cards)), []
        else:
            out = ("left", "joining")
            self.typed = [None if it in out else random.randrange(30) for it in self.status]
            self.note(None, "score_round", self.in_seat_order(self.typed))
        self.seen[what, newcomer] += 1
