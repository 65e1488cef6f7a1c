"""Runs tweens."""

from collections.abc import Callable, Iterable
from typing import Any

from ecsgame.core.kinds import Duration, Point
from ecsgame.core.schedule import COUNTING, DRIVING, System
from ecsgame.core.simulation import Simulation
from ecsgame.features.physics.system import driving_of
from ecsgame.features.tweens.boosts import BoostSystem
from ecsgame.features.tweens.channels import Channels, channels_of, goal_of
from ecsgame.features.tweens.components import Tween, Tweens
from ecsgame.features.tweens.easing import Ease
from ecsgame.features.tweens.playing import Player, count_each
from ecsgame.features.tweens.properties import Property

# A number, a pair of numbers or a colour.
Blendable = float | Channels | str


def tween(
    world: Simulation,
    entity: int | None,
    path: str,
    *,
    to: Blendable | None = None,
    by: float | Point | None = None,
    start: Blendable | None = None,
    duration: Duration = 1,
    ease: Ease = "linear",
    delay: Duration = 0,
    repeat: bool | int = False,
    yoyo: bool = False,
    event: str | None = None,
    despawn: bool = False,
) -> None:
    """Starts a Tween beside any that the entity has. With no entity, `path` names a variable."""
    if entity is not None and not world.alive(entity):
        return
    started = Tween(
        path, to=to, by=by, start=start, duration=duration, ease=ease, delay=delay,
        repeat=repeat, yoyo=yoyo, event=event, despawn=despawn,
    )  # fmt: skip
    slot = Property(world, entity, path)
    # Tried now, so that a mistake is raised where it was made.
    goal_of(started, channels_of(slot.read(), slot.domain, path), slot.domain)
    world.ticks(duration), world.ticks(delay)
    if entity is None:
        world.system(TweenSystem).of_variables.append(started)
    elif tweens := world.try_get(entity, Tweens):
        tweens.items.append(started)
    else:
        world.add(entity, Tweens([started]))


class TweenSystem(System):
    """Advances each tween. One that sets out takes over from any other that is changing the same value."""

    stage = "late"
    _works_on = ("of_variables", "_singles", "_lists")

    def attach(self, world: Simulation) -> None:
        self.of_variables: list[Tween] = []
        self._player = Player(world)
        self._singles, self._lists = world.table((Tween,)), world.table((Tweens,))
        world.on("end", lambda _: self._finish_variables())

    def extra_stages(self) -> Iterable[tuple[str, Callable[[float], None]]]:
        return [(COUNTING, self._count), (DRIVING, self._drive)]

    def process(self, dt: float) -> None:
        self._play_variables()
        self._find_boosts().play_entities(self._singles, self._lists)

    def save_state(self) -> Any:
        return list(self.of_variables) or None

    def load_state(self, state: list[Tween] | None) -> None:
        self.of_variables = state or []

    def _count(self, dt: float) -> None:
        count_each(self.of_variables)
        self._player.count(self._singles, self._lists)

    def _drive(self, dt: float) -> None:
        """Obstacles move before physics and characters do, so that they carry and strike."""
        world = self.world
        if (self._singles or self._lists) and (driving := driving_of(world)):
            for entity in driving.among(Tween, Tweens):
                before = driving.pose(entity)
                self._find_boosts().lead(entity, world.try_get(entity, Tween), world.try_get(entity, Tweens))
                driving.note(entity, before)

    def _find_boosts(self) -> Player:
        if self._player.boosts is None:
            processors = self.world._schedule.processors
            self._player.boosts = next((it for it in processors if type(it) is BoostSystem), None)
        return self._player

    def _play_variables(self) -> None:
        if self.of_variables:
            self._find_boosts().play_variables(self.of_variables)

    def _finish_variables(self) -> None:
        """A variable of the game outlives the scene, and must not be left halfway."""
        for running in self.of_variables:
            running.delay, running.duration, running.elapsed, running.event = 0, 0, 1, None
        self._play_variables()
