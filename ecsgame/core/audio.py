"""What the game asks to be heard. A window plays it; a test reads it."""

from collections import deque
from dataclasses import dataclass

from ecsgame.core.assets import Assets
from ecsgame.errors import InvalidValueError

REMEMBERED_SOUNDS = 1000


@dataclass(frozen=True)
class Sound:
    name: str
    volume: float = 1.0

    def __post_init__(self) -> None:
        if not 0 <= self.volume <= 1:
            raise InvalidValueError(f"the volume of {self.name} must be from 0 to 1, not {self.volume}.")


class Audio:
    def __init__(self, assets: Assets) -> None:
        self.assets = assets
        #: Scales everything that is heard, from 0 to 1.
        self.volume = 1.0
        #: Scale only the music, and only the effects.
        self.music_volume = 1.0
        self.effects_volume = 1.0
        #: The tune that is looping, if any.
        self.music: Sound | None = None
        #: The names of the latest effects, oldest first.
        self.played: deque[str] = deque(maxlen=REMEMBERED_SOUNDS)
        self._unheard: deque[Sound] = deque(maxlen=REMEMBERED_SOUNDS)

    def play(self, name: str, volume: float = 1.0) -> None:
        """Plays an effect once."""
        self.assets.find(name)
        self._unheard.append(Sound(name, volume))
        self.played.append(name)

    def play_music(self, name: str | None, volume: float = 1.0) -> None:
        """Loops a tune in place of the last one. The same tune plays on; None is silence."""
        if name is not None:
            self.assets.find(name)
        self.music = None if name is None else Sound(name, volume)

    def take_unheard(self) -> list[Sound]:
        """The effects asked for since the last call."""
        sounds = list(self._unheard)
        self._unheard.clear()
        return sounds
