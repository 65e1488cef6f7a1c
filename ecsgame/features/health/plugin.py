"""Registers Health and Knockback, with their events and actions."""

from typing import Any

from ecsgame.core.kinds import Duration, EntityId, NonNegative
from ecsgame.core.plugin import Plugin
from ecsgame.core.simulation import Simulation
from ecsgame.features.health.components import Health, Knockback
from ecsgame.features.health.knockback import KnockbackSystem, knockback
from ecsgame.features.health.system import HealthSystem, damage, heal

__all__ = ["Health", "Knockback", "damage", "heal", "knockback"]

plugin = Plugin("health")

plugin.component(Health, derived={"points": "maximum", "invulnerability": "protected"})
plugin.component(Knockback)
plugin.system(HealthSystem)
plugin.system(KnockbackSystem)
plugin.event("damaged", "An entity lost `event.amount` of its Health.", sources=[Health])
plugin.event("died", "An entity's Health ran out.", sources=[Health])


@plugin.action(needs=Health)
def damage_(world: Simulation, entity: EntityId, *, amount: NonNegative = 1.0) -> None:
    """Takes `amount` from an entity's Health, unless it is invulnerable."""
    damage(world, entity, amount)


@plugin.action(needs=Health)
def heal_(world: Simulation, entity: EntityId, *, amount: NonNegative = 1.0) -> None:
    """Adds `amount` to an entity's Health, up to its maximum."""
    heal(world, entity, amount)


@plugin.action
def knockback_(
    world: Simulation, entity: EntityId, *, from_: Any, speed: float = 400.0, duration: Duration = 0.25
) -> None:
    """Throws an entity away `from` another or a point, at a `speed` that dies away over `duration`."""
    if from_ is not None:
        knockback(world, entity, from_, speed=speed, duration=duration)
