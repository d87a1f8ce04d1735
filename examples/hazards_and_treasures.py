"""Explore a cave: treasures add up, and meeting the same hazard twice loses them all."""

from pushluck import Rules, evaluate, solve

HAZARDS = ["snake", "spider", "fire", "rockfall", "mummy"]
TREASURES = {"+1": 1, "+2": 1, "+3": 1, "+5": 2, "+7": 2, "+9": 1, "+11": 2, "+15": 1}

deck = dict.fromkeys(HAZARDS, 3) | TREASURES
rules = Rules(points=dict.fromkeys(HAZARDS, 0))  # a hazard is a number that scores nothing

best = solve(deck, rules=rules)
print(
    f"best play: {best.expected_score:.2f} on average, {best.bust_probability:.0%} to lose it all"
)
print(f"leaving at 25: {evaluate(deck, rules=rules, stay_at=25).expected_score:.2f}")
for hand in (["+11", "+7", "snake"], ["+11", "+7", "+15", "snake", "fire", "mummy"]):
    print(f"with {', '.join(hand)}: {'go on' if best.advise(hand).draw else 'leave'}")
