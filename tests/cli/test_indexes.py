"""Indexes, splitting and comparing."""

import gzip
import json
from pathlib import Path

import pytest

from editor.cli.main import main
from tests.support import SITE, assert_valid, entry, image, index_of, link, rows_by_lxml, site_of, sitemap, write_text


@pytest.fixture
def cli(tmp_path, monkeypatch, capsys):
    (tmp_path / "site").mkdir()
    monkeypatch.chdir(tmp_path / "site")

    def cli(command, **files):
        for name, content in files.items():
            Path(f"{name}.xml").parent.mkdir(exist_ok=True)
            write_text(Path(f"{name}.xml"), content)
        return main(command.split()), *capsys.readouterr()

    return cli


def test_check_covers_the_children_that_are_beside_the_index(cli):
    listed = (
        "maps/de/a.xml",
        "x/b.xml",
        "x/b.xml",
        "../outside.xml",
        "inner.xml",
        "index.xml",
        "page.xml",
        "linked.xml",
    )
    Path("linked.xml").symlink_to("../outside.xml")
    files = {
        "de/a": sitemap("/1"),
        "b": sitemap("/2", "/1"),
        "../outside": sitemap("/3"),
        "inner": index_of("b.xml"),
        "page": "<html>",
    }
    _, out, err = cli("check index.xml --json", index=index_of(*listed), **files)
    report = json.loads(out)
    assert [(Path(file["path"]).as_posix(), file["kind"]) for file in report["files"]] == [
        ("index.xml", "index"),
        ("de/a.xml", "urlset"),
        ("b.xml", "urlset"),
    ]
    assert [(problem["path"], problem["row"], problem["rule"]) for problem in report["problems"]] == [
        ("index.xml", 3, "url-duplicate"),
        ("index.xml", 4, "url-dot-segments"),
        ("index.xml", 4, "child-missing"),
        ("index.xml", 5, "index-nested"),
        ("index.xml", 6, "index-nested"),
        ("index.xml", 7, "child-unreadable"),
        ("index.xml", 8, "child-missing"),
        ("b.xml", 2, "url-duplicate"),
    ]
    assert "Not in the index's folder: 2 sitemaps" in err


def test_an_index_converts_to_its_pages_or_to_itself(cli):
    pictured = entry("/2", extra=image(f"{SITE}/p.jpg"))
    index = index_of("b.xml", "gone.xml", "a.xml")
    files = {
        "index": index,
        "b": sitemap("/1"),
        "a": sitemap("  <!-- A -->\n", pictured).replace("\n", "").replace("  ", ""),
    }
    assert cli("convert index.xml --to txt -o -", **files)[1] == f"{SITE}/1\n{SITE}/2\n"
    assert cli("convert index.xml -o -")[1] == index
    assert cli("convert index.xml --merge -o -", index=index_of("b.xml", "a.xml"))[1] == sitemap(
        "/1", "  <!-- A -->\n", pictured
    )


def test_a_prefix_that_means_something_else_in_another_file_keeps_its_meaning(cli):
    one, other = (
        sitemap(entry(f"/{name}", extra="<x:y/>")).replace('9">', f'9" xmlns:x="urn:{name}">') for name in "ab"
    )
    merged = cli("convert a.xml b.xml -o -", a=one, b=other)[1]
    assert '<url xmlns:x="urn:b">' in merged


def test_120_000_urls_split_into_valid_files_and_read_back_identical(cli):
    whole = sitemap(*(entry(f"/{number}", priority="0.5") for number in range(120_000)))
    assert cli(f"convert whole.xml -o sitemap.xml --split --base-url {SITE}/maps/", whole=whole)[0] == 0
    children = [Path(f"sitemap-{number}.xml").read_bytes() for number in (1, 2, 3)]
    assert [child.count(b"<url>") for child in children] == [50_000, 50_000, 20_000]
    for child in children:
        assert_valid(child)
    assert f"<loc>{SITE}/maps/sitemap-3.xml</loc>" in Path("sitemap.xml").read_text("utf-8")
    assert_valid(Path("sitemap.xml").read_bytes())
    assert cli("convert sitemap.xml --merge -o -")[1] == whole


def test_split_by_folder_and_size_gzipped(cli):
    whole = sitemap("/", "/blog/", "/blog/a", "/blog/b", "/about", entry("/shop/x", extra=image("y")))
    limit = len(sitemap("/blog/", "/blog/a", entry("/", extra=image("y")))) - len(entry("/", extra=image("y"))) + 45
    cli(f"convert whole.xml -o map.xml --split --by-folder --gzip --max-bytes {limit}", whole=whole)
    parts = {path.name: gzip.decompress(path.read_bytes()) for path in Path().glob("*.gz")}
    assert {name: len(rows_by_lxml(data)) for name, data in parts.items()} == {
        "map-pages.xml.gz": 2,
        "map-blog-1.xml.gz": 2,
        "map-blog-2.xml.gz": 1,
        "map-shop.xml.gz": 1,
    }
    assert max(map(len, parts.values())) <= limit


@pytest.mark.parametrize("table", ["out.csv", "out.xlsx"])
def test_tables_carry_images_and_alternates_both_ways(cli, table):
    elements = [
        image(f"{SITE}/w_1,{SITE}/a.jpg"),
        image(f"{SITE}/b.jpg?a&amp;b"),
        link("de", "/de?x=1"),
        link("en", "/a"),
    ]
    body = entry("/a", extra="\n    ".join(elements)) + entry("/b")
    assert "left out" not in cli(f"convert in.xml -o {table} --with-extensions", **{"in": site_of(body)})[2]
    assert body in cli(f"convert {table} -o -")[1]


def test_diff(cli):
    old = sitemap(
        entry("/same", priority="0.80"),
        "/gone",
        entry("/changed", "2024-01-01"),
        "http://shop.test/Moved/",
        "/pictured",
    )
    new = sitemap(
        "/moved",
        entry("/changed", priority="1"),
        "/new",
        entry("/same", priority="0.8"),
        entry("/pictured", extra=image("x")),
    )
    code, out, _ = cli("diff old.xml new.xml --json --redirects moved.csv", old=old, new=new)
    assert (code, json.loads(out)) == (
        1,
        {
            "added": [f"{SITE}/new"],
            "removed": [f"{SITE}/gone"],
            "changed": [
                {
                    "loc": f"{SITE}/changed",
                    "lastmod": {"old": "2024-01-01", "new": None},
                    "priority": {"old": None, "new": "1"},
                },
                {"loc": f"{SITE}/pictured", "extensions": {"old": None, "new": image("x")}},
            ],
            "moved": [{"from": "http://shop.test/Moved/", "to": f"{SITE}/moved"}],
        },
    )
    assert Path("moved.csv").read_text("utf-8").split() == ["from,to", f"http://shop.test/Moved/,{SITE}/moved"]
    assert cli("diff new.xml tidy.xml", tidy=new.replace("image:", "img:").replace(":image=", ":img="))[:2] == (0, "")


def test_two_indexes_in_a_folder_keep_their_own_children(cli):
    for name in ("map.en", "map.de"):
        cli(f"convert in.xml -o {name}.xml --split", **{"in": sitemap(f"/{name}")})
    assert cli("convert map.en.xml --to txt -o -")[1] == f"{SITE}/map.en\n"


def test_an_index_with_unread_children_is_not_replaced_by_its_pages(cli):
    index = index_of("a.xml", "a.xml?page=2")
    assert cli("convert index.xml --merge -o index.xml", index=index, a=sitemap("/1"))[0] == 2
    assert Path("index.xml").read_text("utf-8") == index


def test_the_order_of_alternates_is_no_difference(cli):
    one, other = link("en", "/a"), link("de", "/b")
    assert (
        cli("diff a.xml b.xml", a=site_of(entry("/a", extra=one + other)), b=site_of(entry("/a", extra=other + one)))[0]
        == 0
    )
