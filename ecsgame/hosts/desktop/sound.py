"""Playing what a game's `audio` asks for. With no sound card, or one that fails, it is silent."""

import logging
from array import array
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING, Any

from ecsgame.core.assets import Assets
from ecsgame.core.audio import Audio
from ecsgame.errors import EcsGameError

if TYPE_CHECKING:
    from ecsgame.hosts.desktop.mixer import Mixer

# Milliseconds in each of the card's three buffers. Shorter ones run dry during a slow tick.
BUFFER_TIME = 20


def open_sound_card(mixer: "Mixer") -> Any:
    """A device that is playing the mixer, or None."""
    import miniaudio

    from ecsgame.hosts.desktop.mixer import CHANNELS, SAMPLE_RATE

    backends = miniaudio.get_enabled_backends() - {miniaudio.Backend.NULL}
    if not Path("/dev/snd").exists():
        backends -= {miniaudio.Backend.ALSA}  # which would fill the terminal with complaints
    stream = mixer.stream()
    next(stream)
    try:
        device = miniaudio.PlaybackDevice(
            nchannels=CHANNELS,
            sample_rate=SAMPLE_RATE,
            buffersize_msec=BUFFER_TIME,
            backends=sorted(backends, key=lambda backend: backend.value),
            app_name="ecsgame",
        )
        device.start(stream)
    except miniaudio.MiniaudioError:
        return None
    return device


class Speaker:
    """Opens the sound card at the first sound. That and all decoding are on a thread, so no frame waits."""

    def __init__(self, open_device: Callable[["Mixer"], Any] = open_sound_card) -> None:
        self._open_device = open_device
        self._worker = ThreadPoolExecutor(1, "ecsgame-sound")
        self._mixer: Mixer | None = None
        self._device: Any = None
        self._tried = False
        self._levels = (1.0, 1.0, False)
        self._assets: Assets | None = None
        self._music: Path | None = None
        self._effects: dict[Path, array[int]] = {}
        self._refused: set[Path] = set()

    def follow(self, audio: Audio, paused: bool = False) -> None:
        """Call it once a frame."""
        if audio.assets is not self._assets:  # a reloaded game's files may have changed
            self._assets = audio.assets
            self._worker.submit(self._effects.clear)
        master, of_music, of_effects = (
            min(1.0, max(0.0, it)) for it in (audio.volume, audio.music_volume, audio.effects_volume)
        )
        levels = (master, of_music * (audio.music.volume if audio.music else 1.0), paused)
        if levels != self._levels:
            self._levels = levels
            self._worker.submit(self._set_levels)
        music = audio.assets.find(audio.music.name) if audio.music else None
        if music != self._music:
            self._music = music
            self._worker.submit(self._start_music, music)
        # Copies that start together would only add up to a distorted one.
        loudest = {it.name: it.volume for it in sorted(audio.take_unheard(), key=lambda it: it.volume)}
        for name, volume in loudest.items():
            self._worker.submit(self._start_effect, audio.assets.find(name), volume * of_effects)

    def wait(self) -> None:
        """Returns once everything asked for so far has begun."""
        self._worker.submit(lambda: None).result()

    def close(self) -> None:
        self._worker.shutdown(cancel_futures=True)
        if self._device is not None:
            with suppress(Exception):  # it may have been unplugged
                self._device.close()

    def _heard_mixer(self) -> "Mixer | None":
        if not self._tried:
            self._tried = True
            try:
                from ecsgame.hosts.desktop.mixer import Mixer

                self._mixer = Mixer()
                self._set_levels()
                self._device = self._open_device(self._mixer)
            except Exception as error:  # a missing library, function or driver each raise their own kind
                logging.getLogger("ecsgame").warning("There will be no sound: %s", error)
        return None if self._device is None else self._mixer

    def _set_levels(self) -> None:
        if self._mixer is not None:
            self._mixer.volume, self._mixer.tune_volume, self._mixer.paused = self._levels

    def _start_music(self, path: Path | None) -> None:
        if mixer := self._heard_mixer():
            from ecsgame.hosts.desktop.mixer import Tune

            mixer.tune = None if path is None else self._read(path, Tune)

    def _start_effect(self, path: Path, volume: float) -> None:
        if mixer := self._heard_mixer():
            from ecsgame.hosts.desktop.mixer import read_effect

            if path not in self._effects:
                self._effects[path] = self._read(path, read_effect) or array("h")
            mixer.play(self._effects[path], volume)

    def _read(self, path: Path, reader: Callable[[Path], Any]) -> Any:
        try:
            return reader(path)
        except EcsGameError as error:
            if path not in self._refused:
                self._refused.add(path)
                logging.getLogger("ecsgame").warning("%s", error)
            return None
