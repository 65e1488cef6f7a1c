"""Moves every Character, after the obstacles that it may ride or meet have moved."""

from collections.abc import Callable, Iterable
from math import pi
from typing import Any

import cython

from ecsgame.core.faults import BAD_DATA, fault
from ecsgame.core.motion import Position, Velocity
from ecsgame.core.schedule import DRIVING, System
from ecsgame.core.simulation import Simulation
from ecsgame.core.tables import Table
from ecsgame.errors import EcsGameError
from ecsgame.features.bounds.components import Bounds
from ecsgame.features.characters.components import Character
from ecsgame.features.characters.mover import Mover
from ecsgame.features.characters.probe import Probe
from ecsgame.features.characters.walker import Walker
from ecsgame.features.characters.weight import Stance, Weights
from ecsgame.features.physics.components import Body
from ecsgame.features.physics.shape_index import PlacedShape
from ecsgame.features.physics.system import CollisionSystem

if not cython.compiled:
    from math import fabs

    from ecsgame.core.motion import get_x, get_y, set_x, set_y
    from ecsgame.features.characters.probe import EXACT
    from ecsgame.maths import cos

# Pixels. A shape with less to it could pass through a wall without sinking into it.
THINNEST = 0.1
# Pixels, or pixels a second. Beyond this a double no longer resolves the depth that blocks a move.
LARGEST = 1e9
# Pixels a second. Anything slower is standing.
RUNNING = 1.0
# Pixels. A body that is this near its feet may come to bear its weight within a tick.
UNDERFOOT = 4.0
# Characters within reach of one. Each is measured against all the others, so a heap of them stalls the game.
MOST_CROWD = 500


class CharacterSystem(System):
    """Moves characters in order of id. It needs a CollisionSystem, which knows where the colliders are."""

    stage = "movement"
    _awaits = (Character,)

    def attach(self, world: Simulation) -> None:
        world.require(Character, Position, Velocity)
        self.characters = world.table((Character, Position, Velocity), optional=(Bounds,), without=(Body,))
        self.bodies = world.table((Body,))
        self.turn: Turn | None = None
        self.weights = Weights()

    def extra_stages(self) -> Iterable[tuple[str, Callable[[float], None]]]:
        return [(DRIVING, self._weigh)]

    def process(self, dt: float) -> None:
        if len(self.characters):
            physics = self.world.system(CollisionSystem)
            driven = physics.driving.catch_up()
            self._turn_in(physics.space).give_to_each(self.characters, driven, self.weights.by_entity, dt)

    def save_state(self) -> Any:
        return self.weights.save()

    def load_state(self, state: Any) -> None:
        self.weights = Weights(state)

    def _weigh(self, dt: float) -> None:
        if self.weights.by_entity or (len(self.bodies) and len(self.characters)):
            space = self.world.system(CollisionSystem).space
            self.weights.press(space, self._turn_in(space).find_stances(self.characters))

    def _turn_in(self, space: Any) -> "Turn":
        if self.turn is None or self.turn.space is not space:
            self.turn = Turn(self.world, space)
        return self.turn


class Turn:
    """One character's part of a tick."""

    def __init__(self, world: Any, space: Any) -> None:
        self.world = world
        self.space = space
        self.probe = Probe(space.index)
        self.mover = Mover(self.probe, space)
        self.walker = Walker(self.mover)
        self.entity: Any = None
        self.dt = self.gravity_x = self.gravity_y = 0.0

    def find_stances(self, table: Table) -> dict[int, Stance]:
        """For each character that has weight and stands on a body."""
        row: cython.Py_ssize_t
        character: Character | None
        stances = {}
        self.probe.index.refresh()
        table.settle()
        for row, character in enumerate(table.columns[0]):
            if character is None or character.floor is None:
                continue
            floor: PlacedShape | None = self.probe.index.first_part(character.floor)
            shape: PlacedShape | None = self.probe.index.first_part(table.ids[row])
            if floor is not None and floor.body is not None and shape is not None:
                try:
                    _check(character, table.columns[2][row], shape)
                    stance = self._stance(character, shape, self.world.gravity[1] * character.gravity_scale)
                except BAD_DATA:
                    continue  # Its move reports this.
                if character.floor in stance.supports and stance.mass and stance.gravity:
                    stances[table.ids[row]] = stance
        return stances

    def _stance(self, character: Character, shape: PlacedShape, gravity: float) -> Any:
        other: PlacedShape
        probe: Probe = self.probe
        self._orient(character, gravity)
        stance = Stance(character.mass, gravity, character.floor)
        probe.start(shape, 0.0, 0.0)
        for other in probe.near:
            distance = probe.measure(other, 0.0, 0.0)
            if fabs(distance) <= UNDERFOOT and self.mover.is_floor(probe.normal_y):
                gap = max(distance, 0.0) / fabs(probe.normal_y)
                if probe.index.pushed_by(other, shape):
                    x = min(max(shape.x - other.x, other.left), other.right)
                    centre = other.cosine * other.solid.centre_x - other.sine * other.solid.centre_y
                    stance.add(other.entity, x - centre, gap)
                else:
                    stance.room = min(stance.room, gap)
        return stance

    def _orient(self, character: Character, gravity: float) -> None:
        self.mover.down = 1.0 if gravity > 0 else -1.0 if gravity < 0 else 0.0
        self.mover.level = max(cos(character.max_slope * (pi / 180.0)) - EXACT, EXACT)

    def give_to_each(self, table: Table, driven: dict[int, Any], weights: dict[int, Any], dt: float) -> None:
        row: cython.Py_ssize_t
        self.mover.driven = driven
        self.probe.index.refresh()
        self.dt = dt
        self.gravity_x, self.gravity_y = self.world.gravity
        table.settle()
        characters, positions, velocities, bounds = table.columns
        failure = None
        for row in range(len(characters)):
            if characters[row] is not None:
                self.entity = table.ids[row]
                self.mover.underfoot = weights[self.entity].impulses if self.entity in weights else ()
                try:
                    self._take(characters[row], positions[row], velocities[row], bounds[row])
                except BAD_DATA as error:
                    failure = fault(self.entity, "its Character cannot move", error)
                if len(self.probe.near) > MOST_CROWD:
                    _refuse_crowd(self.world, self.entity, self.probe.near)
        if failure is not None:
            raise failure

    def _take(
        self, character: Character, position: Position, velocity: Velocity, bounds: Bounds | None
    ) -> cython.int:
        self.probe.index.refresh()
        shape: PlacedShape | None = self.probe.index.first_part(self.entity)
        gravity: float = self.gravity_y * character.gravity_scale
        _check(character, velocity, shape)
        set_x(
            velocity,
            get_x(velocity) + min(max(self.gravity_x * character.gravity_scale * self.dt, -LARGEST), LARGEST),
        )
        if fabs(get_x(velocity)) >= RUNNING:
            character.facing = 1 if get_x(velocity) > 0 else -1
        self._orient(character, gravity)
        stood: cython.bint = character.grounded
        falling: float = get_y(velocity) * self.mover.down
        character.wall = 0
        if shape is None:
            self._drift(character, position, velocity, gravity)
        else:
            self._move(character, shape, velocity, gravity)
        if bounds is not None and gravity > 0 and get_y(velocity) >= 0:
            feet = 0.0 if shape is None else self.probe.extent.bottom
            self._stand_on_edge(character, position, velocity, bounds, feet)
        character.dropping = False
        character.state = _state(character, velocity, self.mover.down)
        if character.grounded and not stood and falling > 0:
            self.world.emit("land", self.entity, speed=falling)
        return 0

    def _move(
        self, character: Character, shape: PlacedShape, velocity: Velocity, gravity: float
    ) -> cython.int:
        mover: Mover = self.mover
        wanted_x: float = get_x(velocity)
        wanted_y: float = get_y(velocity)
        mover.start(shape, wanted_x * self.dt, wanted_y * self.dt)
        if gravity != 0:
            self.walker.start(character, velocity, self.dt)
        elif character.dropping:
            mover.enter_one_way()
        mover.give_way(self.dt)
        mover.borne_x, mover.borne_y = (self.probe.x - shape.x) / self.dt, (self.probe.y - shape.y) / self.dt
        crusher = mover.get_free(gravity == 0 or get_y(velocity) < 0)
        if crusher is not None and not character.crushed:
            self.world.emit("crushed", self.entity, by=crusher)
        character.crushed = crusher is not None
        if gravity != 0:
            if wanted_y * gravity < 0:
                # Or it would keep pace for ever with a crate on its head.
                wanted_y += gravity * self.dt
            self.walker.move(gravity, self.dt)
        else:
            character.grounded, character.floor = False, None
            character.carried_x = character.carried_y = 0.0
            if mover.slide(get_x(velocity) * self.dt, get_y(velocity) * self.dt):
                set_x(velocity, mover.slid_x / self.dt)
                set_y(velocity, mover.slid_y / self.dt)
        mover.shove(velocity, wanted_x, wanted_y, character.strength, self.dt)
        return mover.finish()

    def _drift(
        self, character: Character, position: Position, velocity: Velocity, gravity: float
    ) -> cython.int:
        """With no Collider, nothing is in the way."""
        character.grounded, character.floor = False, None
        if gravity != 0:
            set_y(
                position,
                get_y(position) + self.walker.fall(character, velocity, gravity, self.dt) * self.mover.down,
            )
        else:
            set_y(position, get_y(position) + get_y(velocity) * self.dt)
        set_x(position, get_x(position) + get_x(velocity) * self.dt)
        return 0

    def _stand_on_edge(
        self, character: Character, position: Position, velocity: Velocity, bounds: Bounds, feet: float
    ) -> cython.int:
        """The bottom of the world is a floor where Bounds is about to clamp the character to it."""
        edge: float = self.world.size[1] + bounds.margin
        if (bounds.bottom or bounds.mode) == "clamp" and get_y(position) + feet >= edge - EXACT:
            character.grounded = True
            set_y(velocity, 0.0)
        return 0


def _check(character: Character, velocity: Velocity, shape: PlacedShape | None) -> cython.int:
    if not (fabs(get_x(velocity)) <= LARGEST and fabs(get_y(velocity)) <= LARGEST):
        raise ValueError(f"{velocity} must be finite and within {LARGEST:g}")
    if not (fabs(character.gravity_scale) <= LARGEST and character.max_fall_speed > 0):
        raise ValueError("gravity_scale must be finite, and max_fall_speed above 0")
    if not 0 <= character.max_slope < 90:
        raise ValueError(f"max_slope must be from 0 to under 90, not {character.max_slope:g}")
    if not (0 <= character.step_height <= LARGEST and character.strength >= 0):
        raise ValueError("step_height must be finite, and neither it nor strength negative")
    if not 0 <= character.mass <= LARGEST:
        raise ValueError(f"mass must be from 0 to {LARGEST:g}, not {character.mass:g}")
    floor: float = character.floor_x + character.floor_y + character.floor_angle + character.feet
    if not (fabs(character.carried_x) <= 2 * LARGEST and floor - floor == 0):
        raise ValueError("what it remembers of its floor must be finite")
    if shape is not None and 2 * shape.outline.thickness < THINNEST:
        raise ValueError(f"its Collider must be at least {THINNEST:g} pixels thick. Give it a radius")
    return 0


def _refuse_crowd(world: Any, entity: Any, near: list[Any]) -> None:
    other: PlacedShape
    crowd = 0
    for other in near:
        crowd += world.has(other.entity, Character)
    if crowd > MOST_CROWD:
        near.clear()
        raise EcsGameError(
            f"entity {entity} is past the limit of {MOST_CROWD} characters in one place. "
            "Spread them out, or look for something that spawns without end."
        )


def _state(character: Character, velocity: Velocity, down: float) -> Any:
    if down == 0:
        return "run" if fabs(get_x(velocity)) + fabs(get_y(velocity)) >= RUNNING else "idle"
    if character.grounded:
        return "run" if fabs(get_x(velocity)) >= RUNNING else "idle"
    return "jump" if get_y(velocity) * down < 0 else "fall"
