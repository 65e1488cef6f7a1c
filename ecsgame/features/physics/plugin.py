"""Registers colliders, bodies and their events."""

from ecsgame.core.kinds import EntityId, TagName
from ecsgame.core.plugin import Plugin
from ecsgame.features.physics.components import Body, Collider
from ecsgame.features.physics.contact import Contact
from ecsgame.features.physics.family import Limbs
from ecsgame.features.physics.hit import Hit
from ecsgame.features.physics.interface import PhysicsInterface
from ecsgame.features.physics.lint import check_contact_masks
from ecsgame.features.physics.system import CollisionSystem

__all__ = ["Body", "Collider", "Contact", "Hit"]

plugin = Plugin("physics")

plugin.component(Collider)
plugin.component(Body)
plugin.component(Limbs, internal=True)
plugin.system(CollisionSystem)
plugin.lint(check_contact_masks)
plugin.event(
    "contact",
    "Two colliders begin to touch. `event.normal` points from the first to the second.",
    sources=[Collider],
    listen=lambda world, callback, between: world.on_contact(begin=callback, between=between),
    details=["normal"],
)
plugin.event(
    "separate",
    "They stop touching, or one is despawned.",
    sources=[Collider],
    listen=lambda world, callback, between: world.on_contact(separate=callback, between=between),
    details=["normal"],
)


@plugin.function
def touching(world: PhysicsInterface, entity: EntityId, tag: TagName) -> bool:
    """Whether the entity's collider touches one with the tag, whatever their masks are."""
    return world.touching(entity, tag)
