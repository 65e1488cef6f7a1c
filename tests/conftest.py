from textwrap import dedent

import pytest
from hypothesis import HealthCheck, settings

from ecsgame import COMPILED, Game
from tests.drawing_fixtures import game_from, image_file, stage  # noqa: F401
from tests.windows import desktop  # noqa: F401

settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, suppress_health_check=[HealthCheck.too_slow]
)
settings.load_profile("seeded")


def pytest_addoption(parser):
    parser.addoption("--all", action="store_true", help="run compiled_only tests even when uncompiled")


def pytest_report_header():
    return f"ecsgame: {'compiled' if COMPILED else 'uncompiled'}"


def pytest_collection_modifyitems(config, items):
    if not COMPILED and not config.getoption("--all"):
        heavy = [item for item in items if item.get_closest_marker("compiled_only")]
        config.hook.pytest_deselected(items=heavy)
        items[:] = [item for item in items if not item.get_closest_marker("compiled_only")]


@pytest.fixture
def shared_files(request):
    """Public maps and sheets that are kept outside the repository, under their own licences."""
    folder = request.config.rootpath.parent / "shared" / "files"
    if not folder.is_dir():
        pytest.skip("the public sample files are not in ../shared/files")
    return folder


@pytest.fixture
def write_game(tmp_path):
    """Writes a game file under a minimal [game] table, with any other files, and returns its folder."""

    def write(text, settings="", **files):
        folder = tmp_path / "demo"
        folder.mkdir(exist_ok=True)
        if "script" in files:
            settings += '\nscript = "game.py"'
            files["game.py"] = files.pop("script")
        files["game.toml"] = f"{dedent(text).strip()}\n[game]\nformat = 1\n{settings}\n"
        for name, content in files.items():
            (folder / name).write_text(dedent(content), encoding="utf-8")
        return folder

    return write


@pytest.fixture
def load(write_game):
    return lambda *arguments, **files: Game.load(write_game(*arguments, **files))
