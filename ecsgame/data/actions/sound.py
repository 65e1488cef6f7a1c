"""Actions that are heard."""

from ecsgame.core.kinds import Proportion, SoundName
from ecsgame.data.plugin import plugin
from ecsgame.world import World


@plugin.action
def play(world: World, sound: SoundName, *, volume: Proportion = 1.0) -> None:
    """Plays a sound effect once."""
    world.audio.play(sound, volume)


@plugin.action
def play_music(world: World, tune: SoundName, *, volume: Proportion = 1.0) -> None:
    """Loops a tune in place of the last one. If it is already playing, it plays on."""
    world.audio.play_music(tune, volume)


@plugin.action
def stop_music(world: World) -> None:
    """Stops the tune."""
    world.audio.play_music(None)


@plugin.action
def set_volume(world: World, volume: Proportion) -> None:
    """Scales everything that is heard, from 0 to 1."""
    world.audio.volume = volume
