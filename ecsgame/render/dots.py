"""Finding crowds of small upright squares, which software OpenGL draws much faster as points.

It shades 4x4 pixels at a time, and a quad's two triangles each shade the blocks along its diagonal.
"""

from typing import Any

import cython

if not cython.compiled:
    from math import fabs

    from ecsgame.render.quads import FORM, INSTANCE_WORDS, MODEL_WORDS, SPUN, Quads

# Screen pixels on a side.
LARGEST_DOT = 48
_LARGEST = cython.declare(cython.double, LARGEST_DOT)
# Fewer would not pay for their own draw call and shader.
SMALLEST_CROWD = 1000


def stretches(quads: Quads, start: cython.Py_ssize_t, end: cython.Py_ssize_t) -> list[Any]:
    """Divides a run into (start, end, whether all are dots)."""
    instance: cython.Py_ssize_t
    least: cython.Py_ssize_t = SMALLEST_CROWD
    last_model: cython.Py_ssize_t = -1
    first_dot: cython.Py_ssize_t = start
    dot: cython.bint = False
    found = []
    for instance in range(start, end + 1):
        if instance < end:
            model: cython.Py_ssize_t = cython.cast(
                cython.Py_ssize_t, quads.places[instance * INSTANCE_WORDS + 2]
            )
            if model != last_model:
                last_model, dot = model, _is_dot(quads, model)
            if dot:
                continue
        if instance - first_dot >= least:
            found += [(start, first_dot, False), (first_dot, instance, True)]
            start = instance
        first_dot = instance + 1
    found.append((start, end, False))
    return [stretch for stretch in found if stretch[0] < stretch[1]]


def _is_dot(quads: Quads, model: cython.Py_ssize_t) -> bool:
    at: cython.Py_ssize_t = model * MODEL_WORDS
    width: float = fabs(quads.numbers[at + 4] - quads.numbers[at])
    height: float = fabs(quads.numbers[at + 9] - quads.numbers[at + 1])
    return (
        quads.numbers[at + 5] == quads.numbers[at + 1]
        and quads.numbers[at + 8] == quads.numbers[at]
        and quads.numbers[at + FORM] != -1.0  # not a triangle
        and not quads.looks[2 * model] & SPUN
        and fabs(width - height) < 1e-3
        and 1.0 <= width <= _LARGEST
    )
