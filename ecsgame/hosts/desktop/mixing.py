"""Adding sounds together. Samples are signed 16-bit, with the channels interleaved."""

from array import array
from typing import Any

import cython


def mix(parts: list[Any], length: cython.Py_ssize_t) -> Any:
    """`length` samples, from arrays that each have a gain. A short one is followed by silence."""
    index: cython.Py_ssize_t
    gain: float
    mixed = array("h", [0]) * length
    if not parts:
        return mixed
    totals = array("d", [0.0]) * length
    for samples, gain in parts:
        for index in range(min(length, len(samples))):
            totals[index] += samples[index] * gain
    out = mixed
    for index in range(length):
        total: float = totals[index]
        out[index] = cython.cast(
            cython.int, 32767.0 if total > 32767.0 else total if total > -32767.0 else -32767.0
        )
    return mixed
