import json
import urllib.request
from datetime import date

import msgspec
import pytest

from editor.base.errors import SitemapError
from editor.base.progress import Cancelled, no_progress
from editor.model.pages.figures import Figures
from editor.web.google import console, inspection, replies
from editor.web.google.account import AccessToken, NeedsSignIn, keep_account, read_credentials, recall_account
from editor.web.google.browser_sign_in import sign_in
from editor.web.google.console import Console, NoProperty, property_for
from editor.web.google.replies import Property
from editor.web.transport.client import online
from editor.web.transport.threads import in_a_thread
from tests.servers.google import DESCRIPTION, ROBOT, description
from tests.servers.site import page
from tests.support import SITE, write_text

PROPERTY, MAP = "sc-domain:shop.test", f"{SITE}/maps/a b.xml?x=1"


def browser(url):
    in_a_thread(lambda: urllib.request.urlopen(url).close())


@pytest.fixture
def ask(google, tmp_path):
    token = AccessToken(read_credentials(google.key_file(tmp_path)))
    return lambda work: online(lambda client, _: work(Console(client, token)))


def signed_in(google, folder, browse=browser, progress=no_progress):
    oauth = read_credentials(google.client_file(folder))
    return online(lambda client, reported: sign_in(client, oauth, browse, reported), progress)


def test_signing_in_through_the_browser(google, tmp_path):
    assert keep_account(signed_in(google, tmp_path))
    token = AccessToken(recall_account())

    def properties():
        return online(lambda client, _: Console(client, token).properties())

    assert properties() == [Property(PROPERTY, "siteOwner")]
    google.token = "token-2"
    assert properties()
    google.token, google.allows = "token-3", False
    with pytest.raises(NeedsSignIn, match="7 days"):
        properties()


def test_a_sign_in_can_be_denied_or_cancelled(google, tmp_path):
    def cancel(_):
        raise Cancelled

    google.allows = False
    with pytest.raises(SitemapError, match="access_denied"):
        signed_in(google, tmp_path)
    with pytest.raises(Cancelled):
        signed_in(google, tmp_path, lambda _: None, cancel)


@pytest.mark.parametrize("content", ["[]", "{}", "nonsense", '{"installed": 1}', '{"web": {}}', '{"private_key": 3}'])
def test_other_files_are_refused(tmp_path, content):
    write_text(tmp_path / "a.json", content)
    with pytest.raises(SitemapError, match="client"):
        read_credentials(tmp_path / "a.json")


def test_submit_list_and_remove(google, ask):
    read = {"lastDownloaded": "2026-03-01T00:00:00Z", "errors": "2", "warnings": "0", "type": "sitemap"}
    google.sitemaps["old"] = read | {"contents": [{"type": "web", "submitted": "1204", "indexed": "0"}]}
    ask(lambda api: api.submit(api.property_of(MAP), MAP))
    listed = ask(lambda api: api.sitemaps(PROPERTY))
    assert [(one.path, one.state, one.found) for one in listed] == [
        ("old", "2 errors", "1,204 pages"),
        (MAP, "Pending", ""),
    ]
    ask(lambda api: api.remove(PROPERTY, MAP))
    assert list(google.sitemaps) == ["old"]


def test_the_property_is_the_one_that_covers_the_address(ask):
    owned = [Property(name, "SITE_OWNER") for name in (PROPERTY, f"{SITE}/", f"{SITE}/de/", "http://shop.test/")]
    found = [property_for(owned, url).site_url for url in (f"{SITE}/a", f"{SITE}/de/a", "https://www.shop.test/")]
    assert found == [f"{SITE}/", f"{SITE}/de/", PROPERTY]
    assert property_for([Property(PROPERTY, "siteUnverifiedUser")], SITE) is None
    with pytest.raises(NoProperty, match=ROBOT):
        ask(lambda api: api.property_of("https://workshop.test/"))


def test_statistics_follow_the_paging(google, ask, monkeypatch):
    monkeypatch.setattr(console, "ROWS_AT_ONCE", 2)
    google.figures = {f"{SITE}/{number}": (number, 10, 2.0) for number in range(4)} | {f"{SITE}/3#faq": (1, 30, 6.0)}
    pages = ask(lambda api: api.pages(PROPERTY, 28, no_progress))
    assert (len(pages), pages[f"{SITE}/3"]) == (4, Figures(4, 40, 5.0))
    assert [body["startRow"] for body in google.bodies] == [0, 2, 4, 5]
    first, last = (date.fromisoformat(google.bodies[0][key]) for key in ("startDate", "endDate"))
    assert (last - first).days == 27


def test_queries_of_the_site_and_of_a_page(google, ask):
    google.queries = {None: {"shoes": (5, 50, 1.5)}, f"{SITE}/a": {"boots": (1, 9, 7.0)}}
    assert ask(lambda api: api.queries(PROPERTY, 7)) == {"shoes": Figures(5, 50, 1.5)}
    assert list(ask(lambda api: api.queries(PROPERTY, 7, f"{SITE}/a"))) == ["boots"]


def test_inspections_keep_to_the_days_quota(google, ask, monkeypatch):
    def inspect(*pages):
        return ask(lambda api: inspection.inspect(api, PROPERTY, pages, lines.append, no_progress))

    monkeypatch.setattr(inspection, "PER_DAY", 3)
    google.figures, lines = {f"{SITE}/a": (1, 1, 1)}, []
    assert inspect(f"{SITE}/a", f"{SITE}/b", "https://other.test/") == [f"Left out 1 URL outside {PROPERTY}."]
    assert [line[1:4] for line in lines] == [
        ["Yes", "Submitted and indexed", "2026-03-01"],
        ["No", "URL is unknown to Google", "Never"],
    ]
    assert "Not inspected: 1 URL" in inspect(f"{SITE}/c", f"{SITE}/d")[0]
    with pytest.raises(SitemapError, match="used up"):
        inspect(f"{SITE}/d")
    monkeypatch.setattr(inspection, "google_day", lambda: date(2099, 1, 1))
    assert inspect(f"{SITE}/d") == []
    assert len(google.bodies) == 4


@pytest.mark.parametrize(
    ("error", "advice"),
    [
        ({"code": 400, "message": "Could not process sitemap"}, "full address, inside the property"),
        ({"code": 401}, "Sign in again"),
        ({"code": 403, "message": "User does not have sufficient permission for site"}, "Users and permissions"),
        ({"code": 403, "message": "Request had insufficient authentication scopes."}, "may only read"),
        ({"code": 403, "errors": [{"reason": "accessNotConfigured"}]}, "Enable it"),
        ({"code": 403, "errors": [{"reason": "quotaExceeded"}]}, "Wait a minute"),
        ({"code": 403, "message": "No permission for site 'https://horoscope.test/quota'."}, "Users and permissions"),
        ({"code": 403, "details": [{"reason": "ACCESS_TOKEN_SCOPE_INSUFFICIENT"}]}, "may only read"),
        ({"code": 429}, "Wait a minute"),
        ({"code": 404}, "never submitted"),
        ({"code": 503, "message": "Backend Error"}, "Backend Error. Try again later"),
    ],
)
def test_each_error_says_what_to_do(google, ask, error, advice):
    google.errors = [error] * 2
    with pytest.raises(SitemapError, match=advice):
        ask(lambda api: api.submit(PROPERTY, MAP))


def test_the_quota_of_statistics_takes_longer(google, ask):
    google.errors = [{"code": 429}]
    with pytest.raises(SitemapError, match="15 minutes"):
        ask(lambda api: api.queries(PROPERTY, 7))


@pytest.mark.skipif(not DESCRIPTION.exists(), reason="Google's description of the API is not at hand")
def test_every_field_that_is_read_is_in_googles_description(monkeypatch):
    def assert_known(kind, schema):
        schema = description()["schemas"][schema["$ref"]] if "$ref" in schema else schema
        if isinstance(kind, msgspec.inspect.ListType):
            assert_known(kind.item_type, schema["items"])
        for field in getattr(kind, "fields", ()):
            assert_known(field.type, schema["properties"][field.encode_name])

    for kind, name in {
        replies.Properties: "SitesListResponse",
        replies.Sitemaps: "SitemapsListResponse",
        replies.Rows: "SearchAnalyticsQueryResponse",
        replies.Inspected: "InspectUrlIndexResponse",
    }.items():
        assert_known(msgspec.inspect.type_info(kind), {"$ref": name})
    monkeypatch.delenv("SITEMAP_EDITOR_GOOGLE_API", raising=False)
    assert description()["baseUrl"] == f"{console.services.address_of('GOOGLE_API')}/"


def test_a_service_accounts_key_stays_out_of_the_keyring(google, tmp_path, secrets):
    keep_account(read_credentials(google.key_file(tmp_path)))
    (kept,) = map(json.loads, secrets.values())
    assert kept == {"client": None, "refresh_token": "", "key_file": str(tmp_path / "key.json"), "version": 1}


def test_a_failure_at_one_page_does_not_end_an_inspection(google, ask, monkeypatch):
    def inspect(count):
        pages = [f"{SITE}/{number}" for number in range(count)]
        return ask(lambda api: inspection.inspect(api, PROPERTY, pages, lines.append, no_progress))

    monkeypatch.setattr(inspection, "PAUSES_AFTER_TROUBLE", (0,))
    trouble, lines = {"code": 500}, []
    google.errors = [trouble, None, trouble, trouble, {"code": 400}]
    (note,) = inspect(4)
    assert [line[0] for line in lines] == [f"{SITE}/0", f"{SITE}/3"]
    assert "Not inspected: 2 URLs" in note
    google.errors = [trouble] * 11
    with pytest.raises(SitemapError, match="answered 500"):
        inspect(100)
    assert len(google.errors) == 1


@pytest.mark.parametrize("status", [200, 403, 502])
def test_a_web_page_in_place_of_a_token_is_named(google, ask, tmp_path, status):
    google.pages["/token"] = page(status, "<html>Log in to the hotel's Wi-Fi</html>")
    for attempt in (lambda: ask(lambda api: api.properties()), lambda: signed_in(google, tmp_path)):
        with pytest.raises(SitemapError, match=f"answered with a web page, status {status}"):
            attempt()
