"""The sums behind the chances of a match. The twin, python/match.py, explains them."""

cimport cython
from libc.string cimport memset

from .native cimport PL_VERSION, pl_allocate, pl_release

VERSION = PL_VERSION.decode()
OUTCOMES = SIZE

cdef enum:
    SIZE = 160
    MARGINS = 16
    MAX_ROUNDS = 64
    MAX_FINISHES = MARGINS * MAX_ROUNDS + 1
    BARE = 0
    PROTECTED = 1
    OPEN = 2
    BUST = -1

cdef double ROUNDING = 1e-9

ctypedef struct Move:
    double copies
    int to

ctypedef struct Cell:
    int count, points, moves
    double fresh, risk


@cython.final
cdef class Block:
    """Zeroed memory that lives as long as this object."""

    cdef void *start

    def __cinit__(self, double count, size_t item_size):
        self.start = pl_allocate(count + 1, item_size)
        if not self.start:
            raise MemoryError("the system could not give the memory that this match needs")

    def __dealloc__(self):
        pl_release(self.start)


cdef void *allocate(list owner, double count, size_t item_size) except NULL:
    cdef Block block = Block(count, item_size)
    owner.append(block)
    return block.start


cdef inline void add_scaled(double *to, const double *row, double scale, int size) noexcept:
    cdef int i
    for i in range(size):
        to[i] += scale * row[i]


cdef inline double dot(const double *a, const double *b, int size) noexcept:
    """In four sums, which need not wait for each other."""
    cdef double[4] sums = [0, 0, 0, 0]
    cdef int i, j
    for i in range(size // 4):
        for j in range(4):
            sums[j] += a[4 * i + j] * b[4 * i + j]
    for i in range(size - size % 4, size):
        sums[0] += a[i] * b[i]
    return sums[0] + sums[1] + sums[2] + sums[3]


cdef inline double unless_forced(double chance, double forced) noexcept:
    return chance + (1 - chance) * min(forced, 1) if forced > 0 else chance


cdef inline double draw_chance(
    double draw, double stay, double forced, double stopped, double pushed
) noexcept:
    return unless_forced(1 - stopped if draw - stay > ROUNDING * stay else pushed, forced)


@cython.final
cdef class Prospects:
    cdef list blocks
    cdef Cell *cells
    cdef Move *moves  # `kinds` for each cell
    cdef Move *opening
    cdef int *outcome  # `width` for each cell
    cdef double *modifiers  # copies, by lane
    cdef int size, kinds, width, stages, lanes, room, openings
    cdef double cards, second_chances, all_modifiers

    def __init__(
        self, numbers, modifiers, first, later, held,
        double points, double factor, int room, double bonus, bint is_protected,
    ):
        cdef int kind, lane, cell, kinds = len(numbers)
        cdef double busts = 0, added, times, gain
        self.blocks, self.room, self.width = [], room, len(modifiers) + 1
        self.second_chances = later[kinds + self.width - 1]
        self.stages = 1 + (PROTECTED if is_protected else OPEN if self.second_chances else BARE)
        self.lanes = self.stages * self.width
        self.modifiers = <double *>allocate(self.blocks, self.width, sizeof(double))
        self.opening = <Move *>allocate(self.blocks, kinds + self.width + 1, sizeof(Move))
        cdef Move *fresh = <Move *>allocate(self.blocks, kinds, sizeof(Move))  # `to` is the value
        for kind in range(kinds):
            if later[kind] and kind not in held:
                fresh[self.kinds] = Move(later[kind], numbers[kind])
                self.kinds += 1
                self.open(first[kind], 0)
        for kind in held:
            busts += <double>later[kind]
            self.open(first[kind], 0 if is_protected else BUST)
        self.link(fresh, busts)

        cdef int start = self.lanes - self.width
        for kind in range(self.kinds):
            self.opening[kind].to = self.moves[kind].to * self.lanes + start
        self.outcome = <int *>allocate(self.blocks, self.size * self.width, sizeof(int))
        for lane in range(self.width):
            added, times = modifiers[lane - 1] if lane else (0, 1)
            if lane:
                self.modifiers[lane] = later[kinds + lane - 1]
                self.all_modifiers += self.modifiers[lane]
                self.open(first[kinds + lane - 1], start + lane)
            for cell in range(self.size):
                gain = ((points + self.cells[cell].points) * times - points) * factor + added
                gain += bonus * (self.cells[cell].count == room)
                self.outcome[cell * self.width + lane] = 1 + <int>min(max(gain, 0), SIZE - 2)
        self.open(first[kinds + self.width - 1], start - self.width * (self.stages > OPEN))
        self.open(first[kinds + self.width], start)

    cdef void open(self, double copies, int to) noexcept:
        self.opening[self.openings] = Move(copies, to)
        self.openings += 1
        self.cards += copies

    cdef int link(self, const Move *fresh, double busts) except -1:
        cdef int kind, at = 0, top = 0, kinds = self.kinds
        for kind in range(kinds):
            top = max(top, fresh[kind].to)
        cdef int most = (self.room + 1) * (self.room * top + 2) // 2
        self.cells = <Cell *>allocate(self.blocks, most, sizeof(Cell))
        self.moves = <Move *>allocate(self.blocks, <double>most * kinds, sizeof(Move))
        cdef list scratch = []
        cdef double *holding = <double *>allocate(scratch, <double>most * kinds, sizeof(double))
        cdef int *newest = <int *>allocate(scratch, self.room * top + 1, sizeof(int))  # by sum
        cdef Cell *cell
        cdef double weight, share, copies
        cdef int points
        self.size = 1
        while at < self.size and self.cells[at].count < self.room:
            cell = &self.cells[at]
            weight = 0
            for kind in range(kinds):
                weight += holding[at * kinds + kind]
            weight = weight / cell.count if cell.count else 1
            for kind in range(kinds):
                share, copies = holding[at * kinds + kind] / weight, fresh[kind].copies
                cell.risk += share * max(copies - 1, 0)
                if share < 1 - ROUNDING:
                    points = cell.points + fresh[kind].to
                    if self.cells[newest[points]].count <= cell.count:
                        newest[points] = self.size
                        self.cells[self.size] = Cell(cell.count + 1, points, 0, 0, 0)
                        self.size += 1
                    self.moves[at * kinds + cell.moves] = Move(copies * (1 - share), newest[points])
                    cell.moves += 1
                    cell.fresh += copies * (1 - share)
                    holding[newest[points] * kinds + kind] = weight * copies * (1 - share)
            cell.risk += busts
            at += 1
        return 0

    def draw_value(self, utility, double forced, double stopped, double pushed):
        cdef double[SIZE] worths = utility
        cdef list scratch = []
        return self.solve(worths, forced, stopped, pushed, self.table(scratch), self.table(scratch))

    def outcomes(self, utility, double forced, double stopped, double pushed):
        cdef double[SIZE] worths = utility
        cdef list scratch = []
        cdef double *draws = self.table(scratch)
        cdef double value = self.solve(worths, forced, stopped, pushed, self.table(scratch), draws)
        return self.follow(draws, draw_chance(value, worths[1], forced, stopped, pushed), 0, 0, 1)

    def peaks(self, double forced, double stopped, double pushed):
        return self.follow(NULL, unless_forced(1 - stopped, forced), forced, stopped, pushed)

    cdef double *table(self, list owner) except NULL:
        return <double *>allocate(owner, <double>self.size * self.lanes, sizeof(double))

    cdef inline int drawn(self, const Cell *cell, int stage, int modifier) noexcept:
        return max(cell.count + (modifier > 0) + self.stages - 1 - stage, 1)

    cdef inline double cards_at(self, const Cell *cell, int stage, int modifier) noexcept:
        """The cards that change the hand; none if it is full."""
        if cell.count == self.room:
            return 0
        return (
            cell.fresh + cell.risk
            + self.second_chances * (stage == OPEN) + self.all_modifiers * (modifier == 0)
        )

    cdef double solve(
        self, const double *utility, double forced, double stopped, double pushed,
        double *values, double *draws,
    ) noexcept:
        cdef int at, stage, modifier, lane, drawn, width = self.width, lanes = self.lanes
        cdef double stay, cards, worth, chance
        cdef double *here
        cdef const Cell *cell
        cdef Move move
        for at in reversed(range(self.size)):
            cell, here = &self.cells[at], values + at * lanes
            for move in (self.moves + at * self.kinds)[:cell.moves]:
                add_scaled(here, values + move.to * lanes, move.copies, lanes)
            for stage in range(self.stages):
                for modifier in reversed(range(width)):
                    lane = stage * width + modifier
                    worth, stay = here[lane], utility[self.outcome[at * width + modifier]]
                    here[lane] = stay
                    cards = self.cards_at(cell, stage, modifier)
                    if not cards:
                        continue
                    worth += cell.risk * (here[modifier] if stage == PROTECTED else utility[0])
                    if stage == OPEN:
                        worth += self.second_chances * here[lane - width]
                    if not modifier:
                        worth += dot(self.modifiers + 1, here + lane + 1, width - 1)
                    drawn = self.drawn(cell, stage, modifier)
                    worth /= cards
                    chance = draw_chance(worth, stay, forced - drawn, stopped, pushed)
                    draws[at * lanes + lane] = chance
                    here[lane] += chance * (worth - stay)
        worth = 0
        for move in self.opening[:self.openings]:
            worth += move.copies * (utility[0] if move.to == BUST else values[move.to])
        return worth / self.cards

    cdef list follow(
        self, const double *draws, double first, double forced, double stopped, double pushed
    ):
        cdef list scratch = []
        cdef double *reach = self.table(scratch)
        cdef double[SIZE] outcomes
        cdef int at, stage, modifier, lane, outcome, width = self.width, lanes = self.lanes
        cdef double cards, going, owed, lost = unless_forced(pushed, forced)
        cdef double *here
        cdef const Cell *cell
        cdef Move move
        memset(outcomes, 0, sizeof(outcomes))
        outcomes[1] = 1 - first
        for move in self.opening[:self.openings]:
            if move.to == BUST:
                outcomes[0] += first * move.copies / self.cards * lost
                outcomes[1] += first * move.copies / self.cards * (1 - lost)
            else:
                reach[move.to] += first * move.copies / self.cards
        for at in range(self.size):
            cell, here = &self.cells[at], reach + at * lanes
            for stage in reversed(range(self.stages)):
                for modifier in range(width):
                    lane = stage * width + modifier
                    outcome = self.outcome[at * width + modifier]
                    cards = self.cards_at(cell, stage, modifier)
                    owed = forced - self.drawn(cell, stage, modifier)
                    lost = unless_forced(pushed, owed)
                    going = draws[at * lanes + lane] if draws else unless_forced(1 - stopped, owed)
                    going *= here[lane] if cards else 0
                    outcomes[outcome] += here[lane] - going
                    here[lane] = going = going / cards if going else 0  # now for each card
                    if stage == PROTECTED:
                        here[modifier] += cell.risk * going
                    else:
                        outcomes[0] += cell.risk * going * lost
                        outcomes[outcome] += cell.risk * going * (1 - lost)
                    if stage == OPEN:
                        here[lane - width] += self.second_chances * going
                    if not modifier:
                        add_scaled(here + lane + 1, self.modifiers + 1, going, width - 1)
            for move in (self.moves + at * self.kinds)[:cell.moves]:
                add_scaled(reach + move.to * lanes, here, move.copies, lanes)
        return outcomes


@cython.final
cdef class Walk:
    cdef list blocks
    cdef double *table  # MAX_FINISHES for each need, of which `size` are used
    cdef int horizon, size

    def __init__(self, gains, int horizon, int step):
        cdef int need, score, finish, scores = len(gains)
        cdef double chance, done = 0
        self.blocks, self.horizon = [], horizon
        self.table = <double *>allocate(self.blocks, (horizon + 1.0) * MAX_FINISHES, sizeof(double))
        while self.size < MAX_FINISHES - 1 and done <= 1 - 1e-6:
            for score in range(scores):
                chance = gains[score]
                if not self.size:
                    for need in range(1, min(score, horizon) + 1):
                        self.row(need)[max(MARGINS - 1 - (score - need) // step, 0)] += chance
                elif chance:
                    for need in range(score + 1, horizon + 1):
                        add_scaled(
                            self.row(need) + self.size,
                            self.row(need - score) + self.size - MARGINS, chance, MARGINS,
                        )
            for finish in range(self.size, self.size + MARGINS):
                done += self.row(horizon)[finish]
            self.size += MARGINS
        for need in range(horizon + 1):
            done = 0
            for finish in range(self.size):
                done += self.row(need)[finish]
            self.row(need)[self.size] = max(1 - done, 0)
        self.size += 1

    cdef inline double *row(self, int need) noexcept:
        return self.table + need * MAX_FINISHES

    def finishes(self, int need):
        if not 0 <= need <= self.horizon:
            raise IndexError(need)
        return [chance for chance in self.row(need)[:self.size]]


@cython.final
cdef class Rival:
    cdef double need, bust_need, bust
    cdef double[SIZE] below
    cdef double[MAX_FINISHES] later

    cdef double beaten_now(self, double need) noexcept:
        cdef double gain = self.need - need
        cdef double if_bust = (self.bust_need > need) + (self.bust_need == need) / 2.0
        return self.bust * if_bust + (self.below[<int>min(gain, SIZE - 1)] if gain >= 0 else 0)


@cython.final
cdef class Runner:
    cdef Walk walk
    cdef double[SIZE] needs, rows

    def __init__(
        self, Walk walk not None, double need, double bust_need, double scale, double shift
    ):
        cdef int outcome
        self.walk = walk
        for outcome in range(SIZE):
            self.needs[outcome] = need + 1 - outcome if outcome else bust_need
            self.rows[outcome] = min(max(self.needs[outcome] * scale + shift, 1), walk.horizon)

    def rival(self, outcomes, last):
        cdef double[SIZE] chances = outcomes, finals = last
        cdef Rival rival = Rival()
        cdef int outcome, row, finish, size = self.walk.size
        cdef double part, own, total = 0
        rival.need, rival.bust_need, rival.bust = self.needs[1], self.needs[0], finals[0]
        for outcome in range(SIZE):
            own = finals[outcome + 1] if outcome + 1 < SIZE else 0
            total += own
            rival.below[outcome] = total - own / 2
            if self.needs[outcome] > 0 and chances[outcome]:
                row = <int>self.rows[outcome]
                part = self.rows[outcome] - row
                add_scaled(rival.later, self.walk.row(row), chances[outcome] * (1 - part), size)
                if part:
                    add_scaled(rival.later, self.walk.row(row + 1), chances[outcome] * part, size)
        total = 0
        for finish in reversed(range(size)):
            total += rival.later[finish]
            rival.later[finish] = total - rival.later[finish] / 2
        return rival

    def utility(self, rivals):
        cdef double[MAX_FINISHES] ahead
        cdef double[SIZE] utility
        cdef int outcome, row, finish, size = self.walk.size
        cdef double part, chance
        cdef Rival rival
        for finish in range(size):
            ahead[finish] = 1
        for outcome in range(SIZE):
            utility[outcome] = 1
        for rival in rivals:
            for finish in range(size):
                ahead[finish] *= rival.later[finish]
            for outcome in range(SIZE):
                utility[outcome] *= rival.beaten_now(self.needs[outcome])
        for outcome in range(SIZE):
            if self.needs[outcome] > 0:
                row = <int>self.rows[outcome]
                part = self.rows[outcome] - row
                chance = dot(ahead, self.walk.row(row), size)
                if part:
                    chance += part * (dot(ahead, self.walk.row(row + 1), size) - chance)
                utility[outcome] = chance
        return utility
