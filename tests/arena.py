"""A small game with a little of everything that a snapshot or a recording must carry."""

GAME = """
[vars]
hits = 0
glow = 0.0
[saved]
best = 0

[prefab.ball]
Position = { x = "random(40, 260)", y = "random(20, 100)" }
Velocity = { x = "random(-90, 90)" }
Collider = { circle = 9, restitution = 0.4 }
Body = {}
Figure = { fill = "gold" }
Lifetime = { duration = 3 }

[prefab.hat]
Position = { y = -14 }
Figure = { box = [12, 4], fill = "red" }

[scene.main]
gravity = [0, 400]
entity = [
  { prefab = "ball", count = 4 },
  { Spawner = { prefab = "ball", every = 0.35 } },
  { tags = "floor", Position = { x = 150, y = 190 }, Collider = { box = [300, 20] }, Figure = {} },
  { Position = { x = 150, y = 20 }, Text = { text = "{hits}" }, Emitter = { rate = 10 } },
  {
    tags = "player", Position = { x = 150, y = 160 }, Collider = { box = [30, 20] }, Figure = {},
    Steering = { speed = 120 }, Children = { prefabs = ["hat"] }, Purse = {},
    Tween = { path = "Figure.alpha", to = 0.5, yoyo = true, repeat = true },
  },
]
rule = [
  { on = "contact", between = ["ball", "floor"], do = [
    { set = "hits", to = "hits + 1" }, { set = "best", to = "max(best, hits)" },
  ] },
  { on = "input", input = "jump", do = [
    { boost = "first('player').Steering.speed", times = 2, duration = 1 }, { emit = "bonus", after = 0.5 },
    { shake = 3 }, { tween = "glow", to = 1 },
  ] },
  { on = "bonus", do = { set = "hits", to = "hits + 10" } },
  { on = "input", input = "key.m", do = { push = "menu", fade = 0.2 } },
]

[scene.menu]
entity = [{ Menu = { items = ["Back"] } }]
rule = [{ on = "back", do = { pop = true } }]
"""

SCRIPT = """
from dataclasses import dataclass, field
from enum import Enum
from ecsgame import component, system

class Mood(Enum):
    CALM = 1
    RICH = 2

@dataclass
class Coin:
    tick: int

@component
class Purse:
    mood: Mood = Mood.CALM
    coins: list = field(default_factory=list)

@system
def earn(world, dt):
    for _, (purse,) in world.query(Purse):
        if world.tick % 25 == 0:
            purse.coins.append(Coin(world.tick))
            purse.mood = Mood.RICH
"""

CONTROLS = ("key.left", "key.right", "key.space", "key.m", "key.enter")


def write_arena(write_game):
    return write_game(GAME, "size = [300, 200]", script=SCRIPT)


def play_at_random(game, ticks, chance):
    for _ in range(ticks):
        if chance.random() < 0.2:
            chance.choice([game.input.press, game.input.release])(chance.choice(CONTROLS))
        if chance.random() < 0.1:
            game.input.move_pointer(chance.uniform(0, 300), chance.uniform(0, 200))
        game.step()


def state_of(game):
    return game.tick, game.fade, [(scene.name, scene.world.digest()) for scene in game.visible_scenes()]
