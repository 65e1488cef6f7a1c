"""A child's collider goes where its parents go. It never pushes them, and may be a part of one's body."""

from dataclasses import dataclass
from functools import lru_cache
from typing import Any

from ecsgame.errors import InvalidValueError
from ecsgame.features.hierarchy.components import Parent
from ecsgame.features.physics.components import Collider
from ecsgame.geometry.compound import Compound, moved
from ecsgame.geometry.shapes import Shape


@dataclass(frozen=True)
class Limb:
    """A child's Collider as it was last read, and its x, y and angle on the body that it is part of."""

    child: int
    shape: Shape
    pose: tuple[float, float, float]
    category: int
    collision: int
    one_way: bool
    restitution: float
    friction: float
    surface_speed: float

    @classmethod
    def of(cls, child: int, it: Collider, pose: tuple[float, float, float]) -> "Limb":
        if not isinstance(it.shape, Shape):
            raise InvalidValueError(f"its Collider's shape is {it.shape!r}")
        material = (it.restitution, it.friction, it.surface_speed)
        return cls(child, it.shape, pose, it.category, it.collision, it.one_way, *material)


@dataclass
class Limbs:
    """The solid children of a Body. Their parts follow those of its own Collider."""

    limbs: tuple[Limb, ...]


@lru_cache(maxsize=1024)
def limb_parts(limb: Limb) -> list[Shape]:
    return [part for shape in moved(limb.shape, *limb.pose) for part in shape._convex_parts()]


def whole_shape(collider: Collider | None, limbs: Limbs | None) -> Shape | None:
    own = None if collider is None else collider.shape
    if limbs is None or not limbs.limbs:
        return own
    return Compound([*filter(None, [own]), *(part for limb in limbs.limbs for part in limb_parts(limb))])


def colliders_by_part(collider: Collider | None, limbs: Limbs) -> list[Collider]:
    """A limb is reported as the body's own Collider is, since the two are one body to a listener."""
    found = [] if collider is None else [collider] * len(collider.shape._convex_parts())
    for limb in limbs.limbs:
        options = {name: value for name, value in vars(limb).items() if name not in ("child", "pose")}
        found += [Collider(**options, contact=collider.contact if collider else 0)] * len(limb_parts(limb))
    return found


def body_of_limb(entities: dict[int, Any], child: int) -> int:
    """The ancestor whose body does the pushing for it, or 0."""
    seen, above = set(), child
    while above not in seen and (link := entities.get(above, {}).get(Parent)):
        seen.add(above)
        above = link.entity
        if limbs := entities.get(above, {}).get(Limbs):
            return above if any(limb.child == child for limb in limbs.limbs) else 0
    return 0


def descends(world: Any, child: int, ancestor: int) -> bool:
    seen = set()
    while child not in seen and world.alive(child) and (link := world.try_get(child, Parent)):
        if link.entity == ancestor:
            return True
        seen.add(child)
        child = link.entity
    return False
