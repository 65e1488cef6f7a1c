"""Games in real windows, started as a player starts them and driven by real mouse and key events."""

import json
import os
import subprocess
import sys

import pytest
from PIL import ImageChops

from ecsgame.core.assets import bundled_folder
from ecsgame.formats.images import open_image
from ecsgame.tools.gallery import Gallery, samples_in
from tests.pictures import BLACK, BLUE, LIME, RED, WHITE
from tests.windows import SCREEN, Desktop, finish, wait_for

pytestmark = pytest.mark.compiled_only

# A red square marks each click, and a lamp in the corner is lime while the left key is held.
PROBE = """
[game]
format = 1
title = "Probe"
size = [400, 300]
background = "blue"
resize = "{resize}"
script = "probe.py"

[vars]
clicks = []

[[entity]]
tags = ["lamp"]
Position = {{ x = 10, y = 10 }}
Figure = {{ box = [20, 20], fill = "white" }}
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


@pytest.fixture
def probe(desktop, tmp_path):
    def start(*options, resize="letterbox"):
        (tmp_path / "game.toml").write_text(PROBE.format(resize=resize))
        (tmp_path / "probe.py").write_text(SCRIPT)
        program = desktop.python("-m", "ecsgame", "run", tmp_path, "--dump", "-", *options)
        window = desktop.window("Probe")
        window.wait_for_pixel((5, 5), WHITE)
        return program, window

    return start


def quit_and_read(program, window):
    window.key("Escape")
    return json.loads(finish(program))


def test_the_shooter_is_flown_with_the_mouse(desktop):
    program = desktop.python("-m", "ecsgame", "run", "shooter", "--dump", "-")
    window = desktop.window("Shooter")
    assert window.box == (0, 0, 500, 700)
    window.move_pointer(400, 600)
    plane = open_image(bundled_folder("assets") / "plane.png")
    window.wait_for_pixel((400, 600), plane.getpixel((plane.width // 2, plane.height // 2))[:3])
    (player,) = (it for it in quit_and_read(program, window)["entities"] if "player" in it["tags"])
    assert player["components"]["Position"] == {"x": 400, "y": 600}


def test_quick_clicks_land_right_through_a_letterbox_and_in_fullscreen(probe, desktop):
    program, window = probe()
    window.click(100, 50)
    window.wait_for_pixel((100, 50), RED)
    window.resize(1000, 600)
    window.wait_for_pixel((300, 100), RED)
    assert [window.picture().getpixel((x, 300)) for x in (99, 100, 899, 900)] == [BLACK, BLUE, BLUE, BLACK]
    window.click(500, 300)
    window.wait_for_pixel((500, 300), RED)
    window.key("F11")
    wait_for(lambda: desktop.picture().getpixel((800, 450)) == RED, "fullscreen")
    window = desktop.window("Probe")
    assert window.box == (0, 0, *SCREEN)
    window.click(1100, 750)
    window.wait_for_pixel((1100, 750), RED)
    assert quit_and_read(program, window)["vars"]["clicks"] == [[100, 50], [200, 150], [300, 250]]


def test_an_expanding_game_gains_room(probe):
    program, window = probe(resize="expand")
    window.resize(700, 350)
    window.wait_for_pixel((699, 349), BLUE)
    window.click(650, 320)
    window.wait_for_pixel((650, 320), RED)
    assert quit_and_read(program, window)["vars"]["clicks"] == [[650, 320]]


def test_keys_pause_restart_and_losing_the_keyboard(probe, desktop):
    program, window = probe()
    window.click(200, 250)
    window.wait_for_pixel((200, 250), RED)
    window.key("p")
    wait_for(lambda: window.picture().getpixel((200, 250)) != RED, "the pause")
    window.key("F5")
    window.wait_for_pixel((200, 250), BLUE)
    for _ in range(2):
        desktop.xdotool("keydown", "Left")
        window.wait_for_pixel((5, 5), LIME)
        window.blur()
        window.wait_for_pixel((5, 5), WHITE)
        desktop.xdotool("keyup", "Left")
        window.focus()
    assert quit_and_read(program, window)["vars"]["clicks"] == []


def test_a_dense_screen_gets_a_larger_window_with_the_same_coordinates(probe, desktop):
    desktop.set_dpi(192)
    program, window = probe(resize="expand")
    assert window.box == (0, 0, 800, 600)
    window.click(600, 400)
    window.wait_for_pixel((609, 409), RED)
    assert quit_and_read(program, window)["vars"]["clicks"] == [[300, 200]]


def test_screenshots_are_the_same_before_during_and_after_a_window(desktop):
    script = """if True:
        from ecsgame import Game
        from ecsgame.game.session import Session, Tool
        from ecsgame.hosts.desktop.window import show

        still, pictures = Game.load("shooter"), []
        class Camera(Tool):
            def after_tick(self, session):
                pictures.append(still.screenshot())

        pictures.append(still.screenshot())
        show(Session(played := Game.load("balls"), [Camera()], ticks=2))
        pictures.append(still.screenshot())
        print(played.tick, len(pictures), all(picture == pictures[0] for picture in pictures))
    """
    assert finish(desktop.python("-c", script)).split() == ["2", "4", "True"]


def test_a_window_shows_what_a_screenshot_does(desktop, game_from, tmp_path):
    game = game_from("""
        title = "Still"
        [[entity]]
        count = 1000
        Position = { x = "random(0, 100)", y = "random(0, 100)" }
        Sprite = { image = "heart.png", scale = 0.5 }
        [[entity]]
        Position = { x = 50, y = 30 }
        Figure = { polygon = [[0, -20], [30, 10], [-30, 10]], fill = "navy" }
        Text = { text = "Up" }
    """)
    expected = game.screenshot()
    desktop.python("-m", "ecsgame", "run", tmp_path, "--seed", 0)
    window = desktop.window("Still")
    window.wait_for_pixel((35, 38), expected.getpixel((35, 38)))
    # Where an edge passes exactly through a pixel's centre, the two may round differently.
    assert sum(ImageChops.difference(window.picture(), expected).convert("L").histogram()[4:]) < 20


def test_without_egl_a_screenshot_uses_a_hidden_window(desktop):
    script = "import ecsgame; print(ecsgame.Game.load('bouncing_box').screenshot().getbbox())"
    program = desktop.python("-c", script, __EGL_VENDOR_LIBRARY_FILENAMES="")
    assert finish(program).strip() == "(0, 0, 800, 600)"


def test_the_launcher_starts_a_game_and_comes_back(desktop):
    gallery = Gallery(samples_in(bundled_folder("games")))
    index = [sample.title for sample in gallery.samples].index("Shooter")
    program = desktop.python("-m", "ecsgame")
    desktop.window("ecsgame").click(*map(int, gallery.centre_of(index)))
    desktop.window("Shooter").key("Escape")
    desktop.window("ecsgame").key("Return")
    desktop.window("Shooter").close()
    desktop.window("ecsgame").close()
    assert finish(program) == ""


def refusal(*arguments, **environment):
    plain = {name: value for name, value in os.environ.items() if name != "DISPLAY"}
    command = [sys.executable, "-m", "ecsgame", "run", "bouncing_box", *arguments]
    result = subprocess.run(command, env=plain | environment, capture_output=True, text=True)
    assert result.returncode == 2 and "Traceback" not in result.stderr, result.stderr
    return result.stderr


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux can be without a display")
def test_no_display_and_no_driver_each_name_the_remedy(tmp_path):
    assert "--headless" in refusal()
    options = ("--headless", "--ticks", "1", "--screenshot", str(tmp_path / "shot.png"))
    assert "apt install" in refusal(*options, __EGL_VENDOR_LIBRARY_FILENAMES="")


def test_a_display_without_opengl_3_names_the_remedy(desktop):
    assert "needs OpenGL 3.3" in refusal(DISPLAY=desktop.display, MESA_GL_VERSION_OVERRIDE="2.1")
    bare = Desktop("-extension", "GLX")
    try:
        assert "apt install" in refusal(DISPLAY=bare.display)
    finally:
        bare.close()


@pytest.mark.parametrize("arguments", [[], ["run", "bouncing_box"]])
def test_a_system_with_no_opengl_library_names_the_remedy(arguments):
    script = """if True:
        import pyglet.lib
        def absent(name, **others):
            raise ImportError(f'Library "{name}" not found.')
        pyglet.lib.load_library = absent
        import ecsgame.__main__
    """
    result = subprocess.run([sys.executable, "-c", script, *arguments], capture_output=True, text=True)
    assert result.returncode == 2 and "apt install libgl1" in result.stderr, result.stderr
