"""Each operation changes only the lines that it must, survives a recipe, and undoes to the same bytes."""

import pytest

from editor.base.errors import SitemapError
from editor.checks.checker import Checker
from editor.files.file_set import joined
from editor.files.file_source import FileSource
from editor.operations.exchange.import_plan import plan_import
from editor.operations.file.fixes import ApplyFix, FixSafely
from editor.operations.file.reformat import Reformat
from editor.operations.items.bulk_edits import ReplaceInDetails, SetDetail
from editor.operations.operation import Run
from editor.operations.recipes.operation_list import OPERATIONS
from editor.operations.recipes.recipe_files import Recipe, read_recipe, recipe_text, replay
from editor.operations.recipes.steps import Step, for_rows
from editor.operations.rows.placement import AddRows, MoveToFile, Reorder
from editor.operations.rows.removal import ApplyCrawl, DeleteRows, MergeDuplicates
from editor.operations.scope import Scope
from editor.operations.urls.alternates import GenerateAlternates, UpdateLinks
from editor.operations.urls.renames import RenamePages
from editor.operations.urls.rewrites import FindAndReplace, MoveSite, RenameFolder, TidyUrls
from editor.operations.values.fields import AddZone, CutToDay, EditCells, Set
from editor.operations.values.priority import Adjust, ByClickDepth, ByDepth, ByNumber, ByRules, PriorityRule
from editor.working.working_copy import WorkingCopy
from tests.extended import declared, video
from tests.support import (
    SITE,
    document_of,
    entry,
    image,
    index_of,
    link,
    reading_of,
    site_of,
    sitemap,
    text_of,
    write_text,
)


def ranked(*priorities, paths=("/", "/a/", "/a/b", "/a/b/c")):
    return sitemap(*(entry(path, priority=value) for path, value in zip(paths, priorities, strict=False)))


def dated(*dates):
    return sitemap(*(entry(f"/{number}", date) for number, date in enumerate(dates)))


def linked(base):
    links = (
        f'{image(f"{base}/a.jpg")}<x:link xmlns:x="{SITE}/ns" href="{base}/de"/><image:caption>{SITE}/</image:caption>'
    )
    text = sitemap(
        entry(f"{base}/a", extra=links),
        f"{SITE}.example/",
        entry("/?to=https://shop.test/".replace("/", f"{base}/", 1)),
    )
    return text.replace("<urlset", f'<?xml-stylesheet href="{base}/s.xsl"?><urlset')


def sheet_of(text):
    return WorkingCopy(Checker(reading_of(text).document))


TIDY = sitemap(
    "  <!-- all -->\n",
    entry("/a", extra=image("x").replace("><image:loc", ">\n      <image:loc").replace("></", ">\n    </")),
)
CASES = [
    (Set("priority", "0,3"), ranked("0.3", None), ranked("0.3", "0.3")),
    (Set("lastmod", ""), dated("2024-05-01"), dated(None)),
    (EditCells({f"{SITE}/a/": {"priority": "high"}}), ranked("1", "1"), ranked("1", "high")),
    (ByClickDepth(["0.9", "0.2"], {SITE: 0, f"{SITE}/a/b": 5}), ranked("1", "1", "1"), ranked("0.9", "1", "0.2")),
    (Adjust("0.1"), ranked("0.2", None, "1", "high"), ranked("0.3", "0.6", "1", "high")),
    (Adjust(-0.2), ranked("0.1", "0.30000000000000004"), ranked("0.0", "0.1")),
    (ByDepth(["1.0", 0.8, "0.5"]), ranked(*[None] * 4), ranked("1.0", "0.8", "0.5", "0.5")),
    (
        ByRules([PriorityRule("path:/a/", "0.9"), PriorityRule("path:/a/b"), PriorityRule("path:/a/*", "0.2")]),
        ranked(*["0.5"] * 4),
        ranked("0.5", "0.9", "0.5", "0.2"),
    ),
    (ByRules([PriorityRule("", "1", "daily")]), sitemap("/a"), sitemap(entry("/a", None, "daily", "1"))),
    (ByNumber(["0.9", "0.1"], {"/": 50, "/a": 0, "/a/%62": 0}), ranked(*[None] * 4), ranked("0.9", "0.1", "0.1", None)),
    (ByNumber(["0.9", "0.1"], {"/": 2, "/a": 1}, True, "0.0"), ranked(*[None] * 3), ranked("0.1", "0.9", "0.0")),
    (CutToDay(), dated("2024-05-01T23:00:00-05:00", "soon"), dated("2024-05-01", "soon")),
    (
        AddZone("+01:00"),
        dated("2024-05-01 10:00", "2024-05-01", "2024-05-01T10:00:00Z"),
        dated("2024-05-01T10:00:00+01:00", "2024-05-01", "2024-05-01T10:00:00Z"),
    ),
    (FindAndReplace(".PHP", "$1\\", match_case=False), sitemap("/a.php", "/aXphp"), sitemap("/a$1\\", "/aXphp")),
    (FindAndReplace(r"/(\d+)/(\w+)", r"/$2-\1", pattern=True), sitemap("/2024/post"), sitemap("/post-2024")),
    (RenameFolder("/blog/", "news"), sitemap("/blog/a", "/blogs"), sitemap("/news/a", "/blogs")),
    (MoveSite("shop.test", "https://new.test/en/"), linked(SITE), linked("https://new.test/en")),
    (
        MoveSite("http://localhost:4000/x", SITE),
        sitemap("http://localhost:4000/x/a", "http://localhost:4000/xy"),
        sitemap("/a", "http://localhost:4000/xy"),
    ),
    (MoveSite(SITE, f"{SITE}/en"), sitemap("/a", "/en/b"), sitemap("/en/a", "/en/b")),
    (
        MoveSite("", SITE),
        sitemap(entry("/a", extra=image(f"{SITE}/i"))).replace(SITE, ""),
        sitemap(entry("/a", extra=image(f"{SITE}/i"))),
    ),
    (TidyUrls("add"), sitemap("/a?x", "/f.pdf", "/v1.2", SITE), sitemap("/a/?x", "/f.pdf", "/v1.2/", "/")),
    (TidyUrls("remove", index_files=True), sitemap("/", "/a/#x", "/b/index.html"), sitemap("/", "/a#x", "/b")),
    (
        TidyUrls("keep", True, ["ref*"], True),
        sitemap("/a?utm_a=1&amp;p=%FC&amp;Ref2=x#y", "/b?gclid=1", "/c?"),
        sitemap("/a?p=%FC", "/b", "/c?"),
    ),
    (DeleteRows(), sitemap("/a"), sitemap()),
    (MergeDuplicates(), sitemap("/a", "/a/", entry("/a", priority="1")), sitemap(entry("/a", priority="1"), "/a/")),
    (
        MergeDuplicates("site", slash=True, case=True, scheme=True, www=True),
        sitemap(entry("http://www.shop.test/A/", extra=image("x")), "/a", "/b"),
        sitemap(entry("/a", extra=image("x")), "/b"),
    ),
    (
        ApplyCrawl(
            [f"{SITE}/0"],
            [f"{SITE}/1"],
            {f"{SITE}/2": f"{SITE}/x", f"{SITE}/x": f"{SITE}/y", f"{SITE}/3": f"{SITE}/4", f"{SITE}/5": f"{SITE}/5"},
            {f"{SITE}/y": "2024-01-01", f"{SITE}/4": "2020-01-01"},
        ),
        dated(None, None, None, None, "2023-01-01", None),
        sitemap(entry("/y", "2024-01-01"), entry("/4", "2023-01-01"), "/5"),
    ),
    (
        AddRows([{"loc": f"{SITE}/n"}, {"loc": f"{SITE}/b"}], f"{SITE}/a"),
        sitemap("/a", "/b"),
        sitemap("/a", "/n", "/b"),
    ),
    (Reorder("priority", True), ranked("0.1", None, "0.9"), ranked("0.9", None, "0.1", paths=("/a/b", "/a/", "/"))),
    (Reformat(), "".join(map(str.strip, TIDY.splitlines())), TIDY),
    (
        GenerateAlternates({"en": "/", "de": "/de/", "fr": "fr.shop.test"}, "en"),
        site_of(entry("/a", extra=link("de", "/old")), "/de/a", "/desk"),
        site_of(
            entry("/a", extra="\n    ".join([link("de", "/de/a"), link("en", "/a"), link("x-default", "/a")])),
            entry("/de/a", extra="\n    ".join([link("en", "/a"), link("de", "/de/a"), link("x-default", "/a")])),
            "/desk",
        ),
    ),
    (
        UpdateLinks({f"{SITE}/b": f"{SITE}/c", f"{SITE}/x": ""}),
        site_of(entry("/a", extra=link("de", "/b") + link("fr", "/x"))),
        site_of(entry("/a", extra=link("de", "/c"))),
    ),
    (MoveToFile("absent.xml"), sitemap("/a"), sitemap("/a")),
    (ByDepth(["1.0"]), ranked("1.00"), ranked("1.00")),
    (RenamePages({f"{SITE}/a": f"{SITE}/b"}), sitemap("/a", "/c"), sitemap("/b", "/c")),
    (SetDetail("video.duration", "1:00"), *(declared(entry("/", extra=video("a", time))) for time in ("5", "60"))),
    (
        ReplaceInDetails("image.*", "/a", "/b"),
        *(declared(entry("/a", extra=image(loc))) for loc in ("/a.jpg", "/b.jpg")),
    ),
    (FixSafely(), ranked("0,1", "7"), ranked("0.1", "7")),
    (ApplyFix("priority-invalid", "clamp"), ranked("7"), ranked("1.0")),
]


@pytest.mark.parametrize(("operation", "before", "expected"), CASES, ids=[type(case[0]).__name__ for case in CASES])
def test_operation(tmp_path, operation, before, expected):
    working = sheet_of(before)
    change = Step(operation).plan(working).change
    working.apply(change)
    assert text_of(working.document) == expected
    working.apply(change.inverse())
    assert text_of(working.document) == before
    write_text(tmp_path / "recipe.toml", recipe_text([Step(operation)]))
    working.apply(replay(working, read_recipe(tmp_path / "recipe.toml")).change)
    assert text_of(working.document) == expected


def test_every_operation_has_a_case():
    assert {type(case[0]) for case in CASES} == set(OPERATIONS.values())


def test_rules_say_how_many_rows_each_takes():
    rules = ByRules([PriorityRule("depth>1", "0.1"), PriorityRule("a", "0.2"), PriorityRule("nothing", "0.3")])
    assert Step(rules).plan(sheet_of(ranked(*[None] * 4))).shares == [2, 1, 0]


def test_deleting_one_of_two_copies_never_deletes_both_on_replay():
    twice = sheet_of(sitemap("/a", "/b", "/a"))
    step = for_rows(twice, DeleteRows(), [2])
    assert step.scope(twice).rows == [2]
    assert step.scope(sheet_of(sitemap("/b", "/a"))).rows == []


def test_replay_reports_idle_steps_and_keeps_newer_dates_but_not_future_ones():
    working = sheet_of(dated("2025-01-01", "2020-01-01", "2999-01-01"))
    steps = [
        Step(Set("lastmod", "2024-01-01")),
        Step(Set("priority", "1"), urls=[f"{SITE}/gone"]),
        Step(CutToDay(), "zzz"),
    ]
    change, report, _ = replay(working, Recipe(steps))
    working.apply(change)
    assert text_of(working.document) == dated("2025-01-01", "2024-01-01", "2024-01-01")
    assert "Kept 1 newer date" in report[0]
    assert ["matched nothing" in line for line in report] == [False, True, True]
    assert f"{SITE}/gone" in report[1]


def test_a_version_1_recipe_as_a_person_types_it(tmp_path):
    (tmp_path / "recipe.toml").write_text(
        'version = 1\n[[step]]\noperation = "set"\nwhere = "path:/0"\nfield = "lastmod"\nvalue = 2024-05-01\n'
        '[[step]]\noperation = "tidy-urls"\ntrailing-slash = "add"\n'
        '[[step]]\noperation = "priority-rules"\nrules = [{ where = "/1", priority = 1 }]\n',
        "utf-8-sig",
    )
    working = sheet_of(dated(None, None))
    working.apply(replay(working, read_recipe(tmp_path / "recipe.toml")).change)
    assert text_of(working.document) == sitemap(entry("/0/", "2024-05-01"), entry("/1/", priority="1.0"))


@pytest.mark.parametrize(
    ("second_step", "message"),
    [
        ('operation = "exec"', "Step 2: “exec” is not an operation"),
        ('operation = "set"\nfield = "priority"\nvalue = 7', r"Step 2 \(set\): “7.0” is not a priority"),
        ('operation = "set"\nfield = "priority"', r"Step 2 \(set\).*value"),
        ('operation = "delete"\nwehre = "x"', r"Step 2 \(delete\).*wehre"),
        ('operation = "delete"\nwhere = "depth>x"', r"Step 2 \(delete\).*depth>2"),
        ('operation = "fix"\nrule = "url-fragment"\nfix = "x"', "It has: remove"),
        ("operation = ", "line 5"),
    ],
)
def test_a_mistake_in_a_recipe_is_named_with_its_step(tmp_path, second_step, message):
    write_text(tmp_path / "recipe.toml", f'version = 1\n[[step]]\noperation = "reformat"\n[[step]]\n{second_step}\n')
    with pytest.raises(SitemapError, match=message):
        read_recipe(tmp_path / "recipe.toml")


def test_a_newer_recipe_is_refused(tmp_path):
    write_text(tmp_path / "recipe.toml", "version = 3")
    with pytest.raises(SitemapError, match="newer Sitemap Editor"):
        read_recipe(tmp_path / "recipe.toml")


PICTURED = entry("/c", extra=image("x"))


@pytest.mark.parametrize(
    ("mode", "counts", "expected"),
    [
        ("add", (1, 0, 2, 0), sitemap(entry("/a", "2024-05-01"), "/b", PICTURED)),
        ("update", (1, 1, 1, 0), sitemap(entry("/a", "2024-05-01", priority="1"), "/b", PICTURED)),
        ("replace", (3, 0, 0, 2), sitemap(entry("/a", priority="1"), "/b", PICTURED)),
    ],
)
def test_import_erases_nothing_with_a_blank_and_declares_namespaces(mode, counts, expected):
    document = document_of(entry("/a", "2024-05-01"), "/b")
    source = reading_of(sitemap(entry("/a", priority="1"), "/b", PICTURED).replace("\n", "").replace("  ", "")).document
    change, *counted, _ = plan_import(document, source, mode)
    document.apply(change)
    assert (tuple(counted), text_of(document)) == (counts, expected)


def test_only_a_run_for_every_page_covers_the_index_too():
    working = WorkingCopy(Checker(joined(reading_of(text).document for text in (index_of("a.xml"), sitemap("/a")))))
    move, pages = MoveSite(SITE, "https://new.test"), working.document.main_rows
    assert move.plan(Run(working, Scope.every_page(working.document))).change.size == 2
    assert move.plan(Run(working, Scope.these_rows(pages))).change.size == 1


def test_media_survive_wherever_rows_of_one_page_become_one():
    one, two = image(f"{SITE}/1.jpg"), image(f"{SITE}/2.jpg")
    crawl = ApplyCrawl(dead=[], noindex=[], redirects={f"{SITE}/old": f"{SITE}/a"}, dates={})
    for operation, second in ((MergeDuplicates(), "/a"), (crawl, "/old")):
        working = WorkingCopy(Checker(document_of(entry("/a", extra=one), entry(second, extra=two))), [FileSource()])
        working.apply(Step(operation).plan(working).change)
        assert text_of(working.document) == sitemap(entry("/a", extra=f"{one}\n    {two}"))
    document = document_of("/b")
    document.apply(plan_import(document, document_of(entry("/a", extra=one), entry("/a", extra=two)), "add").change)
    assert text_of(document) == sitemap("/b", entry("/a", extra=f"{one}\n    {two}"))
