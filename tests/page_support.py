"""Asks the web page's Python as the browser does."""

import json
from contextvars import copy_context

import page


class RefusalError(Exception):
    pass


def ask(name, given):
    # In a context of its own, so that the page's labels reach no other test.
    reply = json.loads(copy_context().run(page.answer, json.dumps([name, given]), lambda _: None))
    if "refusal" in reply:
        raise RefusalError(reply["refusal"])
    return reply["value"]


class Journal:
    """A match on the page. Each method that acts returns the table as it is then shown."""

    def __init__(self, *names, goal=200):
        self.start = ask("new_match", {"names": names, "goal": str(goal), "first": 0})
        self.actions = []

    def ask(self, name, **more):
        return ask(name, {"start": self.start, "actions": self.actions, **more})

    def act(self, *action):
        self.actions.append(action)
        return self.ask("table")

    def enter(self, kind, **fields):
        return self.act("enter", {"kind": kind, **fields})

    def play(self, *moves):
        """Each is a card, or "stay"."""
        for move in moves:
            table = self.enter("stay") if move == "stay" else self.enter("flip", card=move)
            assert table["refusal"] is None
        return table

    def score(self, *scores):
        return self.enter("scores", scores=[str(score) for score in scores])

    def column(self, field):
        return [player[field] for player in self.ask("table")["players"]]
