"""`ecsgame pack`"""

import os
import re
import shutil
import subprocess
import sys
from argparse import ArgumentParser, Namespace
from importlib.util import find_spec
from pathlib import Path
from tempfile import TemporaryDirectory

from ecsgame.cli.game_files import NEEDS_NUMPY, GameFiles, files_to_ship, imports_of, report_files
from ecsgame.cli.outputs import explaining_script_errors, writing
from ecsgame.cli.repacking import packed_files, replace_packed
from ecsgame.cli.web.packing import pack_for_web
from ecsgame.cli.web.serving import serve
from ecsgame.core.assets import bundled_folder
from ecsgame.core.registry import entry_points
from ecsgame.data.definition import Definition
from ecsgame.data.finding import find_game, name_of
from ecsgame.errors import EcsGameError
from ecsgame.game.game import Game

PACKAGE = Path(__file__).resolve().parent.parent
GAME_FOLDER = "packed_game"
CODE = (".py", ".pyc", ".pxd", ".c", ".h", ".so", ".pyd")
# Where the program is in the packed folder, on the systems where it is not just {name}.
PROGRAMS = {"win32": "{name}.exe", "darwin": "{name}.app"}
# Libraries that something here can import but a running game never does.
NEVER_NEEDED = (
    *("Cython.Build", "Cython.Compiler", "Cython.Distutils", "Cython.Tempita", "PyInstaller", "setuptools"),
    *("pytest", "hypothesis", "mypy", "numpy", "rich", "tkinter", "IPython"),
)
STARTER = """\
import sys
from pathlib import Path

from ecsgame.cli.packed import start

sys.exit(start(Path(sys._MEIPASS, {folder!r}, {file!r})))
"""


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("game", metavar="GAME", help="a sample's name, a folder, or a .toml or .py file")
    parser.add_argument("--out", metavar="DIR", type=Path, default=Path("dist"), help="default: dist")
    parser.add_argument("--web", action="store_true", help="make a web page, and a zip of it for itch.io")
    parser.add_argument("--serve", action="store_true", help="with --web: then serve it on this machine")
    parser.add_argument(
        "--engine", metavar="WHEEL", type=Path, help="with --web: ecsgame's wheel for the browser"
    )


def run(arguments: Namespace) -> None:
    if not arguments.web and (arguments.serve or arguments.engine):
        raise EcsGameError("--serve and --engine are for a web page. Add --web.")
    path = find_game(arguments.game)
    with explaining_script_errors():
        definition = Game.load(path).definition
    name = re.sub(r"[^\w-]+", "_", name_of(path))
    destination: Path = arguments.out.absolute() / name
    with writing(destination):
        packed_files(destination)  # so that a refusal comes before the wait
    if arguments.web:
        pack_for_web(definition, destination, arguments.engine)
    else:
        _pack_for_desktop(definition, destination)
    if arguments.serve:
        serve(destination)


def _pack_for_desktop(definition: Definition, destination: Path) -> None:
    if find_spec("PyInstaller") is None:
        raise EcsGameError("packing needs PyInstaller. Install it with: pip install pyinstaller")
    name = destination.name
    files = GameFiles(definition)
    shipped = files_to_ship(definition, files)
    report_files(files, shipped)
    print(f"Packing {definition.settings.title}; this takes about a minute.", file=sys.stderr)
    with TemporaryDirectory() as scratch, writing(destination):
        _gather(Path(scratch, "data"), files.folder, shipped)
        scripts = [file for file in shipped if file.suffix.lower() == ".py" and file in files.named]
        replace_packed(_build(definition, name, scripts, Path(scratch)), destination)
    program = destination / PROGRAMS.get(sys.platform, "{name}").format(name=name)
    print(f"Made {destination}. Ship the whole folder, and start it with {program}")


def _gather(data: Path, folder: Path, shipped: list[Path]) -> None:
    """Copies all that the program reads as files."""
    shutil.copytree(
        bundled_folder("assets"), data / "ecsgame" / "assets", ignore=shutil.ignore_patterns("*.py*")
    )
    # The fields of compiled classes are read from their sources.
    sources = [file for file in _our_modules() if "cython" in imports_of(file)]
    resources = [file for file in _our_files() if file.suffix not in CODE]
    copies = {file: file.relative_to(PACKAGE.parent) for file in (*resources, *sources)}
    copies |= {file: GAME_FOLDER / file.relative_to(folder) for file in shipped}
    for file, copy in copies.items():
        (data / copy).parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(file, data / copy)


def _build(definition: Definition, name: str, scripts: list[Path], scratch: Path) -> Path:
    """Returns a folder that holds the program and nothing else."""
    starter = scratch / "start.py"
    starter.write_text(STARTER.format(folder=GAME_FOLDER, file=definition.path.name), encoding="utf-8")
    hidden, excluded = _hidden_and_excluded(scripts)
    (scratch / "hook-ecsgame.py").write_text(f"hiddenimports = {hidden!r}", encoding="utf-8")
    command = [sys.executable, "-m", "PyInstaller", "--log-level=ERROR", f"--name={name}", starter.name]
    command += [f"--add-data=data{os.pathsep}.", f"--paths={PACKAGE.parent}", "--additional-hooks-dir=."]
    wanted = {plugin.strip().casefold() for plugin in definition.registry.installed}
    for point in (it for it in entry_points() if it.name.casefold() in wanted):
        command += [f"--collect-all={point.module.partition('.')[0]}", f"--copy-metadata={point.dist.name}"]
    command += [f"--exclude-module={module}" for module in excluded]
    if sys.platform in PROGRAMS:
        command.append("--windowed")  # no console on Windows, and an .app on macOS
    result = subprocess.run(command, cwd=scratch, capture_output=True, text=True, errors="replace")
    if result.returncode:
        raise EcsGameError(f"PyInstaller failed:\n{(result.stdout + result.stderr)[-2000:]}")
    if sys.platform == "darwin":
        shutil.rmtree(scratch / "dist" / name)  # the .app beside it has a copy of everything
        return scratch / "dist"
    return scratch / "dist" / name


def _hidden_and_excluded(script_files: list[Path]) -> tuple[list[str], list[str]]:
    """PyInstaller cannot see what is imported by compiled modules, by scripts or lazily, so it is told."""
    ours = _our_modules()
    scripts = {name for file in script_files for name in _libraries_of(file)}
    if any(NEEDS_NUMPY.search(file.read_bytes()) for file in script_files):
        scripts.add("numpy")
    modules = {_module_name(file, PACKAGE.parent) for file in ours} | scripts | {"ecsgame._cython_support"}
    modules |= {name for file in ours for name in _libraries_of(file)} - {*NEVER_NEEDED}
    # tomli's wheel keeps its compiled part under a generated name.
    modules |= {name for name in sys.modules if name.endswith("__mypyc")}
    pyglet = find_spec("pyglet")
    assert pyglet is not None and pyglet.origin is not None
    folder = Path(pyglet.origin).parent
    modules |= {_module_name(file, folder.parent) for file in folder.rglob("*.py")}
    wanted = {name.partition(".")[0] for name in scripts}
    return sorted(modules), [name for name in NEVER_NEEDED if name not in wanted]


def _our_files() -> list[Path]:
    unused = ("games", "assets", "testing", "__main__.py")
    files = (file for file in PACKAGE.rglob("*.*") if file.is_file())
    return [
        file
        for file in files
        if file.relative_to(PACKAGE).parts[0] not in unused and not file.is_relative_to(PACKAGE / "hosts/web")
    ]


def _our_modules() -> list[Path]:
    return [file for file in _our_files() if file.suffix == ".py"]


def _module_name(file: Path, root: Path) -> str:
    return ".".join(file.relative_to(root).with_suffix("").parts).removesuffix(".__init__")


def _libraries_of(file: Path) -> list[str]:
    """PyInstaller passes over any that turn out not to be modules."""
    return [name for name in imports_of(file) if name.partition(".")[0] not in ("", "ecsgame")]
