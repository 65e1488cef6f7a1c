"""Adding sounds together. Samples are signed 16-bit, with the left and right channels interleaved."""

from array import array
from typing import Any

import cython


def add_voice(
    totals: Any, samples: Any, position: float, pitch: float, loop: cython.bint, left: float, right: float
) -> float:
    """Adds `samples` to `totals`, from the frame `position` on. Returns the position that it reached."""
    index: cython.Py_ssize_t
    frames: cython.Py_ssize_t = len(samples) // 2
    if not frames or not len(totals):
        return position
    sums, source = totals, samples
    for index in range(0, len(sums), 2):
        if position >= frames:
            if not loop:
                break
            position %= frames
        # Linear interpolation between this frame and the next.
        here: cython.Py_ssize_t = cython.cast(cython.Py_ssize_t, position)
        after: cython.Py_ssize_t = here + 1 if here + 1 < frames else 0 if loop else here
        share: float = position - here
        sums[index] += left * (source[2 * here] * (1 - share) + source[2 * after] * share)
        sums[index + 1] += right * (source[2 * here + 1] * (1 - share) + source[2 * after + 1] * share)
        position += pitch
    return position


def clipped(totals: Any) -> Any:
    index: cython.Py_ssize_t
    mixed = array("h", [0]) * len(totals)
    if not mixed:
        return mixed
    sums, out = totals, mixed
    for index in range(len(sums)):
        total: float = sums[index]
        out[index] = cython.cast(
            cython.int, 32767.0 if total > 32767.0 else total if total > -32767.0 else -32767.0
        )
    return mixed
