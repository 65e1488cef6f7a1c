"""Registers characters, jumping and their events."""

from ecsgame.core.plugin import Plugin
from ecsgame.features.characters.components import Character, Jumping
from ecsgame.features.characters.jumping import JumpingSystem
from ecsgame.features.characters.system import CharacterSystem

__all__ = ["Character", "Jumping"]

plugin = Plugin("characters")

plugin.component(Character)
plugin.component(Jumping)
plugin.system(JumpingSystem)
plugin.system(CharacterSystem)
plugin.event("jump", "An entity with Jumping has jumped.", sources=[Jumping])
plugin.event(
    "land",
    "A Character has come down on a floor, at `event.speed` pixels a second.",
    sources=[Character, Jumping],
)
plugin.event(
    "crushed",
    "A Character is squeezed into the entity `event.by` and cannot get free.",
    sources=[Character, Jumping],
)
