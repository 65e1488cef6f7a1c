"""The sounds that are playing, as one stream of samples. WAV, OGG and MP3 are decoded by miniaudio."""

from array import array
from collections import deque
from collections.abc import Generator, Iterator
from dataclasses import dataclass
from itertools import islice
from pathlib import Path
from threading import Lock

import miniaudio

from ecsgame.errors import InvalidValueError
from ecsgame.hosts.desktop.mixing import mix

SAMPLE_RATE = 44100
CHANNELS = 2
# One more effect than this cuts off the oldest.
MOST_VOICES = 16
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


@dataclass
class Voice:
    samples: "array[int]"
    volume: float
    played: int = 0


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


class Mixer:
    """The game's thread changes it while the sound card's reads it."""

    def __init__(self) -> None:
        self.volume = 1.0
        self.paused = False
        self.tune: Tune | None = None
        self.tune_volume = 1.0
        self._voices: deque[Voice] = deque(maxlen=MOST_VOICES)
        self._lock = Lock()

    def play(self, samples: "array[int]", volume: float) -> None:
        with self._lock:
            self._voices.append(Voice(samples, volume))

    def read(self, frames: int) -> "array[int]":
        length = frames * CHANNELS
        parts = []
        if not self.paused:
            if tune := self.tune:
                parts.append((tune.take(length), self.tune_volume * self.volume))
            with self._lock:
                for voice in self._voices:
                    parts.append(
                        (voice.samples[voice.played : voice.played + length], voice.volume * self.volume)
                    )
                    voice.played += length
                self._voices = deque((it for it in self._voices if it.played < len(it.samples)), MOST_VOICES)
        mixed: array[int] = mix(parts, length)
        return mixed

    def stream(self) -> Generator["array[int]", int, None]:
        """The form in which miniaudio asks for samples."""
        frames = yield array("h")
        while True:
            frames = yield self.read(frames)
