"""What every game's page needs: Python, the engine, its libraries and the page's own scripts."""

import gzip
import hashlib
import json
import tarfile
from functools import partial
from importlib.util import find_spec
from io import BytesIO
from pathlib import Path
from typing import Any
from zipfile import ZipFile

from ecsgame.cli.web.bundles import Files, bundle, files_in_zip, remembering, squeezed, under
from ecsgame.cli.web.downloads import PYTHON, WHEELS, pinned_wheels, pyodide_archive
from ecsgame.cli.web.engine import PACKAGE, compiled_engine
from ecsgame.cli.web.licences import licences
from ecsgame.core.assets import bundled_folder

PAGE = PACKAGE / "hosts" / "web" / "page"
STANDARD_FOLDER = f"/lib/python{PYTHON}"
NOT_OF_THE_ENGINE = (
    *("cli/", "testing/", "tools/", "games/", "assets/", "hosts/desktop/", "hosts/offscreen/"),
    *("hosts/gpu.py", "hosts/opengl.py", "hosts/web/page/", "hosts/web/pillow/"),
)
# Pure Python, taken from this installation, so that the browser has the very versions that the maker has.
BORROWED = {
    "annotated_types": ["__init__.py"],
    "bidi": ["algorithm.py", "mirror.py"],
    "cython": [""],
    "Cython": ["__init__.py", "Shadow.py"],
    "esper": ["*.py"],
    "PIL": ["ImageColor.py"],
    "tomli": ["*.py"],
    "uniseg": ["*.py"],
}
NOT_OF_A_WHEEL = (
    *("*/tests/*", "*.pyi", "*.pxd", "*.pyx", "*.h", "*.a", "*.c", "*.cpp", "*/RECORD", "*/sboms/*"),
    *("pydantic/v1/*", "pydantic/mypy.py", "uharfbuzz/_harfbuzz_test*", "numpy/f2py/*"),
)
# Parts of the standard library that go only with a game whose scripts or libraries import one of them.
SELDOM_NEEDED = (
    *("_pyrepl", "bdb", "doctest", "ftplib", "http", "imaplib", "mailbox", "multiprocessing", "optparse"),
    *("pdb", "pickletools", "poplib", "pydoc", "smtplib", "unittest", "wsgiref", "xmlrpc", "_pydatetime"),
    *("_pyio", "socketserver", "tarfile", "plistlib", "trace", "profile", "pstats", "cProfile"),
)


class Runtime:
    """`files` are those of its folder, whose `name` changes with them, so no browser keeps stale ones."""

    def __init__(self, wheel: Path | None = None) -> None:
        binaries = compiled_engine(wheel)
        self.is_compiled = bool(binaries)
        with tarfile.open(pyodide_archive()) as archive:
            pyodide = {Path(it.name).name: file.read() for it in archive if (file := archive.extractfile(it))}
        self._standard = files_in_zip(ZipFile(BytesIO(pyodide["python_stdlib.zip"])))
        usual = {path: data for path, data in self._standard.items() if _module(path) not in SELDOM_NEEDED}
        wheels = _wheel_files(WHEELS.keys() - {"numpy"})
        engine = under("/app", _engine_files() | binaries | _borrowed_files() | wheels)
        zipped = partial(gzip.compress, mtime=0)
        self.lock: dict[str, Any] = {"info": json.loads(pyodide["pyodide-lock.json"])["info"], "packages": {}}
        # A server would treat .gz as an encoding, and may not know .mjs.
        self.files = {
            "interpreter.bin": remembering(zipped, pyodide["pyodide.asm.wasm"]),
            "standard.bin": remembering(zipped, bundle(under(STANDARD_FOLDER, usual))),
            "engine.bin": remembering(squeezed, bundle(engine)),
            "pyodide.js": pyodide["pyodide.mjs"].partition(b"//# sourceMappingURL")[0],
            "pyodide.asm.js": pyodide["pyodide.asm.mjs"],
            "licences.txt": licences(BORROWED).encode(),
            **{file.name: file.read_bytes() for file in sorted(PAGE.iterdir()) if file.suffix != ".html"},
        }
        self.name = f"runtime-{hashlib.sha256(b''.join(self.files.values())).hexdigest()[:10]}"

    def add_numpy(self) -> str:
        """Returns the name of its file."""
        self.files["numpy.bin"] = remembering(squeezed, bundle(under("/app", _wheel_files({"numpy"}))))
        return "numpy.bin"

    def add_seldom_needed(self) -> str:
        rest = {path: data for path, data in self._standard.items() if _module(path) in SELDOM_NEEDED}
        self.files["seldom.bin"] = remembering(squeezed, bundle(under(STANDARD_FOLDER, rest)))
        return "seldom.bin"


def _module(path: str) -> str:
    return path.partition("/")[0].removesuffix(".py")


def _engine_files() -> Files:
    files = {}
    for file in PACKAGE.rglob("*"):
        path = file.relative_to(PACKAGE).as_posix()
        if file.suffix in (".py", ".glsl") and not path.startswith(NOT_OF_THE_ENGINE):
            files[f"ecsgame/{path}"] = file.read_bytes()
    files |= {f"PIL/{file.name}": file.read_bytes() for file in PAGE.with_name("pillow").glob("*.py")}
    fonts = bundled_folder("assets") / "fonts"
    return files | {f"assets/fonts/{file.name}": file.read_bytes() for file in fonts.iterdir()}


def _borrowed_files() -> Files:
    files = {"bidi/__init__.py": b""}  # its own would import the half that is in Rust
    for name, patterns in BORROWED.items():
        spec = find_spec(name)
        assert spec is not None and spec.origin is not None
        origin = Path(spec.origin)
        if spec.submodule_search_locations is None:
            files[f"{name}.py"] = origin.with_name(f"{name}.py").read_bytes()
            continue
        found = (file for pattern in patterns for file in origin.parent.glob(pattern or "*.py"))
        files |= {f"{name}/{file.name}": file.read_bytes() for file in found}
    # Its own looks up its version, which takes longer than all the rest.
    return files | {"uniseg/__init__.py": b""}


def _wheel_files(names: set[str]) -> Files:
    files: Files = {}
    for wheel in pinned_wheels(sorted(names)):
        files |= files_in_zip(wheel, NOT_OF_A_WHEEL)
    return files
