"""`moves`, from pairing to proof."""

import json
from pathlib import Path

import pytest

from tests.servers.site import behind, html, linking, page, redirect
from tests.support import SITE, entry, image, index_of, rows_by_lxml, site_of, sitemap, write_text

GUIDES = ("roses", "tulips", "leeks")
OLD = sitemap("/", "/delivery", "/jobs", *(f"/guides/{name}" for name in GUIDES))
NEW = sitemap("/", "/delivery-times", *(f"/learn/{name}" for name in GUIDES))


@pytest.fixture
def moves(run):
    def moves(*flags, old=OLD, new=NEW):
        write_text(Path("old"), old)
        write_text(Path("new"), new)
        return run("moves", "old", "new", *flags)

    return moves


def test_the_pairs_as_json_and_as_lines(moves):
    code, out, err = moves("--json")
    report = json.loads(out)
    assert (code, err, report["unpaired"]) == (0, "5 old pages: 3 sure, 1 doubtful, 1 unpaired.\n", [f"{SITE}/jobs"])
    assert report["pairs"][:2] == [
        {"from": f"{SITE}/delivery", "to": f"{SITE}/delivery-times", "sure": False, "why": "Shares “delivery”."},
        {
            "from": f"{SITE}/guides/roses",
            "to": f"{SITE}/learn/roses",
            "sure": True,
            "why": "Follows the pattern /guides/ → /learn/.",
        },
    ]
    assert f"unpaired: {SITE}/jobs\n" in moves()[1]


def test_titles_come_from_a_crawl_export_and_diff_uses_them_too(moves, run):
    old = f"Address,Status Code,Title 1\n{SITE}/p/1,200,Steel spade\n"
    _, out, err = moves("--json", old=old, new=f"Titel;URL\nSteel spade;{SITE}/x\n")
    assert json.loads(out)["pairs"][0]["why"] == "Same title." and "Titel" not in err
    assert run("diff", "old", "new")[1] == f"moved {SITE}/p/1 -> {SITE}/x\n"


def test_titles_come_from_earlier_crawls(moves, run, site):
    for path, name in (("/p/1", "old.xml"), ("/x", "new.xml")):
        site.pages = {"/": linking(path), path: html("<title>Steel spade</title>")}
        run("crawl", site.url, "-o", name)
    assert f"sure: {site.url}/p/1 -> {site.url}/x (Same title.)" in run("moves", "old.xml", "new.xml")[1]


@pytest.mark.parametrize(
    ("flags", "line"),
    [
        (["r.conf"], 'return 301 "/learn/$1"'),
        ([".htaccess"], "RewriteRule ^guides/ /learn/%1"),
        (["_redirects"], "/guides/* /learn/:splat 301"),
        (["r.csv"], "/guides/roses,/learn/roses,0,301"),
        (["r.txt", "--format", "csv"], f"{SITE}/guides/roses,{SITE}/learn/roses"),
    ],
)
def test_only_settled_pairs_are_written_and_the_rest_is_counted(moves, flags, line):
    code, _, err = moves("--redirects", *flags)
    text = Path(flags[0]).read_text()
    assert code == 0 and line in text and "delivery" not in text and "2 pages get no redirect yet" in err


def test_diff_writes_for_a_server_by_the_files_name(moves, run):
    moves()
    run("diff", "old", "new", "--redirects", "_redirects")
    assert "/guides/* /learn/:splat 301" in Path("_redirects").read_text()


def test_a_folder_with_an_image_that_stays_gets_no_folder_rule(moves):
    new = site_of(*(entry(f"/learn/{name}", extra=image(f"{SITE}/guides/{name}.jpg")) for name in GUIDES))
    moves("--redirects", "_redirects", new=new)
    assert "*" not in Path("_redirects").read_text()


def test_a_table_of_decisions_and_the_sitemap_of_old_urls(moves):
    write_text(Path("decided.csv"), "from,to\n/delivery,/delivery-times\n/jobs,410\n")
    report = json.loads(moves("--decisions", "decided.csv", "--old-sitemap", "old-urls.xml", "--json")[1])
    assert all(pair["sure"] for pair in report["pairs"]) and report["gone"] == [f"{SITE}/jobs"]
    assert rows_by_lxml(Path("old-urls.xml").read_bytes()) == rows_by_lxml(OLD.encode())[1:]


def test_a_refused_redirect_gives_exit_code_1(moves):
    code, _, err = moves("--redirects", "r.csv", old=sitemap("/About"), new=sitemap("/about"))
    assert code == 1 and "1 redirect is refused" in err


@pytest.mark.parametrize(
    ("flags", "new", "cause"),
    [
        (["--redirects", "rules.txt"], NEW, "Add --format"),
        (["--redirects", "new", "--format", "csv"], NEW, "one of the two sitemaps"),
        (["--old-sitemap", "old"], NEW, "one of the two sitemaps"),
        (["--redirects", "r.conf", "--old-sitemap", "r.conf"], NEW, "named twice"),
        (["--report", "r.html"], NEW, "go with --verify"),
        (["--verify"], OLD, "no redirects to verify"),
        ([], NEW[:-60], "cut off"),
        ([], index_of("a.xml"), "none of its sitemaps"),
        ([], sitemap(), "lists no pages"),
    ],
)
def test_refusals(moves, flags, new, cause):
    code, out, err = moves(*flags, new=new)
    assert (code, out) == (2, "") and cause in err and Path("new").read_text() == new


@pytest.mark.parametrize(
    ("command", "new", "flags"),
    [
        ("diff", NEW, ["--redirects", "_redirects", "--csv", "missing/changes.csv"]),
        ("diff", NEW, ["--format", "nginx", "--csv", "changes.csv"]),
        ("moves", OLD, ["--redirects", "_redirects", "--old-sitemap", "old-urls.xml"]),
        ("moves", NEW, ["--redirects", "settings.conf", "--old-sitemap", "old-urls.xml"]),
    ],
)
def test_a_refusal_of_one_output_leaves_the_other_unwritten(run, command, new, flags):
    files = {"old": OLD, "new": new, "settings.conf": "listen 80;\n"}
    for name, text in files.items():
        write_text(Path(name), text)
    assert run(command, "old", "new", *flags)[0] == 2
    assert {path.name: path.read_text() for path in Path().iterdir() if path.is_file()} == files


def test_a_move_is_written_loaded_and_verified(moves, web_server):
    web_server.put("/", "/learn/씨앗/", *(f"/learn/{name}/" for name in GUIDES))
    old, new = (
        "\n".join(f"{web_server.url}/{top}/{name}/" for name in (*GUIDES, "씨앗")) for top in ("guides", "learn")
    )
    web_server.start()
    assert moves("--verify", old=old, new=new)[1].count("not-redirected: ") == 4
    moves("--redirects", web_server.rules, old=old, new=new)
    web_server.start()
    code, out, err = moves("--verify", old=old, new=new)
    assert (code, out) == (0, "") and "4 of 4 old addresses work as they should." in err


def test_each_fault_is_named_in_the_json_and_the_reports(moves, site):
    names = ["right", "missing", "wrong", "loop", "temporary", "chain", "refresh", "dead", "hidden", "blocked", "busy"]
    site.pages = {f"/new/{name}": html(f"<title>{name}</title>") for name in names}
    site.pages |= {f"/old/{name}": redirect(f"/new/{name}") for name in names}
    site.pages |= {
        "/robots.txt": page(body="User-agent: *\nDisallow: /old/blocked"),
        "/old/missing": page(404),
        "/old/wrong": redirect("/new/right"),
        "/old/loop": redirect("/old/loop"),
        "/old/temporary": redirect("/new/temporary", 302),
        "/old/chain": redirect("/between"),
        "/between": redirect("/new/chain"),
        "/old/refresh": html('<meta http-equiv="refresh" content="0; url=/new/refresh">'),
        "/new/dead": page(404),
        "/new/hidden": html(X_Robots_Tag="noindex"),
        "/old/busy": page(403),
        "/sale": html(),
    }
    old, new = (site.own(sitemap(*(f"/{top}/{name}" for name in names))) for top in ("old", "new"))
    write_text(Path("decided.csv"), "from,to\n/sale,410\n")
    reports = [part for ending in ("html", "csv", "xlsx") for part in ("--report", f"r.{ending}")]
    code, out, _ = moves("--verify", "--json", "--decisions", "decided.csv", *reports, old=old, new=new)
    verified = json.loads(out)["verified"]
    assert (code, verified["asked"], verified["right"]) == (1, 12, 1)
    assert {fault["url"].removeprefix(site.url): fault["kind"] for fault in verified["faults"]} == {
        "/old/missing": "not-redirected",
        "/old/wrong": "wrong-target",
        **{f"/old/{kind}": kind for kind in ("loop", "temporary", "chain", "refresh", "blocked")},
        "/old/busy": "unchecked",
        "/sale": "not-gone",
        "/new/dead": "target-fails",
        "/new/hidden": "target-noindex",
    }
    assert "The target of /old/dead: The server answered 404." in out
    for name in ("r.html", "r.csv"):
        assert "/old/chain 301 → /between 301 → /new/chain" in Path(name).read_text("utf-8")


def test_a_closed_staging_site_is_asked_in_place_of_the_live_one(moves, site):
    closed = behind(
        "Basic bWU6c2VjcmV0", html(f'<link rel="canonical" href="{SITE}/learn/roses">', X_Robots_Tag="noindex")
    )
    site.pages = {"/robots.txt": page(body="User-agent: *\nDisallow: /"), "/": closed, "/learn/roses": closed}
    site.pages |= {f"/guides/{name}": redirect(f"{SITE}/learn/{name}") for name in GUIDES}
    site.pages |= {f"/learn/{name}": behind("Basic bWU6c2VjcmV0", html(X_Robots_Tag="noindex")) for name in GUIDES[1:]}
    code, _, err = moves("--verify", "--on", site.url)
    assert code == 2 and "password" in err
    code, _, err = moves("--verify", "--on", site.url, "--user", "me:secret")
    assert code == 0 and "3 of 3 old addresses" in err


def test_an_outage_is_no_verdict_on_the_redirects(moves, site):
    site.pages, site.otherwise = {"/robots.txt": page(404)}, page(502)
    code, out, err = moves("--verify", "--on", site.url)
    assert code == 1 and {line.partition(":")[0] for line in out.splitlines()} == {"unchecked"}
    assert "Most of the site fails in the same way" in err
    site.close()
    code, _, err = moves("--verify", "--on", site.url)
    assert code == 2 and "Nothing could be checked" in err
