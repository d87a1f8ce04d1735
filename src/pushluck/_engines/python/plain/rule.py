"""Which hands are live, that is, draw again: for the average, a stay-at rule or a target."""

from math import inf

from ...objective import FOR_TARGET, STAY_AT

Hand = tuple[int, int, int, int, int]  # gain, score, busts, a bit for each card held, and ways


class LiveTest:
    """A hand with room is live below `stay_at`, or with a positive gain and up to `most_busts`.

    `values` has the extras, and then the numbers from the largest down. With `may_fall_short`, a
    cap can put `stay_at` out of a hand's reach, and then only its gain counts.
    """

    def __init__(
        self, values: list[int], extras: int, room: int | None, score: int, rule: int, target: int
    ) -> None:
        self._values, self._extras, self._room = values, extras, room
        self.stay_at, self.most_busts, self.may_fall_short = 0, inf, False
        self.highest = self.lowest_end = surely_in_reach = self._highest_score(score, 0)
        if room:
            smallest = len(values) - room
            self.lowest_end = score + sum(values[smallest:])
            all_but_one = (1 << len(values)) - (2 << smallest)
            surely_in_reach = self._highest_score(self.lowest_end - values[smallest], all_but_one)
        if rule == STAY_AT:
            self.stay_at, self.most_busts = max(min(target, self.highest + 1), 0), -1
        elif rule == FOR_TARGET and 0 < target <= self.highest:
            # Past the target, only a draw that risks nothing keeps the chance at 1.
            self.stay_at, self.most_busts = target, 0
            self.may_fall_short = target > surely_in_reach
        # Otherwise every way to play has the same chance, and the average decides.

    def taken(self, held: int) -> int:
        """How many of the cards take up room."""
        return (held >> self._extras).bit_count()

    def draws_on(self, hand: Hand) -> bool:
        gain, score, busts, held, _ = hand
        if self._room is not None and self.taken(held) >= self._room:
            return False
        if score >= self.stay_at:
            return gain > 0 and busts <= self.most_busts
        is_sure = gain > 0 or not self.may_fall_short
        return is_sure or self._highest_score(score, held) >= self.stay_at

    def _highest_score(self, score: int, held: int) -> int:
        """With the best cards that there is room for."""
        if self._room == self.taken(held):
            return score
        left = [value for place, value in enumerate(self._values) if not held >> place & 1]
        if self._room is None:
            return score + sum(left)
        return score + sum(left[: self._extras + self._room - held.bit_count()])
