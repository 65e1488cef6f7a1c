"""A game that is told to stop from outside ends as if the player had left it."""

import json
import signal
import sys

import pytest

from ecsgame import Game
from tests.windows import PATIENCE, finish

pytestmark = [
    pytest.mark.compiled_only,
    pytest.mark.skipif(sys.platform == "win32", reason="tests/wine closes a game in Windows's ways"),
]

GAME = """
saved.best = 0
rule = [{ on = "end", do = { set = "best", to = "best + 7" } }]
"""
SCRIPT = """
import time
from ecsgame import system

@system
def announce(world, dt):
    if world.tick == 2:
        {}
        print("playing", flush=True)
        {}
"""
ENDLESS = ("--headless", "--ticks", 10**9)


@pytest.fixture(autouse=True)
def heed_interrupts():
    """A shell starts a background job with SIGINT ignored, and our programs would inherit that."""
    before = signal.signal(signal.SIGINT, signal.default_int_handler)
    yield
    signal.signal(signal.SIGINT, before)


@pytest.fixture
def start(desktop, write_game):
    def run(*options, before="pass", after="pass", prelude=""):
        folder = write_game(GAME, script=SCRIPT.format(before, after))
        main = f"{prelude}\nimport ecsgame.__main__"
        program = desktop.python("-c", main, "run", folder, *options)
        assert program.stdout.readline() == "playing\n", program.communicate()
        return program, folder

    return run


def status_after(program, *names):
    for name in names:
        program.send_signal(signal.Signals[name])
    errors = program.communicate(timeout=PATIENCE)[1]
    assert "Traceback" not in errors, errors
    return program.returncode


def saved_best(folder):
    return Game.load(folder, saves=folder.parent / "ecsgame" / "saves").vars["best"]


@pytest.mark.parametrize("options", [(), ENDLESS], ids=["window", "headless"])
@pytest.mark.parametrize(("name", "status"), [("SIGINT", 130), ("SIGTERM", 143), ("SIGHUP", 129)])
def test_the_end_is_heard_saved_and_recorded(start, desktop, tmp_path, options, name, status):
    recording = tmp_path / "run.replay"
    program, folder = start("--record", recording, *options)
    assert status_after(program, name) == status
    assert saved_best(folder) == (0 if options else 7)  # a headless run never touches the player's save
    assert recording.read_text().split()[-2:] == ['["quit"]', '["end"]']
    replay = desktop.python("-m", "ecsgame", "replay", recording, "--headless", "--dump", "-")
    assert json.loads(finish(replay))["vars"] == {"best": 7}


def test_a_second_signal_does_not_cut_the_ending_short(start):
    program, folder = start(after="time.sleep(0.5)")
    assert (status_after(program, "SIGHUP", "SIGTERM"), saved_best(folder)) == (129, 7)


def test_a_tick_that_never_ends_is_interrupted_and_progress_is_saved(start):
    hurry = "import ecsgame.game.signals as it; it.GRACE = 0.1"
    program, folder = start(before="world.vars['best'] = 3", after="time.sleep(1000)", prelude=hurry)
    assert (status_after(program, "SIGTERM"), saved_best(folder)) == (143, 3)


def test_under_nohup_a_closed_terminal_is_ignored(start):
    program, _ = start(*ENDLESS, prelude="import signal; signal.signal(signal.SIGHUP, signal.SIG_IGN)")
    assert status_after(program, "SIGHUP", "SIGTERM") == 143
