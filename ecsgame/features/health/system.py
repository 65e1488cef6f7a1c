"""Damage, healing, and the invulnerability that follows a hit."""

from collections.abc import Callable, Iterable
from math import ceil, inf

from ecsgame.core.faults import BAD_DATA, blaming, fault
from ecsgame.core.schedule import System
from ecsgame.core.simulation import Simulation
from ecsgame.errors import InvalidValueError
from ecsgame.features.health.components import Health
from ecsgame.features.health.scanning import eventful, protected
from ecsgame.features.sprites.components import Figure, Sprite, Text

# Seconds that each dim and each bright phase of a blink lasts.
BLINK_PHASE = 0.08
DIM = 0.25
# Points. Ten hits of 0.1 leave a crumb of 1 behind, which must not keep the entity alive.
CRUMB = 1e-9

DRAWINGS: tuple[type[Sprite | Figure | Text], ...] = (Sprite, Figure, Text)


def damage(world: Simulation, entity: int, amount: float = 1) -> bool:
    """Takes points from the entity's Health. False if the hit did nothing: it is invulnerable or dead."""
    _check_amount("damage", amount)
    if not world.alive(entity):
        return False
    health = world.get(entity, Health)
    with blaming(entity, "Health"):
        if health.protected > 0 or health.points <= 0 or amount == 0:
            return False
        dies = health.points - amount < CRUMB
        health.protected = ceil(world.ticks(health.invulnerability))
        health.points = 0 if dies else health.points - amount
        health.dead = dies
    if dies and health.despawn:
        world.despawn(entity)
    world.emit("damaged", entity, amount=amount)
    if dies:
        world.emit("died", entity)
    return True


def heal(world: Simulation, entity: int, amount: float = 1) -> None:
    """Gives points back, up to the maximum. It revives a dead entity that was not despawned."""
    _check_amount("healing", amount)
    if world.alive(entity):
        health = world.get(entity, Health)
        with blaming(entity, "Health"):
            most = inf if health.maximum is None else health.maximum
            health.points = max(health.points, min(health.points + amount, most))


class HealthSystem(System):
    """Counts invulnerability down, and blinks the entities that ask for it.

    Drawings are dimmed only between ticks, so that rules, tweens and boosts always see the true alpha.
    """

    stage = "input"
    _works_on = ("_table",)

    def attach(self, world: Simulation) -> None:
        self._table = world.table((Health,))

    def extra_stages(self) -> Iterable[tuple[str, Callable[[float], None]]]:
        return [("order", self._blink)]

    def process(self, dt: float) -> None:
        # Backward, so that a drawing which several share and have dimmed gets back its first alpha.
        for entity, health in eventful(self._table)[::-1]:
            try:
                if health.protected or health.dimmed:
                    health.protected = max(0, health.protected - 1)
                    self._brighten(entity, health)
                if health.dead != (health.points < CRUMB):
                    self._follow_points(entity, health)
            except BAD_DATA as error:
                raise fault(entity, "Health", error) from None

    def _follow_points(self, entity: int, health: Health) -> None:
        """They may also be set, tweened or boosted."""
        health.dead = health.points < CRUMB
        if health.dead:
            if health.despawn:
                self.world.despawn(entity)
            self.world.emit("died", entity)

    def _blink(self, dt: float) -> None:
        for entity, health in protected(self._table):
            phase = max(1, round(BLINK_PHASE / dt))
            try:
                if health.blink and ceil(health.protected / phase) % 2:
                    self._dim(entity, health)
            except BAD_DATA as error:
                raise fault(entity, "it cannot blink", error) from None

    def _dim(self, entity: int, health: Health) -> None:
        for kind in DRAWINGS:
            if drawing := self.world.try_get(entity, kind):
                health.dimmed[kind.__name__] = float(drawing.alpha)
                drawing.alpha *= DIM

    def _brighten(self, entity: int, health: Health) -> None:
        for kind in DRAWINGS:
            alpha, drawing = health.dimmed.pop(kind.__name__, None), self.world.try_get(entity, kind)
            # Any other alpha was set by the game since, and stands.
            if alpha is not None and drawing and drawing.alpha == alpha * DIM:
                drawing.alpha = alpha


def _check_amount(what: str, amount: float) -> None:
    if not amount >= 0:
        raise InvalidValueError(f"{what} must be zero or more, not {amount}.")
