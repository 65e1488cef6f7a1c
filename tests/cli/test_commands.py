import itertools
import json
import sys

import pytest
from PIL import Image

from ecsgame import Game
from ecsgame.cli import outputs
from ecsgame.data.loader import bundled_games


def test_list_names_and_describes_every_sample(ecsgame):
    rows = [line.split(maxsplit=1) for line in ecsgame("list").out.splitlines()]
    assert [name for name, _description in rows] == list(bundled_games())


def test_a_dump_on_standard_output_is_json_alone(ecsgame):
    dump = json.loads(ecsgame("run", "shooter", "--headless", "--ticks", 61, "--seed", 4, "--dump", "-").out)
    game = Game.load("shooter", seed=4)
    game.step(61)
    (player,) = (entity for entity in dump.pop("entities") if entity["tags"] == ["player"])
    assert dump == {"tick": 61, "scene": "main", "vars": {"score": 0}, "digest": game.world.digest()}
    assert player["components"]["Position"] == {"x": 200.0, "y": 200.0}


@pytest.mark.compiled_only
def test_a_screenshot_is_at_the_games_size(ecsgame):
    assert ecsgame("run", "bouncing_box", "--headless", "--ticks", 0, "--screenshot", "a.png").status == 0
    with Image.open("a.png") as picture:
        assert (picture.size, picture.getpixel((50, 70))) == ((800, 600), (138, 43, 226))


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("run shoter --headless", "Did you mean shooter?"),
        ("run . --headless", "folder with a game.toml"),
        ("run shooter --ticks -1", "from 0 up"),
        ("run shooter --headless --dump nowhere/a.json", "folder that exists"),
        ("run shooter --headless --ticks 0 --screenshot a.what", "cannot write a.what"),
        ("new fresh --template shoter", "Did you mean shooter?"),
        ("check nothing.toml", "not a sample"),
        ("fly", "invalid choice"),
    ],
)
def test_a_mistake_exits_2_with_a_message(ecsgame, arguments, message):
    result = ecsgame(*arguments.split())
    assert (result.status, result.out, message in result.err) == (2, "", True)


def test_an_exception_in_a_script_points_at_its_line(ecsgame, write_game):
    folder = write_game("", script="from ecsgame import system\n@system\ndef broken(world, dt):\n    1 / 0")
    result = ecsgame("run", folder, "--headless")
    assert (result.status, result.err) == (
        2,
        "demo/game.py:4: ZeroDivisionError: division by zero\n    1 / 0\n",
    )


@pytest.mark.parametrize("terminal", [True, False])
def test_progress_shows_only_on_a_terminal(ecsgame, monkeypatch, terminal):
    monkeypatch.setattr(outputs, "monotonic", itertools.count().__next__)
    monkeypatch.setattr(sys.stderr, "isatty", lambda: terminal)
    assert ("tick 5 of 10 (50%)" in ecsgame("run", "target", "--headless", "--ticks", 10).err) is terminal
