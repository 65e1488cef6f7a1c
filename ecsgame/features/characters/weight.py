"""A character's weight on the bodies that it stands on.

To the solver it is a mass that can only fall, resting on each of them. So a seesaw feels its inertia too, and
a crate that it falls with feels nothing. The character itself then rides wherever its floor has gone.
"""

from dataclasses import dataclass, field
from math import copysign, inf, isfinite
from typing import Any

from ecsgame.errors import InvalidValueError
from ecsgame.features.physics.components import Collider
from ecsgame.features.physics.joints import Joint
from ecsgame.features.physics.system import KEYS_EACH


@dataclass
class Stance:
    """`supports` has, by body, how far right of its centre of mass the feet are, and how far above it.

    `room` is how far the feet can sink before ground that never gives takes the weight.
    """

    mass: float
    gravity: float
    floor: int | None
    supports: dict[int, tuple[float, float]] = field(default_factory=dict)
    room: float = inf

    def add(self, body: int, arm: float, gap: float) -> None:
        known = self.supports.get(body)
        if (len(self.supports) < KEYS_EACH) if known is None else gap < known[1]:
            self.supports[body] = (arm, gap)


class Weight:
    """`impulses` holds what each body, and 0 for the ground, bore in the last sub-step."""

    def __init__(self, force: float, impulses: dict[int, float]) -> None:
        self.force, self.impulses = force, impulses
        self.feet: list[Foot] = []
        self.stance = Stance(0.0, 0.0, None)
        # Along gravity, within a tick. A row is a body, its place in the solver, its arm, gap and mass.
        self.down = self.speed = self.fallen = self.step = 0.0
        self.rows: list[tuple[int, int, float, float, float]] = []

    def prepare(self, bodies: Any, step: float) -> None:
        stance = self.stance
        self.down, self.fallen, self.step = copysign(1.0, stance.gravity), 0.0, step
        self.rows = [] if stance.room == inf else [(0, 0, 0.0, stance.room, stance.mass)]
        for foot in self.feet:
            (arm, gap), at = stance.supports[foot.entity_a], foot.index_a
            give = bodies.inverse_masses[3 * at + 1] + arm * arm * bodies.inverse_masses[3 * at + 2]
            self.rows.append((foot.entity_a, at, arm, gap, 1 / (give + 1 / stance.mass)))
            if foot.entity_a == stance.floor:
                self.speed = self._at_foot(bodies.velocities, at, arm)

    def warm_start(self, bodies: Any) -> None:
        self.speed += abs(self.stance.gravity) * self.step
        for body, at, arm, _, _ in self.rows:
            self._push(bodies, at, arm, self.impulses[body])

    def solve(self, bodies: Any, use_bias: bool) -> None:
        for body, at, arm, gap, mass in self.rows:
            left = max(gap + self._at_foot(bodies.moves, at, arm) - self.fallen, 0.0)
            closing = self.speed - self._at_foot(bodies.velocities, at, arm) - left / self.step
            impulse = max(mass * closing, -self.impulses[body])
            self.impulses[body] += impulse
            self._push(bodies, at, arm, impulse)
        if use_bias:
            self.fallen += self.speed * self.step

    def _at_foot(self, numbers: Any, at: int, arm: float) -> float:
        return float((numbers[3 * at + 1] + numbers[3 * at + 2] * arm) * self.down)

    def _push(self, bodies: Any, at: int, arm: float, impulse: float) -> None:
        self.speed -= impulse / self.stance.mass
        bodies.apply_impulse(at, 0.0, impulse * self.down, arm * impulse * self.down)


class Foot(Joint):
    """Joins a body to a character, which it then no longer meets as a wall. The first solves for them all."""

    def __init__(self, weight: Weight, character: int, body: int) -> None:
        super().__init__(-character * KEYS_EACH - len(weight.feet), body, character, False)
        self.weight = None if weight.feet else weight

    def prepare(self, bodies: Any, step: float) -> None:
        if self.weight:
            self.weight.prepare(bodies, step)

    def warm_start(self, bodies: Any) -> None:
        if self.weight:
            self.weight.warm_start(bodies)

    def solve(self, bodies: Any, use_bias: bool) -> None:
        if self.weight:
            self.weight.solve(bodies, use_bias)


class Weights:
    def __init__(self, state: Any = None) -> None:
        """`state` is what `save` gave, and may come from a file."""
        self.by_entity: dict[int, Weight] = {}
        for entity, force, impulses in state or ():
            if not all(isfinite(it) for _, it in impulses):
                raise InvalidValueError("a character's weight makes no sense")
            self.by_entity[int(entity)] = Weight(force, {int(body): float(it) for body, it in impulses})

    def save(self) -> Any:
        return [(entity, it.force, [*it.impulses.items()]) for entity, it in self.by_entity.items()] or None

    def press(self, space: Any, stances: dict[int, Stance]) -> None:
        """Brings the joints up to date. A change of weight or of supports wakes them."""
        if not (stances or self.by_entity):
            return
        space.sync()
        last, self.by_entity = self.by_entity, {}
        for entity in sorted(last.keys() | stances.keys()):
            weight, stance = last.get(entity), stances.get(entity)
            if stance and not all(map(space.world.alive, (entity, *stance.supports))):
                stance = None
            if weight and not weight.feet:
                _join(space, entity, weight, wake=False)
            if weight and not (stance and _fits(weight, stance)):
                for foot in weight.feet:
                    space.joints.remove(foot)
                weight.feet = []
            if stance:
                weight = self.by_entity[entity] = weight or Weight(0.0, {})
                weight.stance, weight.force = stance, stance.mass * stance.gravity
                if not weight.feet:
                    weight.impulses = {it: weight.impulses.get(it, 0.0) for it in (0, *stance.supports)}
                    _join(space, entity, weight, wake=True)


def _fits(weight: Weight, stance: Stance) -> bool:
    joined = [foot.entity_a for foot in weight.feet if not foot.ended]
    return weight.force == stance.mass * stance.gravity and joined == [*stance.supports]


def _join(space: Any, character: int, weight: Weight, wake: bool) -> None:
    world = space.world
    for body in weight.impulses:
        if body and all(world.alive(it) and world.has(it, Collider) for it in (body, character)):
            weight.feet.append(Foot(weight, character, body))
            space.joints.add(weight.feet[-1], wake)
