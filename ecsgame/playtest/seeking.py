"""Errands: choosing something in the level, walking up to it and trying the buttons there."""

from collections import Counter
from collections.abc import Hashable
from itertools import islice
from math import atan2, degrees, dist

from ecsgame.core.kinds import Point
from ecsgame.core.motion import Position, Rotation
from ecsgame.features.doors.components import Door
from ecsgame.features.health.components import Health
from ecsgame.features.hierarchy.components import Parent
from ecsgame.features.physics.components import Collider
from ecsgame.features.steering.components import Steering, Thrust
from ecsgame.playtest.archive import Archive
from ecsgame.playtest.hands import Hands, Moves
from ecsgame.playtest.looking import heeded_tags, name_of, place_of
from ecsgame.playtest.results import Move
from ecsgame.render.layers import Hud

# What it is worth going to something that no rule names, and to a door.
SCENERY, DOOR = 0.002, 0.4
# A door is worth more by as many times as fewer errands have been run beyond it, up to this.
MOST_LAG = 8
# A crowd is sampled, so that choosing a target costs little.
MOST_TARGETS = 300
# Pixels. Something so far away is half as tempting as something at hand.
FAR = 400
# In the player's radii: where it starts pressing buttons.
NEAR = 6
MOST_STEPS = 50
# Degrees.
ON_COURSE = 5


class Errands:
    def __init__(self, hands: Hands, archive: Archive) -> None:
        self._hands, self._archive, self._game, self._random = hands, archive, hands.game, hands.random
        # How often each sort of thing, and each thing, was sought with the same gains.
        self._sought = Counter[Hashable]()
        self._by_scene = Counter[str]()
        # By sort of thing: how often it was sought in all, and how often that won something.
        self._tries, self._rewards = Counter[str](), Counter[str]()

    def seek(self, player: int, target: int) -> Moves:
        """Goes round the walls if it can, and keeps on for as long as the target is losing health."""
        hands, world, random = self._hands, self._game.world, self._random
        ways, collider, is_side_on = hands.ways(player), world.try_get(player, Collider), any(world.gravity)
        radius = collider.shape.extent(0, 1, 0) if collider else 12.0
        speed = getattr(world.try_get(player, Steering), "speed", 200.0) or 200.0
        # A button pressed on the way may start something else, such as a conversation.
        on_the_way = hands.buttons if is_side_on or random.random() < 0.1 else []
        at_the_end = [it for it in hands.all_buttons() if hands.appeal(it) > 0.3]
        path: list[Point] = []
        last, tries, health = None, 0, self._health_of(target)
        for step in range(5 if is_side_on else MOST_STEPS):
            at, goal = place_of(world, player), place_of(world, target)
            tries = 0 if self._health_of(target) < health else tries + (at == last)
            health = self._health_of(target)
            if at is None or goal is None or tries > 2:
                break
            if not is_side_on and (step % 4 == 0 or tries):
                found = world.find_path(at, target, radius=radius, mask=collider.collision if collider else 0)
                path = [(x, y) for x, y in found or ()][:-1]
            while path and dist(path[0], at) <= radius / 2:
                path.pop(0)
            (x, y), last = path[0] if path else goal, at
            across, down = x - at[0], 0 if is_side_on else y - at[1]
            far, near = max(abs(across), abs(down)), min(abs(across), abs(down))
            least = max(far / 4, 2)
            tries += not path and far < 2 * radius
            seconds = min(max((near * 1.4 if near >= least else far) / speed, 0.3 if is_side_on else 0), 0.4)
            is_near = tries or dist(at, goal) < NEAR * radius
            if self._is_threatened(player, at, 2 * NEAR * radius):
                is_near, seconds = True, min(seconds, 0.15)
            hands.buttons = at_the_end if is_near else on_the_way
            if world.has(player, Thrust):
                yield from self._fly(player, degrees(atan2(across, -down)), seconds)
            else:
                yield from hands.hold(hands.toward(ways, across, down, least), seconds)
        if place_of(world, target):
            for button in random.sample(at_the_end, min(len(at_the_end), 3)):
                yield from hands.tap(button)

    def choose(self, player: int | None) -> int | None:
        """Each sort of thing has its turn, the less tried the sooner, and near ones before far."""
        world, random, scene, gains = self._game.world, self._random, self._game.scene, self._archive.gains
        things = [entity for entity, _ in world.query(Position, without=(Hud, Parent)) if entity != player]
        at = place_of(world, player) if player is not None else None

        def nearness(entity: int) -> float:
            away = dist(place_of(world, entity) or at, at) if at else 0
            return FAR / (FAR + away) / (1 + self._sought[scene, entity, gains])

        sorts: dict[str, list[int]] = {}
        for entity in random.sample(things, min(len(things), MOST_TARGETS)):
            if world.tags(entity) or getattr(world.try_get(entity, Collider), "sensor", False):
                sorts.setdefault(name_of(world, entity), []).append(entity)
        if not sorts:
            return None
        heeded = heeded_tags(self._game)
        nearest = {name: max(entities, key=nearness) for name, entities in sorts.items()}

        def promise(name: str) -> float:
            entity, record = nearest[name], (1 + 2 * self._rewards[name]) / (2 + self._tries[name])
            worth = SCENERY if heeded.isdisjoint(world.tags(entity)) else record
            if door := world.try_get(entity, Door):
                lag = (1 + self._by_scene[scene]) / (1 + self._by_scene[door.to])
                worth = DOOR * (1 if door.locked else min(lag, MOST_LAG))
            return worth * nearness(entity) / (1 + self._sought[scene, name, gains]) ** 2

        name = random.choices(list(sorts), list(map(promise, sorts)))[0]
        self._sought.update([(scene, name, gains), (scene, nearest[name], gains)])
        self._tries[name] += 1
        self._by_scene[scene] += 1
        return nearest[name]

    def reward(self, name: str) -> None:
        self._rewards[name] += 1

    def _fly(self, player: int, heading: float, seconds: float) -> Moves:
        """Turns its nose that way, and then goes forward."""
        hands, world = self._hands, self._game.world
        thrust, angle = world.get(player, Thrust), (world.try_get(player, Rotation) or Rotation()).angle
        gap = (heading - angle + 180) % 360 - 180
        turn = hands.control_for(player, thrust.right if gap > 0 else thrust.left)
        if turn and thrust.turn_rate and abs(gap) > ON_COURSE:
            yield Move(hands.ticks(min(abs(gap) / thrust.turn_rate, 2)), frozenset([turn]))
        yield from hands.hold(set(filter(None, [hands.control_for(player, thrust.forward)])), seconds)

    def _health_of(self, entity: int) -> float:
        health = self._game.world.try_get(entity, Health)
        return health.points if health else 0

    def _is_threatened(self, player: int, at: Point, reach: float) -> bool:
        """Whatever else has health may be an enemy."""
        others = islice(self._game.world.query(Position, Health), MOST_TARGETS)
        return any(entity != player and dist((it.x, it.y), at) < reach for entity, (it, _) in others)
