"""Screenshots from threads and from forked processes. Each runs in its own process, as it might hang."""

import os
import sys

import pytest
from PIL import Image

from ecsgame.errors import EcsGameError
from ecsgame.hosts.offscreen.context import offscreen_gpu
from ecsgame.render.batch import Batch
from tests.pictures import picture_from
from tests.windows import finish

PRELUDE = """
import multiprocessing, sys
from concurrent.futures import ThreadPoolExecutor
from ecsgame import Game
from ecsgame.game.session import Session, Tool
from ecsgame.hosts.desktop.window import show

games = [Game.load("shooter"), Game.load("bouncing_box")]
right = [game.screenshot() for game in games]

def is_right(number):
    return games[number % 2].screenshot() == right[number % 2]

def in_threads():
    with ThreadPoolExecutor(4) as pool:
        return all(pool.map(is_right, range(12)))

def in_children():
    with multiprocessing.get_context("fork").Pool(2) as pool:
        return all(pool.map(is_right, range(4)))

class Camera(Tool):
    def after_tick(self, session):
        print(take())
"""
WITHOUT_EGL = {"__EGL_VENDOR_LIBRARY_FILENAMES": ""}
FORKS = pytest.mark.skipif(not hasattr(os, "fork"), reason="this system cannot fork")
WAYS = ["in_threads", pytest.param("in_children", marks=FORKS)]


@pytest.mark.compiled_only
@pytest.mark.parametrize("way", WAYS)
@pytest.mark.parametrize("environment", [{}, WITHOUT_EGL], ids=["EGL", "hidden window"])
def test_screenshots_are_the_same_elsewhere_and_afterwards(desktop, way, environment):
    program = desktop.python("-c", f"{PRELUDE}\nprint({way}(), is_right(0), {way}())", **environment)
    assert finish(program).split() == ["True"] * 3


@pytest.mark.compiled_only
@pytest.mark.parametrize("way", WAYS)
def test_screenshots_are_the_same_elsewhere_while_a_window_is_open(desktop, way):
    script = f"{PRELUDE}\ntake = {way}\nshow(Session(Game.load('bouncing_box'), [Camera()], ticks=2))"
    assert finish(desktop.python("-c", script)).split() == ["True"] * 2


def speckled(count):
    """A batch with this many squares, 200 to a row, each of its own colour."""
    batch = Batch()
    batch.begin(600, 300)
    batch.look(0, 0, 3)
    for number in range(count):
        batch.box(number % 200 + 0.5, number // 200 + 0.5, 1, 1, 0xFF000001 + number)
    assert batch.model_count == count
    return batch


@pytest.mark.parametrize("count", [1, 256, 257, 20_000])
def test_more_models_than_a_buffer_texture_is_sure_to_hold_are_all_drawn(count):
    pixels = (
        picture_from(speckled(count)).convert("RGB").resize((200, 100), Image.Resampling.NEAREST).tobytes()
    )
    drawn = [int.from_bytes(pixels[at : at + 3], "little") for at in range(0, len(pixels), 3)]
    assert drawn == [*range(1, count + 1), *[0] * (20_000 - count)]


def test_past_the_drivers_limit_a_frame_is_refused(monkeypatch):
    with offscreen_gpu() as gpu, pytest.raises(EcsGameError, match=r"513 different things .* 512"):
        monkeypatch.setattr(gpu.encoder, "most_models", 512)
        gpu.picture(speckled(513))


@pytest.mark.compiled_only
@pytest.mark.skipif(sys.platform != "linux", reason="it counts the threads in /proc")
@pytest.mark.parametrize(("side", "threads"), [(84, False), (400, os.cpu_count() > 1)])
def test_software_opengl_starts_no_threads_for_small_pictures(desktop, side, threads):
    script = f"""
import os, pathlib, ecsgame
ecsgame.World().screenshot(size=({side}, {side}))
names = [it.read_text() for it in pathlib.Path("/proc/self/task").glob("*/comm")]
print(any("llvmpipe" in it for it in names), "LP_NUM_THREADS" in os.environ)
"""
    assert finish(desktop.python("-c", script, LIBGL_ALWAYS_SOFTWARE="1")).split() == [str(threads), "False"]
