import ast

import pytest

from ecsgame import (
    Box,
    Circle,
    Collider,
    EcsGameError,
    Figure,
    Position,
    Segment,
    Sprite,
    Vars,
    Velocity,
)


def test_extends_merges_fields_replaces_shapes_and_drops_components(load):
    world = load("""
        [prefab.base]
        tags = ["solid"]
        Position = { x = 1, y = 2 }
        Velocity = { x = 5 }
        Collider = { segment = [[0, 0], [1, 0]], radius = 2, sensor = true }
        [prefab.child]
        extends = "base"
        Position = { y = 9 }
        Velocity = false
        Collider = { box = [3, 4] }
        [[entity]]
        prefab = "child"
        [[entity]]
        prefab = "base"
    """).world
    assert set(world.tags(1)) == {"child", "base", "solid"}
    assert (world.get(1, Position), world.has(1, Velocity)) == (Position(1, 9), False)
    assert world.get(1, Collider) == Collider(Box(3, 4), sensor=True)
    assert world.get(2, Collider).shape == Segment((0, 0), (1, 0), 2)


def test_let_is_worked_out_once_for_each_entity(load):
    world = load("""
        [[entity]]
        count = 5
        let = { r = "random(10, 60)", row = "index * 2" }
        Collider = { circle = "r" }
        Figure = { circle = "r", fill = ["row", 0, 0] }
    """).world
    radii = [world.get(entity, Vars)["r"] for entity in world.entities()]
    assert len(set(radii)) == 5
    assert [world.get(entity, Collider).shape for entity in world.entities()] == [Circle(r) for r in radii]
    assert (world.get(5, Figure).shape, world.get(5, Figure).fill) == (Circle(radii[4]), (8, 0, 0, 255))


def test_entities_of_one_prefab_share_nothing_that_can_change(load):
    world = load('[[entity]]\ncount = 2\nlet = { bag = [1] }\nSprite = { image = "plane.png" }').world
    world.get(1, Vars)["bag"].append(2)
    world.get(1, Sprite).alpha = 0
    assert (world.get(2, Vars)["bag"], world.get(2, Sprite).alpha) == ([1], 1)


def test_masks_by_name_and_negative(load):
    text = (
        '[[entity]]\nCollider = { circle = 1, category = "shot", collision = ["wall", "hero"], contact = -2 }'
    )
    collider = load(text, 'masks = ["wall", "shot", "hero"]').world.get(1, Collider)
    assert (collider.category, collider.collision, collider.contact) == (2, 5, 0xFFFFFFFE)


def test_text_fields_take_expressions_in_braces(load):
    world = load("[[entity]]\nlet = { kind = \"'dart'\" }\nSprite = { image = 'enemy_{kind}.png' }").world
    assert world.get(1, Sprite).image == "enemy_dart.png"


def test_values_replace_let_and_set_checked_fields(load):
    world = load("[prefab.ball]\nlet = { r = 1 }\nCollider = { circle = 'r' }\nVelocity = {}").world
    ball = world.spawn_prefab("ball", let={"r": 7, "Velocity.x": 3})
    assert (world.get(ball, Collider).shape, world.get(ball, Velocity)) == (Circle(7), Velocity(3, 0))
    with pytest.raises(EcsGameError, match=r"prefab\.ball: Velocity\.x: expected a number"):
        world.spawn_prefab("ball", let={"Velocity.x": "fast"})
    with pytest.raises(
        EcsGameError, match=r"game\.toml:3: prefab\.ball\.Collider\.circle: should be greater"
    ):
        world.spawn_prefab("ball", let={"r": -1})


def test_spawning_parses_nothing(load, monkeypatch):
    game = load("""
        [prefab.drop]
        Position = { x = "random(0, width)" }
        [[entity]]
        Spawner = { prefab = "drop", every = "ticks(1)" }
    """)
    monkeypatch.delattr(ast, "parse")
    game.step(10)
    monkeypatch.undo()
    assert game.world.count("drop") == 10


def test_a_let_that_the_prefab_would_never_read_is_refused(load):
    rock = "prefab.rock = { let = { size = 3 } }\n"
    message = r"the prefab rock has no 'siez' in its `let`\. Did you mean size\?"
    with pytest.raises(EcsGameError, match=r"game\.toml:2: rule\[0\]\.do\.let: " + message):
        load(rock + "rule = [{ on = 'go', do = { spawn = 'rock', let = { siez = 1 } } }]")
    with pytest.raises(EcsGameError, match=message):
        load(rock).world.spawn_prefab("rock", let={"siez": 1})
