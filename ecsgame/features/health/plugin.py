"""Registers Health, with its events and actions."""

from ecsgame.core.kinds import EntityId, NonNegative
from ecsgame.core.plugin import Plugin
from ecsgame.core.simulation import Simulation
from ecsgame.features.health.components import Health
from ecsgame.features.health.system import HealthSystem, damage, heal

__all__ = ["Health", "damage", "heal"]

plugin = Plugin("health")

plugin.component(Health, derived={"points": "maximum", "invulnerability": "protected"})
plugin.system(HealthSystem)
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
