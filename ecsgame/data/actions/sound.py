"""Actions that are heard."""

from typing import Any

from ecsgame.core.audio import Channel
from ecsgame.core.kinds import Duration, Pan, Point, Positive, Proportion, SoundName
from ecsgame.core.motion import Position
from ecsgame.data.plugin import plugin
from ecsgame.data.scalars import check_for
from ecsgame.world import World


@plugin.action
def play(
    world: World,
    sound: SoundName,
    *,
    volume: Proportion = 1.0,
    pitch: Positive = 1.0,
    random_pitch: Proportion = 0.0,
    pan: Pan = 0.0,
    at: Any = None,
) -> None:
    """Plays a sound effect once, from the entity or point `at` if that is given."""
    if type(at) is int:
        position = world.get(at, Position)
        at = (position.x, position.y)
    point = None if at is None else check_for(Point)(at)
    world.audio.play(sound, volume, pitch=pitch, random_pitch=random_pitch, pan=pan, at=point)


@plugin.action
def stop_sound(world: World, sound: SoundName) -> None:
    """Cuts short every playing of an effect."""
    world.audio.stop(sound)


@plugin.action
def play_music(world: World, tune: SoundName, *, volume: Proportion = 1.0, fade: Duration = 0.0) -> None:
    """Loops a tune in place of the last one, crossing over for `fade`. If it is playing, it plays on."""
    world.audio.play_music(tune, volume, fade=fade)


@plugin.action
def stop_music(world: World, *, fade: Duration = 0.0) -> None:
    """Stops the tune, which dies away over `fade`."""
    world.audio.play_music(None, fade=fade)


@plugin.action
def pause_sound(world: World, channel: Channel) -> None:
    """Holds the music, the effects or all where they are. Effects that start later are heard."""
    world.audio.pause(channel)


@plugin.action
def resume_sound(world: World, channel: Channel) -> None:
    """Lets what was paused play on."""
    world.audio.resume(channel)


@plugin.action
def set_volume(world: World, volume: Proportion) -> None:
    """Scales everything that is heard, from 0 to 1."""
    world.audio.volume = volume
