"""The list of sites that a window begins with."""

import pytest
from PySide6.QtTest import QTest

from editor.cli.main import main
from editor.site.site_folder import SiteFolder
from editor.ui.panels.home.site_card import SiteCard
from editor.ui.table.columns import PRIORITY
from editor.web import indexnow, vault
from editor.web.publish.destination import Destination
from editor.web.publish.publish_history import History
from tests.support import SITE, stored
from tests.ui.commands.memory.builds import built, click, rebuild, save, today
from tests.ui.driver import LEFT, clicking, said


@pytest.fixture
def path(app):
    app.open(built().replace(SITE, "https://www.other.test").replace("0.5", "high", 1), name="other.xml")
    path = app.open(built())
    app.edit(1, PRIORITY, "0.9")
    save(app)
    return path


def cards(app):
    return {card.accessibleName(): card for card in app.window.findChildren(SiteCard) if card.isVisible()}


def test_each_site_has_its_name_size_problems_and_last_publishing(launch, path):
    History(f"{SITE}/sitemap.xml").add("/srv", {}, {}, [])
    shown = cards(launch())
    assert list(shown) == ["shop.test", "www.other.test"]
    assert all(text in said(shown["shop.test"]) for text in ("6 URLs", "No problems", "Never audited  ·  published"))
    assert "1 error" in said(shown["www.other.test"])


def test_a_click_opens_the_site_and_the_title_names_it(launch, path):
    app = launch()
    app.do(lambda: QTest.mouseClick(cards(app)["www.other.test"], LEFT))
    assert app.window.windowTitle() == "other.xml[*] – www.other.test – Sitemap Editor"


def test_a_site_that_was_built_again_offers_its_edits(launch, path):
    rebuild(path, built("/new"))
    app = launch()
    app.qtbot.waitUntil(lambda: f"Changed on {today()}: 1 of your edits is gone" in said(cards(app)["shop.test"]))
    click(app, "Put Them Back")
    assert (app.column("priority")[1], app.paths[-1]) == ("0.9", "/new")


def test_the_last_version_stands_in_for_a_file_that_is_gone(app, launch, path):
    saved = path.read_bytes()
    app.window.close()
    path.unlink()
    click(app := launch(), "Open Last Version")
    save(app)
    assert path.read_bytes() == saved


def test_forgetting_a_site_leaves_nothing_of_it_and_all_of_the_others(app, launch, path, home, secrets):
    app.window.close()
    for site, account in ((SITE, "own"), ("https://other.test", "shared")):
        with SiteFolder(site).changing_the_profile() as profile:
            profile.destinations = {
                f"{site}/{name}.xml": f"sftp://{name}@server.test/srv" for name in (account, "shared")
            }
    for name in ("own", "shared"):
        vault.keep(Destination.parse(f"sftp://{name}@server.test/srv").account, name)
    indexnow.keep_key(f"{SITE}/sitemap.xml", "a" * 32)
    History(f"{SITE}/sitemap.xml").add("/srv", {"sitemap.xml": built().encode()}, {"sitemap.xml": "x"}, [])
    app = launch()
    app.in_popup(lambda: app.choose("Forget This Site"))
    click(app, "More: shop.test", clicking("Forget It"))
    app.settle()
    assert list(cards(app)) == ["www.other.test"]
    assert list(secrets.values()) == ["shared"]
    assert b"shop.test" not in stored(home)
    assert b"sitemap.xml" not in (home / "settings.ini").read_bytes()
    assert main(["edit", str(path), "--reapply", "--dry-run"]) == 2


def test_a_site_whose_path_another_has_taken_offers_its_last_version(app, launch, path):
    app.open(built().replace(SITE, "https://third.test"))
    app.remember()
    assert "no longer there" in said(cards(launch())["shop.test"])
