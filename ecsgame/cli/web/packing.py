"""`ecsgame pack --web`"""

import os
import sys
from pathlib import Path
from tempfile import TemporaryDirectory
from zipfile import ZIP_DEFLATED, ZIP_STORED, ZipFile, is_zipfile

from ecsgame.cli.game_files import report_files
from ecsgame.cli.outputs import writing
from ecsgame.cli.repacking import replace_packed
from ecsgame.cli.web.bundles import Files, under
from ecsgame.cli.web.contents import Contents
from ecsgame.cli.web.runtime import Runtime
from ecsgame.cli.web.site import page_files, write_files
from ecsgame.data.definition import Definition
from ecsgame.errors import EcsGameError

# By this, an earlier zip of ours is told from one that the maker made.
ZIP_MARK = b"Made by ecsgame pack --web"
UNCOMPILED = (
    "The engine goes in as source, so the game will run several times slower than it could. To compile it, "
    "run scripts/build_web.py in a checkout of ecsgame, or give --engine its wheel for the browser."
)


def pack_for_web(definition: Definition, destination: Path, wheel: Path | None) -> None:
    archive = destination.with_name(f"{destination.name}.zip")
    _refuse_anothers(archive)
    contents = Contents(definition)
    report_files(contents.own, contents.shipped)
    for font in contents.fonts.values():
        print(f"Letters of {font} go in, for texts that need them. See that its licence allows that.")
    print(f"Packing {definition.settings.title} for the browser.", file=sys.stderr)
    with writing(destination), TemporaryDirectory() as scratch:
        runtime = Runtime(wheel)
        files = page_files(definition, destination.name, contents, runtime)
        files |= under(runtime.name, runtime.files)
        write_files(files, Path(scratch, "site"))
        replace_packed(Path(scratch, "site"), destination)
    with writing(archive):
        _write_zip(files, archive)
    if not runtime.is_compiled:
        print(UNCOMPILED, file=sys.stderr)
    print(f"Made {destination} for any web server, and {archive} ({archive.stat().st_size / 1e6:.1f} MB).")


def _refuse_anothers(archive: Path) -> None:
    if is_zipfile(archive):
        with ZipFile(archive) as opened:
            if opened.comment == ZIP_MARK:
                return
    if os.path.lexists(archive):
        raise EcsGameError(f"{archive} exists, and `pack` did not make it. Move it, or choose another --out.")


def _write_zip(files: Files, archive: Path) -> None:
    """With index.html at its top, as itch.io wants it."""
    with TemporaryDirectory(dir=archive.parent, prefix=".") as scratch:
        with ZipFile(Path(scratch, "new"), "w") as opened:
            opened.comment = ZIP_MARK
            for path, data in files.items():
                opened.writestr(path, data, ZIP_STORED if path.endswith(".bin") else ZIP_DEFLATED)
        Path(scratch, "new").replace(archive)
