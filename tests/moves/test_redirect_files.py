"""Chains, refusals, folder rules, and the files of hosts that can't be run here."""

import csv

import pytest
from hypothesis import given
from hypothesis import strategies as st

from editor.base.errors import SitemapError
from editor.formats.redirects.format_list import REDIRECT_FORMATS
from editor.moves.redirect_file import RedirectFile
from tests.moves.plans import full, plan_of, write
from tests.support import SITE

GUIDES = {f"/guides/{name}": f"/learn/{name}" for name in ("a", "b", "c/d")}
ADDRESSES = st.builds(
    "https://{}.test{}{}{}".format,
    st.sampled_from(["shop", "shop", "shop", "help"]),
    st.sampled_from(["/a", "/a", "/a/b", ""]),
    st.sampled_from(["/1", "/2", "/3", "/4/", "/", "/a"]),
    st.sampled_from(["", "", "", "?q=1", "?q=1&r=2"]),
)


def netlify(targets, existing=(), unsettled=()):
    file = RedirectFile(plan_of(targets, existing, unsettled), REDIRECT_FORMATS["netlify"])
    return lines_of(file.content), {source.removeprefix(SITE): reason for source, reason in file.refused.items()}


def lines_of(content):
    return [line for line in content.decode().splitlines() if line and not line.startswith("#")]


def test_chains_are_flattened():
    lines, _ = netlify({"/a": "/b", "/b": "/c#part", "/x": "/y", "/y": None})
    assert lines == ["/a /c#part 301", "/b /c#part 301", "/x /404.html 410", "/y /404.html 410"]


def test_a_loop_and_a_page_that_exists_are_refused_and_the_rest_is_written():
    targets = {"/a": "/b", "/b": "/a", "/c": "/a", "/d": "/d#top", "/here": "/z", "/part#of": "/z", "/e": "/here"}
    lines, refused = netlify(targets | {"//here": "/z"}, ["/here"])
    assert lines == ["/e /here 301"]
    assert refused == {
        **dict.fromkeys(["/a", "/b", "/c", "/d"], "It leads into a loop."),
        "/here": "The page still exists.",
        "/part#of": "A server never sees what follows a #.",
        "//here": "A server can't tell it from another page.",
    }


@given(st.dictionaries(st.sampled_from("abcdef"), st.sampled_from("abcdefgh")))
def test_no_target_is_a_source(pairs):
    redirects = plan_of({f"/{old}": f"/{new}" for old, new in pairs.items()}).redirects()
    assert set(redirects.targets).isdisjoint(redirects.targets.values())
    assert len(redirects.targets) + len(redirects.refused) == len(pairs)


def test_a_folder_whose_pages_all_move_alike_gets_one_rule_after_the_others():
    assert netlify(GUIDES | {"/guides": "/learn"})[0] == ["/guides /learn 301", "/guides/* /learn/:splat 301"]


@pytest.mark.parametrize(
    ("more", "existing", "unsettled"),
    [
        ({}, ["/guides/stays"], []),
        ({}, ["/guides/pictures/rose.jpg"], []),
        ({}, ["/guides"], []),
        ({}, ["/guides/?page=2"], []),
        ({}, [], ["/guides/undecided"]),
        ({"/guides/e": "/elsewhere"}, [], []),
        ({"/guides/e": None}, [], []),
        ({"/old": "/guides/new"}, [], []),
    ],
)
def test_one_known_page_that_differs_rules_the_folder_out(more, existing, unsettled):
    lines, _ = netlify(GUIDES | more, existing, unsettled)
    assert lines[:3] == [f"{old} {new} 301" for old, new in GUIDES.items()]


def test_a_folder_that_the_users_own_rules_name_gets_no_rule(tmp_path):
    (path := tmp_path / ".htaccess").write_text("RewriteRule ^guides/print/(.*) /pdf/$1 [L]\n")
    assert len(write(path, GUIDES).rules) == len(GUIDES)


def test_a_part_of_a_site_gets_no_folder_rule():
    plan = plan_of(GUIDES)._replace(is_of_a_whole_site=False)
    assert len(RedirectFile(plan, REDIRECT_FORMATS["nginx"]).rules) == len(GUIDES)


def test_a_folder_that_moves_into_itself_gets_no_rule():
    assert not any("*" in line for line in netlify({f"/docs/{name}": f"/docs/v2/{name}" for name in "abc"})[0])


def test_netlify_gets_encoded_text_queries_and_hosts():
    assert netlify({"/a b": "/씨앗 :x", "/line\nend": "/$1;", "/?p=1&q=2": "/one"}, ["/"])[0] == [
        "/ p=1 q=2 /one 301!",
        "/a%20b /%EC%94%A8%EC%95%97%20%3Ax 301",
        "/line%0Aend /$1; 301",
    ]
    assert netlify({f"https://old.test/{name}": f"/{name}" for name in "abc"})[0] == [
        f"{scheme}://old.test/* {SITE}/:splat 301!" for scheme in ("http", "https")
    ]


@pytest.mark.parametrize(
    "targets", [{"/a*": "/b"}, {"/tag:rose": "/b"}, {"/a": "/a/"}, {"/a": "/a?b=c"}, {"/?a": "/b"}]
)
def test_netlify_gets_no_rule_that_would_catch_other_pages(targets):
    lines, refused = netlify(targets)
    assert not lines and list(refused) == list(targets)


def test_netlify_leaves_only_a_move_to_https_to_the_host():
    lines, refused = netlify({"http://shop.test/a": "/a", "https://old.test/b": "/x", "/b": "/y"})
    assert list(refused) == ["http://shop.test/a"] and f"{SITE}/b {SITE}/y 301!" in lines


def test_the_limits_of_cloudflare_are_told(tmp_path):
    def remarks(targets):
        (tmp_path / "_redirects").write_text("".join(f"/own-{number} /x 302\n" for number in range(100)))
        return " ".join(write(tmp_path / "_redirects", targets, filter(None, targets.values())).remarks)

    assert remarks({f"/{number}": "/x" for number in range(1900)}) == ""
    assert "Bulk Redirects" in remarks({f"/{number}": "/x" for number in range(1901)})
    assert "Bulk Redirects" in remarks(GUIDES)
    assert "skips 3 rules" in remarks({"/a": None, "/?p=1": "/b", "/" + "c" * 1000: "/d"})


def test_the_table_for_wordpress(tmp_path):
    targets = GUIDES | {'/a,"b" (c)': "/씨앗", "/?p=1": "https://else.test/", "/gone": None}
    refused = {"/About": "/about", "/what%3F": "/x", "https://old.test/same": "/same", "/%BE%BE": "/x"}
    assert set(write(tmp_path / "r.csv", targets | refused).refused) == set(map(full, refused))
    assert list(csv.reader((tmp_path / "r.csv").read_text("ascii").splitlines())) == [
        ["source", "target", "regex", "code"],
        ["/?p=1", "https://else.test/", "0", "301"],
        *([old, new, "0", "301"] for old, new in GUIDES.items()),
        ["/a,%22b%22%20(c)", "/%EC%94%A8%EC%95%97", "0", "301"],
        ["/gone", "", "0", "410"],
    ]


def test_the_users_own_rules_and_an_earlier_move_stay_in_the_file(tmp_path):
    path, own = tmp_path / "_redirects", b"# caf\xe9\r\n/* /index.html 200\r\n"
    path.write_bytes(own)
    write(path, {"/a": "/b", "/back": "/forth", "/stays": "/x", "/undone": "/x"})
    path.write_bytes(b"/first /y\r\n" + path.read_bytes())
    later = write(
        path,
        {"/b": "/c", "/forth": "/back"},
        existing=["/back", "/c"],
        unsettled=["/undone", "/stays"],
        withdrawn=["/undone"],
    )
    content = path.read_bytes()
    assert content.endswith(own) and content.count(b"\n") == content.count(b"\r\n")
    assert lines_of(content.removesuffix(own)) == [
        "/first /y",
        "/a /c 301",
        "/stays /x 301",
        "/b /c 301",
        "/forth /back 301",
    ]
    assert later.summary == "4 redirects, in 4 rules. 2 were in the file already."
    removed, unlisted = later.remarks
    assert f"2 earlier redirects are removed, as from “{SITE}/back”" in removed and f"lacks: “{SITE}/x”" in unlisted
    write(path, {"/b": "/c", "/forth": "/back"}, existing=["/back", "/c"])
    assert path.read_bytes() == content


def test_a_corrected_decision_corrects_the_chain_of_an_earlier_move(tmp_path):
    write(path := tmp_path / "_redirects", {"/a.html": "/a"})
    write(path, {"/a": None})
    assert lines_of(write(path, {"/a": "/new"}).content) == ["/a.html /new 301", "/a /new 301"]


@given(
    st.lists(ADDRESSES, max_size=12, unique=True),
    st.lists(ADDRESSES, max_size=5, unique=True),
    st.sampled_from(["https://shop.test/new", "https://else.test"]),
)
def test_a_later_export_makes_no_earlier_rule_wider(tmp_path_factory, sources, others, place):
    path = tmp_path_factory.mktemp("rules") / "r.conf"
    targets = {url: place + url.partition(".test")[2] for url in sources if url not in others}
    first = write(path, targets, others)
    if not first.refused:
        assert lines_of(write(path, {}).content) == lines_of(first.content)


def test_a_page_that_is_back_by_https_loses_its_redirect_and_a_move_to_https_keeps_its_own(tmp_path):
    write(path := tmp_path / "r.conf", {"http://shop.test/old": "http://shop.test/new", "http://shop.test/a": "/a"})
    assert write(path, {"/new": "/old"}, ["/old", "/a"]).targets == {
        "http://shop.test/a": full("/a"),
        full("/new"): full("/old"),
    }


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("site.conf", "server { listen 80; }", "a file of their own"),
        (".htaccess", "# BEGIN Sitemap Editor (format 1)\nRewriteRule mine", "is missing"),
        (".htaccess", "# BEGIN Sitemap Editor (format 2)\n# END Sitemap Editor", "newer Sitemap Editor"),
    ],
)
def test_a_file_that_would_be_harmed_is_left_alone(tmp_path, name, content, cause):
    (path := tmp_path / name).write_text(content)
    with pytest.raises(SitemapError, match=cause):
        write(path, GUIDES)
    assert path.read_text() == content
