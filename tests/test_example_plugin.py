"""examples/afterimages, installed with pip and used from a game file."""

import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import jsonschema
import pytest
import tomli

from ecsgame import Game
from ecsgame.core.paths import component_named
from ecsgame.testing import tap
from ecsgame.tools.playing import MakersSession
from tests.cli.conftest import ecsgame  # noqa: F401
from tests.editing import replace_in

EXAMPLE = Path(__file__).resolve().parent.parent / "examples" / "afterimages"
MODULE = "ecsgame_afterimages"

pytestmark = pytest.mark.compiled_only


@pytest.fixture(scope="module")
def installed(tmp_path_factory):
    folder = tmp_path_factory.mktemp("plugin")
    source = shutil.copytree(EXAMPLE, folder / "source")
    pip = [sys.executable, "-m", "pip", "install", "-q", "--no-index", "--no-deps", "--no-build-isolation"]
    subprocess.run([*pip, "--no-compile", "--target", folder / "site", source], check=True)
    return folder / "site"


@pytest.fixture
def site(installed, tmp_path, monkeypatch):
    site = shutil.copytree(installed, tmp_path / "site-packages")
    monkeypatch.syspath_prepend(site)
    yield site
    sys.modules.pop(MODULE, None)


@pytest.fixture
def demo(site, tmp_path):
    return shutil.copytree(EXAMPLE / "demo", tmp_path / "demo")


def poses(game):
    return component_named(game.world, game.world.tagged("ship")[0], "Afterimages").poses


def test_its_system_action_and_painter_work(demo):
    game = Game.load(demo)
    game.step(40)
    assert [round(x) for x, _, _ in poses(game)] == [200 + 7 * tick for tick in range(15, 41, 5)]
    behind = tuple(map(round, poses(game)[1][:2]))
    red, green, blue = game.screenshot().getpixel(behind)[:3]
    assert red == 0 and min(green, blue) > 20
    tap(game, "confirm")
    assert (poses(game), game.screenshot().getpixel(behind)[:3]) == ([], (0, 0, 0))


def test_check_knows_its_fields(demo, ecsgame):  # noqa: F811
    assert ecsgame("check", demo).status == 0
    replace_in(demo / "game.toml", "every = 5", "every = 0")
    result = ecsgame("check", demo)
    assert result.status == 2 and "demo/game.toml:13: entity[0].Afterimages.every" in result.err


def test_the_games_schema_has_its_component_and_action(demo, ecsgame):  # noqa: F811
    schema = jsonschema.Draft7Validator(json.loads(ecsgame("schema", demo).out))
    text = (demo / "game.toml").read_text("utf-8")
    assert schema.is_valid(tomli.loads(text))
    for right, wrong in [("count =", "cuont ="), ("clear_afterimages", "clear"), ("every = 5", "every = 0")]:
        assert not schema.is_valid(tomli.loads(text.replace(right, wrong)))


def test_a_stored_snapshot_holds_its_state(demo, tmp_path):
    game, other = Game.load(demo), Game.load(demo)
    game.step(40)
    game.save_snapshot(tmp_path / "game.snapshot")
    other.load_snapshot(tmp_path / "game.snapshot")
    assert len(poses(other)) == 6
    game.step(7)
    other.step(7)
    assert other.world.digest() == game.world.digest()


@pytest.mark.parametrize(
    ("right", "wrong", "error"),
    [
        ("position.x, position.y", "position.x, position.z", "AttributeError"),
        (".poses.clear()", ".poses.wipe()", "AttributeError"),
        ('canvas.blend = "add"', 'canvas.blend = "ad"', "InvalidValueError"),
        ("0.4 * number", "0.4 / 0 * number", "ZeroDivisionError"),
    ],
    ids=["system", "action", "refused by the canvas", "painter"],
)
def test_a_mistake_in_it_names_its_line_on_the_error_screen(site, demo, right, wrong, error):
    file = site / f"{MODULE}.py"
    replace_in(file, right, wrong)
    line = next(
        number for number, text in enumerate(file.read_text("utf-8").splitlines(), 1) if wrong in text
    )
    session = MakersSession(Game.load(demo))
    for frame in range(10):
        if frame == 8:
            session.press("key.space")
        session.advance(1 / 60)
        session.render(1)
    assert f"{MODULE}.py:{line}: {error}" in session.errors.message and wrong in session.errors.message


def test_an_app_that_uses_it_is_packed_with_it(site, ecsgame, tmp_path, monkeypatch):  # noqa: F811
    monkeypatch.setenv("PYTHONPATH", str(site), prepend=os.pathsep)  # for PyInstaller's process
    (tmp_path / "ghost").mkdir()
    (tmp_path / "ghost" / "game.py").write_text(APP)
    game = Game.load(tmp_path / "ghost", seed=0)
    game.step(60)
    assert ecsgame("pack", "ghost").status == 0
    shutil.rmtree(site)
    shutil.rmtree(tmp_path / "ghost")
    command = [tmp_path / "dist/ghost/ghost", "--headless", "--ticks", "60", "--seed", "0", "--dump", "-"]
    bare = {"PATH": "", "HOME": str(tmp_path)}
    result = subprocess.run(command, cwd="/", env=bare, capture_output=True, text=True)
    assert result.returncode == 0, result.stderr
    assert json.loads(result.stdout)["digest"] == game.world.digest()


APP = """
from ecsgame import App, Position, Sprite, Velocity
from ecsgame_afterimages import Afterimages

app = App(plugins=["afterimages"])

@app.scene
def main(world):
    world.spawn(Position(), Velocity(200, 100), Sprite("plane.png"), Afterimages())

if __name__ == "__main__":
    app.run()
"""
