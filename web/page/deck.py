"""The Deck view: what `pushluck solve` and `pushluck advise` tell."""

import json
from dataclasses import replace
from functools import partial
from io import StringIO
from typing import Any, NamedTuple, cast

from pushluck import (
    Distribution,
    Rules,
    Strategy,
    TooLargeError,
    advise,
    at_least,
    flip7,
    read_deck,
    solve,
)
from pushluck._read.text import Deck, parse_deck
from pushluck._report.call import describe_call
from pushluck._report.numbers import Number, amount, percent
from pushluck._report.stay_at import stay_at_cells, stay_at_table
from pushluck.cli._game import parse_rules, read_cards, unpaid_bonus

from .common import MEMORY_LIMIT, Json, Progress, call, histogram, sentence, whole


class _Game(NamedTuple):
    deck: Deck
    rules: Rules
    target: int | None

    @property
    def utility(self) -> Any:
        return None if self.target is None else at_least(self.target)

    def options(self, progress: Progress) -> Json:
        return {"rules": self.rules, "memory_limit": MEMORY_LIMIT, "progress": progress}


class _Best(NamedTuple):
    """What is kept of a `Strategy`, so that its table is freed before the next is made."""

    value: Number
    distribution: Distribution


_solved: dict[str, _Best] = {}


def flip7_deck(fields: Json, _: Progress) -> Json:
    """The fields for Flip 7, as a start for a variant."""
    return {
        "deck": " ".join(f"{card}:{copies}" for card, copies in flip7.DECK.items()),
        "max_cards": str(flip7.RULES.max_cards),
        "bonus": " ".join(f"{cards}:{points}" for cards, points in flip7.RULES.bonus.items()),
    }


def deck(fields: Json, progress: Progress) -> Json:
    game = _read_game(fields)
    best = solve(game.deck, utility=game.utility, **game.options(progress))
    _solved.clear()
    _solved[json.dumps(fields)] = _Best(best.value, best.distribution)
    figures = [
        ("Best average" if game.target is None else "Average", amount(best.expected_score)),
        ("Chance to bust", percent(best.bust_probability)),
    ]
    if game.target is not None:
        figures.insert(0, (f"Best chance of {game.target}", percent(best.value)))
    if game.rules.max_cards is not None:
        label = f"Chance to hold {game.rules.max_cards} numbers"
        figures.append((label, percent(best.full_hand_probability)))
    return {
        "figures": figures,
        "notes": [sentence(note)] if (note := unpaid_bonus(game.rules)) else [],
        "sections": [histogram("Scores with best play", "score", best.distribution)],
    }


def stay_at(fields: Json, progress: Progress) -> Json:
    if json.dumps(fields) not in _solved:
        deck(fields, progress)
    game, best = _read_game(fields), cast(Strategy, _solved[json.dumps(fields)])
    try:
        table = stay_at_table(game.deck, best, game.target, **game.options(progress))
    except TooLargeError as error:
        raise TooLargeError(f"the stay-at table is left out: {error}") from None
    return {
        "title": "Stay-at rules",
        "rows": stay_at_cells(table, game.target),
        "note": "Each draws until the hand is worth that much, and is set against best play.",
    }


def deck_call(fields: Json, progress: Progress) -> Json:
    game = _read_game(fields)
    hand, seen = (read_cards([fields.get(name, "")], game.rules) for name in ("hand", "seen"))
    ask = partial(advise, game.deck, hand, seen=seen, **game.options(progress))
    return call(describe_call(ask(utility=game.utility), game.target, ask))


def _read_game(fields: Json) -> _Game:
    most = whole(fields.get("max_cards"), "the most numbers held")
    bonus, points = ([fields.get(name, "")] for name in ("bonus", "points"))
    rules = parse_rules(most, bonus, points, bool(fields.get("alone"))) or Rules()
    target = whole(fields.get("target"), "the target")
    lines = [line for line in fields["deck"].splitlines() if line.strip()]
    if len(lines) == 1 or all(":" in line for line in lines):
        return _Game(parse_deck(" ".join(lines)), rules, target)
    columns = {
        name: heading.strip('"')
        for name in ("card", "count", "points")
        if (heading := fields.get(f"{name}_column", "").strip())
    }
    listed, named = read_deck(StringIO(fields["deck"]), rules=rules, **columns)
    return _Game(listed, replace(rules, points=named), target)
