"""Registers the looping sound."""

from ecsgame.core.plugin import Plugin
from ecsgame.features.sounds.components import SoundLoop

__all__ = ["SoundLoop"]

plugin = Plugin("sounds")

plugin.component(SoundLoop)
