"""The joints, and the components that build things out of them."""

from collections.abc import Callable, Iterable
from dataclasses import KW_ONLY, dataclass, field
from typing import TYPE_CHECKING, Annotated, Any, ClassVar

from annotated_types import Ge, Le

from ecsgame.core.exclusive import Exclusive
from ecsgame.core.kinds import Color, EntityId, InputName, NonNegative, Point, Positive, PrefabName, TagName
from ecsgame.core.naming import storable

# An entity, or a tag that names one.
Joined = EntityId | TagName
Prefab = PrefabName | Callable[[], Iterable[Any]]

SELF = "self"
MOST_LINKS = 10_000


class Noticed(Exclusive):
    """Once it is being solved, `_edits` has a set and the key that each write adds to it."""

    __slots__ = ("_edits",)

    if not TYPE_CHECKING:  # which would let any name be assigned

        def __setattr__(self, name, value):
            # A list could be edited unnoticed.
            super().__setattr__(name, tuple(value) if type(value) is list else value)
            if edits := getattr(self, "_edits", None):
                edits[0].add(edits[1])


@dataclass
class Joint(Noticed):
    """What every joint has."""

    # The fields that say where it is. Changing one makes the joint afresh.
    _PLACING: ClassVar[tuple[str, ...]] = ("a", "b", "at")

    a: Joined = SELF
    b: Joined | None = None
    _: KW_ONLY
    collide: bool = False
    break_force: NonNegative | None = None
    # The two entities, of which the first is 0 for the world.
    bodies: tuple[EntityId, ...] = field(default=(), init=False, repr=False)
    # In each body's own terms: x and y of the two anchors and of the axis, then the angle between the bodies.
    frame: tuple[float, ...] = field(default=(), init=False, repr=False)
    # What `_PLACING` held when those were worked out.
    placed: Any = field(default=None, init=False, repr=False)

    @property
    def _world_frame(self) -> tuple[float, ...]:
        """Its `frame` if that starts with a point in the world, which must move with its entity."""
        return self.frame if self.bodies and not self.bodies[0] else ()

    @_world_frame.setter
    def _world_frame(self, frame: tuple[float, ...]) -> None:
        self.frame = frame


@dataclass(kw_only=True)
class HingeJoint(Joint):
    """Pins `a` and `b` together `at` a point that they turn about. With no `b`, `a` is pinned to the world.

    `limits` are the least and most degrees that `b` may turn on `a`, or `a` on the world. A motor turns it at
    `motor_speed` degrees a second with up to `max_torque`, and at a speed of 0 is a brake. With a `frequency`
    in hertz, a spring turns it back, whose `damping` is from 0 (it swings on) to 1 (it does not overshoot).

    Joined bodies pass through each other unless they `collide`. It breaks under more than `break_force`.
    """

    at: Point | None = None
    limits: tuple[float, float] | None = None
    motor_speed: float | None = None
    max_torque: NonNegative | None = None
    frequency: NonNegative | None = None
    damping: NonNegative = 0.0


@dataclass(kw_only=True)
class DistanceJoint(Joint):
    """Keeps the point `at_a` on `a` and the point `at_b` on `b` a `length` apart: at first, as they are.

    That is a rod. With a `min_length` of 0 it is a rope, which can go slack. With a `frequency` in hertz and
    a `damping` it is a spring, and with both, an elastic band. Given a `color`, it is drawn `thickness` wide.
    `collide` and `break_force` are as for a HingeJoint.
    """

    _PLACING = ("a", "b", "at_a", "at_b")

    at_a: Point | None = None
    at_b: Point | None = None
    length: NonNegative | None = None
    min_length: NonNegative | None = None
    frequency: NonNegative | None = None
    damping: NonNegative = 0.0
    color: Color | None = None
    thickness: NonNegative = 2.0


@dataclass(kw_only=True)
class SliderJoint(Joint):
    """Lets `b` slide on `a`, or `a` on the world, along an `axis` through the point `at`, without turning.

    `limits` are in pixels from where it starts. A motor moves it at `motor_speed` pixels a second with up to
    `max_force`. `frequency`, `damping`, `collide` and `break_force` are as for a HingeJoint.
    """

    _PLACING = ("a", "b", "at", "axis")

    at: Point | None = None
    axis: Point = (1, 0)
    limits: tuple[float, float] | None = None
    motor_speed: float | None = None
    max_force: NonNegative | None = None
    frequency: NonNegative | None = None
    damping: NonNegative = 0.0


@dataclass(kw_only=True)
class WeldJoint(Joint):
    """Fixes `a` and `b` together `at` a point. With a `frequency` and a `damping` it bends like a spring.

    It breaks under more than `break_force` or `break_torque`. `collide` is as for a HingeJoint.
    """

    at: Point | None = None
    frequency: NonNegative | None = None
    damping: NonNegative = 0.0
    break_torque: NonNegative | None = None


@dataclass
class WheelJoint(Joint):
    """Hangs the wheel `b` from the chassis `a`. It turns `at` its hub, and rides on a spring along `axis`.

    The chassis would bounce on this spring alone at `frequency` hertz, with `damping`. `limits` bound its
    travel, in pixels. `motor_speed`, `max_torque`, `collide` and `break_force` are as for a HingeJoint.
    """

    _PLACING = ("a", "b", "at", "axis")

    b: Joined | None = SELF
    _: KW_ONLY
    at: Point | None = None
    axis: Point = (0, 1)
    frequency: NonNegative | None = 2.0
    damping: NonNegative = 0.7
    limits: tuple[float, float] | None = None
    motor_speed: float | None = None
    max_torque: NonNegative | None = None


@dataclass(kw_only=True)
class TargetJoint(Joint):
    """Pulls the point `at` on `a` to a `target` in the world, which may be moved at any time.

    It is a spring with a `frequency` and a `damping`, which pulls with up to `max_force`. It has no `b`.
    `break_force` is as for a HingeJoint.
    """

    b: None = field(default=None, init=False, repr=False)
    collide: bool = field(default=False, init=False, repr=False)
    at: Point | None = None
    target: Point | None = None
    frequency: Positive = 5.0
    damping: NonNegative = 1.0
    max_force: NonNegative | None = None


@dataclass(kw_only=True)
class TurningJoint(Joint):
    """Ties only how its bodies turn, so it is at no point and bears no force."""

    _PLACING = ("a", "b")

    break_force: None = field(default=None, init=False, repr=False)


@dataclass(kw_only=True)
class GearJoint(TurningJoint):
    """Makes `b` turn `ratio` times as far as `a`. Meshed cogs turn opposite ways, so theirs is below 0.

    It holds neither in place: give each a HingeJoint. `collide` is as for one of those.
    """

    ratio: float = 1.0


@dataclass(kw_only=True)
class RatchetJoint(TurningJoint):
    """Lets `b` turn on `a`, or `a` on the world, clockwise, and back only as far as the last tooth.

    There is a `tooth` every so many degrees. Below 0, it turns the other way.
    `collide` is as for a HingeJoint.
    """

    tooth: float = 15.0


JOINTS = (HingeJoint, DistanceJoint, SliderJoint, WeldJoint, WheelJoint, TargetJoint, GearJoint, RatchetJoint)


@dataclass
class Assembly(Exclusive):
    """Spawns each of `prefabs` as a free part, placed from this entity's Position and Rotation.

    Their joints name each other, and this entity, by tag. They start with its Velocity, and are despawned
    with it. `spawned` holds their ids.
    """

    prefabs: tuple[Prefab, ...]
    spawned: tuple[EntityId, ...] = field(default=(), init=False)

    def __post_init__(self) -> None:
        self.prefabs = storable(self.prefabs)


@dataclass
class Chain(Exclusive):
    """Hinges `count` copies of a `prefab` end to end, from `start` to `end`, as a bridge or a chain.

    The prefab is a Body that lies along x. The ends are hinged to `a` and `b`, or else to the world. One that
    is `loose` hangs from its start alone. Its middle is laid `sag` pixels low. Each hinge has `break_force`.
    `spawned` holds the links, which are despawned with it, and `hinges` the joints.
    """

    prefab: Prefab
    count: Annotated[int, Ge(1), Le(MOST_LINKS)]
    _: KW_ONLY
    start: Point = (0, 0)
    end: Point = (200, 0)
    a: Joined | None = None
    b: Joined | None = None
    loose: bool = False
    sag: float = 0.0
    break_force: NonNegative | None = None
    spawned: tuple[EntityId, ...] = field(default=(), init=False)
    hinges: tuple[EntityId, ...] = field(default=(), init=False)

    def __post_init__(self) -> None:
        self.prefab = storable(self.prefab)


@dataclass
class PartOf:
    """Ties what an Assembly or a Chain has spawned to it, so that they travel between scenes together."""

    entity: EntityId


@dataclass(kw_only=True)
class Draggable(Exclusive):
    """Lets the pointer pick this Body up while the input `trigger` is held. It emits "grab" and "drop".

    It pulls hard enough for up to that `acceleration`, in pixels a second each second.
    `joint` is its TargetJoint's entity while held.
    """

    trigger: InputName = "mouse.left"
    acceleration: NonNegative = 20_000.0
    joint: EntityId | None = field(default=None, init=False)
