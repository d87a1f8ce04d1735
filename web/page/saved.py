"""A match as a file: a new one, one that is imported or exported, and one in a list."""

from pushluck import flip7

from .common import Json, Progress
from .entries import needed
from .journal import replay
from .match import heading


def new_match(given: Json, _: Progress) -> str:
    goal = needed(given["goal"], "the goal")
    return flip7.Match(given["names"], goal=goal, first=given["first"]).to_json()


def rematch(journal: Json, _: Progress) -> str:
    return replay(journal).match.rematch().to_json()


def read_match(given: Json, _: Progress) -> str:
    return flip7.Match.from_json(bytes(given["bytes"])).to_json()


def match_file(journal: Json, _: Progress) -> str:
    return replay(journal).match.to_json()


def summary(journal: Json, _: Progress) -> Json:
    match = replay(journal).match
    stage = f"Round {len(match.rounds) + 1}, to {match.goal}"
    return {
        "headline": stage if match.winner is None else heading(match),
        "players": [
            {"name": name, "total": total}
            for name, total in zip(match.names, match.totals, strict=True)
        ],
    }
