"""What a Python game may write in place of a name: a prefab's function, or a Path."""

import pytest

from ecsgame import (
    Aim,
    App,
    Assembly,
    Camera,
    Chain,
    Chase,
    Children,
    Circle,
    Collider,
    Door,
    Game,
    Position,
    SoundLoop,
    Spawner,
    Sprite,
    Text,
    Tilemap,
    Velocity,
)
from ecsgame.core.assets import bundled_folder

app = App()


@app.prefab
def rock(world):
    return [Position(900, 0), Collider(Circle(5))]


@app.scene
def main(world):
    world.spawn_prefab(rock)


@pytest.fixture
def world():
    return Game.load(app).world


def test_every_query_takes_a_prefab_as_its_tag(world):
    (target,), near = world.tagged(rock), (897, 0)
    ship = world.spawn(Position(*near), Collider(Circle(5)))
    assert world.overlapping(near, tag=rock) == world.within(rock, near, 10) == [target]
    assert world.nearest(near, tag=rock).entity == world.raycast((0, 0), near, tag=rock).entity == target
    assert world.touching(ship, rock)


def test_listeners_take_a_prefab_as_their_tag(world):
    heard = []
    world.on("spawn", heard.append, tag=rock)
    world.on_contact(begin=heard.append, between=(rock, rock))
    world.spawn_prefab(rock)
    world.step()
    assert len(heard) == 2


def test_components_keep_the_name_of_a_function():
    assert Chase(rock).target == Aim(rock).target == Camera(follow=rock).follow == "rock"
    assert Door(main, at=rock, carry=rock) == Door("main", at="rock", carry="rock")
    assert Tilemap(legend={"#": rock}, solid=[rock]) == Tilemap(legend={"#": "rock"}, solid=("rock",))


def test_a_world_whose_components_name_a_prefab_by_its_function_can_be_stored(world, tmp_path):
    assert (Chain(rock, 2).prefab, Assembly((rock,)).prefabs) == ("rock", ("rock",))
    world.spawn(Position(), Spawner(rock, 1), Children([rock]))
    world.save_snapshot(tmp_path / "stored")
    (later := Game.load(app).world).load_snapshot(tmp_path / "stored")
    later.step(60)
    assert later.count(rock) == 3


def test_a_cell_is_set_to_a_prefab_by_its_function(world):
    world.spawn(Tilemap(rows=("..",)))
    world.grid().set((0, 0), rock)
    assert world.grid().get((0, 0)) == "rock"


def test_a_prefab_is_not_taken_for_a_component(world):
    with pytest.raises(TypeError, match="spawn_prefab"):
        world.spawn(rock, Velocity())


def test_a_path_names_any_file(world, tmp_path):
    star, coin = (bundled_folder("assets") / name for name in ("star.png", "coin.wav"))
    world.spawn(Position(400, 300), sprite := Sprite(star.with_name("heart.png")))
    sprite.image = star
    world.audio.play(coin)
    world.spawn(SoundLoop(coin), Text("a", font=next(star.parent.glob("fonts/*.ttf"))))
    world.spawn(Position(0, 9000), Tilemap(bundled_folder("games") / "platformer" / "maps" / "meadow.tmx"))
    world.save_snapshot(tmp_path / "with paths")
    (later := Game.load(app).world).load_snapshot(tmp_path / "with paths")
    assert later.digest() == world.digest()
    assert world.screenshot().getpixel((400, 300))[0] > 200
    assert list(world.audio.played) == [str(coin)]
