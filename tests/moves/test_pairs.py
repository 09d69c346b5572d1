"""Which pages are paired, and which pairs are sure."""

import unicodedata
from urllib.parse import quote

import pytest
from hypothesis import given
from hypothesis import strategies as st

from editor.model.values.page_key import page_key
from editor.moves.pairing.pairer import Pairing
from editor.moves.pairing.pattern import name_of_the_pattern
from tests.moves import made_moves
from tests.moves.plans import full
from tests.support import SITE

NAMES = ("roses", "tulips", "garlic", "leeks", "apples", "pears", "figs")
PARALLEL = [f"/{top}/{name}" for top in ("men", "women") for name in NAMES]


def pairing_of(old, new):
    """Each page is a path or a URL, perhaps followed by a space and its title."""
    sides = [[(full(page.partition(" ")[0]), page.partition(" ")[2]) for page in side] for side in (old, new)]
    titles = [{page_key(url): title for url, title in side} for side in sides]
    return Pairing(*([url for url, _ in side] for side in sides), titles)


def short(page):
    return page.url.removeprefix(SITE)


def sure(old, new):
    return {short(pair.old): short(pair.new) for pair in pairing_of(old, new).sure.values()}


def doubtful(old, new):
    return {short(pair.old): short(pair.new) for pair in pairing_of(old, new).likeliest().values()}


@pytest.mark.parametrize(
    ("old", "new", "name"),
    [
        ("https://old.test/{}", "/{}", "https://old.test → https://shop.test"),
        ("http://www.shop.test/{}", "/{}", "http://www.shop.test → https://shop.test"),
        ("/Garden_Plants/{}", "/garden-plants/{}", "/Page_Name → /page-name"),
        ("/GardenPlants/{}.aspx", "/garden-plants/{}", "/*.aspx → /*"),
        ("/shop/{}.html", "/shop/{}/", "/*.html → /*/"),
        ("/{}/index.php", "/{}/", "/*/index.php → /*/"),
        ("/{}", "/{}/", "/* → /*/"),
        ("/{}", "/en/{}", "/ → /en/"),
        ("/en-us/{}", "/en/{}", "/en-us/ → /en/"),
        ("/guides/{}", "/learn/{}", "/guides/ → /learn/"),
        ("/blog/2019/04/{}", "/blog/{}", "/blog/YEAR/NUMBER/ → /blog/"),
        ("/안내/{}", "/배우기/{}", "/안내/ → /배우기/"),
        ("/index.php?title={}", "/wiki/{}", "/index.php?title=* → /wiki/*"),
        ("https://blog.shop.test/{}", "/blog/{}", "/ → /blog/"),
    ],
)
def test_a_change_of_all_addresses_is_one_pattern(old, new, name):
    pairs = pairing_of(map(old.format, NAMES), map(new.format, NAMES)).sure.values()
    assert {short(pair.old): short(pair.new) for pair in pairs} == {old.format(n): new.format(n) for n in NAMES}
    assert {name_of_the_pattern(pair.old, pair.new) for pair in pairs} == {name}


def test_each_language_keeps_to_itself():
    for old, new in (("/{}/shop/{}", "/{}/store/{}"), ("https://{}.old.test/{}", "https://{}.new.test/{}")):
        pages = [(language, name) for language in ("en", "de", "ko") for name in NAMES]
        olds, news = ([form.format(*page) for page in pages] for form in (old, new))
        assert sure(olds, news) == dict(zip(olds, news, strict=True))


@pytest.mark.parametrize(
    ("old", "new"),
    [
        (["/blog/", "/de/blog/", "/fr/blog/"], ["/en/news/", "/de/news/", "/fr/news/"]),
        (["https://www.a.test/", "https://help.a.test/"], ["https://www.b.test/", "https://help.b.test/"]),
        (["/en/blog/", "/de/blog/"], ["/news/", "/de/news/"]),
        (
            ["https://a.com/", "https://a.de/", "https://a.fr/"],
            ["https://a.com/en/", "https://a.com/de/", "https://a.com/fr/"],
        ),
    ],
)
def test_the_main_language_or_host_is_told_from_the_others(old, new):
    olds, news = ([folder + name for folder in side for name in NAMES] for side in (old, new))
    assert sure([*olds, "/"], [*news, "/"]) == dict(zip(olds, news, strict=True))


def test_the_main_language_gets_its_prefix_while_another_stays():
    german = [f"/de/{name}" for name in NAMES]
    found = sure([*german, "/", *(f"/{name}" for name in NAMES)], [*german, "/en/", *(f"/en/{name}" for name in NAMES)])
    assert found == {"/": "/en/"} | {f"/{name}": f"/en/{name}" for name in NAMES}


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("/p/17 Steel garden spade", "/tools/spade-of-steel Steel garden spade"),
        ("/?p=17 Our year with garlic", "/blog/our-year-with-garlic/"),
        ("/item.php?id=48213", "/products/48213-steel-spade"),
        ("/shop/51234-steel-spade.html", "/p/steel-spade-large-51234"),
        ("/shop-roses.html", "/shop/roses/"),
        ("/faq/winter-care", "/help/plants/winter-care"),
        ("/menü/crème-brûlée", "/desserts/creme-brulee"),
        (quote("/안내/씨앗-보관"), "/배우기/" + unicodedata.normalize("NFD", "씨앗-보관")),
        ("/bbs?no=7 씨앗 보관하기", "/소식/씨앗-보관하기"),
        ("/news/7 春の新商品", "/topics/spring 春の新商品"),
        ("/a/1 बीज भंडारण", "/b/बीज-भंडारण"),
    ],
)
def test_a_name_a_title_or_an_id_that_only_two_pages_have_is_sure(old, new):
    assert list(sure([old, "/contact"], [new, "/contact", "/else"]).values()) == [new.partition(" ")[0]]


@pytest.mark.parametrize(
    ("old", "new"),
    [
        (["/2023/annual-report Annual report"], ["/2024/annual-report Annual report"]),
        (["/shoes/nike-air-270"], ["/shoes/nike-air"]),
        (["/cards/geforce-rtx-3080"], ["/cards/geforce-rtx-4080"]),
        (["/p/iphone-15"], ["/p/iphone-15-pro"]),
        (["/p/red-wool-scarf Red wool scarf"], ["/p/blue-wool-scarf Blue wool scarf"]),
        (["/london-to-paris"], ["/paris-to-london"]),
        (["/p/levis-501-women"], ["/p/levis-501-men"]),
        (["/p/geforce-rtx-4070"], ["/p/geforce-rtx-4070-ti"]),
        (["/p/nike-air-270"], ["/p/nike-air-max-270"]),
        (["/de/produkte/red-roses"], ["/en/products/red-roses"]),
        (["/2024/01/05/weekly-market-update"], ["/2024/11/22/weekly-market-update"]),
        (["/men/running-shoes", *PARALLEL], ["/women/running-shoes", *PARALLEL]),
        ([f"/tag/roses/page/{n}" for n in range(2, 9)], [f"/author/bob/page/{n}" for n in range(2, 9)]),
        (["/books/1 C++ for Beginners"], ["/b/x C# for Beginners"]),
        ([f"/{top}/red-{name}" for top in ("en", "fr") for name in NAMES], [f"/red-{name}" for name in NAMES]),
        (["/lang/c++"], ["/lang/c"]),
        (["/p/512-steel-spade"], ["/products/512-rose-food"]),
        (["https://old.test/p/12 Steel spade"], ["/p/12 Rose food"]),
        ([f"/p/{n} {name}" for n, name in enumerate(NAMES)], [f"/item/{n} new{n}" for n in range(7)]),
        ([f"/de/{name}" for name in NAMES], [f"/it/{name}" for name in NAMES]),
        ([f"/de/{name}-im-garten" for name in NAMES], [f"/it/{name}-im-garten" for name in NAMES]),
        ([f"/{top}/{name}" for top in ("de", "en") for name in NAMES], [f"/en/{name}" for name in NAMES]),
        (["/old/java/agent-setup Agent setup"], ["/code/python/agent-setup Agent setup", "/code/java/other"]),
        (["/aB3x", "/Ab3X"], ["/AB3X"]),
    ],
)
def test_what_may_be_another_page_is_not_sure(old, new):
    assert sure(old, new) == {}


def test_short_ids_count_once_many_pages_have_kept_theirs():
    old, new = (
        [form.format(n, 1000 + at) for at, n in enumerate(NAMES)] for form in ("/show.php?t={1}", "/t/{0}.{1}/")
    )
    assert sure(old, new) == dict(zip(old, new, strict=True))


def test_two_hosts_become_one_with_their_home_pages():
    old = [
        f"https://{host}.a.test/{page}" for host in ("www", "help") for page in ("", *(f"{host}-{n}" for n in NAMES))
    ]
    new = ["/", *(f"/{host}-{name}" for host in ("www", "help") for name in NAMES)]
    assert len(sure(old, new)) == len(old)


def test_a_site_name_in_the_titles_is_ignored():
    old = [f"/p/{n} All about {name} - Old Shop" for n, name in enumerate(NAMES)]
    new = [f"/x{n}y New Shop | All about {name}" for n, name in enumerate(NAMES)]
    assert sure(old, new) == {f"/p/{n}": f"/x{n}y" for n in range(len(NAMES))}


def test_rare_words_and_neighbours_choose_among_doubtful_pages():
    old = [
        *(f"/guides/{name}" for name in NAMES),
        "/guides/pruning-trees",
        "/안내/7 씨앗 보관하기",
        "/delivery",
        "/jobs",
    ]
    new = [
        *(f"/learn/{name}" for name in NAMES),
        "/shop/tree-pruner",
        "/learn/tree-pruning",
        "/배우기/씨앗을-보관하는-법",
    ]
    stayed = ["/", "/shipping Shipping and delivery"]
    assert doubtful([*old, *stayed], [*new, *stayed]) == {
        "/guides/pruning-trees": "/learn/tree-pruning",
        "/안내/7": "/배우기/씨앗을-보관하는-법",
        "/delivery": "/shipping",
    }


def test_no_page_goes_to_the_home_page_unless_it_was_that():
    old = ["/ Garden Shop", "/welcome Garden Shop", "/blog/", *(f"/blog/{name}" for name in NAMES)]
    pairing = pairing_of(old, ["/ Garden Shop", *(f"/{name}" for name in NAMES)])
    offers = [*pairing.sure.values(), *(pair for page in pairing.gone for pair in pairing.candidates_for(page))]
    assert "/" not in {short(pair.new) for pair in offers}
    assert sure(["/index.html"], ["/"]) == {"/index.html": "/"}


@pytest.mark.parametrize(
    ("made", "least_sure"), [(made_moves.shop, 75), (made_moves.blog, 90), (made_moves.korean_site, 70)]
)
def test_made_up_moves(made, least_sure):
    right, sure_right, are_sure, lost_but_sure = made(1000).score()
    assert right >= 98 and sure_right >= 99.5 and are_sure >= least_sure and lost_but_sure <= 1


@given(
    st.lists(st.text("/ab1.?=%#: 가", max_size=8), max_size=8),
    st.lists(st.text("/ab1.?=%#A가", max_size=8), max_size=8),
)
def test_any_addresses_give_pairs_from_gone_pages_to_new_ones_with_a_reason(old, new):
    pairing = Pairing(*([full(text) for text in side if text] for side in (old, new)))
    for pair in (pairing.sure | pairing.likeliest()).values():
        assert pair.old in pairing.gone and pair.new in pairing.new and pair.why
