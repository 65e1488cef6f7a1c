"""Compiles the engine to WebAssembly, as a wheel that `ecsgame pack --web` then finds by itself.

Needs micromamba, to fetch Emscripten from conda-forge. Only modules that have changed are compiled again.
"""

import argparse
import base64
import hashlib
import io
import os
import re
import shutil
import subprocess
import sys
import tarfile
from concurrent.futures import ThreadPoolExecutor
from importlib import metadata
from pathlib import Path
from tempfile import TemporaryDirectory
from zipfile import ZIP_DEFLATED, ZipFile

from ecsgame.cli.web.downloads import PLATFORM, PYODIDE, PYTHON, cache_folder, pyodide_archive
from ecsgame.cli.web.engine import PACKAGE, built_wheels, compiled_sources

ROOT = PACKAGE.parent
EMSCRIPTEN = "4.0.9"
ABI = f"cp{PYTHON.replace('.', '')}"
SUFFIX = f".cpython-{PYTHON.replace('.', '')}-wasm32-emscripten.so"
# What emcc gives Clang and the linker for a side module. Going through it would take longer than they do.
COMPILING = [
    *("--target=wasm32-unknown-emscripten", "-fvisibility=default", "-fPIC", "-DNDEBUG", "-g0", "-w"),
    *("-mllvm", "-disable-lsr", "-Xclang", "-iwithsysroot/include/compat"),
    *("-ffp-contract=off", "-fno-math-errno", "-fno-trapping-math"),  # as in setup.py
]
LINKING = [
    *(
        "-shared",
        "--experimental-pic",
        "--import-memory",
        "--unresolved-symbols=import-dynamic",
        "--strip-all",
    ),
    *("--no-export-dynamic", "--export=__wasm_call_ctors", "--export-if-defined=__wasm_apply_data_relocs"),
]
BUILDS_KEPT = 3


class Toolchain:
    """Emscripten, with the headers of the browser's Python."""

    def __init__(self) -> None:
        self.prefix = cache_folder() / f"emscripten-{EMSCRIPTEN}-{PYODIDE}"
        self.headers = self.prefix / "include" / f"python{PYTHON}"
        self.sysroot = self.prefix / "lib" / f"emscripten-{EMSCRIPTEN}" / "cache" / "sysroot"
        path = os.pathsep.join([str(self.prefix / "bin"), os.environ["PATH"]])
        self._environment = {**os.environ, "PATH": path, "CONDA_PREFIX": str(self.prefix)}
        if not (self.prefix / "ready").exists():
            self._install()
            (self.prefix / "ready").touch()

    def run(self, program: str, *arguments: str | Path) -> None:
        subprocess.run([self.prefix / "bin" / program, *arguments], env=self._environment, check=True)

    def _install(self) -> None:
        if not shutil.which("micromamba"):
            sys.exit("micromamba is needed, to fetch Emscripten from conda-forge. Put it on the PATH.")
        print(f"Fetching Emscripten {EMSCRIPTEN}.", file=sys.stderr)
        shutil.rmtree(self.prefix, ignore_errors=True)
        command = ["micromamba", "create", "-q", "-y", "-p", str(self.prefix), "-c", "conda-forge"]
        subprocess.run([*command, f"emscripten={EMSCRIPTEN}", f"python={PYTHON}"], check=True)
        self._configure_headers()
        self.run("embuilder", "build", "sysroot")

    def _configure_headers(self) -> None:
        """pyconfig.h describes this machine. Pyodide keeps its own values for the same names."""
        with tarfile.open(pyodide_archive()) as archive:
            library = archive.extractfile("package/python_stdlib.zip")
            assert library is not None
            source = ZipFile(io.BytesIO(library.read())).read(
                "_sysconfigdata__emscripten_wasm32-emscripten.py"
            )
        values = dict(re.findall(r"'(\w+)': (-?[1-9]\d*)[,}]", source.decode()))
        header = self.headers / "pyconfig.h"
        names = sorted(set(re.findall(r"# *(?:define|undef) +(\w+)", header.read_text())))
        header.unlink()  # it is a hard link into micromamba's own cache
        header.write_text("".join(f"#define {it} {values[it]}\n" for it in names if it in values))


def compile_module(toolchain: Toolchain, module: Path, level: str) -> Path:
    """`module` is a path such as ecsgame/core/store."""
    source = ROOT / "build" / "cython" / module.with_suffix(".c")
    flags = [f"-O{level}", *COMPILING]
    # Cython's opening comment holds paths of this checkout.
    code = source.read_bytes().rpartition(b"END: Cython Metadata */")[2]
    key = hashlib.sha256(code + repr((flags, LINKING, toolchain.prefix.name)).encode()).hexdigest()[:24]
    binary = cache_folder() / "modules" / f"{module.name}-{key}.so"
    if not binary.exists():
        print(f"Compiling {module.as_posix()}", file=sys.stderr)
        binary.parent.mkdir(exist_ok=True)
        with TemporaryDirectory(dir=binary.parent) as scratch:
            unlinked, linked = Path(scratch, "module.o"), Path(scratch, "module.so")
            headers = [f"--sysroot={toolchain.sysroot}", f"-I{toolchain.headers}"]
            toolchain.run("clang", *flags, *headers, "-c", source, "-o", unlinked)
            toolchain.run("wasm-ld", *LINKING, f"--export=PyInit_{module.name}", unlinked, "-o", linked)
            linked.replace(binary)
    return binary


def package_files() -> dict[str, bytes]:
    files = {}
    for folder, place in ((PACKAGE, ROOT), (ROOT / "games", ROOT), (ROOT / "assets", ROOT)):
        for file in sorted(folder.rglob("*")):
            if file.is_file() and file.suffix not in (".so", ".pyd", ".pyc"):
                name = file.relative_to(place).as_posix()
                if folder.name != "assets" or file.suffix != ".py":
                    files[name if folder == PACKAGE else f"ecsgame/{name}"] = file.read_bytes()
    return files


def write_wheel(files: dict[str, bytes], folder: Path) -> Path:
    installed = metadata.distribution("ecsgame")
    name, tag = f"ecsgame-{installed.version}", f"{ABI}-{ABI}-{PLATFORM}"
    about = {
        "METADATA": installed.read_text("METADATA") or installed.read_text("PKG-INFO"),
        "entry_points.txt": installed.read_text("entry_points.txt"),
        "licenses/LICENSE": (ROOT / "LICENSE").read_text(encoding="utf-8"),
        "WHEEL": f"Wheel-Version: 1.0\nGenerator: build_web\nRoot-Is-Purelib: false\nTag: {tag}\n",
    }
    files = files | {f"{name}.dist-info/{file}": text.encode() for file, text in about.items() if text}
    record = [f"{file},sha256={_digest(data)},{len(data)}\n" for file, data in files.items()]
    files[f"{name}.dist-info/RECORD"] = "".join([*record, f"{name}.dist-info/RECORD,,\n"]).encode()
    folder.mkdir(parents=True, exist_ok=True)
    with ZipFile(folder / "unfinished", "w", ZIP_DEFLATED) as archive:
        for file, data in files.items():
            archive.writestr(file, data)
    return (folder / "unfinished").replace(folder / f"{name}-{tag}.whl")


def _digest(data: bytes) -> str:
    return base64.urlsafe_b64encode(hashlib.sha256(data).digest()).decode().rstrip("=")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--out", metavar="DIR", type=Path, help="also put the wheel there")
    parser.add_argument("-O", dest="level", default="2", choices="0123s", help="optimisation; default: 2")
    arguments = parser.parse_args()
    toolchain = Toolchain()
    # Whatever setup.py is asked, it first brings the C in build/cython up to date.
    command = [sys.executable, "setup.py", "--name"]
    environment = os.environ | {"ECSGAME_REQUIRE_COMPILER": "1"}  # so that it does not look for a native one
    subprocess.run(command, cwd=ROOT, env=environment, check=True, stdout=subprocess.DEVNULL)
    modules = [file.relative_to(ROOT).with_suffix("") for file in compiled_sources()]
    modules.append(Path("ecsgame", "_cython_support"))
    with ThreadPoolExecutor(os.cpu_count()) as workers:
        binaries = list(workers.map(lambda it: compile_module(toolchain, it, arguments.level), modules))
    files = {
        it.as_posix() + SUFFIX: binary.read_bytes() for it, binary in zip(modules, binaries, strict=True)
    }
    build = hashlib.sha256("".join(it.name for it in binaries).encode()).hexdigest()[:16]
    wheel = write_wheel(package_files() | files, built_wheels() / build)
    for old in sorted(built_wheels().iterdir(), key=lambda it: it.stat().st_mtime)[:-BUILDS_KEPT]:
        shutil.rmtree(old)
    if arguments.out:
        arguments.out.mkdir(parents=True, exist_ok=True)
        wheel = Path(shutil.copy(wheel, arguments.out))
    print(wheel)


if __name__ == "__main__":
    main()
