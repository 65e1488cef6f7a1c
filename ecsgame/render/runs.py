"""Dividing quads into runs, each of which is one draw call."""

from typing import Any

import cython

from ecsgame.render.frame import BLENDS, Run

if not cython.compiled:
    from ecsgame.render.quads import (
        BLEND_SHIFT,
        BOXES,
        CURVES,
        GRADIENTS,
        IMAGES,
        INSTANCE_WORDS,
        PAGE_SHIFT,
        STROKES,
        Quads,
    )

# A shader for one kind alone is up to a third faster on software OpenGL, which runs both sides of a branch.
# Past this many runs the draw calls would cost more than that saves, so kinds are mixed.
MOST_UNMIXED_RUNS = 24
# A draw call costs what is saved on about this many pixels, so a small frame has fewer.
PIXELS_A_RUN = 8192


def divide(quads: Quads, start: cython.Py_ssize_t, end: cython.Py_ssize_t) -> list[Any]:
    """A run ends where the page, the blend mode or the effect changes."""
    instance: cython.Py_ssize_t
    runs: list[Any] = []
    batch: Any = cython.cast(object, quads)
    width, height = batch.size
    unmixed: cython.Py_ssize_t = min(MOST_UNMIXED_RUNS, width * height // PIXELS_A_RUN) - 1
    forms: cython.int = IMAGES | BOXES | CURVES | GRADIENTS | STROKES
    last_model: cython.float = -1.0
    run_look: cython.int = 0
    run_effect: cython.int = 0
    places = quads.places
    for instance in range(start, end):
        if places[instance * INSTANCE_WORDS + 2] == last_model:
            continue
        last_model = places[instance * INSTANCE_WORDS + 2]
        model: cython.Py_ssize_t = cython.cast(cython.Py_ssize_t, last_model)
        look: cython.int = quads.looks[2 * model]
        effect: cython.int = quads.looks[2 * model + 1]
        differs: cython.int = look ^ run_look
        if run_look and (
            effect != run_effect
            or differs >> BLEND_SHIFT & 3
            or (differs >> PAGE_SHIFT and look & run_look & IMAGES)
            or (differs & forms and len(runs) < unmixed)
        ):
            runs.append(_run(quads, start, instance, run_look, run_effect))
            start, run_look = instance, 0
        run_look |= look
        run_effect = effect
    if run_look:
        runs.append(_run(quads, start, end, run_look, run_effect))
    return runs


def _run(
    quads: Quads, start: cython.Py_ssize_t, end: cython.Py_ssize_t, look: cython.int, effect: cython.int
) -> Any:
    page, smooth = quads.pages[look >> PAGE_SHIFT + 1], not look >> PAGE_SHIFT & 1
    return Run(start, end, look & 255, page, smooth, BLENDS[look >> BLEND_SHIFT & 3], quads.effects[effect])
