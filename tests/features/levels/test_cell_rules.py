"""Cells in a game file."""

import pytest

from ecsgame import Game, Position
from ecsgame.cli.main import main
from ecsgame.testing import hold
from tests.level_files import properties, tile_layer, write_tmj

GAME = """
[game]
format = 1

[vars]
seen = []

[prefab.wall]
Figure = { fill = "gray" }

[prefab.rubble]
Figure = { box = [4, 4] }

[[entity]]
tags = ["level"]
Tilemap = { rows = ["..##", "..##"], legend = { "#" = "wall" }, solid = ["wall"], cell = 20 }
"""
SHOT = """
[[entity]]
tags = ["shot"]
Position = { x = 5, y = 25 }
Velocity = { x = SPEED }
Collider = { circle = 2, sensor = true }

[[rule]]
on = "contact"
between = ["shot", "wall"]
do = [{ set_cell = "cell_hit(shot, wall)", to = "rubble" }, { despawn = "shot" }]
"""


def load(folder, text):
    (folder / "game.toml").write_text(text, encoding="utf-8")
    return Game.load(folder)


@pytest.mark.parametrize("speed", [120, 9000])
def test_a_rule_shoots_a_wall_away(tmp_path, speed):
    game = load(tmp_path, GAME + SHOT.replace("SPEED", str(speed)))
    game.step(60)
    assert [game.world.grid().get(cell) for cell in [(2, 1), (3, 1), (2, 0)]] == ["rubble", "wall", "wall"]


def test_expressions_read_cells(tmp_path):
    game = load(tmp_path, GAME)
    shown = {
        "cell_at([45, 25]) == [2, 1]": "True",
        "cell_center([2, 1]) == [50, 30]": "True",
        "get_cell([2, 0], first('level'))": "wall",
        "get_cell([0, 0]) == '' and get_cell(cell_at([-9, 0])) == ''": "True",
        "is_solid([2, 0]) and not is_solid([1, 0])": "True",
        "can_see([5, 5], [45, 5]) and not can_see([5, 5], [65, 5])": "True",
    }
    assert {text: game.world.show(f"{{{text}}}").capitalize() for text in shown} == {
        text: value.capitalize() for text, value in shown.items()
    }


def test_a_click_builds_on_a_tiled_map_and_one_beside_it_does_nothing(tmp_path):
    tiles = [{"id": 1, "type": "tower", "properties": properties(solid=True)}]
    write_tmj(tmp_path, tile_layer(["11"]), tile_layer([".."], name="Top"), tiles=tiles)
    text = """
        entity = [{ Tilemap = { file = "level.tmj" } }]
        rule = [
          { on = "start", do = [{ set_cell = [0, 0], to = 5, layer = "Top" }, { clear_cell = [1, 0] }] },
          { on = "input", input = "confirm", do = { set_cell = "cell_at(pointer)", to = "tower" } },
        ]
        [game]
        format = 1
    """
    game = load(tmp_path, text)
    game.step()
    assert [game.world.grid().get((x, 0)) for x in (0, 1)] == [5, None]
    for x in (20, 200):
        game.input.move_pointer(x, 8)
        hold(game, "confirm", ticks=1)
        game.step()
    assert (game.world.grid().get((1, 0)), game.world.count("tower")) == ("tower", 1)


def test_check_knows_what_a_cell_can_be_set_to(tmp_path, capsys):
    settles = '[[rule]]\non = "spawn"\ntag = "rubble"\ndo = { set = "seen", to = 1 }'
    load(tmp_path, GAME + SHOT.replace("SPEED", "1") + settles)
    assert main(["check", str(tmp_path)]) == 0
    assert "warning" not in "".join(capsys.readouterr())
    load(tmp_path, GAME + SHOT.replace("SPEED", "1").replace('"rubble"', '"rubel"'))
    assert main(["check", str(tmp_path)]) == 2
    assert "'rubel' is no terrain, class of tile or prefab. Did you mean rubble" in capsys.readouterr().err


def test_a_game_may_have_its_own_event_of_the_same_name(tmp_path, capsys):
    rules = """
        [[rule]]
        on = "start"
        tag = "level"
        do = { emit = "blocked", about = "level" }
        [[rule]]
        on = "blocked"
        tag = "level"
        do = { set = "seen", to = 1 }
    """
    game = load(tmp_path, GAME + SHOT.replace("SPEED", "1") + rules)
    game.step()
    assert (game.vars["seen"], main(["check", str(tmp_path)])) == (1, 0)
    assert "warning" not in "".join(capsys.readouterr())


def test_a_mover_digs_through_what_blocks_it(tmp_path):
    text = """
        [[entity]]
        tags = ["miner"]
        Position = { x = 10, y = 10 }
        GridMover = { duration = "5 ticks", steered = true }

        [[rule]]
        on = "blocked"
        if = "is_solid(event.cell)"
        do = { clear_cell = "event.cell" }
    """
    game = load(tmp_path, GAME + text)
    hold(game, "right", ticks=40)
    assert game.world.get(*game.world.tagged("miner"), Position) == Position(70, 10)
