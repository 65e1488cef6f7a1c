import pytest

from tests.windows import finish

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
    program = desktop.python("-m", "ecsgame", "run", tmp_path)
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
    finish(program)
