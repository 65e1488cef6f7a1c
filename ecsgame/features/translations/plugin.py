"""Registers the function that translates a value. Texts are translated as they are shown."""

from ecsgame.core.plugin import Plugin
from ecsgame.core.simulation import Simulation

__all__ = ["translate"]

plugin = Plugin("translations")


@plugin.function
def translate(world: Simulation, text: str) -> str:
    """The text in the player's language, for a value such as an item's name."""
    return world.language.translate(str(text))
