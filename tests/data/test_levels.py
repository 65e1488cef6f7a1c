import pytest

from ecsgame import Animation, Collider, EcsGameError, Game, Health, Layer, Text, Vars
from tests.level_files import object_layer, properties, write_tmj

GAME = """
[game]
format = 1

[prefab.slime]
let = { size = 10 }
Collider = { circle = "size" }
Health = { points = 1 }
Animation = { sheet = "hero.json", clip = "idle" }

[[entity]]
Tilemap = { file = "level.tmj" }
"""


def load(folder, *objects, text=GAME):
    write_tmj(folder, object_layer(*objects))
    (folder / "game.toml").write_text(text)
    return Game.load(folder)


def test_properties_set_lets_fields_and_variables_that_rules_can_name(tmp_path):
    slime = {"type": "slime", "name": "boss", "properties": properties(size=25, gold=7, Health={"points": 4})}
    rule = """
        [vars]
        loot = 0
        [[rule]]
        on = "start"
        tag = "boss"
        do = [{ set = "loot", to = "boss.gold" }, { animate = "boss", clip = "jump", then = "idle" }]
    """
    game = load(tmp_path, slime, text=GAME + rule)
    game.step()
    world, (boss,) = game.world, game.world.tagged("slime")
    assert (world.get(boss, Collider).shape.radius, world.get(boss, Health).points) == (25, 4)
    assert game.vars["loot"] == 7
    assert (world.get(boss, Animation).clip, world.get(boss, Animation).then) == ("jump", "idle")


@pytest.mark.parametrize(("written", "maximum"), [("points = 1", 7), ("points = 1, maximum = 9", 9)])
def test_points_from_a_map_are_the_maximum_unless_one_is_written(tmp_path, written, maximum):
    slime = {"type": "slime", "properties": properties(Health={"points": 7})}
    ((_, (health,)),) = load(tmp_path, slime, text=GAME.replace("points = 1", written)).world.query(Health)
    assert (health.points, health.maximum) == (7, maximum)


def test_text_from_a_map_is_shown_as_it_was_typed(tmp_path):
    world = load(tmp_path, {"text": {"text": "{1 + 1} }"}}).world
    ((entity, (text,)),) = world.query(Text)
    assert world.show(text.text, entity) == "{1 + 1} }"


@pytest.mark.parametrize(
    ("values", "message"),
    [
        ({"Helth": {"points": 1}}, "Helth.points: no such component: 'Helth'. Did you mean Health"),
        ({"Health": {"point": 1}}, "Health has no field 'point'. Did you mean points"),
        ({"Health": {"points": -1}}, "Health.points: "),
        ({"size": "5"}, "size: '5' cannot replace the 10 in `let`. Give it the type int or float"),
        ({"Size": True}, "size: true cannot replace the 10"),
    ],
)
def test_a_wrong_property_is_refused_at_load(tmp_path, values, message):
    with pytest.raises(
        EcsGameError, match=rf"game.toml:12: .*level.tmj: layers\[0\].objects\[0\]: .*{message}"
    ):
        load(tmp_path, {"type": "slime", "properties": properties(**values)})


def test_following_a_state_needs_a_clip_for_each(tmp_path):
    grid = 'sheet = "coin.png", grid = [24, 24], clips = { idle = [0] }, follow = "Character.state"'
    with pytest.raises(EcsGameError, match="has no clip 'run'"):
        load(tmp_path, text=GAME.replace('sheet = "hero.json"', grid))


def test_art_seen_from_above_needs_no_clips_for_the_air(tmp_path):
    grid = (
        'sheet = "coin.png", grid = [24, 24], headings = 4, follow = "Character.state", clips = { idle = [0]'
    )
    load(tmp_path, text=GAME.replace('sheet = "hero.json"', grid + ", run = [1] }"))
    with pytest.raises(EcsGameError, match="has no clip 'run"):
        load(tmp_path, text=GAME.replace('sheet = "hero.json"', grid + " }"))


def test_a_wrong_clip_is_refused_at_load_though_nothing_spawns_it(tmp_path):
    with pytest.raises(EcsGameError, match=r"game.toml:9: .*has no clip 'idel'. Did you mean idle"):
        load(tmp_path, text=GAME.replace("idle", "idel"))


def test_a_property_matches_in_any_letter_case(tmp_path):
    slime = {"type": "slime", "properties": properties(Size=2.5)}
    write_tmj(tmp_path, object_layer(slime, properties=properties(Z=3)), properties=properties(Par=9))
    (tmp_path / "game.toml").write_text(GAME + "let = { par = 1 }")
    world = Game.load(tmp_path).world
    assert [own.values for _, (own,) in world.query(Vars)] == [{"par": 9}, {"size": 2.5}]
    assert world.get(world.tagged("slime")[0], Layer).z == 3


def test_a_maps_own_property_keeps_the_type_of_the_let_that_it_replaces(tmp_path):
    write_tmj(tmp_path, properties=properties(dark="false"))
    (tmp_path / "game.toml").write_text(GAME + "let = { dark = false }")
    with pytest.raises(EcsGameError, match=r"level.tmj: dark: 'false' cannot replace .* type bool"):
        Game.load(tmp_path)
