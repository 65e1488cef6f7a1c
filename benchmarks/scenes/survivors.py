"""The `survivors` sample at its height, with a horde that presses in on a hero who stands and fights.

Our whole tick is timed: chasing, weapons, deaths and their replacements, animation, rules and the panel.
pymunk has only the crowd, and is steered between ticks, so only its step is timed.
"""

from collections.abc import Iterator
from math import cos, hypot, radians, sin, sqrt

from benchmarks.pymunk_crowd import Point, closing_in
from benchmarks.scene import Peer, Scene, Trial, require

# As in the game: half of a ghoul's separation, and its mean speed.
RADIUS, SPEED = 8.5, 57
# Pixels around the hero that the weapons keep clear.
CLEARING = 110
# Degrees. It packs a spiral evenly.
GOLDEN_ANGLE = 137.50776405
# What a player has taken by then.
CARDS = ["embers", "sickles", "fury"] * 3
# A blast kills over a hundred at once, and the game replaces ten a tick.
REFILL_TICKS = 12


def starts(count: int) -> Iterator[tuple[float, float]]:
    """The distance and bearing of each from the hero."""
    for index in range(count):
        yield sqrt(CLEARING**2 + (1.2 * RADIUS) ** 2 * index), index * GOLDEN_ANGLE


def ours(count: int) -> Trial:
    from ecsgame import Game, Health
    from ecsgame.testing import run_until, tap

    game = Game.load("survivors", seed=1)
    tap(game, "confirm")
    run_until(game, lambda: game.scene == "night" and not game.fade)
    world = game.world
    for enemy in world.tagged("enemy"):
        world.despawn(enemy)
    for far, bearing in starts(count):
        world.spawn_prefab("enemy", let={"far": far, "bearing": bearing})
    for card in CARDS:
        world.emit("take", card=card)
    # Neither a death nor a level's cards may halt the night.
    world.get(world.tagged("hero")[0], Health).protected = 10**6
    world.vars.update(horde=count, most=count, level=1000)
    census: list[int] = []

    def check(ticks: int) -> str:
        require(game.scene == "night", "the night has stopped")
        counts = [*census, world.count("enemy")]
        for tick in range(len(counts)):
            most = max(counts[max(0, tick - REFILL_TICKS) : tick + 1])
            require(most > count - 50, f"{most} of {count} are left at tick {tick}")
        require(world.vars["slain"] > 0, "none has been slain")
        return f"{world.vars['slain']} were slain and replaced"

    return Trial(game.step, check, lambda ticks: census.append(world.count("enemy")))


def with_pymunk(count: int) -> Trial:
    def check(places: list[Point]) -> None:
        middle = sorted(hypot(*place) for place in places)[count // 2]
        require(middle < list(starts(count))[count // 2][0] - 5, "the crowd has not closed in")

    places = [(far * cos(radians(bearing)), far * sin(radians(bearing))) for far, bearing in starts(count)]
    return closing_in(places, RADIUS, SPEED, [((0, 0), CLEARING - 4 * RADIUS)], check)


SCENE = Scene(
    "The survivors sample, with 5,000 enemies",
    ours,
    5000,
    [Peer("pymunk, its step alone", with_pymunk, 2)],
    small=250,
    warm_up=60,
    ticks=150,
)
