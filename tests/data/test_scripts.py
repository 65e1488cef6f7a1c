import sys

import pytest

from ecsgame import EcsGameError, Game

SCRIPT = """
    from __future__ import annotations
    from dataclasses import field
    from enum import Enum
    from ecsgame import EntityId, System, Tags, action, component, system

    class Grade(Enum):
        LOW = "low"
        HIGH = "high"

    @component
    class Fuel:
        litres: float
        grade: Grade = Grade.LOW
        stops: list[tuple[int, str]] = field(default_factory=list)

    @system
    def burn(world, dt):
        for _, (fuel,) in world.query(Fuel):
            fuel.litres -= 1

    @system(stage="late", scenes="main")
    class Dawn(System):
        def attach(self, world):
            world.after("2 ticks", lambda: world.emit("sunrise", world.spawn(Tags("sun"))))

    @action
    def refuel(world, ship: EntityId, by=1):
        fuel = world.components(ship)[0]
        world.vars["seen"] = [fuel.litres + by, fuel.grade.name, fuel.stops]
"""
GAME = """
    vars.seen = 0
    entity = [{ tags = "ship", Fuel = { litres = "5 * 2", grade = "high", stops = [[1, "Mars"]] } }]
    rule = [{ on = "sunrise", tag = "sun", do = { refuel = "first('ship')", by = "tick * 100" } }]
"""


def test_a_script_adds_components_actions_and_systems(load):
    game = load(GAME, script=SCRIPT)
    game.step(5)
    assert game.vars["seen"] == [209, "HIGH", [(1, "Mars")]]


def test_a_test_reaches_a_scripts_classes_through_its_game(load):
    game, other = load(GAME, script=SCRIPT), load(GAME, script=SCRIPT)
    assert game.world.get(1, game.script.Fuel).litres == 10
    with pytest.raises(EcsGameError, match=r"another class of that name.*game\.script\.Fuel"):
        game.world.get(1, other.script.Fuel)
    with pytest.raises(EcsGameError, match="has no `script`"):
        _ = load("").script


def test_a_system_runs_in_the_scenes_named_and_in_those_that_extend_them(load):
    script = """
        from ecsgame import system
        @system(scenes=["level"])
        def note(world, dt): world.vars["ticks"] += 1
    """
    scenes = "vars.ticks = 0\nscene = { level = {}, cave = { extends = 'level' }, pause = {} }"
    for start, ticks in [("level", 3), ("cave", 3), ("pause", 0)]:
        game = load(scenes, f"start = '{start}'", script=script)
        game.step(3)
        assert game.vars["ticks"] == ticks


def test_one_games_script_is_unknown_to_the_next(load):
    load(GAME, script=SCRIPT)
    with pytest.raises(EcsGameError, match="Fuel: no such component"):
        load(GAME)


def test_a_scripts_component_is_checked_like_any_other(load):
    with pytest.raises(EcsGameError, match=r"(?s)Did you mean litres.*should be 'low' or 'high'"):
        load("[[entity]]\nFuel = { liters = 1, grade = 'top' }", script=SCRIPT)


def test_a_scripts_own_name_wins_over_a_built_in(load):
    script = "from ecsgame import component\n@component\nclass Bounds:\n    leaps: int"
    assert load("[[entity]]\nBounds = { leaps = 2 }", script=script).world.components(1)[0].leaps == 2


def test_a_neighbouring_module_is_read_afresh(load):
    script = (
        "from ecsgame import system\nimport tuning\n@system\ndef note(world, dt): world.vars['n'] = tuning.N"
    )
    for number in (1, 2):
        game = load("", script=script, **{"tuning.py": f"N = {number}"})
        game.step()
        assert game.vars["n"] == number


@pytest.mark.parametrize(
    "statement",
    ["from tuning import N", "import tuning; N = tuning.N", "from parts import inner; N = inner.n()"],
)
def test_a_function_imports_the_neighbours_of_its_own_game(write_game, statement):
    script = f"from ecsgame import system\n@system\ndef note(world, dt): {statement}; world.vars['n'] = N"
    folder, games = write_game("", script=script), []
    (folder / "parts").mkdir()
    (folder / "parts/inner.py").write_text("def n(): from . import deep; return deep.N")
    for number in (1, 2):
        for file in ("tuning.py", "parts/deep.py"):
            (folder / file).write_text(f"N = {number}")
        games.append(Game.load(folder))
    for game in games:
        game.step(2)
    assert [game.vars["n"] for game in games] == [1, 2]
    assert not {"tuning", "parts", "parts.inner"} & set(sys.modules)


def test_what_a_function_imports_is_part_of_the_game_and_may_import_the_script_back(load, monkeypatch):
    monkeypatch.setitem(sys.modules, "game", pytest)  # some other module of that name
    script = """
        from ecsgame import component, system
        @component
        class Hero: pass
        @system
        def look(world, dt):
            from enemies import heroes
            try:
                import optional
            except ImportError:
                world.vars["n"] = heroes(world)
    """
    enemies = """
        from ecsgame import component
        @component
        class Orc: pass
        def heroes(world):
            from game import Hero
            return len(list(world.query(Hero, Orc)))
    """
    files = {"enemies.py": enemies, "optional.py": "import nowhere"}
    game = load("entity = [{ Hero = {}, Orc = {} }]", script=script, **files)
    game.step()
    assert game.vars["n"] == 1
    assert sys.modules["game"] is pytest
    assert "enemies.py" in [file.name for file in game.definition.files]


@pytest.mark.parametrize(
    ("script", "message"),
    [
        ("x = 1\ny = (", r"demo/game\.py:2: SyntaxError"),
        ("\n\nimport nowhere", r"demo/game\.py:3: ModuleNotFoundError: .*\n    import nowhere"),
        ("from ecsgame import system\nsystem(stage='updat')", r"game\.py:2: .*Did you mean update"),
    ],
)
def test_a_failing_script_is_pointed_into(load, script, message):
    with pytest.raises(EcsGameError, match=message):
        load("", script=script)


def test_a_script_may_have_a_bom_and_crlf(write_game):
    folder = write_game("", script="")
    (folder / "game.py").write_bytes(
        "\ufeffimport ecsgame\r\n@ecsgame.component\r\nclass Été: pass\r\n".encode()
    )
    assert "Été" in Game.load(folder).definition.registry.components
