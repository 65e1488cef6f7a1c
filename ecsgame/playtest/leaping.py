"""Running and jumping through a level that is seen from the side, with an eye on the ground ahead."""

from collections.abc import Callable
from math import sqrt

from ecsgame.core.motion import Position, Velocity
from ecsgame.features.characters.components import Character, Jumping
from ecsgame.features.physics.components import Body, Collider
from ecsgame.features.steering.components import Steering
from ecsgame.geometry.shapes import Box
from ecsgame.playtest.hands import Hands, Moves, Until
from ecsgame.playtest.looking import heeded_tags, is_still, place_of
from ecsgame.playtest.results import Move
from ecsgame.world import World

# Pixels: a step down that needs no jump, how far down it looks, and how far apart.
STEP, DEPTH, STRIDE = 48, 400, 24
# Seconds: to come to a stop, of waiting for a platform, and of a flight.
BRAKING, LONGEST_WAIT, LONGEST_FLIGHT = 0.12, 8, 3


def can_leap(world: World, player: int) -> bool:
    parts = (Position, Velocity, Collider, Character, Jumping, Steering)
    if not all(world.has(player, it) for it in parts) or world.has(player, Body):
        return False
    return world.gravity[1] * world.get(player, Character).gravity_scale > 0


class Leaper:
    """`side` is -1 or 1. Much is left to chance, since a leap that fails is tried again another way."""

    def __init__(self, hands: Hands, player: int, side: int) -> None:
        self._hands, self._random, self._player, self._side = hands, hands.random, player, side
        world = self._world = hands.game.world
        self._at, self._velocity = world.get(player, Position), world.get(player, Velocity)
        self._character, collider = world.get(player, Character), world.get(player, Collider)
        self._jumping = world.get(player, Jumping)
        self._mask, self._speed = collider.collision, world.get(player, Steering).speed
        self._half, self._feet = collider.shape.extent(0, side, 0), collider.shape.extent(0, 0, 1)
        self._gravity = world.gravity[1] * self._character.gravity_scale
        floor = self._character.floor
        harmless = world.tags(floor) if floor is not None and world.alive(floor) else ()
        self._heeded = heeded_tags(hands.game).difference(harmless)
        self._run = frozenset(hands.toward(hands.ways(player), side, 0))
        self._jump = frozenset(filter(None, [hands.control_for(player, self._jumping.input)]))

    def moves(self) -> Moves:
        """A run up to whatever is in the way, and a leap over it."""
        random, character, hands = self._random, self._character, self._hands
        is_wary = random.random() < 0.75

        def is_checked(warning: float) -> bool:
            is_blocked = character.wall == self._side or self._sees_ledge(warning)
            return not character.grounded or is_blocked or (is_wary and self._sees_something())

        if not is_checked(BRAKING):
            yield self._until(self._run, random.uniform(0.1, 1.5), lambda: is_checked(BRAKING))
        if self._stands() and self._sees_ledge(BRAKING):
            if not self._sees_footing() and self._sees_platform() and random.random() < 0.9:
                yield self._until(frozenset(), LONGEST_WAIT, self._sees_footing)
                yield Move(hands.ticks(random.uniform(0, 0.4)))
            if self._stands() and not is_checked(0):
                yield self._until(self._run, 0.5, lambda: is_checked(0))
        if self._is_here() and (character.grounded or self._jumping.able):
            if random.random() < (0.9 if is_checked(BRAKING) else 0.3):
                rise = min(sqrt(2 * self._jumping.height / self._gravity), LONGEST_FLIGHT)
                seconds = rise if random.random() < 0.8 else random.uniform(0, rise)
                yield Move(hands.ticks(seconds), self._run | self._jump)
            else:
                yield Move(hands.ticks(0.15), self._run)
        yield from self._land()

    def _land(self) -> Moves:
        """Mostly drops on the first ground that it is over. What bounces it up again starts a new flight."""
        character, velocity = self._character, self._velocity
        for _ in range(6):
            if character.grounded or not self._is_here():
                return
            if self._random.random() < 0.8:
                yield self._until(
                    self._run,
                    LONGEST_FLIGHT,
                    lambda: character.grounded or (velocity.y > 0 and self._is_over_last_ground()),
                )
            held = self._run if self._random.random() < 0.2 else frozenset()
            if not character.grounded:
                yield self._until(held, LONGEST_FLIGHT, lambda: character.grounded or velocity.y < 0)
            if velocity.y > 0 and not character.grounded:
                return

    def _until(self, held: frozenset[str], seconds: float, is_over: Callable[[], object]) -> Until:
        return Until(Move(self._hands.ticks(seconds), held), lambda: not self._is_here() or is_over())

    def _is_here(self) -> bool:
        return self._hands.game.world is self._world and place_of(self._world, self._player) is not None

    def _stands(self) -> bool:
        return self._is_here() and self._character.grounded

    def _sees_ledge(self, seconds: float) -> bool:
        """Whether so much more of running, and a tick, would take it off its ground."""
        return self._drop_at(self._speed * (seconds + 1 / self._world.tick_rate), STEP, STEP) is None

    def _is_over_last_ground(self) -> bool:
        """Whether there is ground beneath it, and none where it would come down if it went on."""
        if (drop := self._drop_at(0, 0, DEPTH)) is None:
            return False
        fall = self._velocity.y
        seconds = (sqrt(fall * fall + 2 * self._gravity * max(drop, 0)) - fall) / self._gravity
        return self._drop_at(self._speed * seconds + self._half, self._feet, DEPTH) is None

    def _sees_something(self) -> bool:
        """Whether anything that the game heeds is just ahead."""
        world, look = self._world, Box(self._speed * 0.3 + 1, self._feet * 2 + 1)
        ahead = (self._at.x + self._side * (self._half + self._speed * 0.15), self._at.y)
        found = world.overlapping(ahead, look, ignore=(self._player,))
        return any(map(self._is_heeded, found))

    def _is_heeded(self, entity: int) -> bool:
        return not self._heeded.isdisjoint(self._world.tags(entity))

    def _sees_footing(self) -> bool:
        """Whether a jump would reach any ground beyond that on which it stands."""
        is_beyond, height = False, self._jumping.height
        for ahead in range(STRIDE, DEPTH, STRIDE):
            drop = self._drop_at(ahead, height, DEPTH)
            if drop is None or abs(drop) > STEP:
                is_beyond = True
            if drop is not None and is_beyond:
                up, down = (sqrt(2 * max(it, 0) / self._gravity) for it in (height, height + drop))
                if ahead <= self._speed * (up + down):
                    return True
        return False

    def _sees_platform(self) -> bool:
        world, at = self._world, (self._at.x, self._at.y)
        near = world.overlapping(at, Box(2 * DEPTH, 2 * DEPTH), mask=self._mask, sensors=False)
        return any(it != self._player and not is_still(world, it) for it in near)

    def _drop_at(self, ahead: float, above: float, below: float) -> float | None:
        """How far below its feet the ground is there, looking from `above` them to `below`.

        What the game heeds is no ground, as it may be spikes or the floor of a pit.
        """
        x, feet = self._at.x + self._side * ahead, self._at.y + self._feet
        hit = self._world.raycast(
            (x, feet - above - 1), (x, feet + below), mask=self._mask, ignore=(self._player,)
        )
        return hit.point[1] - feet if hit and not self._is_heeded(hit.entity) else None
