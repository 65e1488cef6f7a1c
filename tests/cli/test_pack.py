import json
import shutil
import subprocess

import pytest
from PIL import Image

from ecsgame import Game
from ecsgame.cli.pack import _hidden_and_excluded
from ecsgame.core.assets import bundled_folder


@pytest.mark.compiled_only
def test_a_packed_game_runs_elsewhere_with_no_python(ecsgame, tmp_path, desktop):
    ecsgame("new", "twins", "--template", "twin_boxes")
    game = Game.load("twins")
    game.step(300)
    assert ecsgame("pack", "twins").status == 0
    shutil.rmtree("twins")
    moved = shutil.move("dist/twins", tmp_path / "elsewhere")
    command = [f"{moved}/twins", "--ticks", "300", "--seed", "0", "--dump", "-"]
    bare = {"PATH": "", "HOME": str(tmp_path)}
    headless = [*command, "--headless", "--screenshot", tmp_path / "shot.png"]
    for arguments, environment in [(headless, bare), (command, bare | {"DISPLAY": desktop.display})]:
        result = subprocess.run(arguments, cwd="/", env=environment, capture_output=True, text=True)
        assert result.returncode == 0, result.stderr
        assert json.loads(result.stdout)["digest"] == game.world.digest()
    with Image.open(tmp_path / "shot.png") as picture:
        assert (0, 255, 255) in [color for _, color in picture.getcolors(1 << 20)]


def test_a_file_outside_the_games_folder_is_refused(ecsgame, write_game, tmp_path):
    shutil.copy(bundled_folder("assets") / "plane.png", tmp_path / "ship.png")
    result = ecsgame("pack", write_game("[[entity]]\nSprite = { image = '../ship.png' }"))
    assert (result.status, "outside the game's folder" in result.err) == (2, True)


def test_it_does_not_replace_a_folder_that_it_did_not_make(ecsgame, tmp_path):
    (tmp_path / "dist" / "target").mkdir(parents=True)
    result = ecsgame("pack", "target")
    assert (result.status, "not a packed game" in result.err) == (2, True)


@pytest.mark.compiled_only
@pytest.mark.parametrize(("code", "needed"), [("world.arrays(Position)", True), ("world.step()", False)])
def test_numpy_goes_in_only_if_a_script_needs_it(tmp_path, code, needed):
    (tmp_path / "game.py").write_text(code)
    hidden, excluded = _hidden_and_excluded([tmp_path / "game.py"])
    assert ("numpy" in hidden, "numpy" in excluded) == (needed, not needed)
