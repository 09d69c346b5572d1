"""A small site, and a sitemap of it that is wrong in every way that an audit knows."""

from tests.servers.site import linking, page, redirect
from tests.support import entry, sitemap

STATED = '<meta property="article:modified_time" content="2025-03-14">'


def serve_a_faulty_site(site):
    """Gives the sitemap."""
    site.pages = {
        "/": linking("/blog/", "/gone", "/old", "/cart", "/copy", "/empty", "/private/a", "/broken"),
        "/robots.txt": page(200, "User-agent: *\nDisallow: /private/"),
        "/blog/": linking("/blog/first", "/blog/second", "/blog/third"),
        "/blog/first": linking(head=STATED),
        "/blog/second": linking(),
        "/blog/third": linking(),
        "/old": redirect("/new"),
        "/new": linking(),
        "/sale": redirect("/blog/", 302),
        "/cart": linking(head='<meta name="robots" content="noindex">'),
        "/copy": linking(head='<link rel="canonical" href="/">'),
        "/empty": linking(head="<title>Page not found</title>"),
        "/lonely": linking(),
        "/failing": page(500),
    }
    plain = ("/gone", "/sale", "/cart", "/copy", "/empty", "/private/a", "/lonely", "/failing")
    return site.own(
        sitemap(
            entry("/", priority="1.0"),
            "/blog/",
            "  <!-- mine -->\n",
            entry("/blog/first", "2020-01-01", "monthly", "0.6"),
            entry("/old", priority="0.9"),
            *plain,
        )
    )
