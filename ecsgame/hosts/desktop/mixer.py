"""The sounds that are playing, as one stream of samples. WAV, OGG and MP3 are decoded by miniaudio."""

from array import array
from collections.abc import Generator, Iterator
from dataclasses import dataclass
from itertools import islice
from pathlib import Path

import miniaudio

from ecsgame.errors import InvalidValueError
from ecsgame.game.voices import Voice
from ecsgame.hosts.desktop.mixing import add_voice, clipped

SAMPLE_RATE = 44100
CHANNELS = 2
# Seconds. Effects are held in memory, and are cut to this length; music is streamed.
LONGEST_EFFECT = 60
FRAMES_A_CHUNK = 4096


def decode(path: Path) -> Iterator["array[int]"]:
    """The file's samples, a chunk at a time."""
    try:
        yield from miniaudio.stream_file(
            str(path), nchannels=CHANNELS, sample_rate=SAMPLE_RATE, frames_to_read=FRAMES_A_CHUNK
        )
    except (miniaudio.MiniaudioError, OSError):
        raise InvalidValueError(f"{path}: not a sound. Save it as WAV, OGG Vorbis or MP3.") from None


def read_effect(path: Path) -> "array[int]":
    samples = array("h")
    for chunk in islice(decode(path), LONGEST_EFFECT * SAMPLE_RATE // FRAMES_A_CHUNK):
        samples += chunk
    return samples


class Tune:
    """A file that starts again, with no gap, whenever it ends."""

    def __init__(self, path: Path) -> None:
        self._path = path
        self._chunks = decode(path)
        self._ready = next(self._chunks, array("h"))

    def take(self, length: int) -> "array[int]":
        while len(self._ready) < length:
            try:
                chunk = next(self._chunks, None)
                if chunk is None:
                    self._chunks = decode(self._path)
                    chunk = next(self._chunks, None)
            except InvalidValueError:  # the file has been damaged or removed since it began
                chunk = None
            if not chunk:
                break
            self._ready += chunk
        taken, self._ready = self._ready[:length], self._ready[length:]
        return taken


@dataclass
class Channel:
    voice: Voice
    source: "array[int] | Tune"
    #: In frames of the source.
    position: float = 0.0

    @property
    def ended(self) -> bool:
        if isinstance(self.source, Tune) or self.voice.loop:
            return False
        return self.position * CHANNELS >= len(self.source)

    def add_to(self, totals: "array[float]") -> None:
        voice = self.voice
        if isinstance(self.source, Tune):
            add_voice(totals, self.source.take(len(totals)), 0.0, 1.0, False, voice.left, voice.right)
        else:
            self.position = add_voice(
                totals, self.source, self.position, voice.pitch, voice.loop, voice.left, voice.right
            )


class Mixer:
    def __init__(self) -> None:
        #: By their voices' ids. It is replaced and never changed, as the sound card's thread reads it.
        self.channels: dict[int, Channel] = {}

    def read(self, frames: int) -> "array[int]":
        totals = array("d", [0.0]) * (frames * CHANNELS)
        for channel in self.channels.values():
            if not channel.voice.paused:
                channel.add_to(totals)
        mixed: array[int] = clipped(totals)
        return mixed

    def stream(self) -> Generator["array[int]", int, None]:
        """The form in which miniaudio asks for samples."""
        frames = yield array("h")
        while True:
            frames = yield self.read(frames)
