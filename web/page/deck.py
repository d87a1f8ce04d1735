"""The Deck view: what `pushluck solve` and `pushluck advise` tell."""

import csv
import json
import re
from dataclasses import replace
from functools import partial
from io import StringIO
from typing import NamedTuple

from pushluck import Rules, advise, expected_score, flip7, solve
from pushluck._read.deck_list import WORDS, read_deck_list
from pushluck._read.rules import parse_rules, read_cards
from pushluck._read.table import Columns, Table
from pushluck._read.text import PAIR, Card, Deck, parse_deck
from pushluck._report.call import describe_call
from pushluck._report.play import PlayReport, unpaid_bonus
from pushluck._report.race import RaceReport
from pushluck._report.reading import deck_account, unused_names
from pushluck._report.stay_at import stay_at_rules, stay_at_table

from .common import (
    LABELS,
    MEMORY_LIMIT,
    Json,
    Progress,
    about,
    call,
    section,
    sentence,
    whole_field,
)

SMALLER_GAME = (
    f"fewer kinds of card, a small number in {LABELS['max_cards']}, no {LABELS['target']}, "
    "or the command line, which can use more memory"
)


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


def deck_reading(fields: Json, _: Progress) -> Json:
    """What was read, and the deck for a link, which has nothing of a list but its cards."""
    typed = _read_rules(fields)
    cards, rules, table = _read_deck(fields, typed)
    notes, shared = unused_names(typed.points, cards), fields["deck"]
    if table and isinstance(cards, dict):
        notes, shared = [deck_account(cards, table), *notes], _cards_only(cards, rules)
    return {"notes": list(map(sentence, notes)), "shared": shared}


def deck(fields: Json, progress: Progress) -> Json:
    game = _read_game(fields)
    _solved.clear()
    with about(LABELS["deck"], if_large=SMALLER_GAME):
        best = solve(game.deck, target=game.target, **game.options(progress))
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
    with about("", if_large=SMALLER_GAME):
        rules = stay_at_rules(game.deck, _solved[json.dumps(fields)], **game.options(progress))
    return section(stay_at_table(rules, game.target))


def deck_call(fields: Json, progress: Progress) -> Json:
    game = _read_game(fields)
    filled = [LABELS[name] for name in ("hand", "seen") if fields.get(name, "").strip()]
    with about(" and ".join(filled), if_large=SMALLER_GAME):
        hand, seen = (read_cards([fields.get(name, "")], game.rules) for name in ("hand", "seen"))
        ask = partial(advise, game.deck, hand, seen=seen, **game.options(progress))
        return call(describe_call(ask(target=game.target), game.target, ask))


def deck_race(fields: Json, progress: Progress) -> Json:
    game = _read_game(fields)
    goal, players = whole_field(fields, "goal") or 0, whole_field(fields, "players")
    options = game.options(progress)
    options["finish"] = "round" if fields.get("finish") else "first"
    with about("", if_large=f"a lower {LABELS['goal']}, {SMALLER_GAME}"):
        report = RaceReport(game.deck, players, goal=goal, **options)
    return {
        "figures": report.headlines(),
        "notes": list(map(sentence, report.remarks)),
        "sections": list(map(section, report.tables())),
    }


def _read_game(fields: Json) -> _Game:
    cards, rules, _ = _read_deck(fields, _read_rules(fields))
    return _Game(cards, rules, whole_field(fields, "target"))


def _read_rules(fields: Json) -> Rules:
    bonus, points = ([fields.get(name, "")] for name in ("bonus", "points"))
    most = whole_field(fields, "max_cards")
    return parse_rules(most, bonus, points, bool(fields.get("alone"))) or Rules()


def _read_deck(fields: Json, rules: Rules) -> tuple[Deck, Rules, Table | None]:
    """The rules gain a list's points. A deck that is no list has no table."""
    text = fields["deck"]
    headings = {
        name: fields.get(f"{name}_column", "").strip() for name in ("card", "count", "points")
    }
    columns = Columns(WORDS, {name: h.strip('"“”') if h else None for name, h in headings.items()})
    with about(LABELS["deck"]):
        if _is_list(text, columns):
            listed, points, table = read_deck_list(StringIO(text), columns.chosen, rules)
            return listed, replace(rules, points=points), table
        cards = parse_deck(text, rules.points)
        if isinstance(cards, dict):  # so that an unknown card is not blamed on the hand
            expected_score(dict.fromkeys(cards, 0), rules=rules)
        return cards, rules, None


def _is_list(text: str, columns: Columns) -> bool:
    """As against counts, or CARD:COUNT pairs, which may take several lines."""
    first, *others = text.strip().split("\n")
    if others and columns.headings_in(text).fit:
        return True
    pair = PAIR.match(first.lstrip("{[") or "".join(others[:1]))
    if pair and (not others or re.match(r"-?\d", pair[2])):
        return False
    return bool(others or re.fullmatch(r"\d+[x×,]? ?[^\W\d]{2}\D*", first))  # or 4 Goblin


def _cards_only(counts: dict[Card, int], rules: Rules) -> str:
    rows = [(card, copies, rules.points.get(str(card))) for card, copies in counts.items()]
    # With a total below it, the last card cannot be mistaken for one.
    total = "Total", sum(counts.values()), None
    csv.writer(text := StringIO(), lineterminator="\n").writerows(
        [("Card", "Count", "Points"), *rows, total]
    )
    return text.getvalue()
