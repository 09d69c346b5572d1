"""`editor.Sitemap`: what it takes, what it gives, and that it saves with the guards of the command line."""

import gzip
import json
import subprocess
import sys
from datetime import date, datetime
from pathlib import Path

import pytest

from editor import Sitemap, SitemapError
from editor.files import originals
from tests.support import SITE, entry, index_of, sitemap, write_text

TEXT = sitemap(entry("/", priority="1.0"), entry("/blog/a", "2024-05-01"), "/blog/b")


@pytest.fixture
def path(tmp_path):
    write_text(file := tmp_path / "sitemap.xml", TEXT)
    return file


@pytest.fixture
def index(tmp_path):
    write_text(tmp_path / "pages.xml", sitemap("/"))
    write_text(tmp_path / "posts.xml", sitemap("/blog/a"))
    write_text(file := tmp_path / "index.xml", index_of("pages.xml", "posts.xml"))
    return file


def paths_in(opened):
    return [page["loc"].removeprefix(SITE) for page in opened]


def test_a_path_a_name_and_bytes_give_the_same_pages(path):
    for source in (path, str(path), TEXT.encode(), gzip.compress(TEXT.encode())):
        assert paths_in(Sitemap(source)) == ["/", "/blog/a", "/blog/b"]


def test_records_are_plain_data(path):
    write_text(path, sitemap(entry("/a?b&c", priority="high")))
    opened = Sitemap(path)
    pages, repairs, problems = json.loads(json.dumps([opened.pages(), opened.repairs(), opened.problems()]))
    assert pages == [
        {"loc": f"{SITE}/a?b&c", "lastmod": None, "changefreq": None, "priority": "high", "file": path.name}
    ]
    assert [(list(repair), repair["kind"]) for repair in repairs] == [
        (["file", "line", "kind", "message"], "bare-ampersand")
    ]
    assert list(problems[0]) == ["file", "row", "loc", "rule", "severity", "message", "value"]
    assert [(found["row"], found["rule"], found["value"]) for found in problems] == [(1, "priority-invalid", "high")]


def test_saving_changes_only_what_was_set_and_can_be_repeated(path):
    opened = Sitemap(path)
    for priority in ("0.5", "0.6"):
        assert opened.set(urls=["/"], priority=priority) == 1
        opened.save()
        assert path.read_text("utf-8") == TEXT.replace(">1.0<", f">{priority}<")


def test_the_pages_are_chosen_once_for_all_the_values(path):
    opened = Sitemap(path)
    assert opened.set("lastmod:2024", lastmod=None, priority=0.1 + 0.2) == 1
    assert [(page["lastmod"], page["priority"]) for page in opened.pages("/blog/a")] == [(None, "0.3")]


@pytest.mark.parametrize("values", [{}, {"loc": "/x"}, {"prio": 1}, {"lastmod": "2024-05-01", "priority": 7}])
def test_a_wrong_setting_changes_nothing(path, values):
    opened = Sitemap(path)
    with pytest.raises(SitemapError):
        opened.set(**values)
    assert opened.pages() == Sitemap(path).pages()


def test_rows_of_a_table_are_added_once_each(path):
    opened = Sitemap(path)
    rows = [
        {"loc": "/new", "lastmod": datetime.fromisoformat("2025-03-14"), "priority": float("nan"), "clicks": 7},
        {"loc": f"{SITE}/new"},
        {"loc": "/blog/a", "priority": 0.1},
        {"loc": "/newer", "lastmod": date(2025, 3, 15)},
    ]
    assert (opened.add(rows), opened.add("/newest")) == (2, 1)
    assert [(page["lastmod"], page["priority"]) for page in opened.pages("/new")] == [
        ("2025-03-14", None),
        ("2025-03-15", None),
        (None, None),
    ]


def test_a_new_sitemap_needs_a_site_for_paths_and_a_path_to_be_saved(tmp_path):
    with pytest.raises(SitemapError, match="site="):
        Sitemap().add("/a")
    (new := Sitemap(site=SITE)).add("/a")
    with pytest.raises(SitemapError, match="needs a path"):
        new.save()
    new.save(tmp_path / "new.xml.gz")
    assert paths_in(Sitemap(tmp_path / "new.xml.gz")) == ["/a"]


def test_no_slip_removes_every_page(path):
    opened = Sitemap(path)
    for where in ("", " ", "pth:/blog/*", "/", f"{SITE}/", "priority > 0.5", ["/blog/a"], None):
        with pytest.raises(SitemapError):
            opened.remove(where)
    assert (opened.remove(urls=[]), opened.remove(urls="/blog/a"), opened.remove("path:/*")) == (0, 1, 2)
    with pytest.raises(SitemapError, match="no pages"):
        opened.save()
    assert path.read_text("utf-8") == TEXT


def test_fixes_that_guess_wait_to_be_asked_for():
    opened = Sitemap(sitemap(entry("/a", priority="0,5"), entry("/b", priority="7")).encode())
    assert (opened.fix(), len(opened.problems())) == ({"priority-invalid": 1}, 1)
    assert (opened.fix(unsafe=True), opened.problems()) == ({"priority-invalid": 1}, [])


def test_an_index_is_edited_as_one_and_only_the_changed_sitemap_is_written(index):
    opened, untouched = Sitemap(index), index.with_name("pages.xml").stat().st_mtime_ns
    assert [page["file"] for page in opened] == ["pages.xml", "posts.xml"]
    opened.set("/blog/", priority=0.2)
    opened.save()
    assert "0.2" in index.with_name("posts.xml").read_text("utf-8")
    assert index.with_name("pages.xml").stat().st_mtime_ns == untouched


def test_a_sitemap_that_an_index_lacks_is_logged(index, caplog):
    index.with_name("posts.xml").unlink()
    assert paths_in(Sitemap(index)) == ["/"]
    assert "posts.xml" in caplog.text


def test_another_programs_change_is_not_overwritten(path):
    opened = Sitemap(path)
    write_text(path, theirs := sitemap("/theirs"))
    with pytest.raises(SitemapError, match="Another program"):
        opened.save()
    assert path.read_text("utf-8") == theirs


def test_a_damaged_original_is_kept(path):
    write_text(path, damaged := TEXT.replace("</url>", ""))
    Sitemap(path).save()
    assert originals.latest(path).read_text("utf-8") == damaged


@pytest.mark.parametrize(
    ("name", "text"),
    [("sitemap.xml", sitemap("/a", "/b", "/<?php echo $page ?>")), ("pages.csv", f"URL,Notes\n{SITE}/a,Ask Sales\n")],
)
def test_code_and_a_table_with_other_columns_are_not_overwritten(tmp_path, name, text):
    write_text(file := tmp_path / name, text)
    with pytest.raises(SitemapError, match="another name"):
        Sitemap(file).save()
    assert file.read_text("utf-8") == text


def test_letters_that_do_not_fit_the_encoding_are_refused_until_it_is_named(path):
    path.write_bytes(sitemap("/café", "/crème-brûlée").encode("cp1252"))
    with pytest.raises(SitemapError, match='encoding="'):
        Sitemap(path)
    (opened := Sitemap(path, encoding="cp1252")).save()
    assert paths_in(opened) == paths_in(Sitemap(path)) == ["/café", "/crème-brûlée"]


def test_save_goes_to_the_opened_file_after_a_change_of_folder(path, monkeypatch):
    monkeypatch.chdir(path.parent)
    (opened := Sitemap(path.name)).remove("/blog/")
    monkeypatch.chdir(path.parent.parent)
    opened.save()
    assert (paths_in(Sitemap(path)), Path(path.name).exists()) == (["/"], False)


def test_a_moved_page_has_both_addresses():
    old, new = (Sitemap(sitemap(page).encode()) for page in ("/a", entry("/a/", priority="0.1")))
    assert [tuple(record.values())[1:] for record in old.compare(new)] == [
        ("moved", "loc", f"{SITE}/a", f"{SITE}/a/"),
        ("changed", "priority", None, "0.1"),
    ]


def test_qt_is_never_loaded(path):
    script = "import sys, editor; editor.Sitemap(sys.argv[1]).save(); sys.exit('PySide6' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", script, path]).returncode == 0


def test_fixes_that_would_delete_every_row_are_not_made():
    opened = Sitemap(sitemap("<url><loc></loc></url>").encode())
    with pytest.raises(SitemapError, match="empty"):
        opened.fix(unsafe=True)
    assert len(opened) == 1


def test_a_broken_url_means_its_own_row_and_not_the_page_that_it_resembles():
    opened = Sitemap(sitemap("/about", "/b", "<url><loc>about</loc></url>").encode())
    assert opened.remove(urls=[found for found in opened.problems() if found["severity"] == "error"]) == 1
    assert paths_in(opened) == ["/about", "/b"]


class Table:
    """Iterates over the names of its columns, as a DataFrame does."""

    columns = ("loc", "priority")

    def __iter__(self):
        return iter(self.columns)


class DataFrame(Table):
    iterrows = None

    def to_dict(self, orient):
        return [{"loc": "/new", "priority": 0.4}] if orient == "records" else {}


def test_a_data_frame_is_taken_by_its_rows(path):
    opened = Sitemap(path)
    assert (opened.add(DataFrame()), opened.pages(urls=DataFrame())[0]["priority"]) == (1, "0.4")
    assert ("/new" in opened, f"{SITE}/new" in opened, "/priority" in opened) == (True, True, False)


@pytest.mark.parametrize(
    "pages",
    [
        Table(),
        None,
        [True],
        [("/a", 0.5)],
        {"loc": ["/a", "/b"]},
        {"url": "/a"},
        "/x\n/y",
        [None],
        {"loc": "/a", "lastmod": datetime.fromisoformat("2025-03-14T10:00")},
    ],
)
def test_what_is_no_list_of_pages_adds_none(path, pages):
    opened = Sitemap(path)
    with pytest.raises(SitemapError):
        opened.add(pages)
    assert len(opened) == 3


def test_a_file_that_is_cut_off_and_a_url_that_is_not_listed_are_logged(caplog):
    assert Sitemap(TEXT[:-40].encode()).remove(urls=["/typo"]) == 0
    assert "cut off" in caplog.text
    assert "/typo" in caplog.text


def test_an_index_without_its_sitemaps_is_not_taken_for_pages(index):
    with pytest.raises(SitemapError, match="none of its sitemaps"):
        Sitemap(index.read_bytes())


def test_an_index_replaces_an_earlier_copy_of_itself_but_no_other_file(index, tmp_path):
    (out := tmp_path / "out").mkdir()
    write_text(out / "posts.xml", "Somebody else's")
    with pytest.raises(SitemapError, match="would overwrite"):
        Sitemap(index).save(out / "index.xml")
    assert [file.read_text("utf-8") for file in out.iterdir()] == ["Somebody else's"]
    (out / "posts.xml").unlink()
    for _ in range(2):
        Sitemap(index).save(out / "index.xml")
    assert Sitemap(index).compare(out / "index.xml") == []


@pytest.mark.parametrize(
    ("source", "options", "cause"), [("absent.xml", {}, "absent.xml"), (b"", {"date_order": "DMY"}, "dmy")]
)
def test_a_slip_in_opening_is_named(source, options, cause):
    with pytest.raises(SitemapError, match=cause):
        Sitemap(source, **options)


def test_an_index_in_an_old_encoding_is_right_after_saving_some_of_its_sitemaps(index):
    for name, page in (("pages.xml", "/café"), ("posts.xml", "/blog/crème")):
        index.with_name(name).write_bytes(sitemap(page).encode("cp1252"))
    opened = Sitemap(index, encoding="cp1252")
    opened.set("/blog/", priority=0.2)
    opened.save()
    assert paths_in(opened) == ["/café", "/blog/crème"]
