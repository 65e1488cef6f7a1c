"""A character under gravity: what it stands on, walks over and falls past."""

from math import pi
from typing import Any

import cython

from ecsgame.core.motion import Velocity
from ecsgame.features.characters.components import Character
from ecsgame.features.characters.mover import Mover
from ecsgame.features.characters.probe import Probe
from ecsgame.features.physics.components import Collider
from ecsgame.features.physics.shape_index import PlacedShape

if not cython.compiled:
    from math import fabs, sqrt

    from ecsgame.core.motion import get_x, get_y, set_x, set_y
    from ecsgame.features.characters.mover import FOOTHOLD, MOST_BENDS
    from ecsgame.features.characters.probe import CLEAR, EXACT, SINK
    from ecsgame.maths import cos, sin

# Pixels. A floor that moves farther than this in a tick, beyond what its Velocity explains, has teleported.
LONGEST_RIDE = 32.0
# Pixels. A character that stands still keeps to a floor that is this near.
LEAST_SNAP = 0.1
# Pixels down for each one across. However steep its floors may be, a character falls off a cliff.
STEEPEST_SNAP = 4.0


class Walker:
    """Moves one `character` at a time. `fall` is a distance along gravity, whichever way that points."""

    def __init__(self, mover: Mover) -> None:
        self.mover = mover
        self.probe = mover.probe
        self.character: Character = None  # type: ignore[assignment]
        self.velocity: Velocity = None  # type: ignore[assignment]
        # The entity that it stood on in the last tick, and how far the surface of that runs in this one.
        self.last_floor: Any = None
        self.conveyed = self.dt = 0.0

    def start(self, character: Character, velocity: Velocity, dt: float) -> cython.int:
        """Takes up a character, and moves it as far as its floor has moved."""
        self.character, self.velocity, self.dt = character, velocity, dt
        self.last_floor, self.conveyed = character.floor, 0.0
        put = fabs(self.probe.x - character.floor_x) + fabs(self.probe.y - character.floor_y) > LONGEST_RIDE
        if character.grounded or put:
            character.carried_x = character.carried_y = 0.0
        floor: PlacedShape | None = self.probe.index.first_part(character.floor)
        if floor is not None:
            self._ride(floor, dt)
        feet = self._feet()
        if floor is not None and feet > character.feet and not self.probe.dropping:
            self._rise_out_of(floor, feet - character.feet)
        character.feet = feet
        return 0

    def move(self, gravity: float, dt: float) -> cython.int:
        character: Character = self.character
        velocity: Velocity = self.velocity
        x: float = get_x(velocity) * dt + self.conveyed
        stood: cython.bint = character.grounded
        character.grounded, character.floor = False, None
        if stood and get_y(velocity) * self.mover.down >= 0 and not self.probe.dropping:
            set_y(velocity, 0.0)
            self._walk(x)
            if character.grounded:
                return self._let_sleep() if x == 0 else 0
            x = 0.0
        elif not stood:
            x += character.carried_x * dt
        self._fly(x, self.fall(character, velocity, gravity, dt))
        if not character.grounded:
            character.floor_x, character.floor_y = self.probe.x, self.probe.y
        return 0

    def fall(self, character: Character, velocity: Velocity, gravity: float, dt: float) -> float:
        """Adds a tick of gravity to the velocity, and returns the distance that it falls meanwhile."""
        before: float = get_y(velocity) * self.mover.down
        after = min(before + fabs(gravity) * dt, character.max_fall_speed)
        set_y(velocity, after * self.mover.down)
        # The mean speed makes a jump the same height at any tick rate.
        return (min(before, after) + after) / 2 * dt

    def _ride(self, floor: PlacedShape, dt: float) -> cython.int:
        character: Character = self.character
        probe: Probe = self.probe
        x: float = floor.x - character.floor_x
        y: float = floor.y - character.floor_y
        self.mover.has_moved(floor, dt)
        if fabs(x) + fabs(y) > LONGEST_RIDE + fabs(self.mover.moved_x) + fabs(self.mover.moved_y):
            return 0
        probe.cover(x, y)
        if not self._board(floor):
            return 0
        if floor.angle != character.floor_angle:
            turn: float = (floor.angle - character.floor_angle) * (pi / 180.0)
            arm_x: float = probe.x - character.floor_x
            arm_y: float = probe.y + self._feet() * self.mover.down - character.floor_y
            x += arm_x * cos(turn) - arm_y * sin(turn) - arm_x
            y += arm_x * sin(turn) + arm_y * cos(turn) - arm_y
        collider: Collider = probe.index.world.get(floor.entity, Collider)
        self.conveyed = collider.surface_speed * self.mover.down * dt
        character.carried_x, character.carried_y = (x + self.conveyed) / dt, y / dt
        probe.riding = True
        if y * self.mover.down < 0 and probe.sweep(x, y) != CLEAR:
            # What is on its head goes up too. What is beside it may be standing on other ground.
            self.mover.force(0.0, y)
            y = 0.0
        if self.mover.slide(x, y):
            # Held back, it meets the rest of the vehicle as it would any obstacle.
            probe.vehicle = []
        probe.riding = False
        if character.dropping and floor.one_way:
            probe.dropping = True
            set_y(self.velocity, max(character.carried_y, 0.0))
            self.mover.advance(0.0, FOOTHOLD + 1)
        return 0

    def _let_sleep(self) -> cython.int:
        """Following a body's last creep as it fell asleep would wake it again."""
        probe: Probe = self.probe
        if 0 < fabs(probe.x - probe.shape.x) + fabs(probe.y - probe.shape.y) < LEAST_SNAP:
            floor: PlacedShape | None = probe.index.first_part(self.character.floor)
            if floor is not None and floor.body is not None and floor.body.asleep:
                probe.x, probe.y = probe.shape.x, probe.shape.y
        return 0

    def _board(self, floor: PlacedShape) -> cython.bint:
        """Whether the floor is near. Its parts, and whatever has `moved` just as it has, are the vehicle."""
        other: PlacedShape
        mover: Mover = self.mover
        x, y = mover.moved_x, mover.moved_y
        near: cython.bint = False
        vehicle = []
        for other in self.probe.near:
            own: cython.bint = other.entity == floor.entity
            moves: cython.bint = not own and other.body is None and mover.has_moved(other, self.dt)
            near |= own
            if own or (moves and fabs(mover.moved_x - x) + fabs(mover.moved_y - y) < EXACT):
                vehicle.append(other)
        if near:
            self.probe.vehicle = vehicle
        return near

    def _feet(self) -> float:
        return self.probe.extent.bottom if self.mover.down > 0 else -self.probe.extent.top

    def _rise_out_of(self, floor: PlacedShape, growth: float) -> cython.int:
        """Feet that have grown or turned into the floor leave it upward, however thin it is."""
        part: PlacedShape | None = floor
        reach = growth * self.mover.down
        free = 1.0
        while part is not None:
            fraction = self.probe.sweep_against(part, 0.0, -reach, 0.0, reach)
            if fraction < free and self.mover.is_floor(self.probe.normal_y):
                free = fraction
            part = part.next
        self.probe.riding = True
        self.mover.slide(0.0, -reach * (1 - free))
        self.probe.riding = False
        return 0

    def _walk(self, x: float) -> cython.int:
        """Goes `x` pixels sideways, up or down with the ground."""
        _: cython.int
        mover: Mover = self.mover
        probe: Probe = self.probe
        start_x, start_y = probe.x, probe.y
        slope = 0.0
        for _ in range(MOST_BENDS):
            fraction = CLEAR if x == 0 else probe.sweep(x, x * slope)
            if fraction != CLEAR and not mover.is_floor(probe.normal_y):
                self._meet_wall(x, x * slope, fraction)
                break
            mover.go(x, x * slope, fraction)
            if fraction == CLEAR:
                break
            x, slope = x * (1 - fraction), -probe.normal_x / probe.normal_y
        return self._keep_to_floor(fabs(probe.x - start_x), fabs(probe.y - start_y))

    def _keep_to_floor(self, walked: float, climbed: float) -> cython.int:
        """Goes down to a floor that is no lower than a step or a slope would explain, if there is one."""
        mover: Mover = self.mover
        probe: Probe = self.probe
        steepest = min(sqrt(1 - mover.level * mover.level) / mover.level, STEEPEST_SNAP)
        reach = mover.down * (walked * steepest + climbed + self.character.step_height + LEAST_SNAP)
        fraction = probe.sweep(0.0, reach)
        if fraction != CLEAR and mover.is_floor(probe.normal_y):
            mover.go(0.0, reach, fraction)
            self._stand()
        return 0

    def _meet_wall(self, x: float, y: float, fraction: float) -> cython.int:
        """Steps over what a swept move has met, or else stops at it."""
        probe: Probe = self.probe
        wall: PlacedShape = probe.hit
        normal_x, normal_y = probe.normal_x, probe.normal_y
        probe.x += x * fraction
        probe.y += y * fraction
        if not self._step(x * (1 - fraction)):
            probe.hit, probe.normal_x, probe.normal_y = wall, normal_x, normal_y
            self.mover.go(0.0, 0.0, 0.0)
            self._stop(x)
        return 0

    def _step(self, x: float) -> cython.bint:
        """Tries going up, across and down again, and stays there if that ends on a floor."""
        probe: Probe = self.probe
        from_x, from_y = probe.x, probe.y
        rise: float = -self.mover.down * self.character.step_height
        rise *= min(probe.sweep(0.0, rise), 1.0)
        probe.y += rise
        probe.x += x * min(probe.sweep(x, 0.0), 1.0)
        if fabs(probe.x - from_x) > SINK:
            fraction = probe.sweep(0.0, -rise - self.mover.down * LEAST_SNAP)
            if fraction != CLEAR and self.mover.is_floor(probe.normal_y):
                return True
        probe.x, probe.y = from_x, from_y
        return False

    def _fly(self, x: float, fall: float) -> cython.int:
        _: cython.int
        mover: Mover = self.mover
        probe: Probe = self.probe
        last_x = 0.0
        for _ in range(MOST_BENDS):
            fraction = CLEAR if x == 0 and fall == 0 else mover.advance(x, fall * mover.down)
            if fraction == CLEAR:
                break
            x, fall = x * (1 - fraction), fall * (1 - fraction)
            normal_x, upward = probe.normal_x, -probe.normal_y * mover.down
            falling: cython.bint = get_y(self.velocity) * mover.down >= 0
            if mover.is_floor(probe.normal_y):
                if falling:
                    self.character.carried_x = self.character.carried_y = 0.0
                    self._stand()
                    return 0 if x == 0 else self._walk(x)
                fall = x * normal_x / upward
                continue
            if upward < -mover.level:
                # A ceiling ends a rise, and is followed at full sideways speed.
                fall, last_x = max(x * normal_x / upward, 0.0), 0.0
                if not falling:
                    set_y(self.velocity, 0.0)
                continue
            if normal_x * last_x < 0:
                # Wedged between two slopes, which together are a floor or a ceiling.
                set_y(self.velocity, 0.0)
                return self._stand() if falling else 0
            if x * normal_x < 0:
                if get_x(self.velocity) * normal_x < 0:
                    self._stop(x)
                self.character.carried_x = 0.0
                # Pushing into a steep slope must not climb it, but a jump may follow it up.
                x = fall * upward / normal_x if fall < 0 and upward > 0 else 0.0
            into = min(x * normal_x - fall * upward, 0.0)
            x, fall = x - into * normal_x, fall + into * upward
            last_x = normal_x if into < -EXACT else 0.0
        return 0

    def _stop(self, x: float) -> None:
        self.character.wall = 1 if x > 0 else -1
        set_x(self.velocity, 0.0)

    def _rank(self, floor: PlacedShape) -> cython.int:
        """The floor that it is on already comes first, and then one that stands still."""
        if floor.entity == self.last_floor:
            return 0
        return 2 if self.mover.has_moved(floor, self.dt) else 1

    def _stand(self) -> cython.int:
        """Stands on what was last hit, or on a better floor at the same level."""
        other: PlacedShape
        character: Character = self.character
        floor: PlacedShape = self.probe.hit
        best = self._rank(floor)
        for other in self.probe.near:
            if best and self._rank(other) < best and self.probe.may_meet(other):
                fraction = self.probe.sweep_against(other, 0.0, 0.0, 0.0, LEAST_SNAP * self.mover.down)
                if fraction * LEAST_SNAP <= SINK and self.mover.is_floor(self.probe.normal_y):
                    floor, best = other, self._rank(other)
        character.grounded, character.floor = True, floor.entity
        character.floor_x, character.floor_y = floor.x, floor.y
        character.floor_angle = floor.angle
        set_y(self.velocity, 0.0)
        return 0
