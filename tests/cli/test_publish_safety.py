"""With --yes nobody reads a warning, so `publish` stops before it does harm."""

from pathlib import Path

import pytest

from tests.servers.site import page, redirect
from tests.support import index_of, sitemap, write_text

PAGES = [f"/{number}" for number in range(12)]


@pytest.fixture
def publish(run, site):
    def publish(text, *flags, folder=site.folder):
        write_text(Path("in.xml"), text)
        address = f"{site.url}/sitemap.xml"
        code, _, notes = run(
            "publish", "in.xml", folder, "--public-url", address, "--yes", "--ignore", "url-local-host", *flags
        )
        return code, notes

    return publish


def files_in(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir()}


@pytest.mark.parametrize("consent", [("--force",), ("--max-removed", "50")])
def test_a_collapse(publish, site, consent):
    site.put("sitemap.xml", sitemap(*PAGES))
    before = files_in(site.folder)
    code, notes = publish(site.own(sitemap(*PAGES[6:])))
    assert (code, "6 of the 12 live URLs would go" in notes, files_in(site.folder)) == (2, True, before)
    assert publish(site.own(sitemap(*PAGES[6:])), *consent)[0] == 0


def test_five_pages_may_go(publish, site):
    site.put("sitemap.xml", sitemap(*PAGES))
    assert publish(site.own(sitemap(*PAGES[5:])))[0] == 0


@pytest.mark.parametrize("host", ["http://localhost:4000", "https://staging.shop.test", "http://127.0.0.1:1"])
def test_another_hosts_urls_unless_the_live_sitemap_is_that_hosts_too(publish, site, host):
    for flags in ((), ("--max-removed", "10")):
        code, notes = publish(sitemap(f"{host}/a"), *flags)
        assert (code, "a local or a staging build" in notes, files_in(site.folder)) == (2, True, {})
    assert publish(sitemap(f"{host}/a"), "--force")[0] == 0
    assert publish(sitemap(f"{host}/a", f"{host}/b"))[0] == 0


@pytest.mark.parametrize("code", [403, 500])
def test_a_live_sitemap_that_cannot_be_read(publish, site, tmp_path_factory, code):
    write_text((folder := tmp_path_factory.mktemp("other")) / "sitemap.xml", sitemap("/of-another-site"))
    site.pages["/sitemap.xml"], before = page(code), files_in(folder)
    result, notes = publish(site.own(sitemap("/a")), folder=folder)
    assert (result, str(code) in notes, files_in(folder)) == (2, True, before)


@pytest.mark.parametrize("address", ["/wp-sitemap.xml", "/made-by-a-script"])
def test_a_generated_sitemap_is_not_hidden(publish, site, address):
    site.pages = {"/sitemap.xml": redirect(address), address: page(200, site.own(sitemap("/a")))}
    code, notes = publish(site.own(sitemap("/a", "/b")), "--max-removed", "100")
    assert (code, "would hide it" in notes, files_in(site.folder)) == (2, True, {})


def test_nor_is_a_generated_sitemap_of_an_index(publish, site):
    site.pages["/posts.xml"] = page(200, site.own(sitemap("/a")))
    write_text(Path("posts.xml"), site.own(sitemap("/a", "/b")))
    code, notes = publish(site.own(index_of("posts.xml")))
    assert (code, "posts.xml. A file there would hide it" in notes, files_in(site.folder)) == (2, True, {})


def test_a_file_that_only_bears_the_marks_of_wordpress_is_replaced(publish, site):
    site.put("sitemap.xml", sitemap("<!-- Yoast SEO -->", "/a"))
    assert publish(site.own(sitemap("/a", "/b")))[0] == 0
