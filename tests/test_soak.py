"""A short form of scripts/soak.py, and the same for worlds and scenes that come and go."""

import gc
import subprocess
import sys

import pytest

from ecsgame import Body, Box, Collider, Emitter, Position, Sprite, Tags, Timer, World

pytestmark = pytest.mark.compiled_only

SCENE = """
[[entity]]
Position = { x = 50, y = 50 }
Collider = { circle = 5, contact = 1 }
Body = {}
Text = { text = "{tick}" }
count = 2
[[rule]]
on = "contact"
do = { switch = "main" }
"""


def test_the_script_plays_a_sample_twice(request):
    command = [sys.executable, "scripts/soak.py", "shooter", "--ticks", "1000"]
    assert subprocess.check_output(command, cwd=request.config.rootpath, text=True).endswith(": ok\n")


def blocks_kept_by(act, times):
    """Of Python's allocator. Caches fill during the first few times, which are not counted."""
    counts = []
    for repeats in (20, times):
        for _ in range(repeats):
            act()
        gc.collect()
        counts.append(sys.getallocatedblocks())
    return counts[1] - counts[0]


def test_a_thousand_worlds_leave_nothing_behind():
    def live_briefly():
        world = World(gravity=(0, 500))
        world.on_contact(begin=lambda contact: world.emit("hit"), between=("crate", "crate"))
        for y in (0, 19):
            world.spawn(Position(0, y), Collider(Box(20, 20)), Body(), Sprite("orb.png"), Tags("crate"))
        world.spawn(Emitter(burst=5), Timer(1))
        world.step()

    assert blocks_kept_by(live_briefly, 1000) < 200


def test_a_thousand_scene_changes_keep_only_the_last_scene(load):
    game = load(SCENE)

    def change():
        world = game.world
        game.step()
        assert game.world is not world

    assert blocks_kept_by(change, 1000) < 200
