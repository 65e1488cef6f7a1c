"""The engine compiled to WebAssembly: a wheel, which is used only with the source it was made from."""

import re
from collections.abc import Iterator
from pathlib import Path
from zipfile import BadZipFile, ZipFile

from ecsgame.cli.web.downloads import PLATFORM, cache_folder
from ecsgame.errors import EcsGameError

PACKAGE = Path(__file__).resolve().parents[2]


def compiled_sources() -> Iterator[Path]:
    for file in sorted(PACKAGE.rglob("*.py")):
        if re.search(rb"^import cython\b", file.read_bytes(), re.MULTILINE):
            yield file


def built_wheels() -> Path:
    """Where scripts/build_web.py keeps its work, in a folder for each build."""
    return cache_folder() / "engines"


def compiled_engine(wheel: Path | None = None) -> dict[str, bytes]:
    """The binaries of `wheel`, or of the latest build that fits. There may be none."""
    if wheel is None:
        built = sorted(built_wheels().glob("*/*.whl"), key=lambda it: it.stat().st_mtime, reverse=True)
        return next(filter(None, map(_binaries_in, built)), {})
    if PLATFORM not in wheel.name or not (binaries := _binaries_in(wheel)):
        raise EcsGameError(f"{wheel} is not a {PLATFORM} wheel of this very version of ecsgame.")
    return binaries


def _binaries_in(wheel: Path) -> dict[str, bytes]:
    try:
        with ZipFile(wheel) as archive:
            for file in (*compiled_sources(), *PACKAGE.rglob("*.pxd")):
                theirs = archive.read(file.relative_to(PACKAGE.parent).as_posix())
                if theirs.splitlines() != file.read_bytes().splitlines():
                    return {}
            return {name: archive.read(name) for name in archive.namelist() if name.endswith(".so")}
    except (OSError, KeyError, BadZipFile):
        return {}
