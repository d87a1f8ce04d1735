"""The Deck view: what `pushluck solve` and `pushluck advise` tell."""

import json
from dataclasses import replace
from functools import partial
from io import StringIO
from typing import NamedTuple

from pushluck import (
    Rules,
    advise,
    flip7,
    read_deck,
    solve,
)
from pushluck._read.rules import parse_rules, read_cards
from pushluck._read.text import Deck, parse_deck
from pushluck._report.call import describe_call
from pushluck._report.play import PlayReport, unpaid_bonus
from pushluck._report.stay_at import stay_at_rules, stay_at_table

from .common import MEMORY_LIMIT, Json, Progress, call, section, sentence, whole


class _Game(NamedTuple):
    deck: Deck
    rules: Rules
    target: int | None

    def options(self, progress: Progress) -> Json:
        return {"rules": self.rules, "memory_limit": MEMORY_LIMIT, "progress": progress}


_solved: dict[str, PlayReport] = {}


def flip7_deck(fields: Json, _: Progress) -> Json:
    """The fields for Flip 7, as a start for a variant."""
    return {
        "deck": " ".join(f"{card}:{copies}" for card, copies in flip7.DECK.items()),
        "max_cards": str(flip7.RULES.max_cards),
        "bonus": " ".join(f"{cards}:{points}" for cards, points in flip7.RULES.bonus.items()),
    }


def deck(fields: Json, progress: Progress) -> Json:
    game = _read_game(fields)
    best = solve(
        game.deck,
        **({} if game.target is None else {"target": game.target}),
        **game.options(progress),
    )
    _solved.clear()
    report = _solved[json.dumps(fields)] = PlayReport(best, game.target, game.rules)
    return {
        "figures": report.headlines(),
        "notes": [sentence(note)] if (note := unpaid_bonus(game.rules)) else [],
        "sections": [section(report.histogram())],
    }


def stay_at(fields: Json, progress: Progress) -> Json:
    if json.dumps(fields) not in _solved:
        deck(fields, progress)
    game = _read_game(fields)
    rules = stay_at_rules(game.deck, _solved[json.dumps(fields)], **game.options(progress))
    return section(stay_at_table(rules, game.target))


def deck_call(fields: Json, progress: Progress) -> Json:
    game = _read_game(fields)
    hand, seen = (read_cards([fields.get(name, "")], game.rules) for name in ("hand", "seen"))
    ask = partial(advise, game.deck, hand, seen=seen, **game.options(progress))
    return call(describe_call(ask(target=game.target), game.target, ask))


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
