"""Scratches shuffled cards; the twin of `compiled/scratch.pyx`."""

from typing import NamedTuple

from ..._common.shuffling import Pile, Simulation


class Card(NamedTuple):
    copies: list[int]  # of each symbol that can pay; the other spaces are blank
    # From the best prize down: a symbol, the hits that win that prize, and the hits that pass it.
    steps: list[tuple[int, int, int]]
    spaces: int
    scratches: int
    pays: str
    skips_blanks: bool  # then it only finds how many marked spaces are among those scratched


def scratch_many(card: Card, simulation: Simulation) -> list[int]:
    """On how many cards each symbol pays, and last on how many none does."""
    pile, below = Pile(dict(enumerate(card.copies)), simulation), simulation.below
    ends_at = {symbol: need for symbol, need, _ in card.steps if card.pays == "first"}
    marked = sum(card.copies)

    def play() -> tuple[int, ...]:
        pile.shuffle()
        spaces, scratches = card.spaces, card.scratches
        if card.skips_blanks:
            reached = 0
            for placed in range(marked):
                reached += below(spaces - placed) < scratches - reached
            spaces, scratches = marked, reached
        hits = [0] * len(card.copies)
        for covered in range(spaces, spaces - scratches, -1):
            if not pile.left:
                break
            if (place := below(covered)) < pile.left:
                symbol = pile.take(place)
                hits[symbol] += 1
                if hits[symbol] == ends_at.get(symbol):
                    return (symbol,)
        won = [symbol for symbol, need, passed in card.steps if need <= hits[symbol] < passed]
        return tuple(won if card.pays == "all" else won[:1])

    wins = [0] * (len(card.copies) + 1)
    for winners, count in simulation.tally(play).items():
        for symbol in winners or [-1]:
            wins[symbol] += count
    return wins
