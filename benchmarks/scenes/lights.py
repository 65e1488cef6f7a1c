"""Moving lights with shadows over a map of 100x100 tiles, a fifth of them solid, up to the draw calls.

All of the map and every light is in view. The peer is the same frame with no lights, so what they add is the
difference between the two.
"""

import random
from functools import partial

from benchmarks.scene import Peer, Scene, Trial, require

SIDE, TILE = 100, 16
RADIUS = 200


def ours(count: int, lit: bool = True) -> Trial:
    from ecsgame import Ambient, App, Bounds, Box, Collider, Game, Light, Position, Tilemap, Velocity, World
    from ecsgame.render.commands import Encoder
    from ecsgame.render.renderer import Renderer

    chance, size = random.Random(1), (SIDE * TILE, SIDE * TILE)
    app = App(title="Lights", size=size, background="white")

    @app.prefab
    def wall(world: World) -> list[object]:
        return [Collider(Box(TILE, TILE))]

    @app.scene
    def main(world: World) -> None:
        rows = tuple("".join(chance.choices("#.", (1, 4), k=SIDE)) for _ in range(SIDE))
        world.spawn(Tilemap(rows=rows, legend={"#": "wall"}, cell=TILE, solid=("wall",)))
        for _ in range(count):
            place = Position(chance.uniform(0, size[0]), chance.uniform(0, size[1]))
            speed = Velocity(chance.uniform(-60, 60), chance.uniform(-60, 60))
            world.spawn(place, speed, Bounds("bounce"), *[Light(RADIUS, shadows=True)] * lit)
        if lit:
            world.spawn(Ambient("black"))

    game, renderer, encoder = Game.load(app), Renderer(), Encoder(4096)

    def frame() -> None:
        renderer.remember(game)
        game.step()
        encoder.encode(renderer.render(game, blend=0.5), (0, 0, *size), size)

    def light_shown() -> float:
        return sum(game.screenshot(size=(200, 200)).convert("L").tobytes())

    def check(ticks: int) -> None:
        require(game.tick == ticks and renderer.batch.count >= count * lit, "the frames were not drawn")
        shadowed = light_shown()
        for _, (light,) in game.world.query(Light):
            light.shadows = False
        require(not lit or 0 < shadowed < 0.9 * light_shown(), "the lights cast no shadows")

    return Trial(frame, check)


SCENE = Scene(
    "50 lights with shadows over a 100x100 map, up to the draw calls",
    ours,
    50,
    [Peer("the same unlit", partial(ours, lit=False), environment=None)],
    small=5,
    most_ms=2,
)
