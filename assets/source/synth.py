"""Oscillators, envelopes and mixing. A wave is an array of samples from -1 to 1."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

Wave = NDArray[np.float64]

RATE = 32_000  # Samples a second.

# A timbre is the strength of each harmonic. A short series keeps the tone soft.
SINE = (1.0,)
BELL = (1, 0.3, 0, 0.16, 0, 0.05)
TRIANGLE = (1, 0, -1 / 9, 0, 1 / 25)
SQUARE = (1, 0, 0.3, 0, 0.15, 0, 0.08, 0, 0.04)
SAW = (1, 0.5, 0.3, 0.2, 0.13, 0.08, 0.05, 0.03)

SEMITONES = {"c": 0, "d": 2, "e": 4, "f": 5, "g": 7, "a": 9, "b": 11}


def hertz(note: str) -> float:
    """The pitch of a note such as "a4", "f#5" or "bb3"."""
    accidental = {"": 0, "#": 1, "b": -1}[note[1:-1]]
    return float(440 * 2 ** (int(note[-1]) - 4 + (SEMITONES[note[0]] + accidental - 9) / 12))


def clock(seconds: float) -> Wave:
    return np.arange(round(seconds * RATE), dtype=np.float64) / RATE


def tone(
    timbre: Sequence[float],
    pitch: float,
    seconds: float,
    *,
    slide_to: float | None = None,
    vibrato: float = 0,
) -> Wave:
    time = clock(seconds)
    frequency = pitch * ((slide_to or pitch) / pitch) ** (time / seconds)
    frequency *= 1 + vibrato * np.sin(2 * np.pi * 5.5 * time) * np.minimum(1, time * 3)
    phase = 2 * np.pi * np.cumsum(frequency) / RATE
    wave = np.zeros_like(time)
    for harmonic, strength in enumerate(timbre, start=1):
        wave += strength * np.sin(harmonic * phase) * (harmonic * frequency < RATE / 2)
    return wave


def noise(seconds: float, low: float, high: float) -> Wave:
    """Hiss that falls away outside the band from `low` to `high` hertz."""
    count = round(seconds * RATE)
    frequency = np.fft.rfftfreq(count, 1 / RATE)
    band = frequency**2 / (frequency**2 + low**2) / (1 + (frequency / high) ** 3)
    white = np.random.RandomState(count).normal(size=count)
    return normalized(np.fft.irfft(np.fft.rfft(white) * band, count), 1)


def shaped(wave: Wave, decay: float, attack: float = 0.003, release: float = 0.02) -> Wave:
    """Fade in, fall by a factor of e every `decay` seconds, and fade out so that nothing clicks."""
    time = clock(len(wave) / RATE)
    ends = np.minimum(1, np.minimum(time / attack, time[::-1] / release))
    result: Wave = wave * ends * np.exp(-time / decay)
    return result


def mix(*parts: tuple[float, Wave]) -> Wave:
    """Add waves, each starting at a time in seconds."""
    placed = [(round(start * RATE), wave) for start, wave in parts]
    total = np.zeros(max(start + len(wave) for start, wave in placed))
    for start, wave in placed:
        total[start : start + len(wave)] += wave
    return total


def normalized(wave: Wave, peak: float) -> Wave:
    return wave * (peak / float(np.abs(wave).max()))
