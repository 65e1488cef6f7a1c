"""`ecsgame pack`"""

import ast
import os
import re
import shutil
import subprocess
import sys
from argparse import ArgumentParser, Namespace
from collections.abc import Iterator
from importlib.util import find_spec
from pathlib import Path
from tempfile import TemporaryDirectory

from ecsgame.cli.outputs import explaining_script_errors, writing
from ecsgame.core.assets import bundled_folder
from ecsgame.data.definition import Definition
from ecsgame.data.loader import GAME_FILE, find_game
from ecsgame.errors import EcsGameError
from ecsgame.game.game import Game

PACKAGE = Path(__file__).resolve().parent.parent
GAME_FOLDER = "packed_game"
NOT_OF_THE_GAME = (".*", "__pycache__", "build", "dist", "venv", "tests", "test_*.py", "*.schema.json")
# Libraries that something here can import but a running game never does.
NEVER_NEEDED = (
    *("Cython.Build", "Cython.Compiler", "Cython.Distutils", "Cython.Tempita", "PyInstaller", "setuptools"),
    *("pytest", "hypothesis", "mypy", "numpy", "rich", "tkinter", "IPython"),
)
STARTER = """\
import sys
from pathlib import Path

from ecsgame.cli.main import main

sys.exit(main(["run", str(Path(sys._MEIPASS, {folder!r}, {file!r})), *sys.argv[1:]]))
"""


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("game", metavar="GAME", help="a sample's name, a folder or a .toml file")
    parser.add_argument("--out", metavar="DIR", type=Path, default=Path("dist"), help="default: dist")


def run(arguments: Namespace) -> None:
    path = find_game(arguments.game)
    with explaining_script_errors():
        definition = Game.load(path).definition
    if find_spec("PyInstaller") is None:
        raise EcsGameError("packing needs PyInstaller. Install it with: pip install pyinstaller")
    _refuse_outside_files(definition)
    name = re.sub(r"[^\w-]+", "_", path.parent.name if path.name.lower() == GAME_FILE else path.stem)
    destination: Path = arguments.out.absolute() / name
    if destination.exists() and not (destination / "_internal" / GAME_FOLDER).is_dir():
        raise EcsGameError(f"{destination} exists and is not a packed game. Choose another --out.")
    print(f"Packing {definition.settings.title}; this takes about a minute.", file=sys.stderr)
    with TemporaryDirectory() as scratch, writing(destination):
        built = _build(definition, name, Path(scratch), destination)
        shutil.rmtree(destination, ignore_errors=True)
        shutil.move(built, destination)
    print(f"Made {destination}. Ship the whole folder, and start it with {destination / name}")


def _refuse_outside_files(definition: Definition) -> None:
    for file in (*definition.files, *definition.assets.found()):
        if not any(file.is_relative_to(folder) for folder in definition.assets.folders):
            raise EcsGameError(f"{file} is outside the game's folder. Move it in, so that it can be packed.")


def _build(definition: Definition, name: str, scratch: Path, destination: Path) -> Path:
    def left_out(folder: str, names: list[str]) -> set[str]:
        others = {
            it for it in names if Path(folder, it) == destination or Path(folder, it, "pyvenv.cfg").exists()
        }
        unwanted = others | shutil.ignore_patterns(*NOT_OF_THE_GAME)(folder, names)
        return {it for it in unwanted if not any(file.is_relative_to(Path(folder, it)) for file in needed)}

    needed = [*definition.files, *definition.assets.found()]
    data = scratch / "data"
    shutil.copytree(definition.path.parent, data / GAME_FOLDER, ignore=left_out)
    shutil.copytree(
        bundled_folder("assets"), data / "ecsgame" / "assets", ignore=shutil.ignore_patterns("*.py*")
    )
    # Shaders, and the sources that compiled components' fields are read from.
    for file in (*PACKAGE.rglob("*.glsl"), *PACKAGE.glob("components/*.py")):
        copy = data / file.relative_to(PACKAGE.parent)
        copy.parent.mkdir(parents=True, exist_ok=True)
        shutil.copy(file, copy)
    starter = scratch / "start.py"
    starter.write_text(STARTER.format(folder=GAME_FOLDER, file=definition.path.name), encoding="utf-8")
    hidden, excluded = _hidden_and_excluded(definition)
    (scratch / "hook-ecsgame.py").write_text(f"hiddenimports = {hidden!r}", encoding="utf-8")
    command = [sys.executable, "-m", "PyInstaller", "--log-level=ERROR", f"--name={name}", starter.name]
    command += [f"--add-data=data{os.pathsep}.", f"--paths={PACKAGE.parent}", "--additional-hooks-dir=."]
    command += [f"--exclude-module={module}" for module in excluded]
    result = subprocess.run(command, cwd=scratch, capture_output=True, text=True)
    if result.returncode:
        raise EcsGameError(f"PyInstaller failed:\n{(result.stdout + result.stderr)[-2000:]}")
    return scratch / "dist" / name


def _hidden_and_excluded(definition: Definition) -> tuple[list[str], list[str]]:
    """PyInstaller cannot see what is imported by compiled modules, by scripts or lazily, so it is told."""
    ours = [file for file in PACKAGE.rglob("*.py") if file.parent.name != "testing" and not _is_bundled(file)]
    scripts = {name for file in definition.files if file.suffix == ".py" for name in _imports_of(file)}
    modules = {_module_name(file, PACKAGE.parent) for file in ours} | scripts | {"ecsgame._cython_support"}
    modules |= {name for file in ours for name in _imports_of(file)} - {*NEVER_NEEDED}
    # tomli's wheel keeps its compiled part under a generated name.
    modules |= {name for name in sys.modules if name.endswith("__mypyc")}
    pyglet = find_spec("pyglet")
    assert pyglet is not None and pyglet.origin is not None
    folder = Path(pyglet.origin).parent
    modules |= {_module_name(file, folder.parent) for file in folder.rglob("*.py")}
    wanted = {name.partition(".")[0] for name in scripts}
    return sorted(modules), [name for name in NEVER_NEEDED if name not in wanted]


def _is_bundled(file: Path) -> bool:
    return file.relative_to(PACKAGE).parts[0] in ("games", "assets", "__main__.py")


def _module_name(file: Path, root: Path) -> str:
    return ".".join(file.relative_to(root).with_suffix("").parts).removesuffix(".__init__")


def _imports_of(file: Path) -> Iterator[str]:
    for node in ast.walk(ast.parse(file.read_bytes())):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom) and node.module and not node.level:
            yield node.module
            # Any of these may be a submodule. PyInstaller passes over those that are not.
            if not node.module.startswith("ecsgame"):
                yield from (f"{node.module}.{alias.name}" for alias in node.names)
