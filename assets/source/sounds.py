"""Sound effects. Those heard most often are the shortest and quietest."""

from collections.abc import Sequence

from .synth import BELL, SAW, SINE, SQUARE, TRIANGLE, Wave, hertz, mix, noise, normalized, shaped, tone


def effects() -> dict[str, Wave]:
    waves_and_peaks = {
        "shoot": (sweep(SQUARE, 1300, 330, 0.11), 0.2),
        "hit": (thud(330, 0.09, noise(0.07, 900, 4500)), 0.35),
        "explosion": (thud(120, 0.5, noise(0.7, 50, 750)), 0.7),
        "hurt": (mix((0, sweep(SAW, 420, 90, 0.34)), (0, thud(160, 0.2, noise(0.2, 200, 2000)))), 0.6),
        "jump": (sweep(SQUARE, 260, 760, 0.17), 0.3),
        "bounce": (sweep(TRIANGLE, 440, 370, 0.1), 0.5),
        "brick": (mix((0, run(BELL, "e5 b5", 0.025, 0.16)), (0, shaped(noise(0.04, 2000, 7000), 0.01))), 0.4),
        "coin": (run(SQUARE, "d6 a6", 0.06, 0.3), 0.28),
        "pickup": (run(BELL, "g5 c6 g6", 0.055, 0.3), 0.45),
        "power_up": (run(SQUARE, "c4 g4 c5 d5 g5 c6 d6 g6", 0.05, 0.35), 0.42),
        "select": (run(TRIANGLE, "a5 e6", 0.05, 0.13), 0.35),
        "win": (cadence("g4 c5 e5 d5 g5 b5", "c4 g4 e5 c6", 0.11), 0.6),
        "lose": (cadence("e5 c5 b4 g#4", "a2 e3 c4 a4", 0.21), 0.55),
    }  # fmt: skip
    return {name: normalized(wave, peak) for name, (wave, peak) in waves_and_peaks.items()}


def sweep(timbre: Sequence[float], start: float, end: float, seconds: float) -> Wave:
    return shaped(tone(timbre, start, seconds, slide_to=end), decay=seconds / 2.5)


def thud(pitch: float, seconds: float, debris: Wave) -> Wave:
    body = sweep(SINE, pitch, pitch / 3.5, seconds)
    return mix((0, body * 0.6), (0, shaped(debris, decay=seconds / 2.8)))


def run(timbre: Sequence[float], notes: str, step: float, ring: float) -> Wave:
    """Notes in quick succession, of which the last rings on."""
    pitches = [hertz(note) for note in notes.split()]
    lengths = [step * 1.6] * (len(pitches) - 1) + [ring]
    waves = [shaped(tone(timbre, *note), ring / 3) for note in zip(pitches, lengths, strict=True)]
    return mix(*((index * step, wave) for index, wave in enumerate(waves)))


def cadence(notes: str, chord: str, step: float) -> Wave:
    held = [shaped(tone(SQUARE, hertz(n), 1, vibrato=0.006), 0.35, release=0.2) for n in chord.split()]
    start = len(notes.split()) * step
    return mix((0, run(SQUARE, notes, step, step * 2)), *((start, wave * 0.45) for wave in held))
