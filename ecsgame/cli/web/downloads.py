"""The pinned parts of the browser's runtime: fetched once, checked against their hashes, and cached."""

import hashlib
import os
import subprocess
import sys
from collections.abc import Iterable
from http.client import HTTPException
from pathlib import Path
from tempfile import TemporaryDirectory
from urllib.request import urlopen

from platformdirs import user_cache_path

from ecsgame.errors import EcsGameError

PYTHON = "3.14"
PLATFORM = "pyemscripten_2026_0_wasm32"
PYODIDE = "314.0.8"
PYODIDE_SHA256 = "9a52704e0ae5b07aaacb8e4fed9f1658e8024694a078695ea45ac79dee4cefcb"
# The version and the SHA-256 of each wheel. pydantic works only with one version of its core.
WHEELS = {
    "numpy": ("2.6.0", "25d2d483a1f15de63ea4a840f2ba0995bcf6e752a51394d67d3460632022a7fc"),
    "pydantic": ("2.14.4", "653a2ad9f6d8858529c77c72717d0ea991d6c6837fe683246b2f4b2bbfc3fadc"),
    "pydantic_core": ("2.50.5", "b2910ec0fa5aeb9bef70156f2b79f4783978fdcfaa7b2f1b5d1814458d2e79a1"),
    "uharfbuzz": ("0.57.0", "430b78efc0cff3365461ff79e0d0a944cda17253171d5a4f8cf4615ebde08541"),
    "typing_extensions": ("4.16.0", "481caa481374e813c1b176ada14e97f1f67a4539ce9cfeb3f350d78d6370c2e8"),
    "typing_inspection": ("0.4.5", "bc210535442b39e1bf2805e0c7a17dfd6a4ace760c84c7f7d16245d23a6b1c39"),
}
SECONDS_TO_WAIT = 60


def cache_folder() -> Path:
    folder = Path(os.environ.get("ECSGAME_CACHE") or user_cache_path("ecsgame", appauthor=False), "web")
    folder.mkdir(parents=True, exist_ok=True)
    return folder


def pyodide_archive() -> Path:
    """Pyodide is CPython compiled to WebAssembly. Its makers publish it on npm."""
    path = cache_folder() / f"pyodide-{PYODIDE}.tgz"
    if not _has_hash(path, PYODIDE_SHA256):
        settings = {name.lower(): value for name, value in os.environ.items()}
        registry = settings.get("npm_config_registry") or "https://registry.npmjs.org"
        _download(f"{registry.rstrip('/')}/pyodide/-/{path.name}", path, PYODIDE_SHA256)
    return path


def pinned_wheels(names: Iterable[str]) -> list[Path]:
    paths = {name: cache_folder() / f"{name}-{WHEELS[name][0]}.whl" for name in names}
    if missing := [name for name, path in paths.items() if not _has_hash(path, WHEELS[name][1])]:
        with TemporaryDirectory(dir=cache_folder()) as scratch:
            wanted = Path(scratch, "requirements.txt")
            lines = (f"{name}=={WHEELS[name][0]} --hash=sha256:{WHEELS[name][1]}\n" for name in missing)
            wanted.write_text("".join(lines), encoding="utf-8")
            print(f"Fetching {', '.join(missing)} for the browser.", file=sys.stderr)
            if complaint := pip_download(Path(scratch), "--require-hashes", "-r", str(wanted)):
                raise EcsGameError(f"pip could not fetch {', '.join(missing)}:\n{complaint}")
            for name in missing:
                next(Path(scratch).glob(f"{name}-*.whl")).replace(paths[name])
    return list(paths.values())


def pip_download(folder: Path, *requirements: str) -> str | None:
    """Fetches wheels for the browser, by the user's own pip settings. Returns any complaint of pip."""
    command = [sys.executable, "-m", "pip", "download", "--disable-pip-version-check", "--no-deps"]
    command += ["--only-binary=:all:", f"--platform={PLATFORM}", f"--python-version={PYTHON}"]
    command += [f"--dest={folder}", *requirements]
    shown = sys.stderr if sys.stderr.isatty() else subprocess.DEVNULL  # pip's own progress bars
    result = subprocess.run(command, stdout=shown, stderr=subprocess.PIPE, text=True, errors="replace")
    return result.stderr[-1000:].strip() or "no reason was given" if result.returncode else None


def _download(url: str, path: Path, sha256: str) -> None:
    print(f"Fetching {path.name}.", file=sys.stderr)
    with TemporaryDirectory(dir=path.parent) as scratch:
        partial = Path(scratch, path.name)
        try:
            with urlopen(url, timeout=SECONDS_TO_WAIT) as response, partial.open("wb") as file:
                size = int(response.headers.get("Content-Length") or 0)
                while chunk := response.read(1 << 16):
                    file.write(chunk)
                    _show_progress(f"  {file.tell() / 1e6:.1f}{f' of {size / 1e6:.1f}' if size else ''} MB")
        except (OSError, ValueError, HTTPException) as error:
            raise EcsGameError(
                f"cannot fetch {url}: {error}. The first pack for the browser needs a connection."
            ) from None
        finally:
            _show_progress("")
        if not _has_hash(partial, sha256):
            raise EcsGameError(f"{url} is not the file that was expected: its SHA-256 differs. Try again.")
        partial.replace(path)


def _show_progress(text: str) -> None:
    if sys.stderr.isatty():
        print(f"\r\033[K{text}", end="", file=sys.stderr, flush=True)


def _has_hash(path: Path, sha256: str) -> bool:
    return path.is_file() and hashlib.sha256(path.read_bytes()).hexdigest() == sha256
