"""Three tunes that loop without a gap.

A bar is eight steps. In a part, "-" holds the note before it and "." is a rest.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import takewhile

import numpy as np

from .synth import BELL, RATE, SAW, SINE, SQUARE, TRIANGLE, Wave, hertz, mix, noise, normalized, shaped, tone

Notes = Iterator[tuple[float, Wave]]

CHORDS = {
    "Am": "a3 c4 e4", "Bb": "bb3 d4 f4", "Bm": "b3 d4 f#4", "C": "c4 e4 g4", "D": "d4 f#4 a4",
    "Dm": "d4 f4 a4", "E": "e3 g#3 b3", "Em": "e3 g3 b3", "F": "f3 a3 c4", "G": "g3 b3 d4",
    "Gm": "g3 bb3 d4",
}  # fmt: skip


@dataclass(frozen=True)
class Tune:
    """One chord a bar. `bass` and `arpeggio` number the chord's notes, with 3 for the octave."""

    beats_per_minute: int
    lead: Sequence[float]
    chords: str
    melody: str
    bass: str
    arpeggio: str
    drums: str  # Kick, snare and hi-hat.
    swing: float = 0  # The part of a step by which offbeats come late.

    def time(self, step: int) -> float:
        return (step + self.swing * (step % 2)) * 30 / self.beats_per_minute


TUNES = {
    "music_space": Tune(
        beats_per_minute=136,
        lead=SAW,
        chords="Am Am F G  Am Am F E  F G Em Am  Dm F E E",
        melody="""
            a4 - - e5 - - d5 c5   b4 c5 a4 - - - . .    a4 - - f5 - - e5 c5   d5 - - - b4 - g4 .
            a4 - - e5 - - d5 c5   b4 c5 e5 - a5 - - g5  f5 - e5 - c5 - a4 c5  b4 - - - - - . .
            c5 - f5 - a5 - - g5   g5 - d5 - b4 - d5 .   e5 - g5 - b5 - - g5   a5 - e5 - c5 - e5 .
            f5 - - e5 d5 - a4 .   c5 - - d5 e5 - f5 .   e5 - - - b4 - d5 -    b4 - - - g#4 - . .
        """,
        bass="0 0 3 0 0 3 0 2",
        arpeggio="0 2 3 2 1 2 3 2",
        drums="k h s h k k s h",
    ),
    "music_arcade": Tune(
        beats_per_minute=116,
        lead=BELL,
        chords="Dm Bb F C  Dm Bb F C  Gm Bb F C  Gm Am Bb C",
        melody="""
            d5 . f5 a5 - f5 g5 a5   f5 - - d5 - - . .     c5 . f5 a5 - f5 a5 c6  g5 - - e5 - - . .
            d5 . f5 a5 - f5 g5 a5   bb5 - - a5 f5 - d5 .  c5 - f5 - a5 - g5 f5   e5 - g5 - - - . .
            bb5 - - a5 g5 - d5 .    f5 - - g5 f5 - d5 .   a5 - - g5 f5 - c5 .    e5 - f5 - g5 - . .
            d5 - g5 - bb5 - a5 g5   a5 - e5 - c5 - e5 .   d5 - f5 - bb5 - a5 f5  g5 - - - e5 - c5 .
        """,
        bass="0 - 3 0 . 0 3 2",
        arpeggio="3 2 1 2 3 2 1 0",
        drums="k h s h k h s h",
    ),
    "music_meadow": Tune(
        beats_per_minute=126,
        lead=SQUARE,
        chords="G C G D  G C D G  Em Bm C G  Am Em C D",
        melody="""
            b4 . d5 g5 - d5 b4 d5   e5 - g5 e5 c5 - . .   d5 . b4 g4 - b4 d5 e5  d5 - a4 - - - . .
            b4 . d5 g5 - d5 g5 a5   g5 - e5 c5 e5 - g5 .  f#5 - d5 a4 d5 - f#5 . g5 - - - . . . .
            g5 - - f#5 e5 - b4 .    d5 - - e5 f#5 - . .   e5 - - d5 c5 - e5 g5   d5 - b4 - - - . .
            c5 . e5 a5 - g5 e5 c5   b4 . e5 g5 - f#5 e5 . c5 - e5 - g5 - e5 .    d5 - - c5 a4 - . .
        """,
        bass="0 . 2 . 0 . 2 1",
        arpeggio=". 1 . 2 . 3 . 2",
        drums="k . s h k h s .",
        swing=0.25,
    ),
}


def tunes() -> dict[str, Wave]:
    return {name: perform(tune) for name, tune in TUNES.items()}


def perform(tune: Tune) -> Wave:
    """The tune in stereo."""
    length = round(tune.time(8 * len(tune.chords.split())) * RATE)

    def loop(notes: Notes) -> Wave:
        # What rings past the end is heard over the start.
        wave = mix(*notes)
        return np.bincount(np.arange(len(wave)) % length, wave, length).astype(np.float64)

    lead, ripple = loop(melody(tune)), loop(accompaniment(tune, tune.arpeggio, TRIANGLE, 2, 0.11))
    bass = loop(accompaniment(tune, tune.bass, SAW[:5], 0.25, 0.3))
    centre = 0.3 * lead + 0.3 * bass + 0.05 * loop(pads(tune)) + loop(drums(tune))
    echo = round(tune.time(2) * RATE)
    left = centre + 0.13 * ripple + 0.05 * np.roll(lead, 2 * echo)
    right = centre + 0.06 * ripple + 0.08 * np.roll(lead, echo)
    return normalized(np.column_stack((left, right)), 0.6)


def read(tune: Tune, part: str, first_step: int = 0) -> Iterator[tuple[float, float, str]]:
    """The start, length and name of each note."""
    words = part.split()
    for index, word in enumerate(words):
        if word not in ("-", "."):
            held = len(list(takewhile("-".__eq__, words[index + 1 :])))
            start = tune.time(first_step + index)
            yield start, tune.time(first_step + index + 1 + held) - start, word


def triads(tune: Tune) -> Iterator[tuple[int, list[float]]]:
    for bar, name in enumerate(tune.chords.split()):
        yield 8 * bar, [hertz(note) for note in CHORDS[name].split()]


def melody(tune: Tune) -> Notes:
    for start, seconds, note in read(tune, tune.melody):
        wave = tone(tune.lead, hertz(note), seconds + 0.03, vibrato=0.005)
        yield start, shaped(wave, decay=0.55, attack=0.008, release=0.07)


def accompaniment(tune: Tune, part: str, timbre: Sequence[float], ratio: float, decay: float) -> Notes:
    for step, triad in triads(tune):
        pitches = [*triad, 2 * triad[0]]
        for start, seconds, degree in read(tune, part, step):
            yield start, shaped(tone(timbre, pitches[int(degree)] * ratio, seconds), decay)


def pads(tune: Tune) -> Notes:
    for step, triad in triads(tune):
        for pitch in triad:
            wave = tone(TRIANGLE, pitch, tune.time(8) + 0.15, vibrato=0.003)
            yield tune.time(step), shaped(wave, decay=4, attack=0.15, release=0.3)


def drums(tune: Tune) -> Notes:
    kit = {
        "k": 0.5 * shaped(tone(SINE, 140, 0.16, slide_to=38), 0.06),
        "s": 0.34 * shaped(noise(0.16, 700, 5500), 0.045),
        "h": 0.13 * shaped(noise(0.05, 6000, 12000), 0.014),
    }
    for step, _ in triads(tune):
        for start, _, drum in read(tune, tune.drums, step):
            yield start, kit[drum]
