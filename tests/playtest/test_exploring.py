"""The bots get through games that take more than luck, and only by moves that can be played again."""

from random import Random

import pytest

from ecsgame.data.loader import load_definition
from ecsgame.playtest.archive import Archive
from ecsgame.playtest.exploring import Explorer, explore
from ecsgame.playtest.fronts import Fronts
from ecsgame.playtest.player import Player
from ecsgame.playtest.results import Job, Move

pytestmark = pytest.mark.compiled_only

# Four pits with a solid floor. The last is too wide to jump, and has a ferry.
COURSE = """
size = [400, 300]
world_size = [2400, 300]
gravity = [0, 1800]
[prefab.ground]
Collider = { box = [200, 40] }
[scene.won]
[[entity]]
prefab = "ground"
count = 5
Position = { x = "[100, 430, 760, 1090, 1800][index]", y = 280 }
[[entity]]
Position = { x = 1250, y = 270 }
Collider = { box = [80, 20] }
Patrol = { path = [[390, 0]], speed = 150 }
[[entity]]
tags = ["lava"]
Position = { x = 1200, y = 380 }
Collider = { box = [4000, 20] }
[[entity]]
tags = ["flag"]
Position = { x = 1850, y = 200 }
Collider = { box = [20, 200], sensor = true }
[[entity]]
tags = ["hero"]
Position = { x = 50, y = 240 }
Collider = { box = [20, 40] }
Character = {}
Steering = { speed = 250, axes = "x", acceleration = 2000 }
Jumping = { height = 100 }
[[rule]]
on = "contact"
between = ["hero", "lava"]
do = { restart = true }
[[rule]]
on = "contact"
between = ["hero", "flag"]
do = { switch = "won" }
"""
# Four levers in the corners, to be pulled in order.
LEVERS = """
size = [400, 300]
world_size = [900, 700]
[vars]
pulled = 0
[scene.won]
[prefab.lever]
let = { number = 0 }
Position = { x = "[50, 850, 50, 850][number]", y = "[50, 650, 650, 50][number]" }
Collider = { circle = 12 }
[[entity]]
prefab = "lever"
count = 4
let = { number = "index" }
[[entity]]
tags = ["hero"]
Position = { x = 450, y = 350 }
Collider = { circle = 12 }
Character = {}
Steering = { speed = 500 }
Bounds = { mode = "clamp" }
[[rule]]
on = "input"
input = "key.e"
tag = "lever"
if = "lever.number == pulled and distance(lever, first('hero')) < 50"
do = { set = "pulled", to = "pulled + 1" }
[[rule]]
on = "timer"
every = 0.1
if = "pulled == 4"
do = { switch = "won" }
"""
ROCKET = LEVERS.replace(
    "Steering = { speed = 500 }", "Thrust = { acceleration = 5000 }\nDrag = { rate = 12 }"
)


@pytest.mark.parametrize("game", [COURSE, LEVERS, ROCKET], ids=["course", "levers", "rocket"])
def test_a_game_is_won_by_a_route_that_wins_it_from_the_start(write, game):
    path = write(game) / "game.toml"
    results = explore(Job(path, 0, 5000))
    player = Player(load_definition(path), 0)
    player.follow(results.routes["won", ""])
    assert player.game.scene == "won" and not results.findings


def test_only_the_button_that_leaves_the_scene_is_given_up(write):
    pause = "[scene.paused]\n[[rule]]\non = 'input'\ninput = 'key.p'\ndo = { push = 'paused' }"
    explorer = Explorer(Player(load_definition(write(LEVERS + pause)), 0), 0)
    for _ in range(12):
        explorer.play(300)
    explorer._player.go_back(next(it for it in explorer._archive.entries if it.level[0] == "main").checkpoint)
    assert explorer._bot._hands.appeal("key.p") < 0.1 < explorer._bot._hands.appeal("key.e")


def test_a_restart_takes_the_gains_away(write):
    rules = """
[vars]
coins = 0
[[rule]]
on = "input"
input = "key.c"
do = { set = "coins", to = "coins + 1" }
[[rule]]
on = "input"
input = "key.r"
do = { restart = true }
"""
    player, archive, gains = Player(load_definition(write(rules)), 0), Archive(), []
    for key in "xcxcr":
        assert list(player.play(Move(3, frozenset([f"key.{key}"])))) == []
        archive.offer(player.game, [], [], player.checkpoint)
        gains.append(len(archive.gains))
    assert gains == [1, 2, 2, 3, 1]


def test_a_level_that_has_lost_its_player_is_the_worst_to_go_back_to(write):
    player, archive = Player(load_definition(write(LEVERS)), 0), Archive()
    (hero,) = player.game.world.tagged("hero")
    archive.offer(player.game, [hero], [], player.checkpoint)
    assert archive.health(player.game, [hero]) == 1
    player.game.world.despawn(hero)
    assert archive.health(player.game, []) == 0


def test_a_front_is_kept_while_it_yields_and_left_when_it_does_not(write):
    player, archive = Player(load_definition(write()), 0), Archive()
    archive.offer(player.game, [], [], player.checkpoint)
    fronts = Fronts(archive, Random(0))
    first, _ = fronts.choose()
    fronts.report(first, 20, {"level"})
    assert fronts.choose()[0] == first
    fronts.report(first, 20, set())
    assert fronts.choose()[0] != first
