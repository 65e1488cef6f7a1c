"""The members of a class property mean the same in JSON, which gives them no types, as in XML."""

import pytest

from ecsgame import Collider, Game, Patrol, Sprite, Text, Tilemap, Vars
from tests.level_files import object_layer, points, properties, write_tmj, write_tmx

GAME = """
[game]
format = 1
[prefab.guard]
Sprite = { image = "crate.png", tint = "green" }
Text = { text = "", color = "gold" }
Patrol = { path = [[1, 1]], speed = 1 }
"""
# For each class, its members with their types in Tiled.
GUARD = {
    "Sprite": {"tint": ("color", "#ff0000ff"), "image": ("file", "tiles.png"), "offset": ("object", 0)},
    "text": {"Text": ("string", "#ff0000ff"), "color": ("color", "")},
    "Patrol": {"path": ("object", 2), "speed": ("float", 2), "mode": ("string", "once")},
}
MARK = {"look": {"glow": ("color", "#800000ff"), "count": ("int", 2)}}
WALL = {"collider": {"friction": ("float", 1), "category": ("int", 4)}}


def as_json(folder):
    def members(classes, **more):
        tables = {name: {key: value for key, (_, value) in it.items()} for name, it in classes.items()}
        return properties(**tables, **more)

    guard = {"type": "guard", "x": 10, "y": 10, "point": True, "properties": members(GUARD)}
    line = {"name": "mark", "x": 20, "polyline": points((0, 0), (5, 0)), "properties": members(MARK)}
    wall = {"width": 8, "height": 8, "properties": members(WALL, solid=True)}
    return write_tmj(folder, object_layer(guard, line, wall))


def as_xml(folder):
    def members(classes, more=""):
        for name, it in classes.items():
            inner = (
                f'<property name="{key}" type="{kind}" value="{value}"/>' for key, (kind, value) in it.items()
            )
            more += (
                f'<property name="{name}" type="class"><properties>{"".join(inner)}</properties></property>'
            )
        return f"<properties>{more}</properties>"

    solid = '<property name="solid" type="bool" value="true"/>'
    return write_tmx(
        folder,
        f"""<objectgroup>
          <object id="1" type="guard" x="10" y="10">{members(GUARD)}<point/></object>
          <object id="2" name="mark" x="20">{members(MARK)}<polyline points="0,0 5,0"/></object>
          <object id="3" width="8" height="8">{members(WALL, solid)}</object>
        </objectgroup>""",
    )


@pytest.mark.parametrize("write", [as_xml, as_json])
@pytest.mark.parametrize("in_python", [False, True])
def test_a_member_takes_the_type_of_its_field(tmp_path, write, in_python):
    name = f"maps/{write(tmp_path / 'maps').name}"
    level = "" if in_python else f'[[entity]]\nTilemap = {{ file = "{name}" }}'
    (tmp_path / "game.toml").write_text(GAME + level)
    world = Game.load(tmp_path).world
    if in_python:
        world.prefabs["guard"] = world.prefabs["guard"].__call__
        world.spawn(Tilemap(file=name))
    (guard,), (mark,), (wall,) = map(world.tagged, ("guard", "mark", "solid"))
    sprite, text, patrol = (world.get(guard, kind) for kind in (Sprite, Text, Patrol))
    assert (sprite.tint, sprite.image, sprite.offset) == ("#0000ffff", "maps/tiles.png", None)
    assert (text.text, text.color) == ("#ff0000ff", "gold")
    assert (patrol.path, patrol.speed, patrol.mode) == (((10, -10), (15, -10)), 2, "once")
    assert world.get(mark, Vars).values == {"look.glow": "#0000ff80", "look.count": 2}
    assert (world.get(wall, Collider).friction, world.get(wall, Collider).category) == (1, 4)
