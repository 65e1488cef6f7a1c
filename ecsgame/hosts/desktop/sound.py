"""Playing a game's voices. With no sound card, or one that fails, it is silent."""

import logging
from array import array
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING, Any

from ecsgame.errors import EcsGameError
from ecsgame.game.voices import Voice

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
        self._voices: Sequence[Voice] = []
        self._effects: dict[Path, array[int]] = {}
        self._refused: set[Path] = set()

    def play(self, voices: Sequence[Voice]) -> list[int]:
        if voices != self._voices:
            self._voices = voices
            self._worker.submit(self._follow, voices)
        channels = self._mixer.channels if self._mixer else {}
        return [number for number, channel in channels.items() if channel.ended]

    def forget(self) -> None:
        self._worker.submit(self._effects.clear)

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
                self._device = self._open_device(self._mixer)
            except Exception as error:  # a missing library, function or driver each raise their own kind
                logging.getLogger("ecsgame").warning("There will be no sound: %s", error)
        return None if self._device is None else self._mixer

    def _follow(self, voices: Sequence[Voice]) -> None:
        if mixer := self._heard_mixer():
            from ecsgame.hosts.desktop.mixer import Channel

            channels = {it.id: mixer.channels.get(it.id) or Channel(it, self._source(it)) for it in voices}
            for voice in voices:
                channels[voice.id].voice = voice
            mixer.channels = channels

    def _source(self, voice: Voice) -> Any:
        from ecsgame.hosts.desktop.mixer import Tune, read_effect

        if voice.stream:
            return self._read(voice.path, Tune)
        if voice.path not in self._effects:
            self._effects[voice.path] = self._read(voice.path, read_effect)
        return self._effects[voice.path]

    def _read(self, path: Path, reader: Callable[[Path], Any]) -> Any:
        try:
            return reader(path)
        except EcsGameError as error:
            if path not in self._refused:
                self._refused.add(path)
                logging.getLogger("ecsgame").warning("%s", error)
            return array("h")
