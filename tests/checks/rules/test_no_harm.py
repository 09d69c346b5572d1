"""What a fix that nobody reviews must leave alone, and what it must mend rather than delete."""

import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from editor.checks.checker import Checker
from editor.checks.fixes import fix_safely
from editor.checks.rule_list import RULES_BY_NAME
from editor.files.file_set import joined
from editor.model.edits import remove_rows, set_values
from editor.model.protocol import FREQUENCIES
from editor.model.severity import Severity
from editor.model.values.page_key import page_key
from tests.checks.rules.cases import PIC, dated, extended, news, url, video, with_extra
from tests.support import (
    SITE,
    entry,
    fix_unsafely,
    image,
    index_of,
    link,
    paths_of,
    reading_of,
    rows_of,
    site_of,
    sitemap,
    text_of,
)


def fixed(document):
    checker = Checker(document)
    checker.apply(fix_unsafely(checker, None))
    return checker.document


def fixed_text(text):
    return text_of(fixed(reading_of(text).document))


def problems_of(document):
    return {rule.name for rule in Checker(document).counts() if rule.severity > Severity.NOTE}


def among_others(loc):
    return url("/1", "/2", loc)


@pytest.mark.parametrize(
    "text",
    [
        url("/a", "/post/x/").replace(SITE, ""),
        url("http://localhost:4000/a", "http://localhost:4000/b"),
        among_others("about"),
        among_others("../up/a.html"),
        among_others("https://blog.shop.test/a"),
        among_others("https://shop.test.au/a"),
        url("https://shop.co/1", "https://shop.co/2", "https://shop.com/a"),
        among_others("https://blog/post"),
        among_others("https://shop..test/a"),
        among_others("/" + "a" * 2100),
        among_others("/news/[slug]"),
        among_others("/news/[...all]/x"),
        among_others("/users/{id}"),
        among_others("/users/:name"),
        among_others("{{ site.url }}/about"),
        *map(among_others, ("/{Id}", "/[Slug]", "/{product.id}", "/&lt;int:id&gt;", "/[id=int]", r"/:id(\d+)")),
        among_others("{{ site.url }}/contact.html{{ q }}"),
        among_others("/colors?c=#fff"),
        among_others("/ÃŒber"),
        url("http://localhost:1313/a", "http://localhost:1313/b", "https://social.test/shop"),
        site_of(*(entry(path, extra=link("en", "/") + link("de", "/#de")) for path in ("/", "/#de"))),
        sitemap("/a", "  shop.test/pasted\n"),
        with_extra("<video><content_loc>film.webm</content_loc></video>"),
        extended(video(duration="1.200")),
        among_others("/app#/cart"),
        among_others("/#!page"),
        among_others("/tags/C#"),
        among_others("/a//b"),
        among_others(f"/from/{SITE}/a"),
        among_others("/50%25AB"),
        among_others("/proxy/a%2Fb%2520c"),
        among_others(f"/a {SITE}/b"),
        among_others("/caf\ufffd |%"),
        among_others("/sitemap-2.xml"),
        url("/a", "/a/"),
        dated("1 mai 2024"),
        dated("03/04/2024"),
        site_of("/a", entry(None, extra=image(PIC))),
        with_extra(f"<picture>{PIC}</picture>"),
        with_extra("<edited>2024-05-01</edited>", lastmod="2020-01-01"),
        sitemap("/a", f"  see {SITE}/b too\n"),
        url("/a").replace("<url>", '<url priority="0.9">'),
        extended(video(title="")),
        extended(video(content_loc=f"{SITE}/a")),
        extended(video(duration="40000")),
        extended(video(restriction="US")),
        extended(video(loc=f"{SITE}/v")),
        extended(*(image(f"{SITE}/{number}.jpg") for number in range(1001))),
        extended(news().replace("Tea", "")),
        extended(link("en", "/a"), link("english", "/b")),
        extended(link("en", "/a"), link("en", "/b")),
        site_of(entry("/blog/a", extra=image("tea.jpg"))),
        site_of(entry("/a", extra=news()), entry("/a", extra=news().replace("Tea", "Coffee"))),
        site_of("/a", f"  {image(PIC)}\n"),
        index_of("a.xml", "about.html"),
    ],
    ids=lambda text: re.sub(r"\s+", "", text)[-110:],
)
def test_what_needs_a_person_is_flagged_and_left(text):
    assert problems_of(reading_of(text).document)
    assert fixed_text(text) == text


@pytest.mark.parametrize(
    "text",
    [
        url("/view?file=https%3A%2F%2Fcdn.test%2Fa%2520b.pdf"),
        url("/wiki/Special:Search", "/:w:/r/doc", "/wiki/%5BRec%5D", "/?filter%5Bid%5D=1"),
        url("/web/2020/https://other.test/a", "/reviews/shop.test", "/a?next=//b"),
        extended(video(description="Il a dit «\xa0un café\xa0» PÅ\xa0TUR")),
        url("/sitemap/", "/sitemap.html", "/feed.xml"),
        index_of("sitemap/posts", "feed/", "urls.php", "s?page=1"),
        extended(link("en", "/a"), link("en-GB", "/a"), link("x-default", "/a")),
    ],
)
def test_what_is_right_is_neither_flagged_nor_touched(text):
    assert not problems_of(reading_of(text).document)
    assert fixed_text(text) == text


@pytest.mark.parametrize(
    ("wrong", "right"),
    [
        ("/my file.pdf", "/my%20file.pdf"),
        ("/a/\n    b", "/a/b"),
        ("/a\u200c", "/a"),
        ("/ක්\u200dර", "/%E0%B6%9A%E0%B7%8A%E2%80%8D%E0%B6%BB"),
        ("/%D9%87\u200c%D8%A7", "/%D9%87%E2%80%8C%D8%A7"),
        ("/Úšovice", "/%C3%9A%C5%A1ovice"),
        ("/voilÃ\xa0/ÐºÐ¾Ñ‚", "/voil%C3%A0/%D0%BA%D0%BE%D1%82"),
        ("/a%2520b?to=c%2520d", "/a%20b?to=c%2520d"),
        ("/old\\https://other.test/a", "/old/https://other.test/a"),
        ("http://www.shop.test:8080/a", "/a"),
        ("https://www.shop.testabout/team", "/about/team"),
        ("photo.png", "/photo.png"),
        ("/(S(lit3py55t21z5v55vlm25s55))/a.aspx", "/a.aspx"),
        ("/a?password=hunter2", "/a"),
        ("/a?mtm_campaign=spring", "/a"),
        ("report.docx", "/report.docx"),
        ("/PDF\u200cها", "/PDF%E2%80%8C%D9%87%D8%A7"),
        ("/straÃŸe", "/stra%C3%9Fe"),
        ("/ÐŒÐžÑ\x80", "/%D0%BC%D0%B8%D1%80"),
    ],
)
def test_a_url_is_mended(wrong, right):
    assert fixed_text(among_others(wrong)) == among_others(right)


def test_junk_is_deleted():
    assert fixed_text(url("/a", None, "undefined", "mailto:a@shop.test", "/blog/{{ slug }}")) == url("/a")


def test_a_site_is_known_even_if_nearly_all_paths_ran_into_it():
    text = url("https://tea.com", "https://tea.comblog/a", "https://tea.comblog/b", "https://tea.comblog/c")
    assert paths_of(fixed(reading_of(text).document))[1:] == [f"https://tea.com/blog/{name}" for name in "abc"]


@pytest.mark.parametrize(
    ("wrong", "right"),
    [
        (image(PIC).replace("image:loc", "image:url"), image(PIC)),
        (image(PIC).replace("image:loc", "image:Loc"), image(PIC)),
        (image(PIC).replace("image:image", "image:img"), image(PIC)),
        (video().replace("thumbnail_loc", "thumbnail_url"), video()),
        (video().replace("description", "discription"), video()),
        (video().replace("content_loc", "loc"), video()),
        (video(duration="0"), video()),
    ],
)
def test_media_are_mended(wrong, right):
    assert fixed_text(extended(wrong)) == extended(right)


def test_duplicates_give_all_their_media_to_the_first_row():
    one, two = video(title="One"), video(title="Two")
    text = site_of(entry("/a", extra=one), entry("/a", extra=two + image(PIC)), entry("/%61", extra=one + image(PIC)))
    assert fixed_text(text) == extended(one, two, image(PIC))


def test_media_from_another_file_keep_their_namespace():
    other = site_of(entry("/a", extra=image(PIC))).replace("image:", "i:").replace("xmlns:image", "xmlns:i")
    document = fixed(
        joined(
            [reading_of(url("/a")).document, reading_of(other.replace("</urlset>", entry("/b") + "</urlset>")).document]
        )
    )
    assert not problems_of(again := reading_of(text_of(document.only(0))).document)
    assert PIC in again.entries[0].extensions[0]


def test_alternates_follow_a_url_that_is_mended():
    def pair(second):
        links = link("en", "/a") + link("de", "/b").replace(f"{SITE}/b", second)
        return site_of("/1", entry("/a", extra=links), entry(second, extra=links))

    assert fixed_text(pair("http://shop.test/b")) == pair(f"{SITE}/b")


def test_media_follow_their_page_from_a_wrong_host():
    def page(origin):
        return site_of("/1", entry(f"{origin}/a", extra=image(f"{origin}/a.jpg") + image("https://cdn.test/b.jpg")))

    assert fixed_text(page("http://127.0.0.1:4000")) == page(SITE)


def test_the_only_usable_value_survives_a_merge_or_a_repeat():
    assert fixed_text(sitemap(entry("/a", "13/13/2024"), entry("/a", "2024-01-01"))) == dated("2024-01-01")
    assert fixed_text(with_extra("<lastmod>May 1, 2024</lastmod>", lastmod="")) == dated("2024-05-01")


REPEATED = with_extra("<lastmod>2024-01-01</lastmod><priority>0.2</priority>", priority="0.8")


def test_the_value_that_the_table_shows_goes_on_counting_after_safe_fixes():
    for text in (REPEATED, with_extra("<priority>0.2</priority>", priority="")):
        checker = Checker(reading_of(text).document)
        shown = rows_of(checker.document)
        checker.apply(fix_safely(checker))
        assert rows_of(reading_of(text_of(checker.document)).document) == rows_of(checker.document) == shown
        assert "0.2" in text_of(checker.document)


@pytest.mark.parametrize("value", ["0.5", None])
def test_an_edit_to_a_repeated_field_is_what_the_file_then_says(value):
    checker = Checker(reading_of(REPEATED).document)
    checker.apply(fix_safely(checker))
    checker.apply(set_values(checker.document, [0], "priority", [value]))
    assert reading_of(text_of(checker.document)).document.entries[0].priority == value
    assert checker.document.files[0].size == len(text_of(checker.document))


def test_a_slash_twin_is_forgotten_when_the_other_row_goes():
    checker = Checker(reading_of(url("/a", "/a/", "/b/")).document)
    checker.apply(remove_rows(checker.document, [0]))
    assert not checker.counts()
    checker.apply(set_values(checker.document, [0], "loc", [f"{SITE}/b"]))
    assert checker.rows_with(RULES_BY_NAME["url-slash-twin"]) == [1]


_WORDS = st.sampled_from(
    ["a", "tea", "C%23", "%EC%83%81", "é", "ه\u200cا", "a%20b", "x.html", "v1.2", "cart", "a:b", "~"]
)
_QUERIES = st.sampled_from(["", "", "?a=1&amp;b=2", "?u=https%3A%2F%2Fb.test%2Fa%2520b", "?f%5Bid%5D=1", "/"])
_HOSTS = st.sampled_from([SITE] * 5 + ["https://blog.shop.test", "https://shop.example"])
_PAGES = st.builds(
    lambda host, words, end: f"{host}/{'/'.join(words)}{end}",
    _HOSTS,
    st.lists(_WORDS, min_size=1, max_size=3),
    _QUERIES,
)
_MEDIA = st.one_of(
    st.builds(image, _PAGES.map("{}.jpg".format)),
    st.builds(video, title=_WORDS, content_loc=_PAGES.map("{}.mp4".format), duration=st.integers(1, 28_800)),
)


@st.composite
def valid_sitemaps(draw):
    pages = draw(st.lists(_PAGES, min_size=1, max_size=8))
    entries = []
    for page in pages:
        codes = draw(st.lists(st.sampled_from(["en", "de", "pt-BR", "x-default"]), unique=True, max_size=3))
        links = [link(code, "").replace(SITE, draw(st.sampled_from(pages))) for code in codes]
        extra = "".join(draw(st.lists(_MEDIA, max_size=3)) + links)
        entries.append(entry(page, changefreq=draw(st.none() | st.sampled_from(FREQUENCIES)), extra=extra))
    return site_of(*entries)


def contents_of(document):
    """Each page, and each with every image, video and alternate of its own. Found without the product's parser."""
    found = set()
    for one in document.entries:
        markup, page = "".join(one.extensions), page_key(one.loc)
        found |= {
            (page,),
            *((page, media) for media in re.findall(r"<(?:image:image|video:video)>.*?</\w+:(?:image|video)>", markup)),
        }
        links = re.findall(r'hreflang="(.*?)" href="(.*?)"', markup)
        found |= {(page, code, page_key(href.replace("&amp;", "&"))) for code, href in links}
    return found


@given(valid_sitemaps())
def test_no_page_image_video_or_alternate_of_a_valid_sitemap_is_lost(text):
    document = reading_of(text).document
    before = contents_of(document)
    assert before <= contents_of(reading_of(text_of(fixed(document))).document)


@pytest.mark.parametrize(
    "path",
    [
        *("/wait...what", "/.well-known/a", "/@team", "/talks?session_id=12", "/?s=iphone15promax", "/b?source=spring"),
        *("/undefined-behaviour", "/null-checks", "/colour/none", "/wiki/Help:Contents", "/mailto-links", "/Tel:Aviv"),
        *("/object-to-object", "/a?q=%5C", "/docs/index.html", "/cdn-cgi/image/w=80/https://shop.test/a.jpg"),
        *("/talk?session_id=2024-keynote-opening", f"/v.mp4?s={'0f' * 16}", "/account?password=reset", "/(S)/a"),
    ],
)
def test_a_right_address_that_looks_like_a_wrong_one_is_not_flagged(path):
    assert problems_of(reading_of(sitemap("/", entry(path, extra=image(SITE + path)))).document) == set()


@pytest.mark.parametrize(
    "loc",
    [
        *("Contact us", "price list.pdf", "add shop/blog pages later", "undefined/about", f"{SITE}/[object Object]"),
        *(f"{SITE},shop.test/prices", f"{SITE}%3A8443/team", f"{SITE}/blog/undefined", f"{SITE}/a%5Cb"),
        *("www.shop,test/b", "www.shop.test,/c", "localhost/k", "n.a.", f"{SITE}_old/a", f"{SITE}undefined"),
    ],
)
def test_no_unseen_fix_makes_a_page_of_what_may_be_none(loc):
    text = sitemap("/", "/a", "/b", entry(loc))
    assert fixed_text(text) == text
    assert problems_of(reading_of(text).document)


def test_when_www_and_the_bare_name_tie_a_person_picks_the_host():
    tied = ["/a", "/b", "https://www.shop.test/c", "https://www.shop.test/d", entry("e.html")]
    checker = Checker(reading_of(sitemap(*tied)).document)
    assert not fix_unsafely(checker, None)
    checker = Checker(checker.document, "https://www.shop.test")
    checker.apply(fix_unsafely(checker, None))
    assert all(row[0].startswith("https://www.shop.test/") for row in rows_of(checker.document))


def test_an_address_on_another_host_is_mended_unseen_only_where_that_is_safe():
    text = sitemap(entry("/a", extra=image("https://cdn.test//a|b.jpg?utm_source=x")))
    assert fixed_text(text) == text.replace("|", "%7C")
