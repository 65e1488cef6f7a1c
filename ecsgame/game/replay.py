"""Playing a recording again, and noticing where it goes another way."""

from collections import Counter
from pathlib import Path

from ecsgame.core.checksums import PARTS, Flattener
from ecsgame.core.stored.files import refusing
from ecsgame.data.loader import load_definition
from ecsgame.errors import InvalidValueError
from ecsgame.game.game import Game
from ecsgame.game.recordings import Entry, Recording, check_of, file_checksums
from ecsgame.game.saves import other_sorts
from ecsgame.game.slots import SlotFiles
from ecsgame.game.snapshots import GameSnapshot


class Replay:
    """Call `step` until it is `finished`. It plays on after a difference, and never touches real saves."""

    def __init__(self, recording: Recording, game_file: Path) -> None:
        self.recording = recording
        definition = load_definition(game_file)
        saved = {name: value for name, value in recording.saved.items() if name in definition.saved}
        if unfit := other_sorts(saved, definition.saved) - recording.retyped:
            raise InvalidValueError(
                f"{recording.path}: {min(unfit)} is not the sort of value that the game saves."
            )
        slots = SlotFiles(None)
        with refusing(recording.path):
            for text in recording.slots:
                slots.add_text(text)
        self.game = Game(definition, recording.seed, saved, None, slots)
        self.game.input._taps.enabled = recording.format > 1
        #: Says where the replay first went another way, once it has.
        self.difference: str | None = None
        #: What else the player should be told at the end.
        self.remarks: list[str] = []
        self._entries = self._to_play(recording.entries)
        self.ticks = sum(entry[0] in ("tick", "failed") for entry in self._entries)
        self.played = 0
        self._next = 0
        self._flattener = Flattener()
        self._wanted = Counter(entry[1] for entry in self._entries if entry[0] == "rewind")
        self._kept: dict[int, GameSnapshot] = {}
        self._moments = 0
        self._compare(recording.first_check)
        self._keep_if_wanted()
        self._catch_up()

    @property
    def finished(self) -> bool:
        return self._next == len(self._entries)

    def step(self) -> None:
        """Plays one tick. What the game raises comes through, unless the recorded player went on after it."""
        if self.finished:
            return
        kind, detail = self._entries[self._next]
        self._next += 1
        self.played += 1
        try:
            self.game.step()
        except Exception:
            if kind == "tick" or self.finished:
                self._next = len(self._entries)
                raise
        else:
            if kind == "failed":
                self.remarks.append(f"Tick {self.game.tick:,} no longer fails. It failed with {detail}")
            elif detail:
                self._compare(detail)
        self._count_moment()
        self._catch_up()

    def _to_play(self, entries: list[Entry]) -> list[Entry]:
        if entries[-1:] == [("end",)]:
            return entries[:-1]
        self.remarks.append("The recording breaks off, so its game may have died in the last tick played.")
        return [*entries, ("tick", None)]

    def _catch_up(self) -> None:
        """Does all that happened before the next tick. Input that the game gave itself was recorded too."""
        waiting = []
        while not self.finished and self._entries[self._next][0] not in ("tick", "failed"):
            kind, *details = self._entries[self._next]
            self._next += 1
            if kind == "input":
                waiting = details
            elif kind == "restart":
                self._restart()
            elif kind == "quit":
                self.game._quit()
            else:
                self._rewind(details[0])
        if not self.finished:
            self.game.input.load_state(self.game.input.save_state() | {"waiting": waiting})

    def _restart(self) -> None:
        try:
            self.game.restart()
        except Exception:
            if self.finished:
                raise
        self._count_moment()

    def _rewind(self, moment: int) -> None:
        self.game.restore(self._kept[moment])
        self._wanted[moment] -= 1
        if not self._wanted[moment]:
            del self._kept[moment]

    def _count_moment(self) -> None:
        self._moments += 1
        self._keep_if_wanted()

    def _keep_if_wanted(self) -> None:
        if self._moments in self._wanted:
            self._kept[self._moments] = self.game.snapshot()

    def _compare(self, recorded: str) -> None:
        if self.difference is not None or (found := check_of(self.game, self._flattener)) == recorded:
            return
        pairs = zip(PARTS, found.split(), [*recorded.split(), *[""] * len(PARTS)], strict=False)
        parts = " and ".join(part for part, ours, theirs in pairs if ours != theirs) or "checks"
        now = file_checksums(self.game.definition)
        edited = ", ".join(name for name in now if now[name] != self.recording.files.get(name))
        cause = (
            f"Changed since it was made: {edited}."
            if edited
            else "Look for a changed map, or code that uses the clock, a set's order or the random module."
        )
        self.difference = (
            f"Tick {self.game.tick} is the first that differs from the recording, in its {parts}. {cause}"
        )
