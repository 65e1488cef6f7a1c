"""A recording gives one digest everywhere. tests/web has the browser's part."""

import os
import re
import sys

import pytest

from tests.digests import replayed_otherwise

pytestmark = pytest.mark.compiled_only

# What only draws or sounds may use the platform's maths.
DRAWING = re.compile(r"^(maths|render|tools|hosts|playtest)\b|/(lighting|lines)/|painter|slice|voices")
PLATFORMS_MATHS = re.compile(r"(\bmath c?import .*\b|\bmath\.)(sin|cos|tan|asin|acos|atan2?|exp|pow|log)\b")


def python_for(variable):
    return os.environ.get(variable) or pytest.skip(f"a script in scripts/ sets {variable}")


def test_the_simulation_does_not_use_the_platforms_maths(request):
    package = request.config.rootpath / "ecsgame"
    sources = [*package.rglob("*.py"), *package.rglob("*.pxd"), *package.with_name("games").rglob("*.py")]
    users = [it for it in sources if PLATFORMS_MATHS.search(it.read_text("utf-8"))]
    names = [it.relative_to(package.parent).as_posix().removeprefix("ecsgame/") for it in users]
    assert [name for name in names if not DRAWING.search(name)] == []


def test_uncompiled_and_under_another_hash_seed(request, tmp_path):
    environment = os.environ | {"PYTHONHASHSEED": "2", "PYTHONPATH": f"tests/uncompiled{os.pathsep}."}
    assert replayed_otherwise(sys.executable, tmp_path, cwd=request.config.rootpath, env=environment) == []


def test_on_windows(tmp_path):
    assert replayed_otherwise(python_for("ECSGAME_WINDOWS_PYTHON"), tmp_path, cwd=tmp_path) == []


def test_on_windows_compiled(tmp_path):
    built = python_for("ECSGAME_MINGW_BUILD")
    assert replayed_otherwise(python_for("ECSGAME_WINDOWS_PYTHON"), tmp_path, compiled=True, cwd=built) == []


def test_on_arm(tmp_path):
    assert replayed_otherwise(python_for("ECSGAME_ARM_PYTHON"), tmp_path, cwd=tmp_path) == []
