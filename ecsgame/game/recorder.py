"""Writing down a game as it is played."""

import json
import logging
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any

from ecsgame.core.checksums import Flattener
from ecsgame.errors import EcsGameError
from ecsgame.formats.files import MEGABYTE
from ecsgame.game.game import Game
from ecsgame.game.recordings import LARGEST_RECORDING, MOST_REWINDS, check_of, header_for

# Bytes that are kept free for the last lines.
LAST_ROOM = MEGABYTE


class Recorder:
    """Follows a game that has just been loaded, until it is closed. Trouble with it never stops the game."""

    def __init__(
        self, game: Game, path: Path, notes: dict[str, Any] | None = None, ticks_between_checks: int = 1
    ) -> None:
        if game._moments:
            raise EcsGameError("a recording must begin with its game. Load the game afresh.")
        self._game = game
        self._path = path
        self._flattener = Flattener()
        self._ticks_between_checks = ticks_between_checks
        self._written = self._rewinds = 0
        # Of several rewinds in a row, only the last matters.
        self._rewound_to: int | None = None
        if path.suffix.lower() in (".toml", ".py"):
            raise EcsGameError(f"{path} looks like part of a game. Give the recording another name.")
        header = header_for(game, path, check_of(game, self._flattener))
        try:
            self._file = path.open("w", encoding="utf-8", newline="\n")
        except OSError as error:
            raise EcsGameError(f"cannot write {path}: {error.strerror}.") from None
        game._recorder = self
        self._write(header | (notes or {}))

    def record_tick(self, run_tick: Callable[[], None]) -> None:
        self._note_rewind()
        # The input goes first, so that it is there even if the tick kills the process.
        if waiting := self._game.input.save_state()["waiting"]:
            self._write(["input", *waiting])
        try:
            run_tick()
        except Exception as error:
            self._write(["failed", f"{type(error).__name__}: {error}"[:500]])
            raise
        is_due = self._game.tick % self._ticks_between_checks == 0
        self._write(["tick", check_of(self._game, self._flattener) if is_due else ""])
        if self._written > LARGEST_RECORDING - LAST_ROOM or self._rewinds >= MOST_REWINDS - 1:
            self.stop("it has reached its limit")

    def before_restart(self) -> None:
        self._note_rewind()
        self._write(["restart"])

    def before_quit(self) -> None:
        self._note_rewind()
        self._write(["quit"])

    def after_restore(self, moment: int | None) -> None:
        """`moment` is None for a snapshot that is not from this run."""
        if moment is None:
            self.stop("a snapshot from elsewhere was restored")
        else:
            self._rewound_to = moment

    def so_far(self) -> str:
        """The text of a whole recording that ends here. This one goes on."""
        self._note_rewind()
        return self._path.read_text(encoding="utf-8") + '["end"]\n' * (not self._file.closed)

    def stop(self, cause: str) -> None:
        logging.getLogger("ecsgame").warning("The recording %s ends here, as %s.", self._path, cause)
        self.close()

    def close(self) -> None:
        self._note_rewind()
        self._write(["end"])
        self._let_go()

    def _note_rewind(self) -> None:
        if self._rewound_to is not None:
            self._write(["rewind", self._rewound_to])
            self._rewound_to = None
            self._rewinds += 1

    def _write(self, entry: Any) -> None:
        if self._file.closed:
            return
        try:
            self._written += self._file.write(json.dumps(entry, separators=(",", ":")) + "\n")
            self._file.flush()
        except OSError as error:
            self._let_go()
            self.stop(f"it cannot be written ({error.strerror})")

    def _let_go(self) -> None:
        self._game._recorder = None
        with suppress(OSError):
            self._file.close()
