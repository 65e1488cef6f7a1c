"""The door through which a kind of component gets drawn."""

from typing import Any

import cython

if not cython.compiled:
    from ecsgame.render.batch import Batch


class Painter:
    """Draws the entities of one world that have a `component`, with as many quads as it likes.

    A subclass is made as `Subclass(world, batch)`. It is made afresh when images are reloaded, so it may
    keep regions of `batch.atlas`. The frame shows the world `blend` of the way through its last tick,
    and `poses.of(entity)` says where that puts any entity.
    """

    wraps = False
    fills: Any
    poses: Any

    def __init__(self, world: Any, batch: Batch, component: Any, companion: Any = None) -> None:
        self.world = world
        self.batch = batch
        self.component = component
        self.companion = companion
        self.blend = 1.0
        self.tinted = False

    def begin_frame(self) -> None:
        """Drops what may be kept for only one frame."""

    def underlay(self) -> None:
        """Draws beneath all of the world, once for each view."""

    def overlay(self) -> None:
        """Draws over all of the world but its Hud, once for each view, if any entity has the component."""

    def filters(self, view: Any, scale: float) -> list[Any]:
        """The filters that a view is drawn through, or for None, the whole screen with its Hud."""
        return []

    def enter(self, entity: Any, drawing: Any) -> None:
        """A painter that `wraps` draws nothing. It is told before another draws an entity of its own."""

    def leave(self) -> None:
        """It is told again after that."""

    def paint(self, entity: Any, drawing: Any, companion: Any, x: float, y: float, angle: float) -> Any:
        """Draws one entity at its turn in the draw order.

        `drawing` is its `component`, and `companion` its component of that type or None. The pose is
        interpolated, and the batch already looks through the camera, with any Parallax or Hud applied.
        """
        raise NotImplementedError

    def end_of_likeness(
        self, drawings: list[Any], companions: list[Any], start: cython.Py_ssize_t, end: cython.Py_ssize_t
    ) -> cython.Py_ssize_t:
        """The first of these rows that does not look just like what was last painted.

        The rows before it are drawn by copying that quad. A row whose drawing is None is vacant.
        A painter that is `tinted` lets them differ in colour, which it writes to `fills` for each row.
        """
        return start
