"""Running a game's Python script, and gathering what it defines."""

import ast
import linecache
import sys
from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from hashlib import sha256
from importlib.machinery import ModuleSpec, SourceFileLoader
from importlib.util import module_from_spec
from pathlib import Path
from types import ModuleType
from typing import Any

from ecsgame.core.fields import is_built_in
from ecsgame.core.plugin import Plugin
from ecsgame.data.blueprint import Blueprint
from ecsgame.data.marks import plugins_on
from ecsgame.data.neighbours import (
    LARGEST_SCRIPT,
    Neighbours,
    import_if_possible,
    imports_in,
    imports_in_functions,
)
from ecsgame.data.problems import GameFileError
from ecsgame.data.tracebacks import explain_failure, is_games_own
from ecsgame.errors import InvalidValueError
from ecsgame.formats.files import read_bytes

MODULE_PREFIX = "ecsgame_script_"


@dataclass
class Script:
    """A game's Python, once it has run. A game that has none has an empty one."""

    module: ModuleType | None = None
    #: Its own, and those of the neighbours that it imports.
    files: list[Path] = field(default_factory=list)
    #: The names under which those neighbours may still be in `sys.modules`.
    imported: list[str] = field(default_factory=list)
    app: Blueprint | None = None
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
    neighbours = Neighbours(path.parent)
    linecache.checkcache(str(path))
    try:
        neighbours.run_script(module, source, path)
    except (Exception, SystemExit) as error:
        raise GameFileError(explain_failure(error, module) or f"{path.name}: {error}") from error
    apps = {id(it): it for it in vars(module).values() if isinstance(it, Blueprint)}
    chosen = apps.get(id(vars(module).get("app"))) or next(iter(apps.values()), None)
    if len(apps) > 1 and chosen is not vars(module).get("app"):
        raise InvalidValueError(f"{path.name} has more than one App. Call the one to play `app`.")
    return _script_of(module, [it for it in neighbours.modules.values() if it is not module], chosen)


def script_of_app(app: Blueprint) -> Script:
    """For one whose module Python has run already."""
    module = sys.modules.get(app._globals.get("__name__", ""))
    has_file = "__file__" in app._globals and app._path.suffix == ".py" and app._path.is_file()
    if module and has_file and any(it is app for it in vars(module).values()):
        if module.__name__ == "__main__":
            sys.modules.setdefault(app._path.stem, module)  # a neighbour may import it back
        neighbours = _imported_by(module, app._path, app._path.parent, {module})
        return replace(_script_of(module, list(neighbours.values()), app), imported=list(neighbours))
    # Made in a function or at a prompt, so running its file again would not make it.
    words = _words_in(_parse(app._path)) if has_file else set()
    return Script(app=app, plugins=[app], classes=_classes_in(app._globals.values()), words=words)


def _script_of(module: ModuleType, neighbours: list[ModuleType], app: Blueprint | None) -> Script:
    values = [value for loaded in (*neighbours, module) for value in vars(loaded).values()]
    files = [Path(it.__file__).absolute() for it in (module, *neighbours) if it.__file__]
    # An App lists its plugins. Without one, they are all that the script has at hand.
    plugins: list[Plugin] = [app] if app else [it for it in values if type(it) is Plugin]
    words = {word for file in files for word in _words_in(_parse(file))}
    return Script(module, files, [], app, plugins + plugins_on(values), _classes_in(values), words)


def _classes_in(values: Iterable[Any]) -> dict[str, type[Any]]:
    return {it.__name__: it for it in values if isinstance(it, type) and not is_built_in(it)}


def _imported_by(
    module: ModuleType, file: Path, folder: Path, seen: set[ModuleType]
) -> dict[str, ModuleType]:
    """The game's own modules that one imports, and those that they do."""
    found: dict[str, ModuleType] = {}
    tree = _parse(file)
    deferred = imports_in_functions(tree, module, folder)
    for name in deferred:
        import_if_possible(name)
    for name in (*imports_in(tree), *deferred):
        other = sys.modules.get(name)
        source = Path(getattr(other, "__file__", None) or "")
        if other and other not in seen and source.suffix == ".py" and is_games_own(source, folder):
            seen.add(other)
            found |= {name: other} | _imported_by(other, source, folder, seen)
    return found


def _parse(file: Path) -> ast.AST:
    return ast.parse(read_bytes(file, LARGEST_SCRIPT))


def latest_script() -> ModuleType | None:
    """For a command, whose one game may fail before there is a definition to ask."""
    ran = (it for name, it in reversed(sys.modules.items()) if name.startswith(MODULE_PREFIX))
    program = sys.modules["__main__"]
    return next(ran, program if any(isinstance(it, Blueprint) for it in vars(program).values()) else None)


def _words_in(tree: ast.AST) -> set[str]:
    words = set()
    for node in ast.walk(tree):
        match node:
            case ast.Constant(value=str(word)) | ast.keyword(arg=str(word)) if len(word) <= 100:
                words.add(word)
    return words
