import json

import pytest

from tests.editing import replace_in
from tests.windows import PATIENCE, desktop, finish, wait_for  # noqa: F401

pytestmark = pytest.mark.compiled_only

GAME = """
entity = [
  { Position = { x = 400, y = 300 }, Collider = { box = [100, 100] }, Figure = { fill = "red" } },
  { Position = { x = 400, y = 450 }, Velocity = { x = 5 }, Figure = { circle = 5 }, Steering = {} },
]
"""
SCRIPT = """
from ecsgame import system

@system
def crack(world, dt):
    if world.input.pressed("key.x"):
        raise RuntimeError("cracked")
"""
BOX, RED, BLUE = (400, 300), (255, 0, 0), (0, 0, 255)


@pytest.fixture
def run(desktop, write_game, tmp_path):  # noqa: F811
    def run(*options):
        folder = write_game(GAME, 'title = "Demo"', script=SCRIPT)
        program = desktop.python("-m", "ecsgame", "run", folder, *options, XDG_DATA_HOME=str(tmp_path))
        window = desktop.window("Demo")
        window.wait_for_pixel(BOX, RED)
        return program, window, folder

    return run


def wait_while(window, color):
    """Returns the box's new colour."""
    return wait_for(lambda: {window.picture().getpixel(BOX)} - {color}, "the picture to change").pop()


def test_an_edit_shows_and_a_fix_resumes(run):
    program, window, folder = run("--watch", "--dump", "-")
    replace_in(folder / "game.toml", "red", "blue")
    window.wait_for_pixel(BOX, BLUE)
    window.key("x")
    wait_while(window, BLUE)
    replace_in(folder / "game.py", 'raise RuntimeError("cracked")', "pass")
    window.wait_for_pixel(BOX, BLUE)
    window.key("Escape")
    dump = finish(program)
    assert '"blue"' in dump and '"red"' not in dump


def test_an_edited_title_and_size_reach_the_window(run, desktop):  # noqa: F811
    program, _, folder = run("--watch")
    replace_in(folder / "game.toml", 'title = "Demo"', 'title = "Wide"\nsize = [1000, 400]')
    window = desktop.window("Wide")
    wait_for(lambda: window.box == (0, 0, 1000, 400), "the new size")
    window.wait_for_pixel(BOX, RED)
    assert desktop.xdotool("search", "--onlyvisible", "--name", "^(Demo|Wide)$").split() == [window.number]
    window.key("Escape")
    finish(program)


def test_a_crash_after_inspecting_and_rewinding_exits_2_and_replays(run, desktop, tmp_path):  # noqa: F811
    recording = tmp_path / "run.replay"
    program, window, _ = run(
        "--record",
        recording,
    )
    window.key("F3")
    shaded = wait_while(window, RED)
    window.click(*BOX)
    wait_while(window, shaded)
    window.click(700, 500)
    window.wait_for_pixel(BOX, shaded)

    def has_rewound():
        desktop.xdotool("keydown", "F7", "sleep", "0.1", "keyup", "F7", "key", "Right")
        return '"rewind"' in recording.read_text()

    wait_for(has_rewound, "a rewind")
    window.key("x")
    wait_while(window, shaded)
    window.key("Escape")
    errors = program.communicate(timeout=PATIENCE)[1]
    assert (program.returncode, errors.count("demo/game.py:7: RuntimeError: cracked")) == (2, 1)

    replace_in(tmp_path / "demo/game.py", 'raise RuntimeError("cracked")', "pass")
    in_window = finish(desktop.python("-m", "ecsgame", "replay", recording, "--dump", "-"))
    assert json.loads(in_window)["tick"] > 0
    assert (
        finish(desktop.python("-m", "ecsgame", "replay", recording, "--headless", "--dump", "-")) == in_window
    )
