import json

import pytest

from tests.windows import finish, wait_for

GAME = """
[game]
format = 1
title = "Menus"
size = [400, 300]
start = "first"
[scene.first]
entity = [{ Menu = { items = ["Stay", "Next"], accent = "red" } }]
rule = [{ on = "next", do = [{ switch = "second" }] }]
[scene.second]
entity = [{ Menu = { items = ["Stay", "Quit"], accent = "blue" } }]
rule = [{ on = "quit", do = [{ quit = true }] }]
"""


@pytest.mark.compiled_only
def test_a_menu_answers_a_real_mouse_and_keyboard(desktop, tmp_path):
    (tmp_path / "game.toml").write_text(GAME, encoding="utf-8")
    program = desktop.python("-m", "ecsgame", "run", tmp_path, "--dump", "-")
    window = desktop.window("Menus")
    upper, lower = (110, 118), (110, 182)
    window.wait_for_pixel(upper, (255, 0, 0))
    window.move_pointer(*lower)
    window.wait_for_pixel(lower, (255, 0, 0))
    window.click(*lower)
    window.wait_for_pixel(upper, (0, 0, 255))
    window.key("Down")
    window.wait_for_pixel(lower, (0, 0, 255))
    window.key("Return")
    assert json.loads(finish(program))["scene"] == "second"


FORM = """
[game]
format = 1
title = "Form"
size = [400, 300]
[vars]
name = ""
[[entity]]
Panel = { items = [{ entry = "name", event = "done" }], theme = { panel = "red" } }
[[rule]]
on = "done"
if = "name == 'Zap é'"
do = { quit = true }
"""


@pytest.mark.compiled_only
def test_real_typing_reaches_an_entry_and_its_recording(desktop, tmp_path):
    (tmp_path / "game.toml").write_text(FORM, encoding="utf-8")
    recording = tmp_path / "run.rec"
    program = desktop.python("-m", "ecsgame", "run", tmp_path, "--record", recording)
    window = desktop.window("Form")
    window.wait_for_pixel((200, 120), (255, 0, 0))
    # The caret has blinked off, so ticks are running.
    lit = window.picture()
    wait_for(lambda: window.picture() != lit, "a tick")
    desktop.xdotool(
        "key", "--delay", 200, "Z", "a", "p", "x", "BackSpace", "space", "dead_acute", "e", "Return"
    )
    finish(program)
    assert "type_text" in recording.read_text("utf-8")
    finish(desktop.python("-m", "ecsgame", "replay", recording, "--headless"))
