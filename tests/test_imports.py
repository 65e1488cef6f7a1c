"""Import-linter checks the layers. It cannot see a circle within one."""

import subprocess
import sys
from graphlib import TopologicalSorter

import grimp
import pytest


@pytest.mark.compiled_only
def test_no_modules_import_each_other_even_for_types():
    graph = grimp.build_graph("ecsgame", cache_dir=None)
    imports = {module: graph.find_modules_directly_imported_by(module) for module in graph.modules}
    # A circle raises CycleError, which lists its modules.
    order = list(TopologicalSorter(imports).static_order())
    assert order.index("ecsgame.core.schedule") < order.index("ecsgame.world")


@pytest.mark.compiled_only
def test_a_game_does_not_wait_for_libraries_and_readers_that_it_never_uses():
    program = (
        "import sys; from ecsgame.cli.main import main; import ecsgame.tools.playing\n"
        "main(['run', 'shooter', '--headless', '--ticks', '1']); print(*sys.modules)"
    )
    loaded = subprocess.check_output([sys.executable, "-c", program], text=True).split()
    assert "ecsgame.world" in loaded
    assert {"numpy", "pydantic", "ecsgame.formats.tiled.model", "ecsgame.features.levels.state"}.isdisjoint(
        loaded
    )
