"""Import-linter checks the layers. It cannot see a circle within one."""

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
