"""What the game asks to be heard. A window plays it; a test reads it."""

from collections import deque
from dataclasses import dataclass
from math import isfinite
from os import fspath
from random import Random
from typing import Literal

from ecsgame.core.assets import Assets
from ecsgame.core.durations import to_seconds
from ecsgame.core.kinds import Duration, Point
from ecsgame.errors import InvalidValueError, require_choice

REMEMBERED_SOUNDS = 1000
# Four octaves each way.
LOWEST_PITCH, HIGHEST_PITCH = 1 / 16, 16.0
# Seconds.
LONGEST_FADE = 600

Channel = Literal["all", "music", "effects"]


@dataclass(frozen=True)
class Sound:
    name: str
    volume: float = 1.0

    def __post_init__(self) -> None:
        require_within(f"the volume of {self.name}", self.volume, 0, 1)


@dataclass(frozen=True)
class Effect(Sound):
    """One playing of a sound. Its `pitch` includes the random part."""

    pitch: float = 1.0
    pan: float = 0.0
    at: Point | None = None
    # The pause during which it began, if any. That one does not hold it.
    _pause: int | None = None


class Audio:
    def __init__(self, assets: Assets, tick_rate: int = 60) -> None:
        self.assets = assets
        self._tick_rate = tick_rate
        #: Scales everything that is heard, from 0 to 1.
        self.volume = 1.0
        #: Scale only the music, and only the effects.
        self.music_volume = 1.0
        self.effects_volume = 1.0
        #: The tune that is looping, if any.
        self.music: Sound | None = None
        self.music_paused = False
        #: The names of the latest effects, oldest first, and the same with how each was played.
        self.played: deque[str] = deque(maxlen=REMEMBERED_SOUNDS)
        self.effects: deque[Effect] = deque(maxlen=REMEMBERED_SOUNDS)
        # Effects to start and names to stop, in order. None stops all.
        self._unheard: deque[Effect | str | None] = deque(maxlen=REMEMBERED_SOUNDS)
        # Seconds over which the tune last asked for comes in.
        self._fade = 0.0
        self._pauses = 0
        self._pause: int | None = None
        # Its own, so that adding a sound changes nothing else in a game.
        self._random = Random(0)

    @property
    def effects_paused(self) -> bool:
        return self._pause is not None

    def play(
        self,
        name: str,
        volume: float = 1.0,
        *,
        pitch: float = 1.0,
        random_pitch: float = 0.0,
        pan: float = 0.0,
        at: Point | None = None,
    ) -> None:
        """Plays an effect once. A `pitch` of 2 is an octave up, and `random_pitch` varies it by that share.

        `pan` is from -1 (left) to 1. A sound `at` a point of the world is heard from where the camera is.
        """
        self.assets.find(name := fspath(name))
        require_within(f"the pitch of {name}", pitch, LOWEST_PITCH, HIGHEST_PITCH)
        require_within(f"the random_pitch of {name}", random_pitch, 0, 1)
        require_within(f"the pan of {name}", pan, -1, 1)
        if at is not None:
            x, y = at
            if not (isfinite(x) and isfinite(y)):
                raise InvalidValueError(f"{name} cannot be played at ({x}, {y}).")
            at = (float(x), float(y))
        if random_pitch:
            pitch *= 1 + self._random.uniform(-random_pitch, random_pitch)
        effect = Effect(name, volume, min(max(pitch, LOWEST_PITCH), HIGHEST_PITCH), pan, at, self._pause)
        self._unheard.append(effect)
        self.effects.append(effect)
        self.played.append(name)

    def stop(self, name: str | None = None) -> None:
        """Cuts short every playing of an effect, or of all effects."""
        if name is not None:
            self.assets.find(name := fspath(name))
        self._unheard.append(name)

    def play_music(self, name: str | None, volume: float = 1.0, *, fade: Duration = 0.0) -> None:
        """Loops a tune in place of the last one, crossing over for `fade`.

        The same tune plays on; None is silence.
        """
        if name is not None:
            self.assets.find(name := fspath(name))
        seconds = to_seconds(fade, self._tick_rate)
        require_within("the seconds of a fade", seconds, 0, LONGEST_FADE)
        music = None if name is None else Sound(name, volume)
        if music != self.music:
            self.music, self._fade = music, seconds
        self.music_paused = False

    def pause(self, channel: Channel = "all") -> None:
        """Holds what is playing where it is. Effects that start later, such as a menu's, are heard."""
        require_choice("what is paused", channel, ("all", "music", "effects"))
        self.music_paused |= channel != "effects"
        if channel != "music" and self._pause is None:
            self._pause = self._pauses = self._pauses + 1

    def resume(self, channel: Channel = "all") -> None:
        require_choice("what is resumed", channel, ("all", "music", "effects"))
        self.music_paused &= channel == "effects"
        if channel != "music":
            self._pause = None

    def take_unheard(self) -> list[Effect | str | None]:
        """What has been played or stopped since the last call."""
        sounds = list(self._unheard)
        self._unheard.clear()
        return sounds


def require_within(what: str, value: float, least: float, most: float) -> None:
    if not least <= value <= most:
        raise InvalidValueError(f"{what} must be from {least:g} to {most:g}, not {value}.")
