"""Windows's Python in real windows, under Wine. These run on Linux, from scripts/test_windows."""

import json
import os
import re
import subprocess
from contextlib import suppress

import pytest

from ecsgame import Game
from ecsgame.data.finding import bundled_games, written_settings
from tests.pictures import LIME, RED, WHITE
from tests.windows import PATIENCE, SCREEN, Desktop, finish, wait_for

WINDOWS_PYTHON = os.environ.get("ECSGAME_WINDOWS_PYTHON")
pytestmark = pytest.mark.skipif(not WINDOWS_PYTHON, reason="scripts/test_windows runs these")

# A red square marks each click, and a lamp in the corner is lime while `left` is held.
GAME = """
[game]
format = 1
title = "Probe"
size = [400, 300]
background = "blue"
script = "probe.py"

[saved]
clicks = []

[[entity]]
tags = ["lamp"]
Position = { x = 10, y = 10 }
Figure = { box = [20, 20], fill = "white" }
"""
SCRIPT = """
from ecsgame import Box, Figure, Position, system

@system
def probe(world, dt):
    world.get(world.tagged("lamp")[0], Figure).fill = "lime" if world.input.held("left") else "white"
    if world.input.pressed("mouse.left"):
        world.vars["clicks"] = [*world.vars["clicks"], list(world.pointer)]
        world.spawn(Position(*world.pointer), Figure(Box(10, 10), fill="red"))
"""
# platformdirs asks Windows for the folder, and Wine's is kept from run to run.
PLAY = """
import sys
from pathlib import Path
import platformdirs
platformdirs.user_data_path = lambda *names, **options: Path("data").absolute()
from ecsgame.cli.main import main
sys.exit(max(main(["run", *command.split()]) for command in sys.argv[1:]))
"""
# Once there has been a click, does on another thread what Windows would do.
STOPPER = """
import ctypes, os, threading

def stop():
    kernel, user = ctypes.windll.kernelbase, ctypes.windll.user32
    {}

@system
def stop_after_a_click(world, dt):
    if world.input.pressed("mouse.left"):
        threading.Thread(target=stop, daemon=True).start()
"""
WAYS_TO_STOP = {
    "Ctrl+C": "kernel.CtrlRoutine(0)",
    "Ctrl+Break": "kernel.CtrlRoutine(1)",
    "closing the console": "kernel.CtrlRoutine(2); os._exit(1)",
    "logging off": "user.SendMessageW(user.FindWindowW(None, 'Probe'), 22, 1, 0); os._exit(1)",
}
# X11's key codes.
PLACE_OF_A, PLACE_OF_SHIFT = 38, 50
# Ticks. Longer than a fade between scenes.
A_WHILE = 45


class WineDesktop(Desktop):
    def __init__(self):
        """Wine's services hold the streams of the first program to start, so that one is no game."""
        super().__init__()
        wait = "import ctypes; ctypes.windll.user32.GetDesktopWindow(); print(flush=True); input()"
        streams = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.DEVNULL}
        self._first = subprocess.Popen([WINDOWS_PYTHON, "-c", wait], env=self.environment, **streams)
        assert self._first.stdout.readline(), "Wine did not start"

    def stop_programs(self):
        while self._programs:
            with self._programs.pop() as program:
                program.kill()

    def close(self):
        with self._first:
            self._first.kill()
        super().close()

    def play(self, folder, *commands):
        """Runs one game after another in one process, since Wine is slow to start one."""
        program = subprocess.Popen(
            [WINDOWS_PYTHON, "-c", PLAY, *commands],
            cwd=folder,
            env=self.environment,
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            text=True,
        )
        self._programs.append(program)
        return program


@pytest.fixture(scope="module")
def desktop():
    desktop = WineDesktop()
    yield desktop
    desktop.close()


@pytest.fixture(autouse=True)
def leave_no_window(desktop):
    yield
    desktop.stop_programs()


def test_a_window_takes_keys_and_clicks_and_closes_with_its_progress_saved(desktop, tmp_path):
    folder = tmp_path / "José's游戏"
    folder.mkdir()
    (folder / "game.toml").write_text(GAME)
    (folder / "probe.py").write_text(SCRIPT)
    program = desktop.play(tmp_path, folder.name, f"{folder.name} --ticks 30 --dump -")
    window = desktop.window("Probe")
    window.wait_for_pixel((5, 5), WHITE)
    for point in (100, 50), (300, 250):
        window.click(*point)
        window.wait_for_pixel(point, RED)
    for key in "Left", "a":
        desktop.xdotool("keydown", key)
        window.wait_for_pixel((5, 5), LIME)
        desktop.xdotool("keyup", key)
        window.wait_for_pixel((5, 5), WHITE)
    assert window.picture().getpixel((5, 5)) == WHITE, "a key that was let go under Shift came back"
    window.close()
    second_run = json.loads(finish(program))
    assert (second_run["tick"], second_run["vars"]["clicks"]) == (30, [[100, 50], [300, 250]])


@pytest.fixture
def probe(desktop, tmp_path):
    """Starts the probe, with more script and more of a game file."""

    def start(script="", game=""):
        (tmp_path / "game.toml").write_text(GAME + game)
        (tmp_path / "probe.py").write_text(SCRIPT + script)
        program = desktop.play(tmp_path, ". --record run.replay")
        window = desktop.window("Probe")
        window.wait_for_pixel((5, 5), WHITE)
        return program, window

    return start


def test_movement_keys_go_by_position_and_shift_changes_nothing(desktop, probe):
    """In French, as Wine 8 makes up its own scan codes for Russian letters."""

    def set_layout(name):
        subprocess.run(["setxkbmap", name], env=desktop.environment, check=True)

    set_layout("fr")
    program, window = probe()
    for _ in range(2):
        desktop.xdotool("keydown", PLACE_OF_A)
        window.wait_for_pixel((5, 5), LIME)
        desktop.xdotool("keydown", PLACE_OF_SHIFT, "keyup", PLACE_OF_A, "keyup", PLACE_OF_SHIFT)
        window.wait_for_pixel((5, 5), WHITE)
    assert window.picture().getpixel((5, 5)) == WHITE, "a key that was let go under Shift came back"
    window.close()
    finish(program)
    set_layout("us")


def test_f11_twice_gives_back_the_same_window(desktop, probe):
    program, window = probe()

    def has_size(size):
        # While it changes, the window that was found may be gone before it is looked at.
        with suppress(subprocess.CalledProcessError):
            return desktop.window("Probe").picture().size == size

    def takes_a_click(point):
        # With no window manager, only a click makes Wine give a remade window the keyboard.
        with suppress(subprocess.CalledProcessError):
            window.click(*point)
            return window.picture().getpixel(point)[:3] == RED

    for point, size in ((100, 50), SCREEN), ((800, 450), (400, 300)):
        wait_for(lambda point=point: takes_a_click(point), "a click's mark")
        window.key("F11")
        wait_for(lambda size=size: has_size(size), f"a window of {size}")
    assert desktop.window("Probe").picture().size == (400, 300)
    desktop.window("Probe").close()
    finish(program)


@pytest.mark.parametrize("way", WAYS_TO_STOP)
def test_a_game_that_windows_stops_hears_its_end_and_saves(probe, tmp_path, way):
    rule = "[[rule]]\non = 'end'\ndo = { set = 'clicks', to = 'clicks + clicks' }"
    program, window = probe(STOPPER.format(WAYS_TO_STOP[way]), rule)
    window.click(100, 50)
    assert "Traceback" not in program.communicate(timeout=PATIENCE)[1]
    (save,) = (tmp_path / "data").rglob("*.json")
    assert Game.load(tmp_path, saves=save.parent).vars["clicks"] == [[100, 50], [100, 50]]
    assert '["quit"]' in (tmp_path / "run.replay").read_text()


def test_every_sample_opens_and_plays(desktop, tmp_path):
    def ticks():
        """A recording grows by a line a tick."""
        return recording.read_text().count('["tick"')

    samples = bundled_games()
    program = desktop.play(tmp_path, *(f"{name} --record {name}.replay" for name in samples))
    for name, file in samples.items():
        recording = tmp_path / f"{name}.replay"
        window = desktop.window(re.escape(written_settings(file)["title"]))
        wait_for(ticks, f"{name} to start")
        window.key("Return")  # past any title screen
        goal = ticks() + A_WHILE
        wait_for(lambda goal=goal: ticks() >= goal, f"{name} to play")
        wait_for(lambda window=window: len(window.picture().getcolors(1 << 24)) > 1, f"{name} to be seen")
        window.picture().save(tmp_path / f"{name}.png")
        assert '["failed"' not in recording.read_text(), name
        window.close()
    finish(program)
