"""Bullets, each lying on about ten others, pass through a hundred enemies. Python hears of each new hit.

Everything turns back twice a second, between ticks, so that no engine has edges to look after.
"""

from bisect import bisect
from collections.abc import Iterator
from math import cos, dist, sin, sqrt, tau
from typing import Any

from benchmarks.flights import Flight, flights
from benchmarks.scene import TICK, Peer, Scene, Trial, require

FULL_SIZE = 50_000
BULLETS_AN_ENEMY = 500
BULLET_RADIUS, ENEMY_RADIUS = 4, 16
LEG = 30


def starts(count: int, enemies: bool = False) -> Iterator[Flight]:
    """The field shrinks with the count, so that the crowding stays the same."""
    scale = sqrt(count / FULL_SIZE)
    for x, y, across, down in flights(count // BULLETS_AN_ENEMY, seed=1) if enemies else flights(count):
        yield x * scale, y * scale, across * 0.75, down * 0.75


def turns_back(ticks: int) -> bool:
    return ticks > 0 and ticks % LEG == 0


def touching(count: int, ticks: int) -> set[tuple[int, int]]:
    flown = (LEG - abs(ticks % (2 * LEG) - LEG)) * TICK
    bullets = sorted(
        (x + across * flown, y + down * flown, at) for at, (x, y, across, down) in enumerate(starts(count))
    )
    reach, pairs = BULLET_RADIUS + ENEMY_RADIUS, set()
    for enemy, (x, y, across, down) in enumerate(starts(count, enemies=True)):
        x, y = x + across * flown, y + down * flown
        near = bullets[bisect(bullets, (x - reach,)) : bisect(bullets, (x + reach,))]
        pairs |= {(bullet, enemy) for *place, bullet in near if dist(place, (x, y)) <= reach}
    return pairs


def check_hits(hits: int, count: int, ticks: int, tolerance: float = 0) -> str:
    right = len(touching(count, ticks) - touching(count, ticks - 1))
    require(abs(hits - right) <= tolerance * right, f"{hits} hits began in the last tick, not {right}")
    return f"finds {hits} of the last tick's {right} hits"


def ours(count: int) -> Trial:
    from ecsgame import Circle, Collider, Position, Tags, Velocity, World

    world = World()
    hits: list[int] = []
    for tag, radius in (("bullet", BULLET_RADIUS), ("enemy", ENEMY_RADIUS)):
        for x, y, across, down in starts(count, enemies=tag == "enemy"):
            world.spawn(Position(x, y), Velocity(across, down), Collider(Circle(radius)), Tags(tag))
    world.on_contact(begin=lambda contact: hits.append(contact.a), between=("bullet", "enemy"))

    def prepare(ticks: int) -> None:
        hits.clear()
        if turns_back(ticks):
            for _, (velocity,) in world.query(Velocity):
                velocity.x, velocity.y = -velocity.x, -velocity.y

    # Sweeping also finds the odd bullet that grazes an enemy between two ticks.
    return Trial(world.step, lambda ticks: check_hits(len(hits), count, ticks, 0.02), prepare)


def with_pymunk(count: int) -> Trial:
    import pymunk

    space = pymunk.Space()
    space.use_spatial_hash(2 * BULLET_RADIUS, 10 * count)
    hits: list[object] = []
    bodies = []
    for kind, radius in ((1, BULLET_RADIUS), (2, ENEMY_RADIUS)):
        for x, y, across, down in starts(count, enemies=kind == 2):
            body = pymunk.Body(body_type=pymunk.Body.KINEMATIC)
            body.position, body.velocity = (x, y), (across, down)
            shape = pymunk.Circle(body, radius)
            shape.sensor, shape.collision_type = True, kind
            shape.filter = pymunk.ShapeFilter(categories=kind, mask=3 - kind)
            space.add(body, shape)
            bodies.append(body)
    space.on_collision(1, 2, begin=lambda arbiter, space, data: hits.append(arbiter.shapes[0]))

    def prepare(ticks: int) -> None:
        hits.clear()
        if turns_back(ticks):
            for body in bodies:
                body.velocity = -body.velocity

    return Trial(lambda: space.step(TICK), lambda ticks: check_hits(len(hits), count, ticks), prepare)


def with_arcade(count: int) -> Trial:
    """The enemies are hashed, which is quicker than hashing the bullets. Its shapes are polygons."""
    import arcade

    def sprites(radius: int, enemies: bool) -> Any:
        corners = [(radius * cos(tau * at / 8), radius * sin(tau * at / 8)) for at in range(8)]
        texture = arcade.Texture(
            arcade.make_circle_texture(2 * radius, arcade.color.WHITE).image, hit_box_points=corners
        )
        made = arcade.SpriteList(use_spatial_hash=enemies, spatial_hash_cell_size=32, lazy=True)
        for x, y, across, down in starts(count, enemies):
            made.append(arcade.Sprite(texture, center_x=x, center_y=y))
            made[-1].velocity = (across, down)
        return made

    bullets, enemies = sprites(BULLET_RADIUS, False), sprites(ENEMY_RADIUS, True)
    everything, collide = [*bullets, *enemies], arcade.check_for_collision_with_list
    pairs: set[tuple[object, object]] = set()
    hits = 0

    def tick() -> None:
        nonlocal pairs, hits
        for sprite in everything:
            (x, y), (across, down) = sprite.position, sprite.velocity
            sprite.position = (x + across * TICK, y + down * TICK)
        before, pairs = pairs, {(bullet, enemy) for bullet in bullets for enemy in collide(bullet, enemies)}
        hits = len(pairs - before)

    def prepare(ticks: int) -> None:
        if turns_back(ticks):
            for sprite in everything:
                sprite.velocity = (-sprite.change_x, -sprite.change_y)

    return Trial(tick, lambda ticks: check_hits(hits, count, ticks, 0.2), prepare)


SCENE = Scene(
    "50,000 overlapping bullets against 100 enemies, by tag",
    ours,
    FULL_SIZE,
    [Peer("pymunk", with_pymunk, 10), Peer("Arcade", with_arcade, 10, "arcade")],
    small=1000,
    warm_up=2,
    scaling=5000,
)
