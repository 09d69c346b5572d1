"""The code stays easy to enter. import-linter holds the layers; these hold the rest."""

import ast
import tomllib
from collections import Counter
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


def test_no_folder_has_more_modules_than_fit_on_a_screen():
    modules = Counter(path.parent for path in FILES if path.stem != "__init__")
    assert [folder.name for folder, count in modules.items() if count > 21] == []


def test_the_wheel_has_every_package():
    listed = tomllib.loads((PACKAGE.parent / "pyproject.toml").read_text("utf-8"))["tool"]["setuptools"]["packages"]
    assert {".".join(path.parent.relative_to(PACKAGE.parent).parts) for path in FILES} <= set(listed)


def test_no_module_imports_itself_by_way_of_others():
    graph = grimp.build_graph("editor", cache_dir=None)
    upstream = {module: graph.find_upstream_modules(module) for module in graph.modules}
    assert [module for module, used in upstream.items() if any(module in upstream[other] for other in used)] == []
