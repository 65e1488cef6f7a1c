import json
import subprocess
import sys
from textwrap import dedent

import pytest

from ecsgame import (
    COMPILED,
    App,
    Circle,
    Collider,
    EcsGameError,
    Game,
    Position,
    Spawner,
    Tags,
    Vars,
    Velocity,
)
from ecsgame.cli.main import main
from ecsgame.testing import tap
from tests.editing import Editor

CATCH = """
from ecsgame import App, Circle, Collider, Position, Spawner, Tags, Velocity

FALL = 120
app = App(title="Catch", size=(200, 200), vars={"score": 0}, saved={"best": 0}, input={"give_up": "key.q"})


@app.component
class Basket:
    caught: int = 0


@app.prefab
def star(world, worth=1):
    return [Position(100 + world.random.uniform(-5, 5), 0), Velocity(0, FALL), Collider(Circle(5))]


@app.scene
def play(world):
    world.spawn(Spawner("star", 0.5))
    world.spawn(Tags("basket"), Basket(), Position(100, 100), Collider(Circle(20)))

    def caught(contact):
        world.despawn(contact.b)
        world.get(contact.a, Basket).caught += 1
        world.vars["score"] += 1
        world.vars["best"] = max(world.vars["best"], world.vars["score"])

    world.on_contact(begin=caught, between=("basket", "star"))
    world.audio.play("coin.wav")


@app.scene(background="navy", vars={"shown": 0})
def over(world):
    world.vars["shown"] += 1


@app.system(scenes="play")
def give_up(world, dt):
    if world.input.pressed("give_up"):
        world.scenes.switch("over")


if __name__ == "__main__":
    app.run()
"""

RAIN = """
from ecsgame import App, Position, Velocity
from weather import WIND

FALL = 60
app = App(vars={"count": 0})


@app.prefab
def drop(world):
    return [Position(0, 0), Velocity(WIND, FALL)]


@app.scene
def main(world):
    world.spawn_prefab("drop", at=(10, 10))


@app.system
def count(world, dt):
    world.vars["count"] += 1


if __name__ == "__main__":
    app.run()
"""


@pytest.fixture
def write(tmp_path):
    def write(main=None, **files):
        folder = tmp_path / "demo"
        folder.mkdir(exist_ok=True)
        for name, text in ({"game_py": main} if main else {}).items() | files.items():
            (folder / ".".join(name.rsplit("_", 1))).write_text(dedent(text), "utf-8")
        return folder

    return write


def test_an_app_has_scenes_variables_bindings_and_saves(write, tmp_path):
    game = Game.load(write(CATCH), saves=tmp_path / "saves")
    game.step(110)
    assert (game.scene, game.size, game.vars["score"]) == ("play", (200, 200), 2)
    tap(game, "key.q")
    assert (game.scene, game.vars["shown"], game.visible_scenes()[0].background) == ("over", 1, "navy")
    game.save()
    again = Game.load(write(CATCH) / "game.py", saves=tmp_path / "saves")
    assert (again.vars["best"], again.vars["score"]) == (2, 0)


def test_an_app_is_loaded_as_it_stands_and_games_share_nothing():
    app = App(vars={"path": [Position(1, 2)], "chosen": None})

    @app.scene
    def first(world):
        world.vars["path"].append(world.random.random())

    one, other = Game.load(app, seed=1), Game.load(app, seed=1)
    assert (one.scene, one.vars["chosen"]) == ("first", None)
    assert one.vars["path"] == other.vars["path"] != Game.load(app, seed=2).vars["path"]
    assert len(one.vars["path"]) == 2


def test_an_app_with_no_scene_still_plays():
    app = App(vars={"ticks": 0})

    @app.system
    def count(world, dt):
        world.vars["ticks"] += 1

    game = Game.load(app)
    game.step(3)
    assert game.vars["ticks"] == 3


def test_a_prefab_function_is_tagged_and_takes_a_let():
    app = App()

    @app.prefab
    def rock(world, size=3):
        return [Collider(Circle(size * 10)), Tags("enemy")]

    @app.scene
    def main(world):
        world.spawn_prefab(rock, let={"size": 2, "Collider.sensor": True}, at=(5, 6))
        world.spawn(Spawner(rock, "1 tick", limit=1))

    game = Game.load(app)
    game.step(2)
    world = game.world
    small, large = world.tagged("rock")
    assert [world.get(it, Collider).shape.radius for it in (small, large)] == [20, 30]
    assert (world.get(small, Vars)["size"], world.get(small, Collider).sensor) == (2, True)
    assert list(world.tags(small)) == ["rock", "enemy"]
    with pytest.raises(EcsGameError, match="Did you mean size"):
        world.spawn_prefab("rock", let={"sise": 1})


def test_a_function_stands_for_the_name_of_its_scene_or_prefab():
    app = App()

    @app.prefab
    def rock(world):
        return [Position(), Collider(Circle(5))]

    @app.scene
    def main(world):
        world.spawn_prefab(rock)
        world.spawn(Tags("ship"), Position(), Collider(Circle(5)))

    @app.scene
    def continue_(world):
        pass

    @app.on("contact", between=("ship", rock))
    def crash(world, contact):
        assert (world.count(rock), world.tagged(rock)) == (1, [contact.b])
        world.scenes.switch(continue_)

    game = Game.load(app)
    game.step()
    assert game.scene == "continue"


def test_a_stored_snapshot_brings_back_a_scenes_listeners(write, tmp_path):
    game = Game.load(write(CATCH), seed=3)
    game.step(80)
    game.save_snapshot(tmp_path / "state")
    game.step(100)
    other = Game.load(write(CATCH))
    tap(other, "key.q")
    other.audio.played.clear()
    other.load_snapshot(tmp_path / "state")
    other.step(100)
    assert other.world.digest() == game.world.digest()
    assert other.vars["score"] == 4
    assert not other.audio.played


def test_python_game_py_is_ecsgame_run_and_its_recording_replays(write, capsys):
    folder = write(CATCH)
    options = ["--headless", "--ticks", "110", "--dump", "-"]
    command = [sys.executable, str(folder / "game.py"), *options, "--record", str(folder / "run.replay")]
    direct = json.loads(subprocess.run(command, capture_output=True, check=True).stdout)
    assert main(["run", str(folder / "game.py"), *options]) == 0
    assert json.loads(capsys.readouterr().out) == direct
    assert direct["vars"]["score"] == 2
    assert main(["replay", str(folder / "run.replay"), "--headless"]) == 0
    assert main(["check", str(folder)]) == 0


def test_run_needs_no_guard(write):
    assert (
        Game.load(write("import ecsgame\necsgame.App\napp = ecsgame.App(title='Bare')\napp.run()")).tick == 0
    )


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("title=", "titel=", "demo/game.py:5: game.titel: no such key. Did you mean title?"),
        ('"key.q"', '"key.qq"', "demo/game.py:5: input.give_up: there is no control called 'key.qq'"),
        ('"navy"', '"nvy"', "demo/game.py:33: scene.over.background: 'nvy' is not a colour"),
        ('scenes="play"', 'scenes="ply"', "no such scene: 'ply'. Did you mean play?"),
        ('"best": 0', '"best": object()', "demo/game.py:5: saved.best: expected a number"),
        ("def play(world)", "def play()", "demo/game.py:18: TypeError: play must take (world)"),
        ('"coin.wav"', "1 / 0", "demo/game.py:30: ZeroDivisionError"),
        ("app = App(", "other = App()\nfirst = app = App(", ""),
    ],
)
def test_a_mistake_names_its_line(write, capsys, old, new, message):
    assert main(["check", str(write(CATCH.replace(old, new)))]) == (2 if message else 0)
    assert message in capsys.readouterr().err


def test_a_mistake_names_its_line_under_python_too(write):
    command = [sys.executable, str(write(CATCH.replace('"coin.wav"', "1 / 0")) / "game.py"), "--headless"]
    result = subprocess.run(command, capture_output=True, text=True)
    assert result.returncode == 2
    # Uncompiled, the first line says so.
    assert result.stderr.splitlines()[0 if COMPILED else 1].startswith("demo/game.py:30: ZeroDivisionError")


def test_a_script_with_no_app_is_explained(write):
    with pytest.raises(EcsGameError, match=r"game\.py makes no App"):
        Game.load(write("x = 1"))


def test_an_app_includes_toml_that_uses_its_prefabs_and_functions(write):
    script = """
    from ecsgame import App, Position, Velocity

    app = App(include="level.toml", vars={"seen": 0})

    @app.prefab
    def bat(world, speed=60):
        return [Position(1, 2), Velocity(speed, 0)]

    @app.function
    def double(number):
        return 2 * number

    @app.scene
    def cave(world):
        world.spawn_prefab("wall")
        world.vars["seen"] = world.count("bat")
    """
    level = """
    [prefab.wall]
    Position = { x = "double(4)" }

    [prefab.swift]
    extends = "bat"
    let = { speed = 600 }

    [[scene.cave.entity]]
    prefab = "swift"
    Position = { x = 50 }

    [[scene.cave.rule]]
    on = "start"
    do = { spawn = "bat", let = { speed = "double(seen)" } }
    """
    world = Game.load(write(script, level_toml=level)).world
    swift, bat = world.tagged("bat")
    assert (world.get(swift, Position), world.get(swift, Velocity)) == (Position(50, 0), Velocity(600, 0))
    assert list(world.tags(swift)) == ["swift", "bat"]
    assert world.get(bat, Velocity).x == 2
    assert world.get(world.tagged("wall")[0], Position).x == 8


def test_a_game_file_takes_an_apps_scenes_and_its_own_settings_win(write):
    toml = (
        '[game]\nformat = 1\ntitle = "Over it"\nscript = "catch.py"\n[[scene.play.entity]]\ntags = ["extra"]'
    )
    game = Game.load(write(game_toml=toml, catch_py=CATCH))
    game.step(110)
    assert (game.settings.title, game.size) == ("Over it", (200, 200))
    assert (game.vars["score"], game.world.count("extra")) == (2, 1)


def test_edits_to_an_app_are_taken_up_as_it_plays(write):
    editor = Editor(Game.load(write(RAIN, weather_py="WIND = 0")))
    game = editor.game
    game.step(60)
    assert editor.edit("FALL = 60", "FALL = 120", "game.py") is None
    assert editor.edit("+= 1", "+= 100", "game.py") is None
    assert editor.edit("0", "6", "weather.py") is None
    game.step(60)
    assert tuple(editor.part("drop", "Position")) == pytest.approx((16, 190))
    assert game.vars["count"] == 6060
    assert "function was edited" in editor.edit("(10, 10)", "(30, 30)", "game.py")
    assert tuple(editor.part("drop", "Position")) == (30, 30)


def test_an_imported_app_is_watched_with_its_neighbours(write, monkeypatch):
    folder = write(RAIN, weather_py="WIND = 0")
    monkeypatch.syspath_prepend(folder)
    monkeypatch.setattr(sys, "dont_write_bytecode", True)
    try:
        editor = Editor(Game.load(__import__("game").app))
        assert editor.edit("0", "6", "weather.py") is None
        assert editor.part("drop", "Velocity").x == 6
    finally:
        sys.modules.pop("game", None)
        sys.modules.pop("weather", None)


@pytest.mark.compiled_only
def test_the_python_template_passes_its_own_test_and_shares_imported_classes(write, tmp_path):
    assert main(["new", str(tmp_path / "mine"), "--template", "python"]) == 0
    assert Game.load(tmp_path / "mine").settings.id
    test = "from game import Basket\ndef test_it(game):\n    assert len(game.world.query(Basket)) == 1"
    command = [
        sys.executable,
        "-m",
        "pytest",
        "-q",
        str(tmp_path / "mine"),
        str(write(CATCH, test_it_py=test)),
    ]
    assert "2 passed" in subprocess.run(command, capture_output=True, text=True, cwd=tmp_path).stdout
