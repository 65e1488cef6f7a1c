"""The part of a world's interface that takes, restores and stores snapshots."""

from collections.abc import Iterable
from pathlib import Path
from typing import Any

from ecsgame.core import snapshots
from ecsgame.core.simulation import Simulation
from ecsgame.core.stored.files import read_state, refusing, write_state
from ecsgame.core.stored.worlds import check_systems, classes_in, snapshot_from, state_of


class SnapshotInterface(Simulation):
    def digest(self) -> str:
        """A hash of the world's state. The same game, seed and input give the same digest."""
        return snapshots.digest(self)

    def snapshot(self) -> snapshots.WorldSnapshot:
        self._refuse_within_tick("snapshot")
        return snapshots.take(self)

    def restore(self, snapshot: snapshots.WorldSnapshot) -> None:
        """Goes back to a snapshot, as often as wanted. Components are new objects, so `get` them again."""
        self._refuse_within_tick("restore")
        if not isinstance(snapshot, snapshots.WorldSnapshot):
            raise TypeError(f"restore takes what world.snapshot() returned, not {type(snapshot).__name__}")
        snapshots.restore(self, snapshot)

    def save_snapshot(self, path: str | Path) -> None:
        """Writes a snapshot to a file. What is code and not data, such as a pending callback, is refused."""
        write_state(Path(path), "world", state_of(self.snapshot()), self.registry.specs)

    def load_snapshot(self, path: str | Path, *, classes: Iterable[type[Any]] = ()) -> None:
        """Restores a saved snapshot, wholly or not at all. `classes` are your own that it may hold."""
        state = read_state(Path(path), "world", [*classes_in(self), *classes])
        before = self.snapshot()
        with refusing(Path(path)):
            snapshot = snapshot_from(state, self.tick_rate, self._store.most_entities)
            check_systems(self, snapshot)
            try:
                self.restore(snapshot)
            except Exception:
                self.restore(before)
                raise
