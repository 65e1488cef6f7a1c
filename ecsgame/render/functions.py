"""Calling a game's own drawing functions, which may look at the world but not change it."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any, NoReturn

from ecsgame.errors import EcsGameError
from ecsgame.render.batch import Batch
from ecsgame.render.canvas import Canvas
from ecsgame.render.painter import Painter


class FunctionPainter(Painter):
    """Calls `function(world, canvas, entity, component)`."""

    def __init__(
        self, world: Any, batch: Batch, component: Any, function: Callable[..., object], canvas: Canvas
    ) -> None:
        super().__init__(world, batch, component)
        self._function = function
        self._canvas = canvas

    def paint(self, entity: int, drawing: Any, companion: Any, x: float, y: float, angle: float) -> None:
        self._function(self.world, self._canvas, entity, drawing)


def _refusals(what: str, *methods: str) -> dict[str, Callable[..., NoReturn]]:
    def refuse(*arguments: object, **options: object) -> NoReturn:
        raise EcsGameError(
            f"a function that draws cannot {what}, as the game would then depend on how often it is drawn. "
            "Do that in a system."
        )

    return dict.fromkeys(methods, refuse)


_OF_WORLD = {
    **_refusals("spawn or despawn", "spawn", "spawn_prefab", "despawn"),
    **_refusals("add or remove a component", "add", "remove"),
    **_refusals("emit an event", "emit"),
    **_refusals("start a timer, a listener or a system", "after", "every", "on", "on_contact", "add_system"),
    **_refusals("push a body", "apply_force", "apply_impulse"),
    **_refusals("step or restore the world", "step", "restore"),
    **_refusals("take a screenshot", "screenshot"),
}
_OF_VARIABLES = _refusals("set a variable", "write", "release")
_OF_AUDIO = _refusals("play a sound", "play", "play_music", "stop", "pause", "resume")
_OF_SCENES = _refusals("change the scene", "switch", "push", "pop", "restart", "quit")


@contextmanager
def read_only(world: Any) -> Iterator[None]:
    """Refuses the calls that change a world. Its generator gives numbers that depend only on the tick."""
    parts = (
        (world, _OF_WORLD),
        (world.vars, _OF_VARIABLES),
        (world.audio, _OF_AUDIO),
        (world.scenes, _OF_SCENES),
    )
    state = world.random.getstate()
    world.random.seed(world.tick)
    # They hide the methods only while drawing, so that a tick pays for no check.
    for part, refusals in parts:
        vars(part).update(refusals)
    try:
        with world.active():
            yield
    finally:
        world.random.setstate(state)
        for part, refusals in parts:
            for method in refusals:
                vars(part).pop(method, None)
