"""Drawing entities that look alike as copies of one quad."""

from typing import Any

import cython

if not cython.compiled:
    from math import ceil, fabs, fmod, nan

    from ecsgame.core.columns import ROTATION, Columns
    from ecsgame.core.stretches import any_has, side_by_side
    from ecsgame.core.tables import Table
    from ecsgame.render.batch import Batch
    from ecsgame.render.painter import Painter
    from ecsgame.render.poses import Poses, short_way
    from ecsgame.render.quads import INSTANCE_WORDS, SPUN

    # The most rows that are copied at once.
    BLOCK = 128

_TAU = cython.declare(cython.double, 6.283185307179586)


class Crowd:
    """Takes a block of a table's rows through each step in turn, so that the steps are vectorised.

    Its arrays have an item for each row of the block. `glides` and `seen` are 1 or 0.
    `has` holds the bits of every component that any of the rows has.
    """

    drawings: list[Any]

    def __init__(self, table: Table, painter: Painter, poses: Poses) -> None:
        self.table = table
        self.painter = painter
        self.batch: Batch = painter.batch
        self.poses = poses
        self.columns: Columns = poses.columns
        if not cython.compiled:
            self.x, self.y, self.glides = ([0.0] * BLOCK for _ in range(3))
            self.seen = [False] * BLOCK
            self.across, self.down, self.radians = ([0.0] * BLOCK for _ in range(3))

    def begin(
        self, most: cython.Py_ssize_t, x: float, y: float, angle: float, snaps: bool, by_y: bool
    ) -> cython.int:
        """Takes the quad just drawn, for an entity with this pose, as the model of at `most` copies."""
        batch: Batch = self.batch
        batch.reserve(most)
        reach: float = batch.set_pivot(x * batch.scale + batch.origin_x, y * batch.scale + batch.origin_y)
        self.reach_x = 0.5 * batch.width + batch.margin_x + reach
        self.reach_y = 0.5 * batch.height + batch.margin_y + reach
        self.foot = batch.foot - y
        self.fill = batch.fills[batch.count * INSTANCE_WORDS - 1]
        self.kept = self.poses.size if self.poses.lag != 0.0 else 0
        self.angle, self.snaps, self.by_y = angle, snaps, by_y
        self.spins = angle != 0.0 and fmod(angle, 90.0) != 0.0
        return 0

    def copy(self, start: cython.Py_ssize_t, end: cython.Py_ssize_t) -> cython.Py_ssize_t:
        """Draws a block of rows, up to the first that needs a quad of its own. Gives that, or `end`."""
        if start == end:
            return end
        count: cython.Py_ssize_t = self._locate(start, end - start)
        turned: cython.bint = self.angle != 0.0 or self.has & ROTATION != 0
        if turned:
            count = self._turn(start, count)
        self._project(count)
        self._add_instances(start, count, turned)
        return start + count

    def _locate(self, start: Any, count: Any) -> Any:
        """Sets `x`, `y` and `has`, and counts the rows before one that has no Position."""
        i: cython.Py_ssize_t
        first: cython.Py_ssize_t = self.table.slots[start]
        has: cython.int = 0
        if side_by_side(self.table.slots, start, start + count) and first + count <= self.kept:
            for i in range(count):
                self._interpolate(i, first + i, True)
            has = any_has(self.columns, first, first + count)
        else:
            for i in range(count):
                slot: cython.Py_ssize_t = self.table.slots[start + i]
                if slot >= 0:
                    self._interpolate(i, slot, slot < self.kept)
                    has |= self.columns.has[slot]
                elif self.drawings[start + i] is None:
                    self.x[i] = self.y[i] = nan  # which is never seen
                else:
                    count = i
                    break
        self.has = has
        return count

    def _interpolate(self, i: cython.Py_ssize_t, slot: cython.Py_ssize_t, is_kept: bool) -> None:
        """As Poses.find does, but with no branch."""
        x: float = self.columns.x[slot]
        y: float = self.columns.y[slot]
        glides: float = 0.0
        if is_kept:
            across: float = x - self.poses.kept_x[slot]
            down: float = y - self.poses.kept_y[slot]
            jump: float = self.poses.jump
            lag: float = self.poses.lag
            glides = 1.0 if self.poses.kept_entity[slot] == self.columns.entity[slot] else 0.0
            glides = glides if (fabs(across) <= jump) & (fabs(down) <= jump) else 0.0
            x -= across * lag if glides else 0.0
            y -= down * lag if glides else 0.0
        self.x[i], self.y[i], self.glides[i] = x, y, glides

    def _turn(self, start: cython.Py_ssize_t, count: cython.Py_ssize_t) -> cython.Py_ssize_t:
        """Sets `radians`, and counts the rows that the model can be turned for.

        An upright quad has hard edges and a turned one has soft ones, so neither stands for the other.
        """
        i: cython.Py_ssize_t
        for i in range(count):
            slot: cython.Py_ssize_t = self.table.slots[start + i]
            self.radians[i] = 0.0
            if slot >= 0 and (self.angle != 0.0 or self.columns.has[slot] & ROTATION):
                angle: float = self.columns.angle[slot]
                if self.glides[i]:
                    turn: float = angle - (self.poses.kept_angle[slot] if self.poses.has_angles else 0.0)
                    angle -= (turn if fabs(turn) < 180.0 else short_way(turn)) * self.poses.lag
                if self.spins and 0.0 < fabs(angle) < 1e12:
                    # Whole turns are taken off here, as 32 bits would soon run out of digits.
                    turn = (angle - self.angle) * (1.0 / 360.0)
                    self.radians[i] = (turn - cython.cast(cython.longlong, turn)) * _TAU
                elif angle != self.angle:
                    return i
        return count

    def _project(self, count: Any) -> Any:
        """Sets `across` and `down`, in screen pixels, and `seen`."""
        i: cython.Py_ssize_t
        scale: float = self.batch.scale
        origin_x: float = self.batch.origin_x
        origin_y: float = self.batch.origin_y
        middle_x: float = 0.5 * self.batch.width
        middle_y: float = 0.5 * self.batch.height
        reach_x: float = self.reach_x
        reach_y: float = self.reach_y
        for i in range(count):
            across: float = self.x[i] * scale
            down: float = self.y[i] * scale
            if self.snaps:
                across, down = rounded(across), rounded(down)
                self.y[i] = down / scale
            across += origin_x
            down += origin_y
            inside: cython.bint = (fabs(across - middle_x) <= reach_x) & (fabs(down - middle_y) <= reach_y)
            self.across[i], self.down[i], self.seen[i] = across, down, inside

    def _add_instances(self, start: cython.Py_ssize_t, count: cython.Py_ssize_t, turned: bool) -> None:
        i: cython.Py_ssize_t
        added: cython.Py_ssize_t = self.batch.count
        model: cython.float = self.batch.model_count - 1
        fill: cython.uint = self.fill
        tinted: cython.bint = self.painter.tinted
        by_y: cython.bint = self.by_y
        for i in range(count):
            if tinted:
                fill = self.painter.fills[start + i]
            if self.seen[i] and (fill or not tinted):
                at: cython.Py_ssize_t = added * INSTANCE_WORDS
                self.batch.places[at] = self.across[i]
                self.batch.places[at + 1] = self.down[i]
                self.batch.places[at + 2] = model
                self.batch.places[at + 3] = self.radians[i] if turned else 0.0
                self.batch.fills[at + 4] = fill
                if by_y:
                    self.batch.feet[added] = self.y[i] + self.foot
                added += 1
        if self.spins and added > self.batch.count:
            self.batch.add_kind(SPUN)
        self.batch.count = added


def rounded(number: float) -> float:
    """As the batch rounds its view."""
    return ceil(number - 0.5) if fabs(number) < 1e12 else number
