"""Entities that carry one another."""

from collections.abc import Callable, Iterable
from dataclasses import KW_ONLY, dataclass, field
from typing import Any

from ecsgame.core.exclusive import Exclusive
from ecsgame.core.kinds import EntityId, Point, PrefabName
from ecsgame.core.naming import storable


@dataclass
class Parent(Exclusive):
    """Makes this entity a child of `entity`: it is carried along, and despawned with it.

    `offset` is its place relative to the parent; without one it is picked up where it is. If it `turns`, the
    parent's Rotation turns the offset and adds to the child's own `angle`. The child's Position and Rotation
    stay in the world's terms, and whatever else changes them changes `offset` and `angle`.
    """

    entity: EntityId
    _: KW_ONLY
    offset: Point | None = None
    turns: bool = True
    angle: float = field(default=0.0, init=False)
    # The x, y and angle that the child was last given, and the parent's angle at the time.
    placed: tuple[float, float, float, float] | None = field(default=None, init=False, repr=False)
    # The z that the child has from its parent. None if it has a Layer of its own, or has had its z set.
    z: float | None = field(default=None, init=False, repr=False)


@dataclass
class Children(Exclusive):
    """Spawns each of `prefabs` as a child, whose Position and Rotation are relative to this entity's.

    Unless `turns` is false, they turn with it. `spawned` holds their ids.
    """

    prefabs: tuple[PrefabName | Callable[[], Iterable[Any]], ...]
    _: KW_ONLY
    turns: bool = True
    spawned: tuple[EntityId, ...] = field(default=(), init=False)

    def __post_init__(self) -> None:
        self.prefabs = storable(self.prefabs)
