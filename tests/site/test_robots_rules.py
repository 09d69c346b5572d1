"""robots.txt, against RFC 9309 and what Google documents of its parser."""

import pytest

from editor.site.robots_rules import RobotsRules
from tests.support import SITE


@pytest.mark.parametrize(
    ("rules", "allowed", "blocked"),
    [
        ("Disallow: /*?", ["/Who%3F", "/a"], ["/a?", "/?b=1"]),
        ("Disallow: /*?*\nAllow: /faq/", ["/faq/?q=1"], ["/a?q=1"]),
        ("Allow: /a\nDisallow: /a", ["/a"], []),
        ("Allow: /\nDisallow: /a/\nAllow: /a/b", ["/a", "/a/b.html"], ["/a/", "/a/c"]),
        ("Disallow: /*.php$", ["/a.php?x", "/a.php/", "/a.PHP"], ["/a.php", "/a.php/b.php", "/a.php#top"]),
        ("Disallow: /a*a$", ["/a"], ["/aa", "/aba"]),
        ("Disallow: /\nAllow: /$", ["", "/", "/robots.txt"], ["/a", "/?a"]),
        ("Disallow: /\nAllow: /docs/index.html", ["/docs/", "/docs/index.html"], ["/docs/a"]),
        ("Disallow:", ["/a"], []),
        ("Disallow: a", ["/a"], []),
        ("Disallow: /상품\nDisallow: /%c3%a9\nDisallow: /%62", [], ["/%EC%83%81%ED%92%88", "/상품", "/é", "/b"]),
        ("Disallow: /a%2Fb\nDisallow: /x-%2A\nDisallow: /$5", ["/a/b", "/x-y"], ["/a%2fb", "/x-*", "/$5"]),
        ("DISALOW : /a # why\rdisallow /b\r\nCrawl-delay: 5\nDisallow: /c", ["/d"], ["/a", "/b", "/c"]),
        ("Disallow: /" + "*a" * 200 + "b", ["/" + "a" * 2000], []),
    ],
)
def test_the_longest_matching_rule_decides(rules, allowed, blocked):
    parsed = RobotsRules(f"User-agent: *\n{rules}")
    assert [path for path in (*allowed, *blocked) if parsed.allows(SITE + path, "Googlebot")] == allowed


@pytest.mark.parametrize(
    ("text", "is_blocked"),
    [
        ("User-agent: Google\nDisallow: /", False),
        ("User-agent: Googlebot-Image\nDisallow: /", False),
        ("User-agent: googlebot/2.1\nDisallow: /", True),
        ("User-agent: Googlebot*\nDisallow: /", True),
        ("User-agent: *bot\nDisallow: /", False),
        ("Disallow: /\nUser-agent: *", False),
        ("User-agent: *\nDisallow: /\n\nUser-agent: Googlebot", False),
        ("User-agent: Googlebot\nDisallow:\n\nUser-agent: *\nDisallow: /", False),
        ("User-agent: Googlebot\nDisallow: /b\nUser-agent: x\nAllow: /\nUser-agent: Googlebot\nDisallow: /a", True),
        ("User-agent: Googlebot\nSitemap: /s.xml\nCrawl-delay: 1\n\nUser-agent: x\nDisallow: /", True),
    ],
)
def test_which_groups_go_for_googlebot(text, is_blocked):
    assert RobotsRules(text).allows(f"{SITE}/a", "Googlebot") != is_blocked


@pytest.mark.parametrize(
    ("text", "seconds"),
    [
        ("User-agent: *\nCrawl-delay: 10", 10),
        ("User-agent: *\nDisallow: /a\ncrawl-delay: 0.5 # please", 0.5),
        ("User-agent: bingbot\nCrawl-delay: 10\n\nUser-agent: *\nDisallow: /a", 0),
        ("User-agent: *\nCrawl-delay: 10\n\nUser-agent: SitemapEditor\nDisallow:", 0),
        ("User-agent: a\nUser-agent: sitemapeditor\nCrawl-delay: 2\nUser-agent: *\nCrawl-delay: 9", 2),
        ("User-agent: *\nCrawl-delay: soon", 0),
    ],
)
def test_a_crawl_delay_is_for_the_robots_named_above_it(text, seconds):
    assert RobotsRules(text).delay_for("SitemapEditor") == seconds


def test_a_line_is_cut_where_google_cuts_it():
    start = "/" + "a" * (2083 * 8 - len("Disallow: /") - 1)
    rules = RobotsRules(f"User-agent: *\nDisallow: {start}/tail")
    assert [rules.allows(SITE + path, "Googlebot") for path in (f"{start}/other", start[:-1])] == [False, True]
