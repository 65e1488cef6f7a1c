"""The packages that a game's scripts and plugins need, in a form that runs in the browser."""

import ast
import re
import sys
from collections.abc import Iterable
from functools import cached_property
from importlib import metadata
from importlib.util import find_spec
from pathlib import Path
from tempfile import TemporaryDirectory

from ecsgame.cli.file_names import parse_script
from ecsgame.cli.web.bundles import Files, files_in_zip
from ecsgame.cli.web.downloads import PLATFORM, WHEELS, pip_download
from ecsgame.cli.web.runtime import BORROWED, NOT_OF_A_WHEEL
from ecsgame.core.registry import entry_points
from ecsgame.data.neighbours import imports_in
from ecsgame.errors import EcsGameError

# Of what is borrowed, Pillow is there only in part.
IN_THE_RUNTIME = {"ecsgame", *WHEELS, *BORROWED} - {"PIL"}
# What only a page has, for a script that asks `sys.platform` first.
OF_THE_PAGE = {"js", "pyodide", "pyodide_js"}
# These need a window, a terminal or an operating system.
IMPOSSIBLE = {
    *(
        "pyglet",
        "miniaudio",
        "tkinter",
        "turtle",
        "idlelib",
        "curses",
        "readline",
        "dbm",
        "venv",
        "ensurepip",
    ),
    *("winreg", "winsound", "msvcrt", "grp", "pwd", "syslog"),
}
BINARIES = (".so", ".pyd", ".dll", ".dylib")
# An import under a condition that mentions one of these is not for the browser, or not for play.
GUARDS = re.compile(r"\b(TYPE_CHECKING|__name__|platform)\b")
CATCHERS = re.compile(r"\b(ImportError|ModuleNotFoundError|Exception)\b")


class Libraries:
    """`files` are theirs. `imported` names every module that the scripts or the libraries may import."""

    def __init__(self, scripts: list[Path], folder: Path, plugins: Iterable[str]) -> None:
        self.files: Files = {}
        self.imported: set[str] = set()
        self._added: set[str] = set()
        for script in scripts:
            tree = _Unconditional().visit(parse_script(script))
            self.imported |= _top_levels(parse_script(script))
            for module in sorted(_top_levels(tree)):
                places = (
                    place / name for place in (folder, script.parent) for name in (module, f"{module}.py")
                )
                if not any(it.is_file() or any(it.rglob("*.py")) for it in places):
                    self._add_module(module, f"{script.name} imports {module}")
        wanted = {plugin.strip().casefold() for plugin in plugins}
        for point in (it for it in entry_points() if it.name.casefold() in wanted):
            self._add(point.dist, f"the plugin {point.name} is needed", [point.module.partition(".")[0]])
        for path, data in self.files.items():
            if path.endswith(".py"):
                self.imported |= set(re.findall(r"^\s*(?:from|import) (\w+)", data.decode("latin-1"), re.M))

    @cached_property
    def _owners(self) -> dict[str, list[str]]:
        return dict(metadata.packages_distributions())

    def _add_module(self, module: str, reason: str) -> None:
        if module in IMPOSSIBLE:
            raise EcsGameError(f"{reason}, which cannot run in a browser. {_remedy(module)}")
        if module in sys.stdlib_module_names or module in IN_THE_RUNTIME | OF_THE_PAGE:
            return
        if module in self._owners:
            self._add(metadata.distribution(self._owners[module][0]), reason, [module])
        elif find_spec(module):  # from an editable install, or from PYTHONPATH
            self._copy(module, reason)
        else:
            raise EcsGameError(f"{reason}, which is not installed. Install it, so that it can be packed.")

    def _add(self, package: metadata.Distribution, reason: str, modules: list[str]) -> None:
        modules = [*modules, *(module for module, owners in self._owners.items() if package.name in owners)]
        if package.name in self._added or IN_THE_RUNTIME.intersection(modules):
            return
        self._added.add(package.name)
        if impossible := IMPOSSIBLE.intersection(modules):
            raise EcsGameError(f"{reason}, which cannot run in a browser. {_remedy(min(impossible))}")
        if any(file.suffix in BINARIES for file in package.files or ()):
            self._fetch(package, reason)
        else:
            for module in filter(str.isidentifier, set(modules) - {"__pycache__"}):
                self._copy(module, reason)
            about = f"{re.sub(r'[-.]', '_', package.name)}-{package.version}.dist-info"
            texts = {name: package.read_text(name) for name in ("METADATA", "entry_points.txt")}
            self.files |= {f"{about}/{name}": text.encode() for name, text in texts.items() if text}
        for requirement in package.requires or ():
            name, marker = re.split(r"[^\w.-]", requirement)[0], requirement.partition(";")[2]
            self.imported.add(name.lower())
            if not re.search(r"extra|platform|os_name", marker):
                for needed in metadata.distributions(name=name):
                    self._add(needed, f"{reason}, which needs {name}", [])

    def _copy(self, module: str, reason: str) -> None:
        if (spec := find_spec(module)) is None:
            return
        for root in map(Path, spec.submodule_search_locations or [spec.origin or ""]):
            for file in [root] if root.is_file() else root.rglob("*"):
                path = file.relative_to(root.parent)
                if file.suffix in BINARIES:
                    raise EcsGameError(f"{reason}, and {file} cannot run in a browser. {_remedy(module)}")
                if file.is_file() and not any(part.startswith((".", "__pycache__")) for part in path.parts):
                    self.files[path.as_posix()] = file.read_bytes()

    def _fetch(self, package: metadata.Distribution, reason: str) -> None:
        with TemporaryDirectory() as scratch:
            print(f"Fetching {package.name} for the browser.", file=sys.stderr)
            if pip_download(Path(scratch), f"{package.name}=={package.version}"):
                raise EcsGameError(
                    f"{reason}, which cannot run in a browser: {package.name} {package.version} has compiled "
                    f"parts, and pip finds no {PLATFORM} wheel of it. {_remedy(package.name)}"
                )
            self.files |= files_in_zip(next(Path(scratch).glob("*.whl")), NOT_OF_A_WHEEL)


class _Unconditional(ast.NodeTransformer):
    """Takes out the imports that a script can do without."""

    def visit_If(self, node: ast.If) -> ast.AST | None:
        return None if GUARDS.search(ast.unparse(node.test)) else self.generic_visit(node)

    def visit_Try(self, node: ast.Try) -> ast.AST:
        if any(it.type is None or CATCHERS.search(ast.unparse(it.type)) for it in node.handlers):
            node.body = []
        return self.generic_visit(node)


def _top_levels(tree: ast.AST) -> set[str]:
    return {name.partition(".")[0] for name in imports_in(tree)} - {""}


def _remedy(name: str) -> str:
    if name.lower() == "pillow":
        return "Make a Picture from a NumPy array instead."
    return 'Do without it, or import it only `if sys.platform != "emscripten"`.'
