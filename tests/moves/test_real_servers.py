"""The rules, loaded into nginx and Apache."""

from urllib.parse import quote, unquote_to_bytes

from hypothesis import given, settings
from hypothesis import strategies as st

from editor.formats.redirects.rule import in_ascii
from tests.moves.plans import full, write
from tests.support import SITE

ODD_NAMES = [
    *("a b", "a%20c", 'say"hi"', "it's", "$uri", "${HOME}", "cost$1", "100%25", "100%-wool", "%251", "a;b", "a;}b{"),
    *(
        "c%23",
        "what%3F",
        "씨앗-보관",
        quote("봄"),
        "%ec%97%ac%eb%a6%84",
        "%BE%BE%BE%D1",
        "line%0Aend",
        "line\r\nreturn 200;",
    ),
    *(
        "a.b",
        "a+b",
        "(x)",
        "[x]",
        "a*",
        "a|b",
        "^a",
        "back\\",
        "a&b=c",
        "a,b",
        "~a",
        "a:b",
        "!a",
        "tab\ta",
        "%{HTTP_HOST}",
    ),
]


def load(server, targets, existing=(), unsettled=()):
    file = write(server.rules, targets, existing, unsettled)
    server.start()
    return file


def sent(address):
    return in_ascii(full(address)).removeprefix(SITE)


def assert_arrives(server, source, target):
    code, location = server.ask(sent(source))
    assert (code, unquote_to_bytes(location or "")) == (301, unquote_to_bytes(sent(target))), source
    assert location.isascii() and location.count("#") == sent(target).count("#")


def test_odd_characters_stay_text_in_sources_queries_and_targets(web_server):
    targets = {}
    for number, name in enumerate(ODD_NAMES):
        targets |= {f"/{name}": f"/to-{number}", f"/from-{number}": f"/new/{name}", f"/find?q={name}": f"/?q={name}"}
    assert load(web_server, targets).refused == {}
    for source, target in targets.items():
        assert_arrives(web_server, source, target)
    for bystander in ("/axb", "/aab", "/x", "/a", "/a.b/c", "/a.b%0A", "/A.B", "/find", "/find?q=axb"):
        assert web_server.ask(bystander) == (404, None)
    assert "[warn]" not in web_server.errors


def test_a_folder_rule_passes_on_the_rest_as_it_came(web_server):
    targets = {f"/안내 $1/{name}": f"/배우기 %251/{name}" for name in [*ODD_NAMES, "", "a?b=c%26d"]}
    assert len(load(web_server, targets).rules) == 1
    for source, target in targets.items():
        assert_arrives(web_server, source, target)
    assert web_server.ask(sent("/안내 $1/x").lower())[0] == 301


def test_a_folder_rule_sends_nobody_to_another_host(web_server):
    load(web_server, {f"/en/{number}": f"/{number}" for number in range(3)})
    assert web_server.ask("/en//evil.test/") == (301, "/evil.test/")


def test_a_change_of_case_slash_or_index_file_is_no_loop(web_server):
    targets = {"/About": "/about", "/team": "/team/", "/help/index.html": "/help/", "/index.html": "/"}
    web_server.put(*targets.values())
    load(web_server, targets, targets.values())
    for source, target in targets.items():
        assert (web_server.ask(source), web_server.ask(target)) == ((301, target), (200, None))


def test_queries_choose_the_rule_or_are_passed_on(web_server):
    targets = {"/?p=1": "/one", "/?p=12": "/twelve", "/a": "/b", "/c": "/d?e=f", "/g": "/h#i", "/list": "/all"}
    web_server.put("/", "/list")
    load(web_server, targets, ["/", "/list?page=2"])
    expected = {"/?p=1": "/one", "/?p=12": "/twelve", "/a?utm_source=x": "/b?utm_source=x", "/c?x=1": "/d?e=f"}
    expected |= {"/g?x=1": "/h#i", "/list": "/all", "/": None, "/?p=123": None, "/list?page=2": None}
    assert {address: web_server.ask(address)[1] for address in expected} == expected


def test_a_query_matches_however_it_is_encoded_and_with_a_campaigns_parameters(web_server):
    load(web_server, {"/s?c[]=x|y'z": "/a", "/p?id=1": "/b", "/p?id=2": "/p?id=2&utm_source=feed"})
    for address in ("/s?c[]=x|y'z", "/s?c%5B%5d=x%7Cy%27z"):
        assert web_server.ask(address) == (301, "/a")
    assert web_server.ask("/p?id=1&utm_source=mail&gclid=7") == (301, "/b")
    assert [web_server.ask(address)[0] for address in ("/p?id=1&page=2", "/p?id=2&utm_source=feed")] == [404, 404]


def test_nginx_shows_the_sites_own_page_for_410(nginx):
    nginx.put("/sorry.html")
    write(nginx.rules, {"/old": None, "/?p=1": None})
    nginx.rules.write_text(nginx.rules.read_text() + "error_page 410 =200 /sorry.html;\n")
    nginx.start()
    assert [nginx.ask(address)[0] for address in ("/old", "/?p=1")] == [200, 200]


def test_a_page_that_is_gone_for_good_answers_410_and_its_folder_is_left_alone(web_server):
    web_server.put("/sale/", "/sale/shoes")
    load(web_server, {"/old": None, "/sale/index.html": None}, ["/sale/", "/sale/shoes"])
    assert [web_server.ask(path)[0] for path in ("/old", "/sale/index.html", "/sale/", "/sale/shoes")] == [
        410,
        410,
        200,
        200,
    ]


def test_one_server_may_have_both_the_old_and_the_new_host(web_server):
    targets = {f"https://old.test{path}": path for path in ("/", "/a", "/blog/1", "/blog/2", "/blog/3")}
    targets["https://old.test/b"] = "/c"
    web_server.put("/", "/a", "/b", "/c", "/blog/1")
    load(web_server, targets, ["/", "/a", "/b", "/c", "/blog/1"])
    for host in ("old.test", "WWW.old.test"):
        for source, target in targets.items():
            assert web_server.ask(source.removeprefix("https://old.test"), Host=host) == (301, SITE + target)
    assert {web_server.ask(path)[0] for path in ("/", "/a", "/b", "/blog/1")} == {200}


def test_two_hosts_with_one_path_and_one_target_both_reach_it(web_server):
    load(web_server, {"/x": "/y", "https://old.test/x": "/y", "https://old.test/y": "/z"})
    assert web_server.ask("/x", Host="old.test") == (301, f"{SITE}/y")


def test_a_move_to_https_is_one_rule_and_no_loop_behind_a_proxy(web_server):
    web_server.put("/a")
    assert len(load(web_server, {f"http://shop.test/{name}": f"/{name}" for name in "abc"}).rules) == 1
    assert web_server.ask("/a") == (301, f"{SITE}/a")
    assert web_server.ask("/a", X_Forwarded_Proto="https") == (200, None)


def test_an_address_that_is_too_long_is_refused_and_stops_no_server(web_server):
    targets = {f"/{'$' * length}": f"/to/{'가' * (length // 10)}" for length in range(500, 4500, 100)} | {"/a": "/b"}
    assert set(load(web_server, targets).refused.values()) == {"The address is too long."}
    assert web_server.ask("/a") == (301, "/b")


def test_apache_keeps_the_rules_of_wordpress_and_runs_ours_first(apache):
    own = "RewriteEngine On\nRewriteCond %{REQUEST_FILENAME} !-f\nRewriteRule . /index.html [L]\n"
    apache.put("/")
    apache.rules.write_text(own)
    load(apache, {"/a": "/b", "/index.html": "/"})
    assert [apache.ask(path) for path in ("/a", "/b")] == [(301, "/b"), (200, None)]
    assert apache.rules.read_text().endswith(own)


def test_any_names_arrive(web_server):
    names = st.text("ab$%\\\"'; #?&=.*+([{가é\n2F", min_size=1, max_size=6).map(lambda name: "x" + quote(name))

    @settings(max_examples=6)
    @given(st.lists(st.tuples(names, names), min_size=40, max_size=40, unique_by=lambda pair: pair[0]))
    def check(pairs):
        targets = {f"/{old}": f"/new-{new}" for old, new in pairs}
        web_server.rules.unlink(missing_ok=True)
        assert load(web_server, targets).refused == {}
        for source, target in targets.items():
            assert_arrives(web_server, source, target)

    check()


def twenty_thousand(single):
    """So many are single pages. The others are in ten folders that move whole."""
    targets = {f"/item-{number}.html": f"/products/{number}" for number in range(single)}
    return targets | {f"/old-{n % 10}/{n}": f"/new-{n % 10}/{n}" for n in range(20_000 - single)}


def test_nginx_answers_for_20_000_rules(nginx):
    targets = twenty_thousand(single=20_000)
    load(nginx, targets)
    assert {source: nginx.ask(source) for source in targets} == {old: (301, new) for old, new in targets.items()}


def test_apache_answers_for_20_000_pairs_in_its_directory_section(apache):
    targets = twenty_thousand(single=500)
    write(apache.rules, targets)
    apache.rules.rename(apache.folder / "directory.conf")
    apache.start()
    assert {source: apache.ask(source) for source in targets} == {old: (301, new) for old, new in targets.items()}


def test_apache_takes_20_000_rules_though_it_reads_them_for_each_request(apache):
    targets = twenty_thousand(single=20_000)
    assert "slows the site down" in " ".join(load(apache, targets).remarks)
    for source in list(targets)[1999::2000]:
        assert apache.ask(source) == (301, targets[source])
