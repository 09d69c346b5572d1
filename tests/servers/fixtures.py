import json
from contextlib import closing

import pytest
import trustme

from tests.servers.ftps import FtpsServer
from tests.servers.google import Google
from tests.servers.sftp import SftpServer
from tests.servers.site import Site, page
from tests.servers.web_servers import Apache, Nginx


@pytest.fixture
def site(tmp_path_factory):
    with closing(Site(tmp_path_factory.mktemp("www"))) as site:
        yield site


@pytest.fixture
def other_site():
    with closing(Site()) as site:
        yield site


@pytest.fixture
def intranet(monkeypatch):
    """A site on a second loopback address, which alone counts as private."""
    monkeypatch.setattr("editor.web.transport.connections.is_private", lambda address: address == "127.0.0.2")
    try:
        site = Site(host="127.0.0.2")
    except OSError:
        pytest.skip("This system has only one loopback address.")
    with closing(site):
        yield site


@pytest.fixture(scope="session")
def authority():
    return trustme.CA()


@pytest.fixture
def sftp(site):
    with closing(SftpServer(site.folder)) as server:
        yield server


@pytest.fixture
def ftps(site, authority, tmp_path_factory):
    with closing(FtpsServer(site.folder, authority.issue_cert("127.0.0.1"), tmp_path_factory.mktemp("ftps"))) as server:
        yield server


@pytest.fixture(params=["sftp", "ftps"])
def server(request):
    return request.getfixturevalue(request.param)


@pytest.fixture
def google(monkeypatch):
    with closing(Google()) as google:
        monkeypatch.setenv("SITEMAP_EDITOR_GOOGLE_API", google.url)
        monkeypatch.setenv("SITEMAP_EDITOR_SEARCH_CONSOLE", f"{google.url}/console")
        yield google
    assert not google.faults


@pytest.fixture
def engines(monkeypatch):
    """A stand-in for IndexNow. `heard` gives what it was told."""
    with closing(Site()) as engines:
        engines.pages["/indexnow"] = page(200)
        engines.heard = lambda: [json.loads(request.body) for request in engines.requests]
        monkeypatch.setenv("SITEMAP_EDITOR_INDEXNOW", f"{engines.url}/indexnow")
        yield engines


@pytest.fixture
def nginx():
    with closing(Nginx()) as server:
        yield server


@pytest.fixture
def apache():
    with closing(Apache()) as server:
        yield server


@pytest.fixture(params=["nginx", "apache"])
def web_server(request):
    return request.getfixturevalue(request.param)
