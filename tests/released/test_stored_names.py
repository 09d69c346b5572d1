"""Programs and recipes rely on these names, so none may go."""

import gzip
import json
import tomllib
from pathlib import Path

import pytest

import editor
from editor.base.errors import SitemapError
from editor.checks.rule_list import RULES_BY_NAME
from editor.cli.main import commands, main
from editor.formats.common.read_result import ReadOptions
from editor.formats.loader import load_bytes, mapped
from editor.operations.recipes.operation_list import OPERATIONS
from editor.query.filters import Filter
from tests.servers.faulty_site import serve_a_faulty_site
from tests.servers.site import html
from tests.support import SITE, entry, image, sitemap, write_text

RELEASES = [tomllib.loads(path.read_text("utf-8")) for path in sorted(Path(__file__).parent.glob("*/names.toml"))]
SOUND = sitemap("/a", "/b")
# For each kind of repair that `check` reports, a file that needs it.
REPAIRS = {
    "bare-ampersand": sitemap("/a?b&c"),
    "bare-less-than": sitemap("/a<1"),
    "cdata": SOUND.replace("<loc>", "<loc><![CDATA[", 1),
    "character-reference": sitemap("/a&#0;"),
    "code": SOUND.replace("<url>", "<?php include 'more.php' ?>&<url>", 1),
    "comment": sitemap("<!-- a -- b -->", "/a"),
    "control-character": sitemap("/a\x0b"),
    "cut-off": SOUND.removesuffix("</urlset>\n"),
    "declaration": "\n" + SOUND,
    "doctype": SOUND.replace("<urlset", '<!DOCTYPE urlset [<!ENTITY a "b">]><urlset'),
    "encoding": SOUND.encode("utf-16"),
    "escaped": SOUND.replace("<", "&lt;").replace(">", "&gt;"),
    "extra-cells": f"url,priority\n{SITE}/a,0,5\n",
    "extra-tag": SOUND.replace("</url>", "</url></url>", 1),
    "feed": f"<rss><item><link>{SITE}/a</link><b></item></rss>",
    "fold-mark": SOUND.replace("<url", "- <url"),
    "front-matter": "---\nlayout: null\n---\n" + SOUND,
    "gzip": gzip.compress(gzip.compress(SOUND.encode())),
    "merge-conflict": sitemap("<<<<<<< ours\n", "/a", "=======\n", "/b", ">>>>>>> theirs\n"),
    "missing-tag": SOUND.replace("</url>", "", 1),
    "mixed-entries": sitemap("/a", f"<sitemap><loc>{SITE}/more.xml</loc></sitemap>"),
    "namespace": sitemap(entry("/a", extra=image("/a.jpg"))).replace("sitemap-image", "sitemap- image"),
    "quote": f'url,priority\n"{SITE}/a,0.5\n{SITE}/b,0.5\n',
    "root": SOUND + SOUND.partition("\n")[2],
    "tag-case": SOUND.replace("<loc>", "<LOC>", 1),
    "tag-syntax": SOUND.replace("<loc>", "<loc", 1),
    "text-outside-root": "Warning\n" + SOUND,
    "undeclared-prefix": sitemap(entry("/a", extra="<video:video/>")),
    "unknown-entity": sitemap("/&uuml;"),
    "wrong-tag": SOUND.replace("</loc>", "</lastmod>", 1),
}


def offered(table):
    """Each name in this table of any release, with all that was ever listed under it."""
    names = {}
    for release in RELEASES:
        for name, listed in release[table].items():
            names[name] = sorted({*names.get(name, ()), *listed})
    return names


def test_the_package_offers_its_version():
    assert "__version__" in editor.__all__


@pytest.mark.parametrize(("rule", "fixes"), offered("rules").items())
def test_rules_and_their_fixes(rule, fixes):
    retired = {"restore"} if rule == "url-unreadable-character" else set()  # recipes that name it still load
    assert set(fixes) - retired <= {fix.name for fix in RULES_BY_NAME[rule].fixes}


@pytest.mark.parametrize(("operation", "fields"), offered("operations").items())
def test_operations_and_their_fields(operation, fields):
    assert set(fields) <= set(OPERATIONS[operation].__struct_encode_fields__)


@pytest.mark.parametrize(("words", "flags"), offered("commands").items())
def test_commands_and_their_flags(words, flags):
    command = commands
    for word in words.split():
        command = command.get_command(None, word)
    assert set(flags) <= {flag for parameter in command.params for flag in parameter.opts}


@pytest.mark.parametrize("key", offered("filters")["keys"])
def test_filter_terms(key):
    with pytest.raises(SitemapError, match="Write it like"):  # rather than "is not a filter"
        Filter(f"{key}:")


@pytest.mark.parametrize("state", offered("filters")["states"])
def test_states_of_a_page(state):
    assert Filter(f"status:{state}").text == f"status:{state}"


@pytest.mark.parametrize(("kind", "content"), REPAIRS.items(), ids=REPAIRS)
def test_kinds_of_repair(kind, content):
    reading = mapped(load_bytes(content if isinstance(content, bytes) else content.encode()), ReadOptions())
    assert kind in {repair.kind for repair in reading.repairs}


def test_keys_of_the_check_report(site, tmp_path, capsys):
    site.pages["/a?b&c"] = html()
    write_text(path := tmp_path / "in.xml", site.own(sitemap("/a?b&c")))
    assert main(["check", str(path), "--json", "--live"]) == 1
    report = json.loads(capsys.readouterr().out)
    assert report["files"][0].keys() >= {"path", "kind", "entries", "encoding"}
    assert report["repairs"][0].keys() >= {"path", "kind", "line", "message"}
    assert report["problems"][0].keys() >= {"path", "rule", "severity", "row", "field", "line", "message", "value"}
    assert report["pages"][0].keys() >= {"url", "state", "code", "detail", "target", "modified"}


def test_keys_of_the_diff_report(tmp_path, capsys):
    changed = entry("/b", "2024-05-01", "daily", "0.1", image("/b.jpg"))
    write_text(old := tmp_path / "old.xml", sitemap("/a", "/b", "/c"))
    write_text(new := tmp_path / "new.xml", sitemap(changed, "/c/", "/d"))
    assert main(["diff", str(old), str(new), "--json"]) == 1
    report = json.loads(capsys.readouterr().out)
    assert (report["added"], report["removed"]) == ([f"{SITE}/d"], [f"{SITE}/a"])
    assert report["moved"] == [{"from": f"{SITE}/c", "to": f"{SITE}/c/"}]
    assert report["changed"][0].keys() >= {"loc", "lastmod", "changefreq", "priority", "extensions"}
    assert report["changed"][0]["priority"] == {"old": None, "new": "0.1"}


def test_keys_of_the_audit_report(site, tmp_path, capsys):
    write_text(path := tmp_path / "in.xml", serve_a_faulty_site(site))
    assert main(["audit", str(path), "--json"]) == 1
    report = json.loads(capsys.readouterr().out)
    assert report.keys() >= {"site", "finished", "notes", "missing", "orphans", "cuts"}
    for group in ("dead", "soft_404", "redirected", "non_canonical", "noindex", "blocked", "unchecked", "broken_links"):
        assert report[group][0].keys() >= {"url", "code", "target", "detail", "linked_from"}
    assert report["dates"][0].keys() >= {"url", "listed", "found", "source"}
