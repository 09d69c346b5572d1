"""What release 0.1.0 stored opens whole."""

import json
import os
import shutil
from contextlib import nullcontext
from pathlib import Path

import pytest

from editor.base.errors import SitemapError
from editor.base.progress import no_progress
from editor.cli.main import main
from editor.site.site_folder import SiteFolder
from editor.ui.state.settings import Settings
from editor.ui.table.columns import DATE, IMAGES, LANGUAGES, VIDEOS
from editor.web import indexnow
from editor.web.google import inspection
from editor.web.google.account import OAuthClient, recall_account
from editor.web.publish import publisher, sftp
from editor.web.publish.connector import connect
from editor.web.publish.destination import Access, Destination, NeedsPassphrase, NeedsPassword
from editor.web.publish.publish_history import History
from editor.web.publish.stores import Folder
from tests.extended import declared, video
from tests.support import SITE, entry, image, link, sitemap, text_of, write_text
from tests.ui.driver import choosing, clicking

RELEASE = Path(__file__).parent / "0.1.0"
INDEX = Path("/srv/shop/index.xml")
with_posix_paths = pytest.mark.skipif(os.name != "posix", reason="What was stored is named by POSIX paths.")


@pytest.fixture(autouse=True)
def stored(home, secrets):
    shutil.copytree(RELEASE / "data", home, dirs_exist_ok=True)
    secrets.update(json.loads((RELEASE / "keyring.json").read_text("utf-8")))


@with_posix_paths
def test_settings(app):
    app.menu("File", "New from Site", clicking("Cancel"))  # the first web command moves settings to the profiles
    settings, address, account = Settings(), f"{SITE}/index.xml", "sftp://deploy@shop.test"
    assert settings.recent_files == [INDEX, INDEX.with_name("상품.xml")]
    assert (settings.site_of(INDEX), settings.address_of(INDEX)) == (SITE, address)
    assert SiteFolder(address).profile().destinations[address] == f"{account}/~/public_html"
    assert settings.key_file_of(account) == "/srv/keys/deploy"
    assert settings.fingerprint_of("sftp://shop.test") == "SHA256:abc"
    assert settings.ignored_rules(SITE) == ["url-fragment", "url-non-ascii"]
    assert (settings.connections, settings.fitted_height) == (7, 78)
    assert settings.is_dismissed(INDEX)


def test_the_layout_of_the_window(app):
    for_each_column = image(f"{SITE}/a.jpg") + video("a") + link("en", "/b")
    app.open(declared("/%C3%A9", entry("/b", extra=for_each_column), "/c"))
    assert (app.window.width(), app.window.height()) == (760, 520)
    assert app.table.columnWidth(DATE) == 171
    assert not any(map(app.table.isColumnHidden, (IMAGES, VIDEOS, LANGUAGES)))
    assert app.shown[0] == "/é"
    assert not app.is_shown("Site")


def test_a_recovery_copy(app, windows):
    app.do(lambda: windows.start([]), clicking("Restore", "has 7 rows"))
    app.qtbot.waitUntil(lambda: windows.open[0].page.state.is_open)
    state = windows.open[0].page.state
    document = state.working.document
    copied = sorted((RELEASE / "data" / "recovery").glob("*/*.xml"))
    assert [text_of(document.only(file)) for file in range(3)] == [path.read_text("utf-8") for path in copied]
    assert state.working.paths == [INDEX, INDEX.with_name("pages.xml"), INDEX.with_name("posts.xml")]
    assert [file.address for file in document.files] == [f"{SITE}/{path.name}" for path in state.working.paths]
    assert document.files[0].children == {"/gone.xml": "missing"}
    assert [source.is_damaged_on_disk for source in state.working.sources] == [False, True, True]
    assert state.working.sources[1].front_matter == "---\nlayout: null\n---\n"
    assert state.working.edited_files() == [1, 2]
    assert state.working.checker.chosen_site == SITE


def test_a_recipe_with_every_operation(app):
    recipe = RELEASE / "recipe"
    shutil.copytree(recipe / "before", app.folder, dirs_exist_ok=True)
    app.keys("Ctrl+O", choosing(app.folder / "index.xml"))
    app.menu("Bulk", "Recipes/Apply Recipe", choosing(recipe / "every-operation.toml"), clicking("Apply"))
    document = app.state.working.document
    replayed = {file.name: text_of(document.only(number)) for number, file in enumerate(document.files)}
    assert replayed == {path.name: path.read_text("utf-8") for path in (recipe / "after").iterdir()}


def test_publish_history(tmp_path):
    history = History(f"{SITE}/sitemap.xml")
    publication = history.latest()
    assert publication.destination == "sftp://deploy@shop.test/~/public_html"
    assert history.unannounced() == publication.pages == [f"{SITE}/b"]
    (tmp_path / "sitemap.xml").write_bytes(sitemap("/a", "/b").encode())
    (tmp_path / "extra.xml").write_bytes(sitemap("/a").encode())
    publisher.roll_back(publication, Folder(tmp_path), no_progress)
    assert {path.name: path.read_text("utf-8") for path in tmp_path.iterdir()} == {"sitemap.xml": sitemap("/a")}


def test_a_resume_file(tmp_path, capsys):
    """Every page has its answer, so none is asked."""
    write_text(path := tmp_path / "in.xml", sitemap("/a", "/old", "/gone"))
    resume = shutil.copy(RELEASE / "resume.json", tmp_path)
    assert main(["check", str(path), "--json", "--live", "--resume", resume]) == 1
    pages = json.loads(capsys.readouterr().out)["pages"]
    assert [(page["state"], page["code"]) for page in pages] == [("ok", 200), ("redirect", 301), ("dead", 404)]
    assert (pages[0]["modified"], pages[1]["target"]) == ("2024-05-01T10:00:00+00:00", f"{SITE}/a")


def test_the_inspection_count(monkeypatch):
    monkeypatch.setattr(inspection, "google_day", lambda: "2026-12-01")
    monkeypatch.setattr(inspection, "PER_DAY", 3)
    with pytest.raises(SitemapError, match="used up"):
        inspection.inspect(None, f"{SITE}/", [f"{SITE}/a"], print, no_progress)


def test_the_google_sign_in_and_the_indexnow_key():
    account = recall_account()
    assert account.client == OAuthClient(
        "an-id", "https://accounts.test/auth", "https://accounts.test/token", "a-secret"
    )
    assert account.refresh_token == "a-refresh-token"
    assert indexnow.recall_key(f"{SITE}/sitemap.xml") == "an-indexnow-key"


@with_posix_paths
@pytest.mark.parametrize(
    ("refusal", "secrets_given"),
    [(NeedsPassword(""), ["a-password"]), (NeedsPassphrase("", Path("/srv/keys/deploy")), ["a-passphrase"])],
)
def test_passwords(monkeypatch, refusal, secrets_given):
    def log_in(_destination, access, _progress):
        if given := [*filter(None, [access.password]), *access.passphrases.values()]:
            return nullcontext(given)
        raise refusal

    monkeypatch.setattr(sftp, "connect", log_in)
    with connect(Destination.parse("sftp://deploy@shop.test/"), Access(), no_progress) as given:
        assert given == secrets_given
