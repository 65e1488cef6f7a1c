"""The files of a game's save slots."""

import json
import logging
from pathlib import Path
from tempfile import TemporaryDirectory

from ecsgame.core.stored.files import LARGEST_FILE
from ecsgame.errors import EcsGameError
from ecsgame.formats.files import read_text
from ecsgame.game.save_paths import SavePaths, slug

MOST_SLOTS = 100


class SlotFiles:
    """Without `paths`, they last as long as this does."""

    def __init__(self, paths: SavePaths | None) -> None:
        self._paths = paths
        folder = self._folder = paths.slots() if paths else None
        self._scratch: TemporaryDirectory[str] | None = None
        #: By the name of each slot that is in use.
        self.labels: dict[str, str] = {}
        for path in sorted(folder.glob("*.slot")) if folder else ():
            try:
                self._note(read_text(path, LARGEST_FILE))
            except (EcsGameError, ValueError, LookupError, TypeError, RecursionError):
                logging.getLogger("ecsgame").warning(
                    "The save slot %s is damaged, so it counts as empty.", path
                )

    def path(self, slot: str) -> Path:
        """Makes its folder too."""
        if slot not in self.labels and len(self.labels) >= MOST_SLOTS:
            raise EcsGameError(f"a game is limited to {MOST_SLOTS} save slots.")
        if self._folder is None:
            self._scratch = TemporaryDirectory(prefix="ecsgame-slots-")
            self._folder = Path(self._scratch.name)
        self._folder.mkdir(parents=True, exist_ok=True)
        # Two names that differ only in letter case must not share a file.
        return self._folder / f"slot-{slug(slot if slot == slot.casefold() else slot.encode().hex())}.slot"

    def written(self, slot: str, label: str) -> None:
        self.labels[slot] = label
        if self._paths:
            self._paths.claim_slots()

    def delete(self, slot: str) -> None:
        if slot in self.labels:
            self.path(slot).unlink(missing_ok=True)
            del self.labels[slot]

    def texts(self) -> list[str]:
        """What a recording needs, so that its replay finds the same slots."""
        return [read_text(self.path(slot), LARGEST_FILE) for slot in self.labels]

    def add_text(self, text: str) -> None:
        self.path(self._note(text)).write_text(text, encoding="utf-8")

    def _note(self, text: str) -> str:
        slot = json.loads(text)["state"]["slot"]
        self.labels[str(slot["name"])] = str(slot["label"])
        return str(slot["name"])
