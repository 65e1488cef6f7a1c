import pytest

from tests.pictures import BLUE, RED, colors_in
from tests.windows import finish, wait_for

pytestmark = pytest.mark.compiled_only

GAME = """
[game]
format = 1
title = "Shaded"
size = [600, 400]

[[entity]]
CameraShader = { file = "fill.glsl" }
"""


def test_a_glsl_error_is_shown_under_watch_and_saving_mends_it(desktop, tmp_path):
    def save(color):
        (tmp_path / "fill.glsl").write_text(f"vec4 effect(vec4 c) {{\n  return vec4({color});\n}}", "utf-8")

    (tmp_path / "game.toml").write_text(GAME, "utf-8")
    save("1.0, 0.0, 0.0, 1.0")
    program = desktop.python("-m", "ecsgame", "run", tmp_path, "--watch")
    window = desktop.window("Shaded")
    window.wait_for_pixel((300, 390), RED)
    save("oops")
    assert "fill.glsl:2: " in next(line for line in program.stderr if "oops" in line)
    wait_for(lambda: len(colors_in(window.picture().crop((0, 100, 600, 400)))) > 9, "the error to be shown")
    save("0.0, 0.0, 1.0, 1.0")
    window.wait_for_pixel((300, 390), BLUE)
    window.close()
    finish(program)
