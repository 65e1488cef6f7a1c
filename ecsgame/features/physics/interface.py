"""The part of a world's interface that listens to contacts, pushes bodies and asks what is where."""

from collections.abc import Collection
from math import inf

from ecsgame.core.handles import Handle
from ecsgame.core.motion import Position, Rotation
from ecsgame.core.naming import Named, name_of, names_of
from ecsgame.core.points import PointLike, as_point
from ecsgame.core.simulation import Simulation
from ecsgame.errors import InvalidValueError
from ecsgame.features.physics import forces
from ecsgame.features.physics.components import Collider
from ecsgame.features.physics.contact import Contact
from ecsgame.features.physics.explanation import explain_pair
from ecsgame.features.physics.hit import Hit
from ecsgame.features.physics.listeners import Callback, Listener
from ecsgame.features.physics.space import Space
from ecsgame.features.physics.system import CollisionSystem
from ecsgame.geometry.shapes import Circle, Shape

POINT = Circle(0)


class PhysicsInterface(Simulation):
    """Queries see colliders whose category is in `mask` and that have `tag`, less those in `ignore`."""

    def on_contact(
        self,
        *,
        begin: Callback | None = None,
        pre_solve: Callback | None = None,
        post_solve: Callback | None = None,
        separate: Callback | None = None,
        between: tuple[Named, Named] | None = None,
        priority: float = 0,
    ) -> Handle:
        """Listens to pairs with the two tags in `between`, or else to those whose `contact` masks match.

        False from `begin` ignores the pair until it separates, and from `pre_solve` for that tick.
        """
        listeners = self.system(CollisionSystem).listeners
        listener = Listener(begin, pre_solve, post_solve, separate, names_of(between), priority)
        listeners.add(listener)
        return Handle(lambda: listeners.cancel(listener))

    def contacts(self, entity: int | None = None) -> list[Contact]:
        """The touching pairs that push or are reported. With an `entity`, only its own, with it as `a`."""
        return self._space.contacts_of(entity)

    def explain(self, a: int, b: int) -> str:
        """Why two entities do or do not collide, in a few lines of plain words."""
        return explain_pair(self._space, a, b)

    def apply_force(self, entity: int, force: PointLike, *, at: PointLike | None = None) -> None:
        """Pushes a body for one tick, at a point in the world or else at its centre of mass."""
        forces.apply_force(self, entity, as_point(force), None if at is None else as_point(at))

    def apply_impulse(self, entity: int, impulse: PointLike, *, at: PointLike | None = None) -> None:
        """Changes a body's velocity at once, by the impulse over its mass."""
        forces.apply_impulse(self, entity, as_point(impulse), None if at is None else as_point(at))

    def raycast(
        self,
        start: PointLike,
        end: PointLike,
        *,
        shape: Shape = POINT,
        mask: int | None = None,
        tag: Named | None = None,
        sensors: bool = False,
        ignore: Collection[int] = (),
    ) -> Hit | None:
        """The first collider that a point, or a `shape`, enters on its way, skipping any it starts in."""
        (x, y), (end_x, end_y) = as_point(start), as_point(end)
        query = self._space.query.aim(shape, (x, y), 0.0, mask, name_of(tag), sensors, _entities(ignore))
        hit: Hit | None = query.cast((end_x - x, end_y - y))
        return hit

    def overlapping(
        self,
        at: PointLike,
        shape: Shape = POINT,
        *,
        angle: float = 0.0,
        mask: int | None = None,
        tag: Named | None = None,
        sensors: bool = True,
        ignore: Collection[int] = (),
    ) -> list[int]:
        """The entities whose colliders touch a point, or a `shape` put there, in ascending id."""
        query = self._space.query.aim(
            shape, as_point(at), angle, mask, name_of(tag), sensors, _entities(ignore)
        )
        return query.overlapping(False)

    def touching(self, entity: int, tag: Named) -> bool:
        """Whether the entity is in contact with one that has `tag`, or overlaps one whatever the masks."""
        space, tag = self._space, name_of(tag)
        if space.has_contact(entity, self._store.by_tag.get(tag, ())):
            return True
        position, rotation = self.get(entity, Position), self.try_get(entity, Rotation)
        at, angle = (position.x, position.y), rotation.angle if rotation else 0.0
        query = space.query.aim(self.get(entity, Collider).shape, at, angle, None, tag, True, (entity,))
        return bool(query.overlapping(True))

    def nearest(
        self,
        point: PointLike,
        *,
        within: float = inf,
        mask: int | None = None,
        tag: Named | None = None,
        sensors: bool = True,
        ignore: Collection[int] = (),
    ) -> Hit | None:
        """The collider whose edge is nearest to a point, if there is one `within` that many pixels."""
        if not within >= 0:
            raise InvalidValueError(f"within is a distance of 0 or more, not {within!r}.")
        query = self._space.query.aim(
            POINT, as_point(point), 0.0, mask, name_of(tag), sensors, _entities(ignore)
        )
        hit: Hit | None = query.nearest(within)
        return hit

    @property
    def _space(self) -> Space:
        return self.system(CollisionSystem).space


def _entities(ignore: Collection[int]) -> Collection[int]:
    if not isinstance(ignore, Collection):
        raise TypeError(f"ignore takes a list of entities, as in ignore=[{ignore!r}]")
    return ignore
