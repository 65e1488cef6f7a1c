import pytest
from hypothesis import HealthCheck, settings

from ecsgame import COMPILED

settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, suppress_health_check=[HealthCheck.too_slow]
)
settings.load_profile("seeded")


def pytest_report_header():
    return f"ecsgame: {'compiled' if COMPILED else 'uncompiled'}"


def pytest_collection_modifyitems(config, items):
    if not COMPILED:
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
