"""A designer's sweep: in which deck of 20 cards does knowing the odds pay the most?

A casual player stays at 12. The search keeps to decks that bust that player 20% to 30% of the time.
"""

from itertools import product

from pushluck import sweep

decks = [(0, *copies) for copies in product(range(1, 5), repeat=8) if sum(copies) == 20]
best, casual = sweep(decks), sweep(decks, stay_at=12)
best_mean, casual_mean = best["expected_score"], casual["expected_score"]

tense = [row for row, bust in enumerate(casual["bust_probability"]) if 0.2 <= bust <= 0.3]
tense.sort(key=lambda row: casual_mean[row] / best_mean[row])

print(f"{len(tense):,} of {len(decks):,} decks are tense enough. Skill pays the most in these:")
print("copies of 1 to 8   best  casual  casual busts")
for row in tense[:5]:
    print(
        f"{' '.join(map(str, decks[row][1:])):16}  {best_mean[row]:5.2f}  "
        f"{casual_mean[row]:6.2f}  {casual['bust_probability'][row]:12.1%}"
    )
