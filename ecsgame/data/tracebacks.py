"""Pointing at the line of a script or a plugin that an exception came from."""

import linecache
from pathlib import Path
from traceback import walk_tb
from types import FrameType, ModuleType

from ecsgame.core.plugin import Plugin
from ecsgame.core.registry import entry_points
from ecsgame.errors import EcsGameError

# What ecsgame's own code raises on a function, a class or a value of the wrong kind.
MISUSES = (TypeError, AttributeError, NotImplementedError)


def explain_failure(error: BaseException, script: ModuleType | None) -> str | None:
    """The exception with its last line in the game's or a plugin's code. None if neither can be the cause."""
    path = Path(script.__file__).absolute() if script and script.__file__ else None
    folder = path and path.parent
    # The engine may have put its own words round what the game's code raised.
    cause = error.__cause__ or error.__context__
    wrapped = (
        [cause] if isinstance(error, EcsGameError) and cause and not isinstance(cause, EcsGameError) else []
    )
    for raised in (error, *wrapped):
        if place := _last_own_line(raised, folder):
            file, line = place
            inside = folder and file.is_relative_to(folder) and is_games_own(file, folder)
            name = folder.name / file.relative_to(folder) if folder and inside else Path(*file.parts[-2:])
            linecache.checkcache(str(file))
            words = raised.msg if isinstance(raised, SyntaxError) else raised
            code = linecache.getline(str(file), line).strip()
            return f"{name.as_posix()}:{line}: {type(raised).__name__}: {words}\n    {code}".rstrip()
    if path is None or not isinstance(error, MISUSES):
        return None
    # A function with the wrong parameters is never entered, so no line of it is in the traceback.
    *_, (frame, line) = walk_tb(error.__traceback__)
    met = f"{Path(frame.f_code.co_filename).name}:{line}"
    where = f"Look at what the script gives ecsgame, which met this at {met}."
    return f"{path.parent.name}/{path.name}: {type(error).__name__}: {error}\n    {where}"


def is_games_own(file: Path, folder: Path) -> bool:
    """Libraries do not count, even where a virtual environment sits in the game's folder."""
    if not file.is_relative_to(folder):
        return False
    parts = file.relative_to(folder).parts
    return "site-packages" not in parts and parts[0] not in ("ecsgame", ".venv")


def _last_own_line(error: BaseException, folder: Path | None) -> tuple[Path, int] | None:
    if isinstance(error, SyntaxError) and folder and is_games_own(Path(error.filename or ""), folder):
        return Path(error.filename or ""), error.lineno or 1
    packages = {point.module.partition(".")[0] for point in entry_points()}
    for frame, line in reversed(list(walk_tb(error.__traceback__))):
        file = Path(frame.f_code.co_filename)
        if (folder and is_games_own(file, folder)) or _is_a_plugins(frame, packages):
            return file, line
    return None


def _is_a_plugins(frame: FrameType, packages: set[str]) -> bool:
    package = frame.f_globals.get("__name__", "").partition(".")[0]
    makes_one = any(isinstance(value, Plugin) for value in frame.f_globals.values())
    return package != "ecsgame" and (makes_one or package in packages)
