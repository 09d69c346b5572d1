import pytest

from editor.model.pages import sites
from editor.model.values import dates, urls
from tests.support import document_of


@pytest.mark.parametrize(
    ("text", "w3c"),
    [
        ("2013-1-4", "2013-01-04"),
        ("14/03/2025", "2025-03-14"),
        ("3/14/2025 9:05 PM", "2025-03-14T21:05:00"),
        ("2024-05-01 10:00:00+0200", "2024-05-01T10:00:00+02:00"),
        ("2024-05-01T10:00Z", "2024-05-01T10:00:00Z"),
        ("Sat, 13 Dec 2025 10:54:11 GMT", "2025-12-13T10:54:11+00:00"),
        ("14-Mar-2025", "2025-03-14"),
        ("24-Jan-05", None),
        ("2025년 3월 14일", "2025-03-14"),
        ("03/04/2024", None),
        ("March 2025", None),
        ("2024-05", None),
        ("2023-02-29", None),
        ("13 Dec 2025 10:54 CST", None),
        ("yesterday", None),
    ],
)
def test_a_date_is_respelt_only_without_a_guess(text, w3c):
    assert dates.to_w3c(text) == w3c


@pytest.mark.parametrize(
    ("url", "depth"),
    [
        ("https://a.test", 0),
        ("https://a.test/index.html?x=/y", 0),
        ("/about", 1),
        ("https://a.test/blog/", 1),
        ("//a.test/a/b", 2),
    ],
)
def test_depth(url, depth):
    assert urls.depths_of(urls.paths_of(["", url, url])) == [0, depth, depth]


def test_the_site_is_the_commonest_origin_but_never_a_local_one():
    locs = [
        "http://localhost/a",
        "http://localhost/b",
        "http://localhost/c",
        "http://b.test/",
        "https://A.test:443/",
        "https://a.test/b",
    ]
    assert sites.guess_site(document_of(*locs).entries) == "https://a.test"
