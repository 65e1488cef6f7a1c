"""Advances running tweens by a tick."""

from typing import Any

import cython

from ecsgame.core.faults import BAD_DATA, fault
from ecsgame.core.motion import Position, Rotation
from ecsgame.core.tables import Table
from ecsgame.errors import InvalidValueError
from ecsgame.features.tweens.channels import channels_like, channels_of, goal_of
from ecsgame.features.tweens.components import Tween, Tweens
from ecsgame.features.tweens.tracks import Track

# So that counting can never overflow.
MOST_TICKS = cython.declare(cython.longlong, 2**62)


class Player:
    """In a list of `running` tweens, one that ends, is taken over or turns out wrong is replaced by None."""

    def __init__(self, world: Any) -> None:
        self.world = world
        self.store = world._store
        self.boosts: Any = None
        self.boosted: dict[Any, Any] = {}
        self.leading = False

    def count(self, singles: Table, lists: Table) -> None:
        row: cython.Py_ssize_t
        singles.settle()
        lists.settle()
        count_each(singles.columns[0])
        for row in range(len(lists.ids)):
            several = lists.columns[0][row]
            if several is not None:
                count_each(_items(lists.ids[row], several))

    def play_variables(self, running: list[Any]) -> None:
        self.boosted = self.boosts.boosted if self.boosts else {}
        try:
            self._play(None, running)
        finally:
            running[:] = [tween for tween in running if tween is not None]

    def play_entities(self, singles: Table, lists: Table) -> None:
        """Goes through both tables together, in ascending id."""
        self.boosted = self.boosts.boosted if self.boosts else {}
        singles.settle()
        lists.settle()
        single_ids: list[Any] = singles.ids[:]
        list_ids: list[Any] = lists.ids[:]
        owns: list[Any] = singles.columns[0][:]
        severals: list[Any] = lists.columns[0][:]
        i: cython.Py_ssize_t = 0
        j: cython.Py_ssize_t = 0
        while i < len(single_ids) or j < len(list_ids):
            single: cython.bint = j == len(list_ids) or (i < len(single_ids) and single_ids[i] <= list_ids[j])
            listed: cython.bint = not single or (j < len(list_ids) and single_ids[i] == list_ids[j])
            entity = single_ids[i] if single else list_ids[j]
            self._play_entity(entity, owns[i] if single else None, severals[j] if listed else None)
            i += single
            j += listed

    def lead(self, entity: Any, own: Tween | None, several: Any) -> None:
        """Makes this tick's change to the entity's pose now. Playing it in `late` then adds nothing."""
        self.boosted, self.leading = self.boosts.boosted if self.boosts else {}, True
        try:
            self._play_entity(entity, own, several)
        finally:
            self.leading = False

    def _play_entity(self, entity: Any, own: Tween | None, several: Any) -> cython.int:
        running: list[Any] = [own]
        if several is not None:
            running.extend(_items(entity, several))
        try:
            self._play(entity, running)
        finally:
            if own is not None and running[0] is None:
                self.world.remove(entity, Tween)
            if several is not None:
                several.items = [tween for tween in running[1:] if tween is not None]
                if not several.items:
                    self.world.remove(entity, Tweens)
        return 0

    def _play(self, entity: Any, running: list[Any]) -> cython.int:
        i: cython.Py_ssize_t
        for i in range(len(running)):
            tween: Tween = running[i]
            if tween is None:
                continue
            running[i] = None
            try:
                if self._advance(entity, tween, running):
                    running[i] = tween
            except BAD_DATA as error:
                place = "" if entity is None else f"entity {entity}: "
                cause = str(error).removeprefix(place)
                raise InvalidValueError(f"{place}the tween of {tween.path}: {cause}") from None
        return 0

    def _advance(self, entity: Any, tween: Tween, running: list[Any]) -> bool:
        """Returns whether it goes on."""
        track: Track = self._track(entity, tween)
        if tween.origin and not (
            track.property.exists() if track.component is None else entity not in self.store.dying
        ):
            return False
        if not track.is_due(tween) or (self.leading and not _glides(track, tween)):
            return True
        if not tween.origin:
            _set_out(tween, self._read(track, tween), track.property.domain, running)
        elif tween.by is not None:
            self._follow_drift(track, tween)
        if not tween.goal:
            tween.goal = goal_of(tween, tween.origin, track.property.domain)
        self._write(track, track.blend(tween, track.share(tween)))
        if self.leading:
            return True
        if track.ended and tween.event:
            self.world.emit(tween.event, entity)
        if track.ended and tween.despawn and entity is not None:
            self.world.despawn(entity)
        return not track.ended

    def _track(self, entity: Any, tween: Tween) -> Track:
        track: Track = tween._track
        if track is None or not track.fits(
            tween, entity, {} if entity is None else self.store.entities[entity]
        ):
            track = tween._track = Track(self.world, entity, tween)
        return track

    def _read(self, track: Track, tween: Tween) -> Any:
        """The value's channels, beneath any boost."""
        if self.boosted and track.key in self.boosted:
            value = self.boosts.read_beneath(track.property)
        else:
            value = track.property.read() if track.component is None else getattr(track.component, track.name)
        return (value,) if type(value) is float else channels_of(value, track.property.domain, tween.path)

    def _write(self, track: Track, value: Any) -> cython.int:
        if self.boosted and track.key in self.boosted:
            self.boosts.write_beneath(track.property, value)
        elif track.component is None:
            track.property.write(value)
        else:
            setattr(track.component, track.name, value)
        return 0

    def _follow_drift(self, track: Track, tween: Tween) -> cython.int:
        """Whatever else moves the value, such as a Velocity, adds to a relative tween."""
        now = self._read(track, tween)
        if now == tween.written:
            return 0
        if len(now) == len(tween.origin) == len(tween.written) == 1 and type(tween.by) in (float, int):
            origin = tween.origin[0] + (now[0] - tween.written[0])
            tween.origin, tween.goal = (origin,), (origin + tween.by,)
        else:
            moved = zip(tween.origin, now, tween.written, strict=True)
            tween.origin, tween.goal = tuple([start + (new - old) for start, new, old in moved]), ()
        return 0


def count_each(tweens: Any) -> None:
    tween: Tween
    for tween in tweens:
        # Uncompiled it may be anything, which is reported when the tween runs.
        if tween is not None and isinstance(tween.elapsed, (int, float)) and tween.elapsed < MOST_TICKS:
            tween.elapsed += 1


@cython.cfunc
def _glides(track: Track, tween: Tween) -> cython.bint:
    """Whether it moves or turns its entity in this tick, and not by a jump to where it starts."""
    if not (track.kind is Position or (track.kind is Rotation and track.name == "angle")):
        return False
    if not track.length or (tween.start is not None and not tween.origin):
        return False
    track.share(tween)
    played: float = tween.elapsed * track.tick - track.wait
    again: cython.bint = played > track.length and (played % track.length or track.length) <= track.tick
    return track.ended or tween.yoyo or not again


@cython.cfunc
def _items(entity: Any, several: Any) -> Any:
    items = several.items
    if isinstance(items, (list, tuple)):
        for item in items:
            if type(item) is not Tween:
                break
        else:
            return items
    raise fault(entity, "the items of its Tweens must be a list of Tween", repr(items))


@cython.cfunc
def _set_out(tween: Tween, now: Any, domain: Any, running: list[Any]) -> cython.int:
    i: cython.Py_ssize_t
    for i in range(len(running)):
        rival: Tween = running[i]
        if rival is None or not rival.origin or rival.path != tween.path:
            continue
        if rival.by is not None and tween.by is not None and not (rival.yoyo and tween.yoyo):
            continue
        running[i] = None
        if rival.yoyo and tween.yoyo:
            # A pulse that is set off again halfway must still come back to the value at rest.
            now = rival.origin
    tween.origin = now if tween.start is None else channels_like(now, tween.start, domain, "start")
    tween.goal = goal_of(tween, tween.origin, domain)
    return 0
