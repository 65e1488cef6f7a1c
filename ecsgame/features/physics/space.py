"""One world's collisions: the parts, and the stages of a tick in which they run."""

from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from contextlib import contextmanager
from itertools import accumulate, pairwise
from math import dist

from ecsgame.core.kinds import Point
from ecsgame.core.simulation import Simulation
from ecsgame.features.physics.airspace import Airspace
from ecsgame.features.physics.bodies import Bodies
from ecsgame.features.physics.broad_phase import BroadPhase
from ecsgame.features.physics.components import Body
from ecsgame.features.physics.dynamics import Dynamics
from ecsgame.features.physics.islands import Islands
from ecsgame.features.physics.link import Link, links_of
from ecsgame.features.physics.links import BY_ENTITIES, Links
from ecsgame.features.physics.listeners import Listeners
from ecsgame.features.physics.probes import Probe
from ecsgame.features.physics.proxy import BY_ENTITY
from ecsgame.features.physics.rebounds import Rebounds
from ecsgame.features.physics.reports import Reports
from ecsgame.features.physics.roster import Roster
from ecsgame.geometry.shapes import Shape


class Space:
    def __init__(self, world: Simulation, listeners: Listeners) -> None:
        self.world = world
        self.listeners = listeners
        self.bodies = Bodies()
        self.airspace = Airspace(self.bodies)
        self.broad_phase = BroadPhase(self.airspace)
        self.roster = Roster(world, self.broad_phase)
        self.links = Links(world, listeners)
        self.islands = Islands(self.bodies, self.links)
        self.rebounds = Rebounds(self.bodies)
        self._dynamics = Dynamics(self.roster, self.bodies, self.links, self.islands, self.rebounds)
        self._reports = Reports(self.roster, self.links)
        self._probe = Probe(self.roster)
        self._with_body = world.table((Body,))
        self.busy = False
        self._greeted_version = self._refreshed = -1

    def solve(self, dt: float) -> None:
        """The physics stage."""
        self.rebounds.count = 0
        if not (self.roster.by_entity or self.roster.departed or self.roster.outdated()):
            return
        with self._stage():
            self._catch_up()
            self.bodies.dt = dt
            self.bodies.gravity_x, self.bodies.gravity_y = self.world.gravity
            if (
                len(self._with_body)
                or self.links.pushing
                or self.islands.asleep
                or not self.broad_phase.has_reports()
            ):
                self._dynamics.step(getattr(self.world, "sleeping", True))
                self._greet_sleepers()
            else:
                self._dynamics.survey.glance()

    def report(self, dt: float) -> None:
        """The contacts stage."""
        asked = self.links.reported or self._reports.bumps or self.broad_phase.has_reports()
        if asked or self.roster.outdated() or self.broad_phase.tag_pairs != self.listeners.tag_pairs:
            with self._stage():
                self._catch_up()
                self._reports.step(dt)

    def bury(self, dt: float) -> None:
        """The removal stage: ends the contacts of despawned entities while they can still be read."""
        self.roster.follow_tables()
        if self.roster.departed:
            with self._stage():
                self._part_with_departed()

    def probe(
        self,
        shape: Shape,
        at: Point,
        *,
        angle: float = 0.0,
        mask: int | None = None,
        tag: str | None = None,
        sensors: bool = True,
        ignore: Collection[int] = (),
    ) -> Probe:
        """A shape at a place, ready for one call of `overlaps`, `cast` or `nearest`."""
        if not isinstance(ignore, Collection):
            raise TypeError(f"ignore takes a list of entities, as in ignore=[{ignore!r}]")
        skip: Callable[[int], bool] = ignore.__contains__
        if self.busy:
            skip = lambda entity: entity in ignore or not self.world.alive(entity)  # noqa: E731
        elif not self.world._stepping or self._refreshed != self.world._turn or self.roster.outdated():
            self.refresh()
        return self._probe.aim(shape, at, angle, mask, tag, sensors, skip)

    def refresh(self) -> None:
        """Reads what has been written to components since the last look, unless a stage is under way."""
        if self.busy:
            return
        self.world._store.sync()
        self.roster.poll_all()
        self.broad_phase.expire(self.roster.now)
        self._refreshed = self.world._turn if self.world._stepping else -1

    def record_move(
        self, entity: int, path: Sequence[Point], skin: float, bumped: Iterable[tuple[int, Point]] = ()
    ) -> None:
        """Tells the contacts stage the way that a system has taken an entity, from its start to its end.

        For this tick the entity also touches any solid collider within `skin` of it, and those that it
        `bumped`, each with a normal toward it, even if it ends the tick away from them.
        """
        proxy = self.roster.by_entity.get(entity)
        if proxy is not None:
            lengths = list(accumulate(dist(start, end) for start, end in pairwise(path)))
            total = lengths[-1] if lengths else 0.0
            bends = [
                (gone / total, x, y) for gone, (x, y) in zip(lengths, path[1:], strict=True) if gone < total
            ]
            self.roster.retrace(proxy, *path[0], bends, total, skin)
            for other_entity, (x, y) in bumped:
                other = self.roster.by_entity[other_entity]
                pair, sign = ((other, proxy), 1) if other_entity < entity else ((proxy, other), -1)
                self._reports.bumps.setdefault(pair, (x * sign, y * sign))

    def touching(self, entity: int | None) -> list[Link]:
        if entity is None:
            links = self.all_links()
        else:
            proxy = self.roster.by_entity.get(entity)
            links = links_of(proxy) if proxy else []
        if self.rebounds.count and (entity is None or entity in self.roster.by_entity):
            passing = self.rebounds.links(self.roster.by_entity, entity)
            links = list({link.entities: link for link in passing + links}.values())
        alive = self.world.alive
        return sorted((it for it in links if alive(it.a.entity) and alive(it.b.entity)), key=BY_ENTITIES)

    def all_links(self) -> list[Link]:
        sleeping = [link for island in self.islands.asleep for link in island.links]
        return [link for link in self.links.pushing + self.links.reported + sleeping if not link.ended]

    @contextmanager
    def _stage(self) -> Iterator[None]:
        self.busy = True
        try:
            yield
        finally:
            self.busy = False
            failure, self.links.failure = self.links.failure, None
            if failure is not None:
                raise failure

    def _catch_up(self) -> None:
        """Follows the entities and listeners that have come and gone since the last stage."""
        self.roster.follow_tables()
        while self.roster.departed:
            self._part_with_departed()
            self.roster.follow_tables()
        self.links.follow_listeners()
        if self.broad_phase.watch(self.listeners.tag_pairs):
            self.roster.regroup()

    def _part_with_departed(self) -> None:
        departed, self.roster.departed = sorted(self.roster.departed, key=BY_ENTITY), []
        for proxy in departed:
            self.islands.wake_around(proxy)
        self.links.close([link for proxy in departed for link in links_of(proxy)])

    def _greet_sleepers(self) -> None:
        if self._greeted_version != self.links.version:
            self._greeted_version = self.links.version
            sleeping = [link for island in self.islands.asleep for link in island.links]
            for link in sorted(sleeping, key=BY_ENTITIES):
                self.links.greet(link)
