"""Many files as one download. hosts/web/page/bundles.js reads them."""

import hashlib
import json
import sys
from collections.abc import Callable, Iterable
from fnmatch import fnmatchcase
from pathlib import Path
from tempfile import NamedTemporaryFile
from zipfile import ZipFile

from ecsgame.cli.web.downloads import cache_folder

if sys.version_info >= (3, 14):
    from compression import zstd
else:
    from backports import zstd

Files = dict[str, bytes]
COMPRESSED_KEPT = 40


def bundle(files: Files) -> bytes:
    # Files of a kind lie together, which compresses better.
    paths = sorted(files, key=lambda path: (path.rpartition(".")[2], path))
    sizes = json.dumps({path: len(files[path]) for path in paths}).encode()
    return b"".join([sizes, b"\n", *(files[path] for path in paths)])


def under(folder: str, files: Files) -> Files:
    return {f"{folder}/{path}": data for path, data in files.items()}


def files_in_zip(archive: Path | ZipFile, leaving: Iterable[str] = ()) -> Files:
    with archive if isinstance(archive, ZipFile) else ZipFile(archive) as opened:
        names = (it for it in opened.namelist() if not it.endswith("/"))
        return {it: opened.read(it) for it in names if not any(fnmatchcase(it, out) for out in leaving)}


def squeezed(data: bytes) -> bytes:
    """Zstandard, which only Python can undo, once it runs."""
    return zstd.compress(data, 19)


def remembering(compress: Callable[[bytes], bytes], data: bytes) -> bytes:
    """Compressing the runtime takes many seconds, and it seldom changes."""
    folder = cache_folder() / "compressed"
    path = folder / hashlib.sha256(data).hexdigest()
    if path.exists():
        path.touch()
        return path.read_bytes()
    folder.mkdir(exist_ok=True)
    for old in sorted(folder.iterdir(), key=lambda it: it.stat().st_mtime)[:-COMPRESSED_KEPT]:
        old.unlink(missing_ok=True)
    with NamedTemporaryFile(dir=folder, delete=False) as file:
        file.write(compressed := compress(data))
    Path(file.name).replace(path)
    return compressed
