"""Renaming a folder, and seeing that one was renamed."""

import pytest

from editor.checks.checker import Checker
from editor.operations.exchange.comparison import compare
from editor.operations.recipes.steps import Step
from editor.operations.urls.rewrites import RenameFolder
from editor.working.working_copy import WorkingCopy
from tests.support import SITE, document_of, paths_of


def differences(old, new):
    found = compare(document_of(*old), document_of(*new))
    return [" ".join([one.kind, *(e.loc.removeprefix(SITE) for e in (one.old, one.new) if e)]) for one in found]


@pytest.mark.parametrize(
    ("old", "new", "expected"),
    [
        ("/shop/", "store", ["/store", "/store/", "/store/a?b=/shop/", "/shopping/a", "/de/shop/a", "/%EC%83%81/a"]),
        ("/de/", "/", ["/shop", "/shop/", "/shop/a?b=/shop/", "/shopping/a", "/shop/a", "/%EC%83%81/a"]),
        ("/상/", "/new one/", ["/shop", "/shop/", "/shop/a?b=/shop/", "/shopping/a", "/de/shop/a", "/new%20one/a"]),
    ],
)
def test_renaming_touches_that_folder_alone(old, new, expected):
    document = document_of("/shop", "/shop/", "/shop/a?b=/shop/", "/shopping/a", "/de/shop/a", "/%EC%83%81/a")
    document.apply(Step(RenameFolder(old, new)).plan(WorkingCopy(Checker(document))).change)
    assert paths_of(document) == expected


def test_a_renamed_folder_is_moved_pages():
    old = ["/shop/", "/shop/a", "/shop/x/b", "/shop/gone", "/about"]
    assert differences(old, ["/store/", "/store/a", "/store/x/b", "/store/new", "/about"]) == [
        *("moved /shop/ /store/", "moved /shop/a /store/a", "moved /shop/x/b /store/x/b"),
        *("added /store/new", "removed /shop/gone"),
    ]


def test_pages_that_are_all_called_index_html():
    old, new = ([f"/{folder}/{number}/amp/index.html" for number in range(20)] for folder in ("blog", "de/news"))
    assert differences(old, new) == [f"moved {was} {now}" for was, now in zip(old, new, strict=True)]


def test_several_pages_may_move_to_one_and_one_that_joins_a_page_that_stayed_is_removed():
    old = [*(f"/{folder}/red-shoe-{number}" for folder in ("men", "sale") for number in (1, 2)), "/About", "/about"]
    assert differences(old, ["/p/red-shoe-1", "/p/red-shoe-2", "/about"]) == [
        *(f"moved /{folder}/red-shoe-{n} /p/red-shoe-{n}" for n in (1, 2) for folder in ("men", "sale")),
        "removed /About",
    ]


@pytest.mark.parametrize(
    ("old", "new"),
    [
        (["/2023/report"], ["/2024/report"]),
        (["/de/a", "/de/b", "/de/c", "/de/d", "/de/e"], ["/fr/a", "/fr/b", "/de/c", "/de/d", "/de/e"]),
    ],
)
def test_a_few_namesakes_are_no_rename(old, new):
    assert not any(line.startswith("moved") for line in differences(old, new))


def manuals(parent, *names):
    return [f"{parent}/{name}/{page}" for name in names for page in ("", "api", "examples", "start")]


def test_sibling_folders_follow_their_parent_and_are_never_swapped():
    old = [*manuals("/tools", "cpp", "erlang", "js", "perl"), "/tools/js/node"]
    new = [*manuals("/languages", "swift", "js", "erlang", "cpp"), "/languages/cpp/cmake"]
    moved = {line for line in differences(old, new) if line.startswith("moved")}
    assert moved == {f"moved /tools{path} /languages{path}" for path in manuals("", "cpp", "erlang", "js")}


@pytest.mark.parametrize(
    ("old", "new"),
    [
        (manuals("/docs", "go", "perl"), manuals("/docs", "go", "swift")),
        (manuals("/docs", "cpp", "js"), manuals("/docs", "cxx", "javascript")),
        (["/js/intro", "/js/api", "/js/node", "/js/browser"], ["/php/intro", "/php/api", "/php/pear", "/php/laravel"]),
        (["https://de.shop.test/a", "https://fr.shop.test/a"], ["https://it.shop.test/a"]),
    ],
)
def test_what_could_as_well_be_a_sibling_is_not_paired(old, new):
    assert not any(line.startswith("moved") for line in differences(old, new))
