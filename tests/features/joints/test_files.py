"""Joints and compound shapes in game files and Tiled maps."""

import pytest

from ecsgame import Body, Collider, Compound, EcsGameError, Game, HingeJoint, Position, Velocity, WheelJoint
from ecsgame.game.recorder import Recorder
from ecsgame.game.recordings import read_recording
from ecsgame.game.replay import Replay
from ecsgame.testing import hold

CAR = """
[game]
format = 1
gravity = [0, 900]

[vars]
broken = 0

[prefab.car]
Collider = { compound = [{ box = [100, 10] }, { circle = 12, at = [0, -12] }] }
Body = { mass = 10 }
Assembly = { prefabs = ["back", "front"] }

[prefab.wheel]
Collider = { circle = 15, friction = 1 }
Body = {}
WheelJoint = { a = "car", motor_speed = 0, max_torque = 5e4 }

[prefab.back]
extends = "wheel"
Position = { x = -40, y = 20 }

[prefab.front]
extends = "wheel"
Position = { x = 40, y = 20 }

[prefab.plank]
Collider = { box = [20, 4] }
Body = {}

[[entity]]
Position = { x = 0, y = 120 }
Collider = { box = [9000, 40] }

[[entity]]
prefab = "car"
Position = { x = 0, y = 60 }

[[entity]]
Position = { x = -900, y = 0 }
Chain = { prefab = "plank", count = 2, end = [0, 40], loose = true, break_force = 1200 }

[[rule]]
on = "input"
input = "right"
tag = "wheel"
do = [{ set = "wheel.WheelJoint.motor_speed", to = 360 }]

[[rule]]
on = "break"
do = [{ set = "broken", to = "event.x" }]
"""

MAP = """<map orientation="orthogonal" width="20" height="20" tilewidth="16" tileheight="16">
<objectgroup name="things">
 <object id="1" type="pin" x="100" y="50"><point/><properties>
  <property name="HingeJoint.a" type="object" value="3"/>
 </properties></object>
 <object id="2" type="pin" x="100" y="90"><point/><properties>
  <property name="HingeJoint.a" type="object" value="3"/>
  <property name="hingejoint.b" type="object" value="4"/>
 </properties></object>
 <object id="3" name="upper" type="crate" x="95" y="50" width="10" height="40"/>
 <object id="4" name="lower" type="crate" x="100" y="90">
  <polygon points="0,0 30,40 0,20 -30,40"/>
 </object>
</objectgroup></map>
"""
LEVEL = """
[game]
format = 1
gravity = [0, 900]

[prefab.crate]
Collider = { box = [1, 1] }
Body = {}

[prefab.pin]
HingeJoint = {}

[[entity]]
Tilemap = { file = "map.tmx" }
"""


def load(folder, text):
    (folder / "game.toml").write_text(text)
    return Game.load(folder / "game.toml")


def test_a_car_is_one_prefab_that_rules_drive(tmp_path):
    game = load(tmp_path, CAR)
    game.step(60)
    (car,) = game.world.tagged("car")
    assert game.world.get(car, Body).asleep
    assert [it.bodies[0] for _, (it,) in game.world.query(WheelJoint)] == [car, car]
    game.input.press("right")
    game.step(60)
    assert game.world.get(car, Velocity).x == pytest.approx(94.2, abs=1)
    assert game.world.vars["broken"] == pytest.approx(-900, abs=1)


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ('a = "car"', 'a = "cra"', "cra"),
        ("motor_speed = 0", "limits = [5, 1]", "limits are the least and then the most"),
        ("circle = 12,", "", "each part has one of"),
    ],
)
def test_a_mistake_is_named_as_the_file_loads(tmp_path, old, new, message):
    with pytest.raises(EcsGameError, match=rf"game.toml:\d+.*{message}"):
        load(tmp_path, CAR.replace(old, new))


def test_tiled_object_links_name_the_bodies_and_a_concave_body_is_whole(tmp_path):
    (tmp_path / "map.tmx").write_text(MAP)
    world = load(tmp_path, LEVEL).world
    world.step(30)
    (upper,), (lower,) = world.tagged("upper"), world.tagged("lower")
    assert [it.bodies for _, (it,) in world.query(HingeJoint)] == [(0, upper), (upper, lower)]
    assert tuple(world.get(upper, Position)) == pytest.approx((100, 70), abs=0.01)
    assert isinstance(world.get(lower, Collider).shape, Compound)


def test_an_assembly_travels_whole(tmp_path):
    rooms = CAR.split("[[entity]]")[0].replace("format = 1", 'format = 1\nstart = "first"')
    rooms += '[[scene.first.entity]]\nprefab = "car"\n[[scene.second.entity]]\nPosition = {}\n'
    game = load(tmp_path, rooms)
    game.step(2)
    game.world.scenes.switch("second", carry=["car"])
    game.step(3)
    (car,) = game.world.tagged("car")
    joined = [it.bodies for _, (it,) in game.world.query(WheelJoint)]
    assert joined == [(car, wheel) for wheel in game.world.tagged("wheel")] != []


LAMP = """
[game]
format = 1
gravity = [0, 900]
start = "first"

[[scene.first.entity]]
tags = ["lamp"]
Position = { x = 0, y = 100 }
Collider = { circle = 5 }
Body = {}
DistanceJoint = { at_b = [0, -100] }

[[scene.second.entity]]
tags = ["hook"]
Position = { x = 500, y = 300 }
"""


def test_what_hangs_from_the_world_takes_its_anchor_through_a_door(tmp_path):
    game = load(tmp_path, LAMP)
    game.step(2)
    game.world.scenes.switch("second", carry=["lamp"], at="hook")
    game.step(30)
    place = game.world.get(game.world.tagged("lamp")[0], Position)
    assert tuple(place) == pytest.approx((500, 300), abs=0.01)


def test_a_recording_of_a_drive_and_a_break_replays_exactly(tmp_path):
    game = load(tmp_path, CAR)
    recorder = Recorder(game, tmp_path / "drive.replay")
    game.step(20)
    hold(game, "right", ticks=40)
    recorder.close()
    recording = read_recording(tmp_path / "drive.replay")
    replay = Replay(recording, recording.find_game())
    while not replay.finished:
        replay.step()
    assert replay.game.world.digest() == game.world.digest()
    assert replay.game.vars["broken"] == -900
    assert game.world.get(game.world.tagged("car")[0], Position).x > 10
