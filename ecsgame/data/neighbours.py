"""The modules beside a game's script. Each run of a script has its own, which no other game sees."""

import ast
import builtins
import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from importlib import import_module
from importlib.machinery import ModuleSpec, PathFinder, SourceFileLoader
from importlib.util import resolve_name
from pathlib import Path
from threading import RLock
from types import ModuleType
from typing import Any

from ecsgame.data.tracebacks import is_games_own
from ecsgame.formats.files import MEGABYTE, read_bytes

LARGEST_SCRIPT = 16 * MEGABYTE

# The import system is one for all threads.
_LOCK = RLock()


class Neighbours:
    """They are in `sys.modules` only during an import, so that two games may each have a helpers.py."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.modules: dict[str, ModuleType] = {}
        # What functions import, and has yet to be loaded.
        self._deferred: list[str] = []
        self._answers: dict[tuple[Any, ...], ModuleType] = {}
        self._is_open = False

    def run_script(self, module: ModuleType, source: bytes, path: Path) -> None:
        """Also loads what its functions import, so that those classes are known and those files watched."""
        with self._importable():
            self.run(module, source, path)
        if path.stem not in sys.stdlib_module_names:
            self.modules.setdefault(path.stem, module)  # a neighbour may import it back
        with self._importable():
            while self._deferred:
                import_if_possible(self._deferred.pop(0))

    def run(self, module: ModuleType, source: bytes, path: Path) -> None:
        # Compiled from source each time, since a cached copy can be stale within the second of an edit.
        tree = ast.parse(source, path)
        if deferred := imports_in_functions(tree, module, self.folder):
            self._deferred += deferred
            vars(module)["__builtins__"] = vars(builtins) | {"__import__": self._import}
        exec(compile(tree, path, "exec"), vars(module))

    def find_spec(
        self, name: str, path: Sequence[str] | None, target: ModuleType | None = None
    ) -> ModuleSpec | None:
        spec = PathFinder.find_spec(name, path, target)
        if spec is None or not self._is_own(spec):
            return None
        if spec.origin:
            spec.loader = _Loader(name, spec.origin, self)
        return spec

    def _is_own(self, spec: ModuleSpec) -> bool:
        """A folder with no __init__.py has no origin."""
        if spec.origin and not spec.origin.endswith(".py"):
            return False
        places = [spec.origin] if spec.origin else spec.submodule_search_locations or ()
        return any(Path(it) != self.folder and is_games_own(Path(it), self.folder) for it in places)

    def _import(
        self, name: str, globals: Any = None, locals: Any = None, fromlist: Any = (), level: int = 0
    ) -> ModuleType:
        """What an `import` statement calls. One in a system runs on every tick, so answers are kept."""
        question = (name, tuple(fromlist or ()), level, level and globals["__package__"])
        if question not in self._answers:
            with self._importable():
                self._answers[question] = builtins.__import__(name, globals, locals, fromlist, level)
        return self._answers[question]

    @contextmanager
    def _importable(self) -> Iterator[None]:
        with _LOCK:
            if self._is_open:
                yield
                return
            hidden = {name: sys.modules.pop(name) for name in self.modules if name in sys.modules}
            before = set(sys.modules)
            sys.modules.update(self.modules)
            sys.path.insert(0, str(self.folder))
            sys.meta_path.insert(sys.meta_path.index(PathFinder), self)
            self._is_open = True
            try:
                yield
            finally:
                self._is_open = False
                for name in sorted(set(sys.modules) - before):
                    spec = getattr(sys.modules[name], "__spec__", None)
                    if spec and self._is_own(spec):
                        self.modules[name] = sys.modules[name]
                sys.meta_path.remove(self)
                sys.path.remove(str(self.folder))
                for name in self.modules:
                    sys.modules.pop(name, None)
                sys.modules.update(hidden)


class _Loader(SourceFileLoader):
    def __init__(self, name: str, path: str, neighbours: Neighbours) -> None:
        super().__init__(name, path)
        self._neighbours = neighbours

    def exec_module(self, module: ModuleType) -> None:
        self._neighbours.run(module, read_bytes(Path(self.path), LARGEST_SCRIPT), Path(self.path))


def imports_in(tree: ast.AST) -> Iterator[str]:
    """The modules that it may import. A relative one begins with a dot."""
    for node in ast.walk(tree):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            module = "." * node.level + (node.module or "")
            yield module
            # Any may be a submodule.
            yield from (f"{module}{'.' * bool(node.module)}{alias.name}" for alias in node.names)


def imports_in_functions(tree: ast.AST, module: ModuleType, folder: Path) -> list[str]:
    """The full names of the game's own modules that the functions of this one may import."""
    functions = (it for it in ast.walk(tree) if isinstance(it, ast.FunctionDef | ast.AsyncFunctionDef))
    found = []
    for name in dict.fromkeys(name for function in functions for name in imports_in(function)):
        with suppress(ImportError):
            found.append(resolve_name(name, module.__package__))
    places = {name: folder / name.partition(".")[0] for name in found}
    return [name for name, it in places.items() if it.is_dir() or it.with_suffix(".py").is_file()]


def import_if_possible(name: str) -> None:
    """It may name no module, or need a missing library. The function that imports it deals with that."""
    with suppress(ImportError):
        import_module(name)
