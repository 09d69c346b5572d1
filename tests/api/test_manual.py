"""The manual's five examples run, and do what it says."""

import re
from pathlib import Path

import pytest

from tests.support import entry, sitemap, write_text

DOCS = Path(__file__).parents[2] / "docs"
EXAMPLES = re.findall(r"```python(.*?)```", (DOCS / "python.md").read_text("utf-8"), re.S)
RECIPE = 'version = 1\n[[step]]\noperation = "set"\nwhere = "path:/blog/*"\nfield = "priority"\nvalue = 0.2\n'


@pytest.fixture
def run(site, tmp_path, monkeypatch, capsys):
    def run(number):
        exec(EXAMPLES[number - 1].replace("https://www.example.com", site.url), {})
        return capsys.readouterr().out.replace(site.url, "")

    monkeypatch.chdir(tmp_path)
    text = site.own(sitemap("/", entry("/blog/a", "2019-01-01"), "/thanks"))
    write_text(Path("sitemap.xml"), text)
    write_text(Path("broken.xml"), site.own(sitemap(entry("/a?b&c", priority="0,5"), entry("/b", "soon"))))
    write_text(Path("sitemap-recipe.toml"), RECIPE)
    site.put("sitemap.xml", text.replace("2019", "2018").replace("/thanks", "/old"))
    return run


def test_there_are_five():
    assert len(EXAMPLES) == 5


def test_listing_pages(run):
    assert run(1) == "/blog/a 2018-01-01\n"


def test_repairing_and_fixing(run):
    printed = run(2)
    assert "A bare & was escaped" in printed
    assert "error date-format /b" in printed
    assert "/a?b&amp;c</loc><priority>0.5<" in re.sub(r">\s+<", "><", Path("mended.xml").read_text("utf-8"))


def test_setting_adding_and_removing(run, site):
    run(3)
    saved = Path("sitemap.xml").read_text("utf-8").replace(site.url, "")
    assert re.findall("<loc>(.*?)<", saved) == ["/", "/blog/a", "/contact", "/pricing"]
    assert [saved.count(value) for value in (">0.3<", ">yearly<", ">2025-03-14<")] == [1, 1, 1]


def test_replaying_a_recipe(run):
    assert "changed 1 row" in run(4)
    assert "<priority>0.2</priority>" in Path("sitemap.xml").read_text("utf-8")


def test_comparing(run):
    assert run(5).splitlines() == [
        "changed /blog/a lastmod 2018-01-01 2019-01-01",
        "added /thanks loc None /thanks",
        "removed /old loc /old None",
    ]
