"""import-linter keeps the packages in layers. This keeps the modules within them out of circles."""

from graphlib import TopologicalSorter

import grimp


def test_no_modules_import_each_other_in_a_circle():
    """Imports inside functions and under TYPE_CHECKING count too. A CycleError names the circle."""
    graph = grimp.build_graph("skirmish", cache_dir=None)
    imports = {module: graph.find_modules_directly_imported_by(module) for module in graph.modules}
    order = list(TopologicalSorter(imports).static_order())
    assert order.index("skirmish.ui.app") < order.index("skirmish.ui.menu")
