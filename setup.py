"""Compiles every module that imports `cython`. Without a C compiler, the same source runs as it is."""

import multiprocessing
import os
import re
import sys
import sysconfig
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory

from Cython.Build import cythonize
from Cython.Compiler import Errors
from setuptools import Distribution, Extension, find_packages, setup
from setuptools.command.build_ext import build_ext
from setuptools.errors import BaseError, CCompilerError

# Holds Cython's support code once, which would otherwise be compiled again into each module.
SHARED_SUPPORT = "ecsgame._cython_support"

DIRECTIVES = {
    "language_level": 3,
    "boundscheck": False,
    "wraparound": False,
    "initializedcheck": False,
    "cdivision": True,
    "auto_pickle": False,
}

# Fused multiply-add would round differently from Python, and digests must agree in both modes.
FLAGS = {
    "msvc": ["/O2", "/fp:precise"],
    "other": ["-O3", "-g0", "-ffp-contract=off", "-fno-math-errno", "-fno-trapping-math"],
}


class BuildAllOrNothing(build_ext):
    """Compiled modules call each other's C functions, so they cannot be mixed with uncompiled ones."""

    def finalize_options(self) -> None:
        super().finalize_options()
        self.parallel = self.parallel or os.cpu_count()

    def build_extensions(self) -> None:
        flags = FLAGS.get(self.compiler.compiler_type, FLAGS["other"])
        if re.search(r"(^|\s)-O", os.environ.get("CFLAGS", "")):
            flags = [flag for flag in flags if not flag.startswith("-O")]
        for extension in self.extensions:
            extension.extra_compile_args = flags
        super().build_extensions()

    def run(self) -> None:
        inplace = self.inplace
        if inplace:
            # An editable install would build in a temporary folder, and so compile everything each time.
            self.build_lib = f"build/lib.{sysconfig.get_platform()}-{sys.implementation.cache_tag}"
        try:
            if not has_compiler():
                raise CCompilerError("there is no C compiler, or it lacks Python's headers")
            super().run()
        except (BaseError, CCompilerError) as error:
            if os.environ.get("ECSGAME_REQUIRE_COMPILER"):
                raise
            self.warn(f"ecsgame will run uncompiled, which is slower: {error}")
            for self.inplace in (False, inplace):
                for extension in self.extensions:
                    Path(self.get_ext_fullpath(extension.name)).unlink(missing_ok=True)
            self.extensions = []


@cache
def has_compiler() -> bool:
    """Asked first, since translating to C takes minutes. A build that requires one finds out by itself."""
    if os.environ.get("ECSGAME_REQUIRE_COMPILER"):
        return True
    with TemporaryDirectory() as scratch:
        source = Path(scratch, "probe.c")
        source.write_text("#include <Python.h>\nvoid *PyInit_probe(void) { return 0; }\n", encoding="utf-8")
        command = build_ext(Distribution({"ext_modules": [Extension("probe", [str(source)])]}))
        command.build_lib = command.build_temp = scratch
        command.ensure_finalized()
        try:
            command.run()
        except (BaseError, CCompilerError):
            return False
    return True


def extensions() -> list[Extension]:
    found = [
        Extension(".".join(source.with_suffix("").parts), [source.as_posix()])
        for source in sorted(Path("ecsgame").rglob("*.py"))
        if re.search(r"^import cython\b", source.read_text(encoding="utf-8"), re.MULTILINE)
    ]
    found.append(Extension(SHARED_SUPPORT, []))
    if not has_compiler():
        return found
    # Cython warns of every dataclass whose base is in another module, though ours has no fields.
    Errors.LEVEL = 3
    return cythonize(
        found,
        build_dir="build/cython",
        compiler_directives=DIRECTIVES,
        shared_utility_qualified_name=SHARED_SUPPORT,
        cache="CYTHON_CACHE_DIR" in os.environ,
        # A process that is not forked would run this file again.
        nthreads=(os.cpu_count() or 0) if multiprocessing.get_start_method() == "fork" else 0,
        quiet=True,
    )


def files_in(folder: str) -> list[str]:
    files = (path for path in Path(folder).rglob("*") if path.is_file())
    return [path.relative_to(folder).as_posix() for path in files if "__pycache__" not in path.parts]


setup(
    packages=[*find_packages(include=["ecsgame*"]), "ecsgame.games", "ecsgame.assets"],
    package_dir={"ecsgame.games": "games", "ecsgame.assets": "assets"},
    package_data={
        "ecsgame": ["py.typed", "**/*.glsl", "cli/templates/*", "hosts/web/page/*"],
        "ecsgame.games": files_in("games"),
        "ecsgame.assets": [name for name in files_in("assets") if not name.endswith(".py")],
    },
    include_package_data=False,
    ext_modules=extensions(),
    cmdclass={"build_ext": BuildAllOrNothing},
)
