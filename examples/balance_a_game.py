"""A designer's walk from a deck to a game that is the right length and fair to every seat.

Simplified: each turn starts from a freshly shuffled deck, and at a table of four everyone plays
for the best average, whatever the totals. The last step measures what that leaves out.
"""

from pushluck import draw_game, evaluate, race, solve

DECK = {number: number for number in range(1, 9)}  # draw until you stop; a duplicate scores 0
PLAYERS, ROUNDS = 4, 6


def shares(chances):
    return ", ".join(f"{chance:.1%}" for chance in chances)


best = solve(DECK)
print(f"1. A turn is worth {best.expected_score:.1f}, and busts {best.bust_probability:.0%}.")

tables = {goal: race([best] * PLAYERS, goal=goal) for goal in range(50, 151, 10)}
goal = min(tables, key=lambda goal: abs(tables[goal].rounds - ROUNDS))
table = tables[goal]
short, long = table.lengths.quantile(0.05), table.lengths.quantile(0.95)
print(f"2. A goal of {goal} takes {table.rounds:.1f} rounds, and usually {short} to {long}.")
print(f"3. If the first to the goal wins, the seats win {shares(table.win_chances)}.")


def with_head_start(step):
    return table.chances([step * seat for seat in range(PLAYERS)])


step = min(range(8), key=lambda step: max(with_head_start(step)) - min(with_head_start(step)))
print(f"4. If each seat starts {step} ahead of the last, they win {shares(with_head_start(step))}.")

timid = race([evaluate(DECK, stay_at=8), *[best] * (PLAYERS - 1)], goal=goal)
print(f"5. A first seat that stays at 8 wins {timid.win_chances[0]:.1%}, so skill counts.")

plain, sharp = (race([seat, best], goal=goal) for seat in (best, draw_game(DECK)))
gain = sharp.win_chances[0] - plain.win_chances[0]
print(f"6. In a game of two, playing to the totals adds {gain:.1%} to the chance to win.")
