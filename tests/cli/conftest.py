"""A sitting at the match prompt."""

import io
import json
import shlex

import pytest

from pushluck.cli import main


@pytest.fixture
def sit(monkeypatch, capsys, tmp_path):
    """Type lines at the command, in a folder of its own. A function among them is called."""
    monkeypatch.chdir(tmp_path)

    def sit(options, *lines, status=0):
        def type_next(prompt):
            for line in typed:
                if not callable(line):
                    return line
                line()
            raise EOFError

        typed = iter(lines)
        monkeypatch.setattr("sys.stdin", io.StringIO())
        monkeypatch.setattr("builtins.input", type_next)
        words = shlex.split(options) if isinstance(options, str) else options
        assert main(["flip7", "match", "m.json", *words]) == status
        printed = capsys.readouterr()
        if "--json" in words:
            return [json.loads(line) for line in printed.out.splitlines()]
        return printed.out + printed.err

    return sit
