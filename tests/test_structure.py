"""The code stays easy to enter. import-linter holds the layers; these hold the rest."""

import ast
from pathlib import Path

import grimp

PACKAGE = Path(__file__).parents[1] / "editor"
FILES = sorted(PACKAGE.rglob("*.py"))
MODULE_NAMES = [path.stem for path in FILES if path.stem != "__init__"]


def test_no_module_is_named_by_a_gerund():
    assert [name for name in MODULE_NAMES if name.endswith("ing")] == []


def test_every_package_module_and_public_class_says_what_it_is():
    silent = []
    for path in FILES:
        module = ast.parse(path.read_text("utf-8"))
        classes = [node for node in module.body if isinstance(node, ast.ClassDef) and not node.name.startswith("_")]
        silent += [(path.name, getattr(node, "name", "")) for node in (module, *classes) if not ast.get_docstring(node)]
    assert silent == []


def test_no_two_folders_import_each_other():
    graph = grimp.build_graph("editor", cache_dir=None)

    def folder_of(module):
        return module if graph.find_children(module) else module.rpartition(".")[0]

    imports = {
        (folder_of(importer), folder_of(imported))
        for importer in graph.modules
        for imported in graph.find_modules_directly_imported_by(importer)
    }
    assert [(one, other) for one, other in imports if one < other and (other, one) in imports] == []
