import itertools
import json
import subprocess
import sys
from pathlib import Path

import pytest
from PIL import Image

from ecsgame import Game
from ecsgame.cli import outputs
from ecsgame.data.finding import bundled_games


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
        ("run shooter --headless --ticks 1000000000 --screenshot a.what", "kind of picture"),
        ("run shooter --headless --record -", "cannot write -"),
        pytest.param("run shooter --headless --ticks 0 --dump " + "a" * 300, "cannot write", id="long name"),
        ("replay a.replay --gif -", "cannot write -"),
        ("new fresh --template shoter", "Did you mean shooter?"),
        ("check nothing.toml", "not a sample"),
        ("fly", "invalid choice"),
    ],
)
def test_a_mistake_exits_2_with_a_message(ecsgame, arguments, message):
    result = ecsgame(*arguments.split())
    assert (result.status, result.out, message in result.err) == (2, "", True)


@pytest.mark.parametrize(
    "arguments",
    [
        "run demo --dump demo/game.toml",
        "run demo --dump demo/game.py",
        "run demo --screenshot demo/../demo/hero.png",
        "run demo --record demo/hero.png",
        "run demo --record new --dump ./new",
        "replay a.replay --dump a.replay",
        "replay a.replay --gif a.replay",
        "replay a.replay --gif demo/hero.png",
    ],
)
def test_no_output_overwrites_what_the_run_uses(ecsgame, write_game, arguments):
    def files():
        return {path: path.read_bytes() for path in Path().rglob("*") if path.is_file()}

    folder = write_game("entity = [{ Position = {}, Sprite = { image = 'hero.png' } }]", script="")
    Image.new("RGB", (4, 4)).save(folder / "hero.png")
    assert ecsgame("run", "demo", "--headless", "--ticks", 1, "--record", "a.replay").status == 0
    before = files()
    result = ecsgame(*arguments.split(), "--headless")
    assert (result.status, "another name" in result.err, files()) == (2, True, before)


def test_nor_what_its_maps_use(ecsgame):
    ecsgame("new", "mine", "--template", "platformer")
    for name in ("tiles.tsx", "tiles.png", "frost.tmx", "sky_frost.png"):
        assert "another name" in ecsgame("run", "mine", "--headless", "--dump", f"mine/maps/{name}").err


def test_what_a_script_prints_stays_out_of_a_dump(ecsgame, write_game):
    write_game("", script="from ecsgame import system\nprint('a')\n@system\ndef s(world, dt): print('b')")
    assert ecsgame("run", "demo", "--headless", "--ticks", 1, "--record", "a.replay").out == "a\nb\n"
    for command in (["run", "demo", "--ticks", 1], ["replay", "a.replay"]):
        result = ecsgame(*command, "--headless", "--dump", "-")
        assert (json.loads(result.out)["tick"], result.err[:4]) == (1, "a\nb\n")


@pytest.mark.compiled_only
def test_letters_that_the_output_cannot_encode_stop_nothing(tmp_path, monkeypatch):
    def output(*arguments):
        return subprocess.check_output([sys.executable, "-m", "ecsgame", *arguments], cwd=tmp_path)

    monkeypatch.setenv("PYTHONIOENCODING", "cp1252")
    output("new", "游戏")
    assert b"no problems" in output("check", "游戏")
    (tmp_path / "a.toml").write_text("game.format = 1\nvars.name = '游戏😀'", encoding="utf-8")
    assert json.loads(output("run", "a.toml", "--headless", "--dump", "-"))["vars"] == {"name": "游戏😀"}
    assert json.loads(output("schema"))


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
