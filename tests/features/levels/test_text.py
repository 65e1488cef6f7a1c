import pytest

from ecsgame import Box, Collider, EcsGameError, Layer, Polygon, Position, Sprite, Tags, Tilemap, World
from ecsgame.systems import TilemapSystem
from tests.level_files import corners, solid_outlines

LEGEND = {"#": "wall", "o": "coin"}


@pytest.fixture
def world():
    world = World(systems=[TilemapSystem()])
    world.prefabs["coin"] = lambda: [Tags("coin")]
    world.prefabs["wall"] = lambda: [Tags("wall"), Sprite("crate.png"), Collider(Box(32, 32), friction=0.1)]
    return world


def places(world, tag):
    return [(world.get(it, Position).x, world.get(it, Position).y) for it in world.tagged(tag)]


@pytest.mark.parametrize("rows", ["\n    o.\n     o  \n  ", "o\r\n.o\r\n", ("o", " o")])
def test_prefabs_stand_in_the_middle_of_their_cells(world, rows):
    tilemap = Tilemap(rows=rows, legend=LEGEND, cell=(10, 20))
    world.spawn(tilemap, Position(100, 0))
    assert places(world, "coin") == [(105, 10), (115, 30)]
    assert tilemap.area == (100, 0, 120, 40)


@pytest.mark.parametrize(
    ("rows", "row", "count"),
    [
        ("    \n.o..\n", 1, 2),
        ("    \r\n\r\n.o..\r\n    \r\n", 2, 4),
        ("\n      \n  .o..\n  ", 1, 2),
        ("  \n.o\n", 1, 2),
        (" \n.o..\n ", 0, 1),
        ("\n  \n  .o..\n\n", 0, 1),
    ],
)
def test_a_row_of_spaces_counts_but_a_stray_space_by_the_quotes_does_not(world, rows, row, count):
    world.spawn(tilemap := Tilemap(rows=rows, legend=LEGEND, cell=10))
    assert places(world, "coin") == [(15, 5 + 10 * row)]
    assert tilemap.area[3] == 10 * count


def test_solid_cells_keep_their_pictures_and_share_colliders(world):
    world.spawn(Tilemap(rows=("#..", "#.o", "###"), legend=LEGEND, solid=("wall",)))
    assert len(list(world.query(Sprite, without=(Collider,)))) == 5
    assert solid_outlines(world, "wall") == [corners(0, 0, 32, 64), corners(0, 64, 96, 96)]
    assert {world.get(wall, Collider).friction for wall in world.tagged("wall")} == {0.1}


def test_a_solid_prefab_keeps_its_shape_and_one_way_rows_stay_apart(world):
    world.prefabs["slope"] = lambda: [Tags("ground"), Collider(Polygon([(-16, 16), (16, -16), (16, 16)]))]
    world.prefabs["plank"] = lambda: [Tags("ground"), Collider(Box(32, 32), one_way=True)]
    legend = {"/": "slope", "-": "plank"}
    world.spawn(Tilemap(rows=("/--", ".--"), legend=legend, solid=("slope", "plank")))
    slope = {(0, 32), (32, 0), (32, 32)}
    assert solid_outlines(world, "ground") == [slope, corners(32, 0, 96, 32), corners(32, 32, 96, 64)]


def test_everything_goes_with_the_map_or_its_component(world):
    first, second = (world.spawn(Tilemap(rows="#o", legend=LEGEND), Layer(z=-1)) for _ in range(2))
    assert {layer.z for _, (layer,) in world.query(Layer)} == {-1}
    world.despawn(first)
    world.remove(second, Tilemap)
    world.step()
    assert world.entities() == [second]


def test_other_rows_or_another_tilemap_replace_the_level(world):
    level = world.spawn(Tilemap(rows="ooo", legend=LEGEND))
    world.get(level, Tilemap).rows = "o#"
    world.step()
    assert (world.count("coin"), world.count("wall")) == (1, 1)
    world.add(level, Tilemap(rows="oo", legend=LEGEND))
    assert (world.count("coin"), world.count("wall")) == (2, 0)


def test_a_restored_level_is_not_built_again_and_still_goes_with_its_map(world):
    level = world.spawn(Tilemap(rows="ooo", legend=LEGEND))
    world.despawn(world.tagged("coin")[0])
    saved = world.snapshot()
    world.despawn(level)
    world.step()
    world.restore(saved)
    world.step()
    assert world.count("coin") == 2
    world.despawn(level)
    world.step()
    assert world.entities() == []


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"rows": ("oo", "o\tx")}, r"row 2, column 2: '\\t' is not in the legend"),
        ({"rows": "o", "legend": {"oo": "coin"}}, "one character, not 'oo'"),
        ({"rows": "ox", "legend": {"o": "coin", "x": "con"}}, "no prefab 'con'. Did you mean coin"),
        ({"rows": "#", "solid": ("#",)}, "solid names '#', which is no prefab"),
        ({"rows": "#", "cell": 0}, "cell must be above zero"),
        ({"rows": "#", "file": "level.tmx"}, "either a file or rows"),
        ({"rows": "L", "legend": {"L": "level"}}, "Does one spawn itself"),
    ],
)
def test_a_mistake_is_named_and_leaves_no_half_level(world, options, message):
    world.prefabs["level"] = lambda: [Tilemap(rows="LL", legend={"L": "level"})]
    with pytest.raises(EcsGameError, match=f"entity 1: Tilemap: .*{message}"):
        world.spawn(Tilemap(**{"legend": LEGEND, **options}))
    world.step()
    assert world.entities() == [1]
