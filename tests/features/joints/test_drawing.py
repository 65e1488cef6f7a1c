"""Ropes on the screen, and joints in the debug overlay."""

from ecsgame import DistanceJoint, HingeJoint, World
from ecsgame.tools import outlines
from tests.features.joints.scenes import ball


def test_a_rope_is_straight_when_taut_and_sags_when_slack():
    world = World(size=(200, 100))
    rope = DistanceJoint(ball(world, 180, 20), at_b=(20, 20), min_length=0, color="red", thickness=4)
    world.spawn(rope)
    depths = []
    for rope.length in (160, 180):
        world.step()
        depths.append(world.screenshot().convert("RGB").getbbox()[3])
    assert depths[0] == 22 and 50 < depths[1] < 62


def test_the_overlay_rings_each_anchor(world):
    class Recorder:
        def __init__(self):
            self.rings = []

        def sees(self, *where):
            return True

        def line(self, *line):
            pass

        def circle(self, x, y, *look):
            self.rings.append((x, y))

    world.spawn(HingeJoint(ball(world), ball(world, 50), at=(20, 5)))
    outlines._paint_joints(world, recorder := Recorder(), 1)
    assert recorder.rings == [(20, 5), (20, 5)]
