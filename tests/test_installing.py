"""The package as a user installs it, away from the checkout."""

import json
import os
import shutil
import subprocess
import sys
import tarfile
import zipfile
from pathlib import Path

import pytest

from ecsgame import Game

ROOT = Path(__file__).resolve().parent.parent

pytestmark = pytest.mark.compiled_only


def run(*command, **options):
    result = subprocess.run(list(map(str, command)), capture_output=True, text=True, **options)
    assert result.returncode == 0, result.stdout + result.stderr
    return result


def install(source, folder, **environment):
    """Installs into `folder` alone, and returns a function that runs Python with that ecsgame."""
    options = ["--quiet", "--no-deps", "--no-build-isolation", "--no-cache-dir", f"--target={folder}"]
    run(sys.executable, "-m", "pip", "install", *options, source, env=os.environ | environment)
    return lambda *arguments: run(sys.executable, *arguments, cwd=folder)


def assert_shooter_plays(python):
    result = python("-m", "ecsgame", "run", "shooter", "--headless", "--screenshot", "a.png", "--dump", "-")
    game = Game.load("shooter")
    game.step(600)
    assert json.loads(result.stdout)["digest"] == game.world.digest()
    assert "site" in python("-c", "import ecsgame; print(ecsgame.__file__)").stdout
    return result.stderr


@pytest.fixture(scope="module")
def repository(tmp_path_factory):
    """A git repository of the working tree as it is now."""
    folder = tmp_path_factory.mktemp("repository")
    for name in run("git", "ls-files", "-z", "-co", "--exclude-standard", cwd=ROOT).stdout.split("\0"):
        if (ROOT / name).is_file():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(ROOT / name, folder / name)
    for command in (
        "init -q",
        "add -A",
        "-c user.name=test -c user.email=test@example.invalid commit -qm all",
    ):
        run("git", *command.split(), cwd=folder)
    return folder


def test_a_wheel_built_from_the_sdist_is_whole_compiled_and_typed(repository, tmp_path):
    # Unoptimised, as only the packaging is in question here.
    environment = os.environ | {"ECSGAME_REQUIRE_COMPILER": "1", "CFLAGS": "-O0"}
    run(sys.executable, "-m", "build", "--no-isolation", f"--outdir={tmp_path}", repository, env=environment)
    (sdist,), (wheel,) = tmp_path.glob("*.tar.gz"), tmp_path.glob("*.whl")
    shipped = ["games/shooter/game.toml", "games/twin_boxes/game.py", "assets/plane.png", "ecsgame/py.typed"]
    with tarfile.open(sdist) as source, zipfile.ZipFile(wheel) as built:
        for names in (source.getnames(), built.namelist()):
            assert [it for it in shipped if not any(name.endswith(it) for name in names)] == []
        assert {name.split("/")[0].split("-")[0] for name in built.namelist()} == {"ecsgame"}
    python = install(wheel, tmp_path / "site")
    assert "slower" not in assert_shooter_plays(python)
    python("-m", "ecsgame", "new", tmp_path / "fresh")

    program = tmp_path / "fresh" / "typed.py"
    program.write_text(
        "from ecsgame import Game, Position, Velocity\n"
        "world = Game.load('shooter').world\n"
        "reveal_type(world.get(1, Position).x)\n"
        "for entity, (position, velocity) in world.query(Position, Velocity): reveal_type(velocity)\n"
    )
    environment = os.environ | {"PYTHONPATH": str(tmp_path / "site")}
    revealed = run(
        sys.executable, "-m", "mypy", "--strict", program.name, cwd=program.parent, env=environment
    )
    assert 'float"' in revealed.stdout and 'motion.Velocity"' in revealed.stdout


def test_with_no_compiler_it_installs_from_git_and_says_once_that_it_is_slower(repository, tmp_path):
    python = install(
        f"git+{repository.as_uri()}", tmp_path / "site", CC="no-such-cc", ECSGAME_REQUIRE_COMPILER=""
    )
    assert assert_shooter_plays(python).count("slower") == 1


@pytest.mark.parametrize("compiler", [{}, {"CC": "no-such-cc"}], ids=["with a compiler", "with none"])
def test_the_source_is_translated_to_c_only_where_that_can_be_compiled(compiler):
    program = (
        "import runpy, setuptools, Cython.Build\n"
        "setuptools.setup = dict\n"
        "Cython.Build.cythonize = lambda *_, **__: print('translated')\n"
        "runpy.run_path('setup.py')"
    )
    environment = os.environ | {"ECSGAME_REQUIRE_COMPILER": ""} | compiler
    assert ("translated" in run(sys.executable, "-c", program, cwd=ROOT, env=environment).stdout) != bool(
        compiler
    )
