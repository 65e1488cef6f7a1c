import numpy as np

from ecsgame import Position, Rotation, Velocity, World, action, component, neighbors, system
from ecsgame.maths import atan2

COLORS = np.array(["#5fd8ff", "#ffc857", "#ff6b9d"])
# Pixels. A boid follows its flock within SIGHT, keeps ROOM from them, and flees the hawk within ALARM.
SIGHT, ROOM, ALARM = 36, 15, 130
# Pixels from the hawk, at which they circle when lured.
RING = 240


@component
class Boid:
    flock: int = 0


@action
def hatch(world: World, count: int) -> None:
    chance = np.random.default_rng(world.random.getrandbits(64))
    flocks = np.arange(count) % len(COLORS)
    each = {
        "Position.x": chance.uniform(0, world.size[0], count),
        "Position.y": chance.uniform(0, world.size[1], count),
        "Velocity.x": chance.uniform(-100, 100, count),
        "Velocity.y": chance.uniform(-100, 100, count),
        "Boid.flock": flocks,
        "Figure.fill": COLORS[flocks],
    }
    world.spawn_many(count, Position(), Velocity(), Rotation(), Boid(), prefab="boid", each=each)


@system
def steer(world: World, dt: float) -> None:
    hawk = world.get(world.tagged("hawk")[0], Position)
    with world.arrays(Position, Velocity, Rotation, Boid) as (boids, (position, velocity, rotation, boid)):
        # Boid i sees boid j. Adding up by i gives each boid a sum over its neighbours.
        i, j = neighbors(position, SIGHT)
        across, down = position.x[j] - position.x[i], position.y[j] - position.y[i]
        distance = np.sqrt(across * across + down * down) + 0.01
        kin = boid.flock[i] == boid.flock[j]
        share = kin / np.maximum(np.bincount(i, kin, len(boids)), 1)[i]
        crowding = np.maximum(np.where(kin, ROOM, SIGHT) - distance, 0) / distance
        away = position.x - hawk.x, position.y - hawk.y
        to_hawk = np.sqrt(away[0] ** 2 + away[1] ** 2) + 0.01
        if world.input.held("lure"):
            fear = 1.5 * np.clip(RING - to_hawk, -120, 120) / to_hawk
        else:
            fear = 1400 * np.maximum(1 - to_hawk / ALARM, 0) / to_hawk
        for speed, apart, flight in zip((velocity.x, velocity.y), (across, down), away, strict=True):
            cohesion = 3 * apart * share
            alignment = 3.5 * (speed[j] - speed[i]) * share
            separation = -apart * crowding * np.where(kin, 14, 3)
            speed += (np.bincount(i, cohesion + alignment + separation, len(boids)) + fear * flight) * dt
        rotation.angle = np.degrees(list(map(atan2, velocity.y.tolist(), velocity.x.tolist())))
