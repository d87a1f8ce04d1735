"""A designer's sweep: how do the hand cap and its bonus change a round of Flip 7?"""

from pushluck import Rules, flip7, solve

print("cap  bonus  average   bust  full hand")
for cap in (5, 6, 7):
    for bonus in (0, 15, 50):
        best = solve(flip7.DECK, rules=Rules(max_cards=cap, bonus={cap: bonus}))
        print(
            f"{cap:3}  {bonus:5}  {best.expected_score:7.2f}  "
            f"{best.bust_probability:5.1%}  {best.full_hand_probability:9.1%}"
        )
