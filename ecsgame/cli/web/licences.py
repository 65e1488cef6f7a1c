"""The notices that must go with the runtime."""

from collections.abc import Iterable
from importlib import metadata

from ecsgame.cli.web.downloads import PYODIDE, WHEELS

OPENING = f"""\
This game runs on Pyodide {PYODIDE}, under the Mozilla Public License 2.0. Its source is at
https://github.com/pyodide/pyodide. It contains CPython, under the licence at
https://docs.python.org/3/license.html. The font Inter is under the SIL Open Font License 1.1.
"""


def licences(modules: Iterable[str]) -> str:
    """Of ecsgame, the pinned wheels, and the installed packages that have these modules."""
    owners = metadata.packages_distributions()
    names = {"ecsgame", *WHEELS, *(name for module in modules for name in owners.get(module, ()))}
    texts = [OPENING]
    for package in filter(None, (next(iter(metadata.distributions(name=it)), None) for it in sorted(names))):
        for file in package.files or ():
            if file.parts[0].endswith(".dist-info") and file.name.startswith(("LICEN", "COPYING")):
                texts.append(f"==== {package.name}\n\n{file.read_binary().decode(errors='replace')}")
    return "\n".join(texts)
