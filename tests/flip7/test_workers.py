"""A tournament in several processes."""

import os
import signal
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor, process

import pytest

from pushluck import flip7
from pushluck.flip7.bots import StayAt

pytestmark = [pytest.mark.spawns, pytest.mark.heavy, pytest.mark.slow]
BOTS = [StayAt(20), StayAt(30)]
OWN_BOT = """
import multiprocessing, os, time
from pushluck import flip7

class Own(flip7.bots.StayAt):
    def draws(self, position):
        os.write(1, b"%d\\n" % os.getpid())
        time.sleep(60)

def play(method):
    multiprocessing.set_start_method(method, force=True)
    flip7.tournament([Own(), Own()], 100, workers=2)
"""


@pytest.mark.parametrize("length", [{"matches": 31}, {"margin": 0.1}])
def test_workers_change_nothing(length):
    alone = flip7.tournament(BOTS, seed=1, goal=50, **length)
    assert flip7.tournament(BOTS, seed=1, goal=50, workers=2, **length) == alone


@pytest.mark.parametrize("is_script", [False, True], ids=["a notebook", "a script with no guard"])
def test_workers_that_cannot_start_say_what_to_do(is_script, tmp_path):
    code, script = OWN_BOT + "play('spawn')", tmp_path / "script.py"
    script.write_text(code)
    command = [sys.executable, script] if is_script else [sys.executable, "-c", code]
    errors = subprocess.run(command, capture_output=True, text=True, timeout=50).stderr
    assert "Define your bots in a module" in errors


def test_workers_end_with_a_parent_that_is_killed(tmp_path):
    script = tmp_path / "script.py"
    script.write_text(OWN_BOT + "if __name__ == '__main__': play(None)")
    with subprocess.Popen([sys.executable, script], stdout=subprocess.PIPE) as parent:
        workers = [int(parent.stdout.readline()) for _ in range(2)]
        parent.kill()
        try:
            parent.communicate(timeout=20)  # the pipe stays open while any worker lives
        except subprocess.TimeoutExpired:
            for worker in workers:
                os.kill(worker, signal.SIGTERM)
            pytest.fail("the workers outlived their parent")


def test_windows_gets_no_more_workers_than_it_allows(monkeypatch):
    asked = []

    def pool(workers, initializer):
        asked.append(workers)
        return ThreadPoolExecutor(1)

    monkeypatch.setattr(process, "ProcessPoolExecutor", pool)
    monkeypatch.setattr(sys, "platform", "win32")
    flip7.tournament(BOTS, 200, goal=1, workers=100)
    assert asked == [61]
