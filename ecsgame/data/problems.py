"""Where in a game file something is, and what is wrong there."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cached_property, lru_cache

from ecsgame.data.lines import KeyPath, lines_of_keys
from ecsgame.errors import EcsGameError, InvalidValueError

# Looking further takes time, and nobody reads so many.
MOST_PROBLEMS = 100


class Source:
    """The text of a game file, under the short name that messages use. Python has only its `lines`."""

    def __init__(self, name: str, text: str, lines: dict[KeyPath, int] | None = None) -> None:
        self.name = name
        self.text = text
        self.is_python = lines is not None
        if lines is not None:
            self.lines = lines

    @cached_property
    def lines(self) -> dict[KeyPath, int]:
        return lines_of_keys(self.text)


@dataclass(frozen=True)
class Place:
    source: Source
    path: KeyPath = ()

    def __truediv__(self, key: str | int) -> "Place":
        return Place(self.source, (*self.path, key))

    @property
    def line(self) -> int:
        """That of the key, or of the nearest table around it if the key is missing."""
        enclosing = (self.path[:length] for length in range(len(self.path), 0, -1))
        return next((self.source.lines[path] for path in enclosing if path in self.source.lines), 1)

    def __str__(self) -> str:
        keys = "".join(f"[{key}]" if isinstance(key, int) else f".{key}" for key in self.path)
        return f"{self.source.name}:{self.line}: {keys[1:]}".removesuffix(": ")


@lru_cache(maxsize=4096)
def line_of(file: str, line: int) -> Place:
    """A place in a file that has no keys. It is the same each time, so a problem there is told once."""
    return Place(Source(file, "", {("",): line}), ("",))


class GameFileError(InvalidValueError):
    """One or more problems, each on a line that begins with its place."""


class blaming:
    """Puts `place` in front of any user's error that has none yet. A class, as every action pays for one."""

    __slots__ = ("place",)

    def __init__(self, place: Place) -> None:
        self.place = place

    def __enter__(self) -> None:
        pass

    def __exit__(self, kind: object, error: object, traceback: object) -> None:
        if isinstance(error, EcsGameError) and not isinstance(error, GameFileError):
            raise GameFileError(f"{self.place}: {error}") from None


class Problems:
    """Collects what is wrong, so that it can all be reported at once."""

    def __init__(self) -> None:
        self.found: list[tuple[Place, str]] = []

    def add(self, place: Place, message: str) -> None:
        # A fault in a prefab is met again in each that extends it.
        if (place, message) not in self.found:
            self.found.append((place, message))
        if len(self.found) >= MOST_PROBLEMS:
            raise GameFileError("\n".join([*self.lines(), f"Stopped after {MOST_PROBLEMS} problems."]))

    @contextmanager
    def at(self, place: Place) -> Iterator[None]:
        """Turns a user's error into a problem at `place`, and carries on after the block."""
        try:
            yield
        except GameFileError:
            raise
        except EcsGameError as error:
            self.add(place, str(error))

    def lines(self) -> list[str]:
        ordered = sorted(self.found, key=lambda problem: (problem[0].source.name, problem[0].line))
        return [f"{place}: {message}" for place, message in ordered]

    def raise_any(self) -> None:
        if self.found:
            raise GameFileError("\n".join(self.lines()))
