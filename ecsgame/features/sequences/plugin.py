"""Registers sequences, and the actions that make a rule wait."""

from ecsgame.core.checks import Outline
from ecsgame.core.plugin import Plugin
from ecsgame.features.sequences import waits
from ecsgame.features.sequences.components import Sequence, Wait
from ecsgame.features.sequences.system import SequenceSystem

__all__ = ["Sequence", "Wait"]

plugin = Plugin("sequences")

plugin.component(Sequence)
plugin.system(SequenceSystem)
plugin.action(waits.wait)
plugin.action(waits.wait_for)
plugin.action(waits.wait_until)
plugin.action(waits.wait_for_tweens)


@plugin.lint
def check_awaited_events(outline: Outline) -> None:
    for entry in outline.entries(waits.wait_for):
        event = entry.constant("event")
        if event is not None and not outline.may_emit(event):
            entry.warn(f"nothing emits {event!r}, so this would wait for ever.")
