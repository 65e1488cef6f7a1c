"""Registers dialogue."""

from ecsgame.core.kinds import FileName
from ecsgame.core.plugin import Plugin
from ecsgame.core.simulation import Simulation
from ecsgame.features.dialogue.checks import check_dialogue
from ecsgame.features.dialogue.components import Dialogue
from ecsgame.features.dialogue.system import DialogueSystem

__all__ = ["Dialogue"]

plugin = Plugin("dialogue")

plugin.component(Dialogue)
plugin.system(DialogueSystem)
plugin.check(Dialogue)(check_dialogue)
plugin.event("dialogue_end", "A Dialogue has ended, in `event.section`.")


@plugin.action
def talk(world: Simulation, file: FileName, *, start: str = "") -> None:
    """Plays the section `start` of a dialogue file, unless a Dialogue is already under way."""
    if not any(True for _ in world.query(Dialogue)):
        world.spawn(Dialogue(file, start))


plugin.check(talk)(check_dialogue)
