# cython: annotation_typing=False, infer_types=True
"""A model of one round of a match, and of the race to the goal after it.

docs/internals/match-model.md gives the reasons. A round's outcomes are numbered: 0 is a bust, and
1 + n is a gain of n on the present score. Totals count from the goal, so 0 reaches it.
"""

# ruff: noqa: F403, F405
from collections.abc import Sequence

from ...python.match.primitives import *

VERSION = built_version()
NEGLIGIBLE = 1e-9
SAFE_DRAWS = 2.0  # the most that a second chance which has yet to come is worth
RARE = 0.05  # a share of a state's hands that is too small to follow to a full hand


class Cards:
    """A deck's numbers and modifiers. A pile counts each, then second chances and attacks."""

    def __init__(
        self, numbers: Sequence[int], modifiers: Sequence[tuple[int, int]], full: int, bonus: int
    ) -> None:
        self.memory: Memory = []
        self.numbers, self.kinds = len(numbers), len(numbers) + len(modifiers)
        self.full, self.bonus = full, bonus
        self.points, self.times = floats(self.memory, self.kinds), floats(self.memory, self.kinds)
        for kind in range(self.numbers):
            self.points[kind] = numbers[kind]
        for kind in range(self.numbers, self.kinds):
            self.points[kind], self.times[kind] = modifiers[kind - self.numbers]


class Hand:
    """How a hand may grow, as a Markov chain in which every move leads to a later state.

    State 0 is the hand as it is. Each other state stands for all the hands with one gain, with the
    second chance of state 0 or without. The first `draws_left` cards come from the pile, and the
    rest from the discards. A hand that gains `most` or more draws no further.
    """

    def __init__(
        self,
        cards: Cards,
        pile: Sequence[int],
        discards: Sequence[int],
        draws_left: float,
        held: Sequence[int],
        factor: float,
        is_protected: bool,
        most: int,
    ) -> None:
        self.memory: Memory = []
        slots = 2 * most + 3
        self.outcome, self.first_move = ints(self.memory, slots), ints(self.memory, slots + 1)
        # Of the cards that change a state, the share that bust it; of all cards, those that do.
        self.bust, self.pace = floats(self.memory, slots), floats(self.memory, slots)
        self.full = floats(self.memory, slots)  # the share of its hands that have ended the round
        moves = (1 + (most + 1) * (1 + is_protected)) * min(cards.kinds + cards.numbers + 2, slots)
        self.to, self.chance = ints(self.memory, moves), floats(self.memory, moves)
        self.size, self.outcomes, self.highest = 0, most + 2, float(most)
        growth = _Growth(self, cards, held, factor, most)
        growth.link(pile, discards, draws_left, is_protected)

    def gain(self, outcome: int) -> float:
        return self.highest if outcome == self.outcomes - 1 else outcome - 1.0

    def after_draws(self, draws: int, reach: Floats) -> float:
        """Fill in the chance of each state after that many draws, and return that of a bust."""
        reach[0], bust = 1.0, 0.0
        for _ in range(draws):
            for state in range(self.size - 1, -1, -1):
                going = reach[state] * self.pace[state] * (1 - self.full[state])
                bust += going * self.bust[state]
                self.pass_on(state, going, reach)
        return bust

    def pass_on(self, state: int, going: float, reach: Floats) -> None:
        if going:
            reach[state] -= going
            for move in range(self.first_move[state], self.first_move[state + 1]):
                reach[self.to[move]] += going * self.chance[move]

    def draw_value(self, state: int, values: Floats, at: int, if_bust: float) -> float:
        value = self.bust[state] * if_bust
        for move in range(self.first_move[state], self.first_move[state + 1]):
            value += self.chance[move] * values[at + self.to[move]]
        return value

    def add_draw(self, state: int, values: Floats, to: Floats, width: int) -> None:
        """As `draw_value` without the bust, for tables that have a row for each state."""
        for move in range(self.first_move[state], self.first_move[state + 1]):
            add_scaled(to, state * width, values, self.to[move] * width, width, self.chance[move])


class _Growth:
    """Finds a hand's states and moves, by following it as it draws and draws.

    Until the states are numbered, a gain has two slots: with a second chance, and then without.
    A hand of n new cards comes by each of them last in one case of n. So n times the flow into a
    slot by one card is the share of its hands that hold that card, which gives the slot's risk.
    """

    def __init__(
        self, hand: Hand, cards: Cards, held: Sequence[int], factor: float, most: int
    ) -> None:
        self.memory: Memory = []
        self.hand, self.cards, self.factor, self.most = hand, cards, factor, most
        self.slots, self.room = 2 * most + 3, cards.full - len(held)
        self.is_held = ints(self.memory, self.cards.kinds)
        for kind in held:
            self.is_held[kind] = 1
        self.piles = floats(self.memory, 2 * (self.cards.kinds + 2))  # and then the discards
        # The chance that the next card is a new one of each kind, or else a second chance.
        self.next = floats(self.memory, self.cards.kinds + 1)
        # The chance to reach each slot with room for a number, and with a full hand.
        self.open, self.ended = floats(self.memory, self.slots), floats(self.memory, self.slots)
        # Each slot's sums over its open hands: of the cards drawn, of those of each kind, and of
        # the hands with each count of new numbers.
        self.drawn = floats(self.memory, self.slots)
        self.holding = floats(self.memory, self.slots * self.cards.kinds)
        self.counts = floats(self.memory, self.slots * self.room)
        self.last_move = ints(self.memory, self.slots)  # one past the newest move to each slot
        self.moves, self.excess = 0, 0.0

    def link(
        self, pile: Sequence[int], discards: Sequence[int], draws_left: float, is_protected: bool
    ) -> None:
        hand, kinds = self.hand, self.cards.kinds + 2
        for kind in range(kinds):
            self.piles[kind], self.piles[kinds + kind] = pile[kind], discards[kind]
        later_left = draws_left
        if draws_left < sum(pile) + 1:  # later draws are of cards that are no attacks
            later_left = draws_left * (1 - pile[kinds - 1] / max(sum(pile), 1))
        states, self.is_protected = ints(self.memory, self.slots), is_protected
        self.open[0] = self.counts[0] = 1.0
        for slot in range(self.slots):
            reach = self.open[slot] + self.ended[slot]
            if not reach:
                continue
            self.slot, self.gain = slot, max(slot - 1, 0) // 2
            self.is_bare = slot % 2 == 0 if slot else not self.is_protected
            states[slot] = hand.size
            hand.outcome[hand.size], hand.full[hand.size] = 1 + self.gain, self.ended[slot] / reach
            if self.gain < self.most and self.open[slot]:
                self.draw(later_left if slot else draws_left)
            hand.size += 1
            hand.first_move[hand.size] = self.moves
        for move in range(self.moves):
            hand.to[move] = states[hand.to[move]]
        reach = 0.0
        for slot in range(self.slots - 2, self.slots):
            reach += self.open[slot] + self.ended[slot]
        if reach:
            hand.highest += whole(self.excess / reach + 0.5)

    def draw(self, draws_left: float) -> None:
        """List the moves from the slot, and pass its hands on."""
        hand, cards, slot = self.hand, self.cards, self.slot
        at, each = slot * cards.kinds, 1 / self.open[slot]
        self.cards_drawn, points = self.drawn[slot] * each + 1, 0.0
        for kind in range(cards.kinds):
            self.holding[at + kind] = min(self.holding[at + kind] * each, 1.0)
            self.next[kind] = 0.0
        self.next[cards.kinds] = self.duplicate = 0.0
        unmet = 1 - self.add_pile(0, min(draws_left - self.cards_drawn + 1, 1.0), 1.0)
        self.add_pile(cards.kinds + 2, unmet, 0.0)
        fresh = fresh_points = 0.0
        for kind in range(cards.numbers):
            points += (self.holding[at + kind] + self.is_held[kind]) * cards.points[kind]
            fresh += self.next[kind]
            fresh_points += self.next[kind] * cards.points[kind]
        filling = self.counts[(slot + 1) * self.room - 1] * each
        for kind in range(cards.kinds):
            self.draw_card(kind, points, filling)
        if not self.is_bare:
            self.grow(2 * self.gain + 2, self.duplicate, 0)
        else:  # a second chance stands for the safe draws that it is worth
            draws = min(fresh / (self.duplicate + NEGLIGIBLE), SAFE_DRAWS)
            gain = draws * fresh_points / fresh if fresh_points else self.mean_new_discard()
            if fresh_points or gain:
                step, chance = max(gain * self.factor, 1.0), self.next[cards.kinds]
                self.grow(self.slot_after(step, chance), chance, 0)
        changing = bust = self.duplicate if self.is_bare else 0.0
        for move in range(hand.first_move[hand.size], self.moves):
            changing += hand.chance[move]
        if not slot:  # cards that change nothing are left out of all moves but the very first
            self.cards_drawn = 0.0
            self.grow(1 + self.is_bare, 1 - changing, 0)
            changing = 1.0
        if changing > NEGLIGIBLE:
            each = 1 / changing
            hand.bust[hand.size], hand.pace[hand.size] = bust * each, min(changing, 1.0)
            for move in range(hand.first_move[hand.size], self.moves):
                hand.chance[move] *= each

    def add_pile(self, start: int, chance: float, taken: float) -> float:
        """The next card comes from one pile with this chance, which is returned if it has a card.

        `taken` is 1 if the hands' new cards came from that pile, and 0 if not.
        """
        if chance < NEGLIGIBLE:
            return 0.0
        cards, piles, at = self.cards, self.piles, self.slot * self.cards.kinds
        size = piles[start + cards.kinds] + piles[start + cards.kinds + 1]
        for kind in range(cards.kinds):
            size += max(piles[start + kind] - taken * self.holding[at + kind], 0.0)
        if size < 0.5:
            return 0.0
        each, duplicates = chance / size, 0.0
        for kind in range(cards.kinds):
            copies, held = piles[start + kind], self.holding[at + kind]
            left = max(copies - taken * held, 0.0)
            new = copies * (1 - held - self.is_held[kind]) if kind < cards.numbers else left
            self.next[kind] += new * each
            duplicates += max(left - new, 0.0)
        if self.is_bare and self.is_protected:  # one was spent
            duplicates = max(duplicates - taken, 0.0)
        self.duplicate += duplicates * each
        self.next[cards.kinds] += piles[start + cards.kinds] * each
        return chance

    def mean_new_discard(self) -> float:
        """What one safe draw brings after a reshuffle, for when the pile has no new number."""
        cards, copies, points = self.cards, NEGLIGIBLE, 0.0
        for kind in range(cards.numbers):
            held = self.holding[self.slot * cards.kinds + kind] + self.is_held[kind]
            new = self.piles[cards.kinds + 2 + kind] * (1 - held)
            copies += new
            points += new * cards.points[kind]
        return points / copies

    def draw_card(self, kind: int, points: float, filling: float) -> None:
        """The numbers held sum to `points`, and one more fills that share of the hands."""
        cards, chance, numbers = self.cards, self.next[kind], 0
        if chance < NEGLIGIBLE:
            return
        if kind < cards.numbers:
            step, numbers = cards.points[kind] * self.factor, 1
            if filling > RARE:
                to = self.slot_after(step + cards.bonus, chance * filling)
                self.ended[to] += chance * filling * self.open[self.slot]
                self.add_move(to, chance * filling)
                chance *= 1 - filling
        else:
            step = cards.points[kind] + (cards.times[kind] - 1) * self.factor * points
        if step >= 0.5:
            to = self.slot_after(step, chance)
            self.grow(to, chance, numbers)
            flow = chance * self.open[self.slot]
            self.holding[to * cards.kinds + kind] += flow * self.cards_drawn

    def slot_after(self, step: float, chance: float) -> int:
        gain = self.gain + step
        if gain > self.most:
            self.excess += min(gain - self.most, self.most) * chance * self.open[self.slot]
        return 1 + 2 * whole(min(gain + 0.5, self.most)) + self.is_bare

    def grow(self, to: int, chance: float, numbers: int) -> None:
        """With this chance the hands move to another slot, and hold so many `numbers` more."""
        if chance > NEGLIGIBLE:
            counts, room, flow = self.counts, self.room, chance * self.open[self.slot]
            self.open[to] += flow
            self.drawn[to] += flow * self.cards_drawn
            source = self.slot * room
            flow /= max(self.open[self.slot] - numbers * counts[source + room - 1], 1e-300)
            add_scaled(counts, to * room + numbers, counts, source, room - numbers, flow)
            self.add_move(to, chance)

    def add_move(self, to: int, chance: float) -> None:
        if self.last_move[to] <= self.hand.first_move[self.hand.size]:
            self.hand.to[self.moves] = to
            self.moves += 1
            self.last_move[to] = self.moves
        self.hand.chance[self.last_move[to] - 1] += chance


def strength(total: float, lead: float, steepness: float, cushion: float) -> float:
    """Between rounds, the chance to win follows one's share of this. Both totals are below 0."""
    least = cushion * cushion
    ahead = sqrt(sqrt(lead * lead + least)) - sqrt(sqrt(total * total + least))
    return exp(min(max(steepness * ahead, -100.0), 100.0))


def bent(share: float, bend: float) -> float:
    """A share of the strength as a chance. This brings it nearer to the normal curve."""
    spread = share * (1 - share)
    return share + bend * spread * spread * (1 - 2 * share)


class Player:
    """One who has `total` now or `bust_total` after a bust, and must make `owed` draws."""

    def __init__(self, hand: Hand, total: float, bust_total: float, owed: int) -> None:
        self.memory: Memory = []
        self.hand, self.chance = hand, 0.0
        self.start = floats(self.memory, self.hand.size)  # the chance of each state after them
        self.early_bust = self.hand.after_draws(owed, self.start)
        outcomes, now = self.hand.outcomes, float(total)
        self.totals, self.strengths = floats(self.memory, outcomes), floats(self.memory, outcomes)
        self.totals[0], self.horizon = bust_total, now + outcomes - 2  # which it is followed to
        for outcome in range(1, outcomes):
            self.totals[outcome] = now + self.hand.gain(outcome)
        # The chance of each outcome as the player means to play, and that of no higher outcome
        # for one who draws until it is enough.
        self.endings, self.peaks = floats(self.memory, outcomes), floats(self.memory, outcomes)
        # The chance to end short of the goal, and the mean and variance of the strength then.
        self.short = self.mean = self.variance = 0.0

    def distribution(self) -> list[tuple[float, float]]:
        """Each total that the round may end on, and its chance."""
        return [(self.totals[at], self.endings[at]) for at in range(self.hand.outcomes)]

    def beaten_by(self, total: float) -> float:
        """The chance that this player, who chases that total, ends below it. A tie is a half."""
        return (self.at_most(total - 1) + self.at_most(total)) / 2

    def at_most(self, total: float) -> float:
        last = self.hand.outcomes - 1
        if total < self.totals[0] or total >= self.totals[last]:
            return 1.0 if total >= self.totals[0] else 0.0
        outcome = whole(min(max(1 + total - self.totals[1], 0.0), last - 1))
        return max(self.peaks[outcome], self.endings[0])

    def mean_of(self, values: Floats, at: int, stride: int, if_bust: float) -> float:
        """The mean of a value for each state, once the owed draws are made."""
        mean = self.early_bust * if_bust
        for state in range(self.hand.size):
            mean += self.start[state] * values[at + state * stride]
        return mean


class Round:
    """The players' chances to win the match, from the round in play.

    At each choice, a draw is denied with chance `frozen`, and a stay with chance `pushed`.
    """

    def __init__(
        self,
        players: list[Player],
        frozen: float,
        pushed: float,
        steepness: float,
        cushion: float,
        bend: float,
    ) -> None:
        self.players, self.frozen, self.pushed, self.bend = players, frozen, pushed, bend
        self.play_for_points(steepness, cushion)

    def play_for_points(self, steepness: float, cushion: float) -> None:
        """Each player also chases any total that would otherwise win the match."""
        lead = bar = -1e300  # the best total, and the best that can no longer change
        for player in self.players:
            lead = max(lead, player.totals[1])
            if not player.hand.pace[0]:
                bar = max(bar, player.totals[1])
        for player in self.players:
            memory: Memory = []
            points = floats(memory, player.hand.outcomes)
            for outcome in range(player.hand.outcomes):
                total = player.totals[outcome]
                player.strengths[outcome] = strength(
                    min(total, -1.0), min(lead, -1.0), steepness, cushion
                )
                if bar < 0 or total > bar:
                    points[outcome] = total - player.totals[0]
            self.plan(player, points)

    def adapt(self) -> None:
        """Each player in turn stops playing for points, and plays to win against the others."""
        self.level_tops()
        for player in self.players:
            self.find_peaks(player)
        for player in self.players:
            memory: Memory = []
            self.plan(player, self.utility(player, memory))

    def level_tops(self) -> None:
        """Hands that are followed up to one total tie there, as the model cannot tell them apart.

        A rival whose mean total past it was one point higher would otherwise win every such case.
        """
        horizon = top = -1e300
        for player in self.players:
            horizon = max(horizon, player.horizon)
        for player in self.players:
            if player.horizon == horizon:
                top = max(top, player.totals[player.hand.outcomes - 1])
        for player in self.players:
            if player.horizon == horizon and player.totals[player.hand.outcomes - 1] >= 0:
                player.totals[player.hand.outcomes - 1] = top

    def values(self, me: Player, owed: int) -> tuple[float, float]:
        """The chance to win by staying now, and by `owed` draws and then playing on.

        The player has no sight of the other hands.
        """
        memory: Memory = []
        utility, drawn = self.utility(me, memory), Player(me.hand, 0, 0, owed)
        return utility[1], self.solve(drawn, utility, floats(memory, me.hand.size))

    def point_values(self, me: Player) -> tuple[float, float]:
        """The mean total by staying now, and by playing on for points."""
        memory: Memory = []
        return me.totals[1], self.solve(me, me.totals, floats(memory, me.hand.size))

    def choose(self, draw: float, stay: float) -> float:
        return stay + (1 - self.frozen if draw > stay else self.pushed) * (draw - stay)

    def solve(self, me: Player, utility: Floats, draws: Floats) -> float:
        """Backward induction over one hand, which fills in the chance of a draw at each state."""
        memory: Memory = []
        hand = me.hand
        values = floats(memory, hand.size)
        for state in range(hand.size - 1, -1, -1):
            values[state] = stay = utility[hand.outcome[state]]
            if hand.pace[state]:
                more = hand.draw_value(state, values, 0, utility[0]) - stay
                draws[state] = 1 - self.frozen if more > NEGLIGIBLE * abs(stay) else self.pushed
                draws[state] *= 1 - hand.full[state]
                values[state] += draws[state] * more
        return me.mean_of(values, 0, 1, utility[0])

    def plan(self, me: Player, utility: Floats) -> None:
        """Find how the player's round ends if they play for this, and what others need of that."""
        memory: Memory = []
        hand, endings = me.hand, me.endings
        draws, reach = floats(memory, hand.size), floats(memory, hand.size)
        me.chance = self.solve(me, utility, draws)
        add_scaled(reach, 0, me.start, 0, hand.size, 1.0)
        for outcome in range(hand.outcomes):
            endings[outcome] = 0.0 if outcome else me.early_bust
        for state in range(hand.size):
            going = reach[state] * draws[state]
            hand.pass_on(state, going, reach)
            endings[0] += going * hand.bust[state]
            endings[hand.outcome[state]] += reach[state]
        short = mean = square = 0.0
        for outcome in range(hand.outcomes):
            if me.totals[outcome] < 0:
                short += endings[outcome]
                mean += endings[outcome] * me.strengths[outcome]
                square += endings[outcome] * me.strengths[outcome] * me.strengths[outcome]
        me.short, me.mean = short, mean / short if short > 0 else 0.0
        me.variance = max(square / short - me.mean * me.mean, 0.0) if short > 0 else 0.0

    def find_peaks(self, me: Player) -> None:
        """Only a bust on a draw that was no choice loses what was reached before it."""
        memory: Memory = []
        hand, peaks = me.hand, me.peaks
        reach = floats(memory, hand.size)
        add_scaled(reach, 0, me.start, 0, hand.size, 1.0)
        peaks[0] = me.early_bust
        for state in range(hand.size):
            free = (1 - self.frozen) * (1 - hand.full[state]) if hand.pace[state] else 0.0
            going = reach[state] * free
            hand.pass_on(state, going, reach)
            peaks[0] += going * hand.bust[state] * self.pushed
            peaks[hand.outcome[state]] += reach[state] + going * hand.bust[state] * (
                1 - self.pushed
            )
        for outcome in range(1, hand.outcomes):
            peaks[outcome] += peaks[outcome - 1]

    def utility(self, me: Player, memory: Memory) -> Floats:
        """The chance to win after each outcome."""
        field, utility = Field(self.players, me, None), floats(memory, me.hand.outcomes)
        for outcome in range(me.hand.outcomes):
            if me.totals[outcome] >= 0:
                utility[outcome] = field.beaten_by(me.totals[outcome])
            else:
                utility[outcome] = field.later(me.strengths[outcome], 0.0, self.bend)
        return utility

    def duel(self, me: Player, rival: Player, i_start: bool) -> tuple[float, float]:
        """As `values`, but two players take turns in sight of each other, the rival to beat me."""
        memory: Memory = []
        mine, theirs = me.hand, rival.hand
        final = self.final_chances(me, rival, memory)
        flipped = floats(memory, mine.outcomes * theirs.outcomes)
        for i in range(mine.outcomes):
            for j in range(theirs.outcomes):
                flipped[j * mine.outcomes + i] = -final[i * theirs.outcomes + j]
        # The worth of each state once the other player is out; the rival's is minus my chance.
        i_go_on = self.alone(mine, final, theirs.outcomes, memory)
        they_go_on = self.alone(theirs, flipped, mine.outcomes, memory)

        # My chance at each pair of states, with me to choose and with the rival to choose.
        width = theirs.size
        my_turn, their_turn = floats(memory, mine.size * width), floats(memory, mine.size * width)
        play = 0.0
        for a in range(mine.size - 1, -1, -1):
            row, i = a * width, mine.outcome[a]
            mine.add_draw(a, their_turn, my_turn, width)
            for b in range(width):
                draw = my_turn[row + b] - mine.bust[a] * they_go_on[b * mine.outcomes]
                value = -they_go_on[b * mine.outcomes + i]
                if mine.pace[a]:
                    value = self.choose(draw, value)
                ended = final[i * theirs.outcomes + theirs.outcome[b]]
                my_turn[row + b] = value + theirs.full[b] * (ended - value)
            if_bust = i_go_on[a * theirs.outcomes]
            for b in range(width):
                value = i_go_on[a * theirs.outcomes + theirs.outcome[b]]
                if theirs.pace[b]:
                    value = -self.choose(-theirs.draw_value(b, my_turn, row, if_bust), -value)
                ended = final[i * theirs.outcomes + theirs.outcome[b]]
                their_turn[row + b] = value + mine.full[a] * (ended - value)
            if me.start[a]:
                opening = my_turn if i_start else their_turn
                play += me.start[a] * rival.mean_of(opening, row, 1, if_bust)
        play -= me.early_bust * rival.mean_of(they_go_on, 0, mine.outcomes, -final[0])
        stay = -rival.mean_of(they_go_on, 1, mine.outcomes, -final[theirs.outcomes])
        return stay, play

    def final_chances(self, me: Player, rival: Player, memory: Memory) -> Floats:
        """My chance to win, with a row for each outcome of mine and a column for each of theirs."""
        field, width = Field(self.players, me, rival), rival.hand.outcomes
        final = floats(memory, me.hand.outcomes * width)
        for i in range(me.hand.outcomes):
            total = me.totals[i]
            if total >= 0:
                chance = field.beaten_by(total)
                for j in range(width):
                    if total >= rival.totals[j]:
                        final[i * width + j] = chance if total > rival.totals[j] else chance / 2
            else:
                for j in range(width):
                    if rival.totals[j] < 0:
                        final[i * width + j] = field.later(
                            me.strengths[i], rival.strengths[j], self.bend
                        )
        return final

    def alone(self, hand: Hand, final: Floats, width: int, memory: Memory) -> Floats:
        """As `solve`, for each of `width` utilities at once."""
        values = floats(memory, hand.size * width)
        for state in range(hand.size - 1, -1, -1):
            row, stays = state * width, hand.outcome[state] * width
            if not hand.pace[state]:
                add_scaled(values, row, final, stays, width, 1.0)
                continue
            hand.add_draw(state, values, values, width)
            bust, full = hand.bust[state], hand.full[state]
            for column in range(width):
                stay = final[stays + column]
                value = self.choose(values[row + column] + bust * final[column], stay)
                values[row + column] = value + full * (stay - value)
        return values


class Field:
    """The players other than `me` and the `rival`, whose rounds are taken to be independent."""

    def __init__(self, players: list[Player], me: Player, rival: Player | None) -> None:
        self.others: list[Player] = []
        self.gather(players, me, rival)

    def gather(self, players: list[Player], me: Player, rival: Player | None) -> None:
        self.short, self.mean, variance = 1.0, 0.0, 0.0
        for player in players:
            if player is not me and player is not rival:
                self.others.append(player)
                self.short *= player.short
                self.mean += player.mean
                variance += player.variance
        self.spread = variance / self.mean if self.mean else 0.0

    def beaten_by(self, total: float) -> float:
        chance = 1.0
        for player in self.others:
            chance *= player.beaten_by(total)
        return chance

    def later(self, mine: float, rivals: float, bend: float) -> float:
        """The chance that none of them reaches the goal now, and that I win a later round.

        The sum of their strengths stands in as one of two values, with its mean and variance.
        """
        known = mine + rivals
        everyone = known + self.mean
        share = mine * (everyone + self.spread) / (everyone * everyone + known * self.spread)
        return self.short * bent(share, bend)
