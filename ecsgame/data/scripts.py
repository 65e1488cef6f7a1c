"""Running a game's Python script, and pointing into it when it fails."""

import ast
import linecache
import sys
import traceback
from dataclasses import dataclass, field
from hashlib import sha256
from importlib.machinery import ModuleSpec, SourceFileLoader
from importlib.util import module_from_spec
from pathlib import Path
from types import ModuleType
from typing import Any

from ecsgame.core.fields import is_built_in
from ecsgame.core.plugin import Plugin
from ecsgame.data.marks import plugins_on
from ecsgame.data.problems import GameFileError
from ecsgame.errors import InvalidValueError
from ecsgame.formats.files import MEGABYTE, read_bytes

LARGEST_SCRIPT = 16 * MEGABYTE
MODULE_PREFIX = "ecsgame_script_"
# What ecsgame's own code raises on a function, a class or a value of the wrong kind.
MISUSES = (TypeError, AttributeError, NotImplementedError)


@dataclass
class Script:
    """A game's Python, once it has run. A game that has none has an empty one."""

    module: ModuleType | None = None
    #: Its own, and those of the neighbours that it imports.
    files: list[Path] = field(default_factory=list)
    plugins: list[Plugin] = field(default_factory=list)
    #: Every class that it defines or imports, by name.
    classes: dict[str, type[Any]] = field(default_factory=dict)
    #: Every string and keyword in it.
    words: set[str] = field(default_factory=set)


def run_script(path: Path) -> Script:
    if path.suffix.lower() != ".py":
        raise InvalidValueError(f"a script is a .py file, not {path.name}.")
    source = read_bytes(path, LARGEST_SCRIPT)
    if b"\0" in source:
        raise InvalidValueError(f"{path.name} looks like UTF-16 text. Save the file as UTF-8.")
    name = f"{MODULE_PREFIX}{sha256(bytes(path)).hexdigest()[:12]}"
    module = module_from_spec(ModuleSpec(name, SourceFileLoader(name, str(path))))
    module.__file__ = str(path)
    sys.modules.pop(module.__name__, None)  # so that it comes last
    sys.modules[module.__name__] = module
    before = set(sys.modules)
    sys.path.insert(0, str(path.parent))
    linecache.checkcache(str(path))
    try:
        # Compiled from source each time, since a cached copy can be stale within the second of an edit.
        exec(compile(source, path, "exec"), vars(module))
    except (Exception, SystemExit) as error:
        raise GameFileError(explain_failure(error, module) or f"{path.name}: {error}") from error
    finally:
        sys.path.remove(str(path.parent))
        neighbours = _forget_neighbours(set(sys.modules) - before, path.parent)
    return script_of(module, neighbours)


def script_of(module: ModuleType, neighbours: list[ModuleType]) -> Script:
    script = Script(module, [Path(it.__file__).absolute() for it in (module, *neighbours) if it.__file__])
    for value in (it for loaded in (*neighbours, module) for it in vars(loaded).values()):
        script.plugins += [value] if isinstance(value, Plugin) else plugins_on([value])
        if isinstance(value, type) and not is_built_in(value):
            script.classes[value.__name__] = value
    for file in script.files:
        script.words |= _words_in(ast.parse(read_bytes(file, LARGEST_SCRIPT)))
    return script


def latest_script() -> ModuleType | None:
    """For a command, whose one game may fail before there is a definition to ask."""
    return next((it for name, it in reversed(sys.modules.items()) if name.startswith(MODULE_PREFIX)), None)


def explain_failure(error: BaseException, script: ModuleType | None) -> str | None:
    """The exception with its last line in the game's own code. None if the script cannot be the cause."""
    if script is None or script.__file__ is None:
        return None
    path = Path(script.__file__)
    folder = path.parent
    frames = [
        (frame.filename, frame.lineno, frame.line) for frame in traceback.extract_tb(error.__traceback__)
    ]
    cause = f"{type(error).__name__}: {error}"
    if isinstance(error, SyntaxError) and error.filename:
        frames.append((error.filename, error.lineno, error.text))
        cause = f"{type(error).__name__}: {error.msg}"
    for filename, line, code in reversed(frames):
        if _is_games_own(Path(filename), folder):
            name = (folder.name / Path(filename).relative_to(folder)).as_posix()
            return f"{name}:{line}: {cause}\n    {(code or '').strip()}".rstrip()
    if not isinstance(error, MISUSES):
        return None
    # A function with the wrong parameters is never entered, so no line of it is in the traceback.
    filename, line, _ = frames[-1]
    where = f"Look at what the script gives ecsgame, which met this at {Path(filename).name}:{line}."
    return f"{folder.name}/{path.name}: {cause}\n    {where}"


def _is_games_own(file: Path, folder: Path) -> bool:
    """Libraries do not count, even where a virtual environment sits in the game's folder."""
    if not file.is_relative_to(folder):
        return False
    parts = file.relative_to(folder).parts
    return "site-packages" not in parts and parts[0] not in ("ecsgame", ".venv")


def _forget_neighbours(imported: set[str], folder: Path) -> list[ModuleType]:
    """So that two games may each have a helpers.py, and an edited one is read again."""
    files = {name: getattr(sys.modules[name], "__file__", None) or "" for name in sorted(imported)}
    own = [name for name, file in files.items() if file.endswith(".py") and _is_games_own(Path(file), folder)]
    return [sys.modules.pop(name) for name in own]


def _words_in(tree: ast.AST) -> set[str]:
    words = set()
    for node in ast.walk(tree):
        match node:
            case ast.Constant(value=str(word)) | ast.keyword(arg=str(word)) if len(word) <= 100:
                words.add(word)
    return words
