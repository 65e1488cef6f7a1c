"""The part of a world's interface that listens to contacts, pushes bodies and asks what is where."""

from collections.abc import Collection
from math import inf

from ecsgame.core.handles import Handle
from ecsgame.core.motion import Position, Rotation
from ecsgame.core.points import PointLike, as_point
from ecsgame.core.simulation import Simulation
from ecsgame.errors import InvalidValueError
from ecsgame.features.physics import pushes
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
        between: tuple[str, str] | None = None,
        priority: float = 0,
    ) -> Handle:
        """Listens to pairs with the two tags in `between`, or else to those whose `contact` masks match.

        False from `begin` ignores the pair until it separates, and from `pre_solve` for that tick.
        """
        listeners = self.system(CollisionSystem).listeners
        listener = Listener(begin, pre_solve, post_solve, separate, between, priority)
        listeners.add(listener)
        return Handle(lambda: listeners.cancel(listener))

    def contacts(self, entity: int | None = None) -> list[Contact]:
        """The touching pairs that push or are reported. With an `entity`, only its own, with it as `a`."""
        return [Contact(link, link.b.entity == entity) for link in self._space.touching(entity)]

    def explain(self, a: int, b: int) -> str:
        """Why two entities do or do not collide, in a few lines of plain words."""
        return explain_pair(self._space, a, b)

    def apply_force(self, entity: int, force: PointLike, *, at: PointLike | None = None) -> None:
        """Pushes a body for one tick, at a point in the world or else at its centre of mass."""
        pushes.apply_force(self, entity, as_point(force), None if at is None else as_point(at))

    def apply_impulse(self, entity: int, impulse: PointLike, *, at: PointLike | None = None) -> None:
        """Changes a body's velocity at once, by the impulse over its mass."""
        pushes.apply_impulse(self, entity, as_point(impulse), None if at is None else as_point(at))

    def raycast(
        self,
        start: PointLike,
        end: PointLike,
        *,
        shape: Shape = POINT,
        mask: int | None = None,
        tag: str | None = None,
        sensors: bool = False,
        ignore: Collection[int] = (),
    ) -> Hit | None:
        """The first collider that a point, or a `shape`, enters on its way, skipping any it starts in."""
        (x, y), (end_x, end_y) = as_point(start), as_point(end)
        probe = self._space.probe(shape, (x, y), mask=mask, tag=tag, sensors=sensors, ignore=ignore)
        hits = probe.cast((end_x - x, end_y - y), 0.0, False, True)
        return hits[0] if hits else None

    def overlapping(
        self,
        at: PointLike,
        shape: Shape = POINT,
        *,
        angle: float = 0.0,
        mask: int | None = None,
        tag: str | None = None,
        sensors: bool = True,
        ignore: Collection[int] = (),
    ) -> list[int]:
        """The entities whose colliders touch a point, or a `shape` put there, in ascending id."""
        probe = self._space.probe(
            shape, as_point(at), angle=angle, mask=mask, tag=tag, sensors=sensors, ignore=ignore
        )
        return [hit.entity for hit in probe.overlaps(0.0)]

    def touching(self, entity: int, tag: str) -> bool:
        """Whether the entity is in contact with one that has `tag`, or overlaps one whatever the masks."""
        if any(tag in self.tags(contact.b) for contact in self.contacts(entity)):
            return True
        position, rotation = self.get(entity, Position), self.try_get(entity, Rotation)
        at, angle = (position.x, position.y), rotation.angle if rotation else 0.0
        return bool(
            self.overlapping(at, self.get(entity, Collider).shape, angle=angle, tag=tag, ignore=[entity])
        )

    def nearest(
        self,
        point: PointLike,
        *,
        within: float = inf,
        mask: int | None = None,
        tag: str | None = None,
        sensors: bool = True,
        ignore: Collection[int] = (),
    ) -> Hit | None:
        """The collider whose edge is nearest to a point, if there is one `within` that many pixels."""
        if not within >= 0:
            raise InvalidValueError(f"within is a distance of 0 or more, not {within!r}.")
        probe = self._space.probe(POINT, as_point(point), mask=mask, tag=tag, sensors=sensors, ignore=ignore)
        return probe.nearest(within)

    @property
    def _space(self) -> Space:
        return self.system(CollisionSystem).space
