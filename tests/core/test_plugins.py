import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import ecsgame
from ecsgame import App, Circle, Collider, EcsGameError, Game, Plugin, Position, Tags, Velocity, World
from ecsgame.systems import MovementSystem


def test_a_world_takes_a_plugin_after_the_standard_ones(tmp_path):
    wind = Plugin("wind")

    @wind.component
    class Sail:
        area: float = 1.0

    @wind.system(stage="movement")
    def blow(world, dt):
        for _, (sail, velocity) in world.query(Sail, Velocity):
            velocity.x += sail.area

    @wind.prefab
    def boat(world):
        return [Position(), Velocity(), Sail(60)]

    world = World(plugins=[wind])
    ship = world.spawn_prefab("boat")
    world.step(2)
    assert world.get(ship, Position).x == 1
    world.save_snapshot(tmp_path / "state")
    other = World(plugins=[wind])
    other.load_snapshot(tmp_path / "state")
    assert other.get(ship, Sail) == Sail(60)
    assert not World().prefabs


def test_plugins_stay_when_the_standard_systems_are_replaced_and_come_once():
    base, ran = Plugin("base"), []
    top = Plugin("top", plugins=[base])
    base.system(lambda world, dt: ran.append("base"))
    top.system(lambda world, dt: ran.append("top"))
    World(systems=[MovementSystem()], plugins=[top, base, top]).step()
    assert ran == ["base", "top"]


def test_listeners_hear_events_and_contacts():
    plugin, heard = Plugin("ears"), []
    plugin.on("spawn", tag="ball")(lambda world, event: heard.append(event.entity))
    plugin.on("contact", between=("wall", "ball"))(
        lambda world, contact: heard.append((contact.a, contact.b))
    )
    world = World(plugins=[plugin])
    ball, wall = (world.spawn(Collider(Circle(5)), Tags(tag)) for tag in ("ball", "wall"))
    world.step()
    assert heard == [ball, (wall, ball)]


@pytest.mark.parametrize(("event", "options"), [("contact", {"tag": "a"}), ("died", {"between": ("a", "b")})])
def test_a_filter_that_its_event_does_not_take_is_refused(event, options):
    plugin = Plugin("ears")
    plugin.on(event, **options)(lambda world, event: None)
    with pytest.raises(EcsGameError, match=f"the event '{event}' takes"):
        World(plugins=[plugin])


def test_two_plugins_cannot_share_a_name_but_one_may_replace_a_built_in():
    def with_action(name):
        plugin = Plugin(name)

        @plugin.action
        def shake(world):
            world.vars["by"] = name

        return plugin

    world = Game.load(App(plugins=[with_action("one")])).world
    world.registry.actions["shake"].function(world)
    assert world.vars["by"] == "one"
    with pytest.raises(EcsGameError, match="two things are called shake"):
        World(plugins=[with_action("one"), with_action("other")])


def test_a_game_file_cannot_import_a_module_by_naming_it(load):
    with pytest.raises(EcsGameError, match=r"game\.plugins: no plugin called 'this' is installed"):
        load("", 'plugins = ["this"]')
    assert "this" not in sys.modules


FUEL = """
from ecsgame import EcsGameError, EntityId, Plugin

plugin = Plugin("fuel")

@plugin.component
class Tank:
    litres: float = 1
    capacity: float = 10

plugin.event("empty", "A Tank ran dry.", sources=[Tank])

@plugin.check(Tank)
def check_tank(entry):
    if entry.component and entry.component.litres > entry.component.capacity:
        raise EcsGameError("it holds more than its capacity.")

@plugin.lint
def lint_tanks(outline):
    for entry in outline.entries(Tank):
        if entry.constant("litres") == 0:
            entry.warn("it starts empty.", "litres")

@plugin.function
def fuel(world, entity: EntityId):
    return world.get(entity, Tank).capacity / world.get(entity, Tank).litres
"""


def test_a_plugins_checks_lints_and_functions_reach_game_files(load):
    from ecsgame.data.warnings import find_warnings
    from ecsgame.tools.errors import explain

    with pytest.raises(EcsGameError, match=r"game\.toml:2: entity\[0\]\.Tank: it holds more than"):
        load("[[entity]]\nTank = { litres = 11 }", script=FUEL)
    game = load('[[entity]]\nTank = { litres = 0 }\n[[rule]]\non = "empty"\ndo = []', script=FUEL)
    assert find_warnings(game.definition) == [
        "demo/game.toml:2: entity[0].Tank.litres: warning: it starts empty."
    ]
    with pytest.raises(EcsGameError) as raised:
        game.world.language.evaluate("fuel(self)", 1)
    assert explain(raised.value, game).startswith("demo/game.py:26: ZeroDivisionError")


WITHOUT_PARTICLES = """
import ecsgame, ecsgame.systems, ecsgame.cli.main, ecsgame.tools.playing, pkgutil, importlib
for module in pkgutil.walk_packages(ecsgame.__path__, "ecsgame."):
    if not module.name.startswith(("ecsgame.hosts", "ecsgame.cli", "ecsgame.__", "ecsgame._c")):
        importlib.import_module(module.name)
assert not hasattr(ecsgame, "Emitter") and not hasattr(ecsgame.systems, "ParticleSystem")
game = ecsgame.Game.load("game.toml")
game.step(5)
game.save_snapshot("state")
game.load_snapshot("state")
assert game.screenshot().getpixel((5, 5)) == (255, 255, 255)
assert ecsgame.cli.main.main(["check", "game.toml"]) == 0
assert ecsgame.cli.main.main(["check", "sparks.toml"]) == 2
print(ecsgame.__file__)
"""


@pytest.mark.compiled_only
def test_a_feature_goes_with_its_folder_and_its_line(tmp_path):
    package = tmp_path / "ecsgame"
    shutil.copytree(Path(ecsgame.__file__).parent, package, ignore=shutil.ignore_patterns("particles"))
    lines = (package / "world.py").read_text("utf-8").splitlines(keepends=True)
    kept = [line for line in lines if "particles" not in line]
    assert len(kept) == len(lines) - 1
    (package / "world.py").write_text("".join(kept), "utf-8")
    (tmp_path / "game.toml").write_text("[game]\nformat = 1\n[[entity]]\nFigure = { circle = 50 }", "utf-8")
    (tmp_path / "sparks.toml").write_text("[game]\nformat = 1\n[[entity]]\nEmitter = {}", "utf-8")
    command = [sys.executable, "-c", WITHOUT_PARTICLES]
    result = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
    assert result.stdout.endswith(f"{package / '__init__.py'}\n"), result.stderr
    assert "Emitter: no such component" in result.stderr
