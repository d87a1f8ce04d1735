"""A Flip 7 bot that counts cards, against a player who always stays at 25."""

import random
from collections.abc import Callable

from pushluck import flip7


def rounds_of(wants_card: Callable[[flip7.Tracker], bool], rounds: int, seed: int) -> list[int]:
    """Scores of rounds dealt from one deck, which is reshuffled only when it runs out."""
    rng, tracker, scores = random.Random(seed), flip7.Tracker(), []
    for _ in range(rounds):
        while tracker.status == "playing" and wants_card(tracker):
            pile = [card for card, copies in tracker.pile.items() for _ in range(copies)]
            tracker.take(rng.choice(pile or tracker.discards))
        scores.append(tracker.score)
        tracker.next_round()
    return scores


def counts_cards(tracker: flip7.Tracker) -> bool:
    if len(tracker.hand) < 2:  # the slowest positions to solve, and nearly always a draw
        return True
    advice = tracker.advise()
    return advice is None or advice.draw


if __name__ == "__main__":
    for name, player in [("counts cards", counts_cards), ("stays at 25", lambda t: t.score < 25)]:
        scores = rounds_of(player, rounds=500, seed=1)
        print(f"{name}: {sum(scores) / len(scores):.1f} points a round")
