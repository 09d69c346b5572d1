"""For every rule, a file that only it flags, and what each of its fixes makes of that file."""

from typing import NamedTuple

from editor.checks.checker import Checker
from editor.model.protocol import NAMESPACE, OLD_NAMESPACE, USUAL_NAMESPACES
from editor.model.values import dates
from tests.site.records import answer, records
from tests.support import IMAGE, SITE, entry, image, index_of, link, reading_of, site_of, sitemap


class Case(NamedTuple):
    rule: str
    text: str
    results: dict  # by the name of a fix, which ends in ! if it is safe
    answers: dict | None = None  # of the live pages, by path
    children: dict | None = None  # what an index lists in vain
    address: str | None = None
    is_misread: bool = False
    also: tuple = ()  # other rules that the file can't help breaking

    def checker(self, ignored=()):
        document = reading_of(self.text).document
        document.files[0].children, document.files[0].address = self.children or {}, self.address
        document.files[0].is_misread = self.is_misread
        pages = records({SITE + path: page for path, page in (self.answers or {}).items()})
        return Checker(document, SITE, (*ignored, *self.also), pages=pages)


def leading_to(path, state="redirect", code=301):
    return {"/b": answer(state, code, target=SITE + path), path: answer("ok")}


def url(*locs):
    return sitemap(*map(entry, locs))


def dated(lastmod):
    return sitemap(entry("/a", lastmod))


def with_extra(markup, **values):
    return sitemap(entry("/a", extra=markup, **values))


def frequency(value):
    return sitemap(entry("/a", changefreq=value))


def priority(value):
    return sitemap(entry("/a", priority=value))


def extended(*elements):
    return site_of(entry("/a", extra="\n    ".join(elements)))


def video(**parts):
    parts = {"thumbnail_loc": PIC, "title": "Tea", "description": "Brewing", "content_loc": f"{SITE}/v.mp4"} | parts
    elements = (f"<video:{name}>{text}</video:{name}>" for name, text in parts.items() if text is not None)
    return f"<video:video>{''.join(elements)}</video:video>"


def two_in_one(first, second):
    return (image(first) + image(second)).replace("</image:image><image:image>", "")


def page_map(title):
    data = f'<DataObject type="document"><Attribute name="title">{title}</Attribute></DataObject>'
    return f'<PageMap xmlns="http://www.google.com/schemas/sitemap-pagemap/1.0">{data}</PageMap>'


def news(language="en", day=None):
    return (
        f"<news:news><news:publication><news:name>Post</news:name><news:language>{language}</news:language>"
        f"</news:publication><news:publication_date>{day or dates.now()[:10]}</news:publication_date>"
        "<news:title>Tea</news:title></news:news>"
    )


A = url("/a")
PIC = f"{SITE}/p.jpg"
BOTH = f"{link('en', '/a')}\n    {link('de', '/b')}"
A_B, A_C = url("/a", "/b"), url("/a", "/c")
SERVED = "2024-05-01T10:00:00+00:00"
_TABLE = [
    ("url-missing", url("/a", None), {"delete-row": A}),
    ("url-template-code", url("/a", "/{{ slug }}"), {"delete-row": A}),
    ("url-template-code", url("/[final]"), {"encode": url("/%5Bfinal%5D")}),
    ("url-template-code", url("/a", "/news/%5Bslug%5D", "/u/:id/posts", "/?q={term}"), {"delete-row": A}),
    ("url-malformed", url(f"{SITE}about/team"), {"correct": url("/about/team")}),
    ("url-malformed", url(f"{SITE}Tea.html"), {"correct": url("/Tea.html")}),
    ("url-malformed", url(r"https:\/\/shop.test\/a"), {"correct": A}),
    ("url-host-in-path", url("/www.shop.test/a"), {"remove": A}),
    ("url-host-in-path", url(f"/blog/{SITE}/a", f"/b{SITE}/b"), {"remove": A_B}),
    ("url-double-slash", url("//a"), {"single": A}),
    ("url-slash-twin", url("/a", "/b", "/a/"), {"merge": A_B}),
    ("url-slash-twin", url("/a/?x", "/a?x"), {"merge": url("/a/?x")}),
    ("url-is-sitemap", url("/a", "/post-sitemap.xml"), {"delete-row": A}),
    ("index-lists-page", index_of("a.xml", "about/", "b.html"), {"delete-row": index_of("a.xml")}),
    ("url-non-ascii", url("/ه\u200cا"), {"encode!": url("/%D9%87%E2%80%8C%D8%A7")}),
    ("url-unreadable-character", url("/ìƒ\x81í’ˆ"), {"reread": url("/상품")}),
    ("url-unreadable-character", extended(image(f"{SITE}/Ã©")), {"reread": extended(image(f"{SITE}/é"))}),
    ("url-not-absolute", A.replace(SITE, ""), {"complete": A}),
    ("url-not-absolute", url("shop.test/a"), {"complete": A}),
    ("url-not-absolute", url("/a", "None"), {"complete": url("/a", "None"), "delete-row": A}),
    ("url-malformed", url("https:/shop.test/a"), {"correct": A}),
    ("url-malformed", url("https:/shop.test/a?to=https://b.test/"), {"correct": url("/a?to=https://b.test/")}),
    ("url-malformed", url(f"{SITE}{SITE}/a"), {"correct": A}),
    ("url-malformed", url("/a", "https://shop..test/"), {"delete-row": A}),
    ("url-too-long", url("/a", "/" + "a" * (2047 - len(SITE))), {"delete-row": A}),
    ("url-whitespace", url("/ a"), {"remove": A, "encode": url("/%20a")}),
    ("url-whitespace", url("/\u200ba"), {"remove": A}),
    ("url-unencoded", url("/a|b%FC[1]"), {"encode!": url("/a%7Cb%FC%5B1%5D")}),
    ("url-stray-percent", url("/100%/%41"), {"encode!": url("/100%25/%41")}),
    ("url-unreadable-character", url("/caf\ufffd"), {}),
    ("url-unreadable-character", url("/cafÃ©"), {"reread": url("/café")}),
    ("url-malformed", url("/a\\b"), {"correct": url("/a/b")}),
    Case("text-unreadable", extended(video(title="Caf\ufffd")), {}, is_misread=True),
    ("url-escaped-twice", url("/?a&amp;amp;amp;b"), {"unescape": url("/?a&amp;b")}),
    ("url-encoded-twice", url("/B%25C3%25BCcher"), {"decode": url("/B%C3%BCcher")}),
    ("url-fragment", url("/a#top"), {"remove": A}),
    ("url-local-host", url("http://localhost:4000/a"), {"use-site": A}),
    ("url-local-host", url("/a", "http://shop.local/b"), {"delete-row": A}),
    ("url-other-site", url("http://shop.test/a"), {"use-site": A}),
    ("url-other-site", url("https://shop.test:8443/a"), {}),
    ("url-other-site", url("/a", "https://shop.test.example/a"), {"delete-row": A}),
    ("url-duplicate", url("/a", "/a"), {"delete-copies!": A}),
    ("url-duplicate", sitemap("/a", entry("/a", priority="0.1")), {"delete-row": priority("0.1")}),
    ("url-duplicate", url("/%C3%A9", "https://SHOP.test:443/%c3%a9"), {"delete-copies!": url("/%C3%A9")}),
    ("url-non-ascii", url("/café/%FC"), {"encode!": url("/caf%C3%A9/%FC")}),
    ("url-utility-page", url("/a", "/shop/cart/"), {"delete-row": A}),
    ("url-utility-page", url("/login?next=/a"), {}),
    ("url-utility-page", url("/404.html"), {}),
    ("date-format", dated("2024-05-01T10:00Z"), {"respell!": dated("2024-05-01T10:00:00Z")}),
    ("date-format", dated("03/04/2024"), {"day-first": dated("2024-04-03"), "month-first": dated("2024-03-04")}),
    ("date-format", dated("2024-05"), {"first-day": dated("2024-05-01"), "clear": A}),
    ("date-format", dated("2024-05-01 at noon"), {"day-only": dated("2024-05-01")}),
    ("date-impossible", dated("2023-02-29"), {"clear": A}),
    ("date-impossible", dated("2023-02-01T24:00:00Z"), {"day-only": dated("2023-02-01")}),
    ("date-impossible", dated("2024-25-03"), {"swap": dated("2024-03-25")}),
    ("date-no-zone", dated("2024-05-01T10:00:00"), {"utc": dated(SERVED), "day-only": dated("2024-05-01")}),
    ("date-future", dated("2099-01-01"), {"clear": A}),
    ("date-placeholder", dated("0001-01-01"), {"clear": A}),
    ("dates-all-same", sitemap(*(entry(f"/{name}", "2024-05-01") for name in "abc")), {}),
    ("frequency-invalid", frequency("Daily"), {"lower-case!": frequency("daily")}),
    ("frequency-invalid", frequency("montly"), {"nearest": frequency("monthly"), "clear": A}),
    ("frequency-invalid", frequency("Every Week"), {"reword!": frequency("weekly")}),
    ("frequency-invalid", frequency("nightly"), {"reword!": frequency("daily")}),
    ("frequency-invalid", frequency("\uff44aily"), {"reword!": frequency("daily")}),
    ("frequency-padded", frequency(" daily "), {"trim!": frequency("daily")}),
    ("priority-invalid", priority("0,8"), {"point!": priority("0.8")}),
    ("priority-invalid", priority("1.5"), {"clamp": priority("1.0"), "clear": A}),
    ("priority-invalid", priority("1e-1"), {}),
    ("priorities-all-same", sitemap(*(entry(f"/{name}", priority="0.5") for name in "abc")), {}),
    ("namespace-old", A.replace(NAMESPACE, OLD_NAMESPACE), {"upgrade!": A}),
    ("namespace-wrong", A.replace(f' xmlns="{NAMESPACE}"', ""), {"correct!": A}),
    ("namespace-wrong", A.replace("<url>", '<url xmlns="">'), {"correct!": A}),
    (
        "element-order",
        with_extra("<lastmod>2024-05-01</lastmod>", priority="1"),
        {"sort!": sitemap(entry("/a", "2024-05-01", priority="1"))},
    ),
    ("element-repeated", with_extra("<priority>1</priority>", priority="1"), {"remove-identical!": priority("1")}),
    ("element-repeated", with_extra("<priority>0</priority>", priority="1"), {"keep-first": priority("1")}),
    Case(
        "element-repeated",
        with_extra("<priority>1</priority>", priority="high"),
        {"keep-valid": priority("1")},
        also=("priority-invalid",),
    ),
    ("element-empty", dated(""), {"remove!": A}),
    (
        "element-unknown",
        with_extra("<lastModified>2024-05-01</lastModified>"),
        {"rename": dated("2024-05-01"), "remove": A},
    ),
    ("element-unknown", sitemap("/a", "  <title>x</title>\n"), {"remove": A}),
    ("stray-text", A.replace("</loc>", '</loc>";').replace("</url>", "</url>,"), {"remove-punctuation!": A}),
    ("stray-text", sitemap("  Blog\n", "/a"), {"remove": A}),
    ("attribute-unknown", A.replace("<url>", '<url id="1">').replace("<urlset", "<urlset v='1'"), {"remove": A}),
    (
        "extension-namespace",
        extended(image(PIC)).replace("http://www.google", "https://www.google"),
        {"respell!": extended(image(PIC))},
    ),
    ("extension-namespace", extended(image(PIC)).replace(IMAGE, "urn:pictures"), {"by-prefix": extended(image(PIC))}),
    ("extension-url", extended(image("/p.jpg")), {"complete": extended(image(PIC))}),
    ("image-incomplete", extended(image(PIC), "<image:image/>"), {"remove": extended(image(PIC))}),
    ("image-incomplete", extended(f"<image:image>{PIC}</image:image>"), {"add-loc": extended(image(PIC))}),
    ("image-incomplete", extended(f'<image:image src="{PIC}"/>'), {"add-loc": extended(image(PIC))}),
    (
        "extension-unknown",
        extended(video(viewCount="5")),
        {"rename": extended(video(view_count="5")), "remove": extended(video())},
    ),
    ("extension-unknown", extended(f"<image:loc>{PIC}</image:loc>"), {"rename": extended(image(PIC))}),
    ("extension-unknown", extended(image(PIC).replace("image:loc", "loc")), {"rename": extended(image(PIC))}),
    ("extension-misplaced", site_of("/a", f"  {image(PIC)}\n"), {"move": extended(image(PIC))}),
    (
        "extension-misplaced",
        site_of("/a", f"  {image(PIC)}\n", "/b"),
        {"move": site_of(entry("/a", extra=image(PIC)), "/b")},
    ),
    ("extension-limit", extended(*[image(PIC)] * 1001), {"remove": extended(*[image(PIC)] * 1000)}),
    (
        "extension-deprecated",
        extended(image(PIC).replace("</image:i", "<image:title/></image:i")),
        {"remove": extended(image(PIC))},
    ),
    ("video-incomplete", extended(video(title="")), {"remove": extended()}),
    ("video-value", extended(video(live="Yes")), {"respell!": extended(video(live="yes"))}),
    ("video-value", extended(video(duration="0", rating="5.1")), {"remove": extended(video())}),
    (
        "video-value",
        extended(video(duration="PT1H2M3S", live="0", family_friendly="TRUE", rating="4,5", view_count="1,200")),
        {
            "respell!": extended(
                video(duration="3723", live="no", family_friendly="yes", rating="4.5", view_count="1200")
            )
        },
    ),
    ("video-value", extended(video(duration="1:30")), {"respell!": extended(video(duration="90"))}),
    (
        "video-value",
        extended(video(live="no").replace("</video:video>", "<video:live>no</video:live></video:video>")),
        {"remove-identical!": extended(video(live="no"))},
    ),
    (
        "video-value",
        extended(video(description="word " * 500 + "end")),
        {"shorten": extended(video(description="word " * 408 + "word…"))},
    ),
    (
        "video-is-page",
        extended(video(player_loc=f"{SITE}/%61")),
        {"remove-address": extended(video()), "remove": extended()},
    ),
    ("news-incomplete", extended("<news:news/>"), {"remove": extended()}),
    ("news-value", extended(news(language="en-US")), {"language-only": extended(news())}),
    ("news-value", extended(news(language="EN")), {"respell!": extended(news())}),
    ("news-stale", extended(news(day="2020-01-01T10:00Z")), {"remove": extended()}),
    ("news-too-many", site_of(*(entry(f"/n{number}", extra=news()) for number in range(1001))), {}),
    (
        "hreflang-incomplete",
        extended(link("en", "/a").replace("alternate", "x")),
        {"add-rel": extended(link("en", "/a")), "remove": extended()},
    ),
    ("hreflang-code", extended(link("pt_BR", "/a")), {"hyphen!": extended(link("pt-BR", "/a"))}),
    ("hreflang-code", extended(link("en-UK", "/a")), {"correct": extended(link("en-GB", "/a"))}),
    ("hreflang-code", extended(link("uk-UK", "/a")), {"correct": extended(link("uk-UA", "/a"))}),
    ("video-value", extended(video(duration="P0Y0M0DT0H3M30S")), {"respell!": extended(video(duration="210"))}),
    ("index-lists-page", index_of("maple-syrup/"), {}),
    ("hreflang-code", extended(link("es-419", "/a")), {"remove": extended()}),
    (
        "hreflang-repeated",
        extended(link("en", "/a"), link("en", "/a")),
        {"remove-identical!": extended(link("en", "/a"))},
    ),
    ("hreflang-repeated", extended(link("en", "/a"), link("EN", "/b")), {"keep-first": extended(link("en", "/a"))}),
    ("hreflang-same-page", extended(link("en", "/a"), link("fr", "/a"), link("x-default", "/")), {}),
    ("hreflang-no-self", extended(link("de", "/unlisted")), {}),
    (
        "hreflang-no-return",
        site_of(entry("/a", extra=BOTH), "/b"),
        {"complete-set": site_of(entry("/a", extra=BOTH), entry("/b", extra=BOTH))},
    ),
    (
        "hreflang-no-self",
        site_of(entry("/a", extra=BOTH), entry("/b", extra=link("en", "/a"))),
        {"complete-set": site_of(entry("/a", extra=BOTH), entry("/b", extra=BOTH))},
    ),
    ("index-nested", index_of("a.xml", "b.xml"), {"delete-row": index_of("a.xml")}, None, {"/b.xml": "index"}),
    ("child-unreadable", index_of("a.xml"), {}, None, {"/a.xml": "unreadable"}),
    ("child-missing", index_of("a.xml"), {}, None, {"/a.xml": "missing"}),
    ("url-out-of-scope", url("/in/a", "/b"), {"delete-row": url("/in/a")}, None, None, f"{SITE}/in/sitemap.xml"),
    ("page-dead", A_B, {"delete-row": A}, {"/b": answer("dead", 404)}),
    ("page-soft-404", A_B, {"delete-row": A}, {"/b": answer("soft-404")}),
    ("page-redirect-loop", A_B, {"delete-row": A}, {"/b": answer("loop", 301)}),
    ("page-redirects", A_B, {"use-target": A_C, "delete-row": A}, leading_to("/c")),
    ("page-redirects", A_B, {"use-target": A}, leading_to("/%61")),
    ("page-redirects", A_B, {"use-target": url("/a", "/%62")}, leading_to("/%62")),
    ("page-redirects", A_B, {"use-target": A_B, "use-temporary-target": A_C}, leading_to("/c", code=302)),
    ("page-noindex", A_B, {"delete-row": A}, {"/b": answer("noindex", 200)}),
    ("page-other-canonical", A_B, {"use-canonical": A_C, "delete-row": A}, leading_to("/c", "canonical", 200)),
    ("page-blocked", A_B, {"delete-row": A}, {"/b": answer("blocked")}),
    ("page-server-error", A, {}, {"/a": answer("server-error", 500)}),
    Case("site-down", A_B, {}, dict.fromkeys(("/a", "/b"), answer("unknown", 502))),
    ("site-wide-failure", url("/a", "/b", "/c"), {}, dict.fromkeys(("/a", "/b", "/c"), answer("noindex", 200))),
    ("hreflang-bad-target", extended(BOTH), {}, {"/b": answer("dead", 404)}),
    ("page-not-checked", A, {}, {"/a": answer("unknown")}),
    ("page-newer-than-date", A, {"use-header": dated(SERVED)}, {"/a": answer("ok", 200, modified=SERVED)}),
    ("no-entries", sitemap(), {}),
    ("no-entries", site_of(), {}),
    ("no-news", sitemap().replace('9">', f'9" xmlns:news="{USUAL_NAMESPACES["news"]}">'), {}),
    ("url-login", url("https://ann:pa55@shop.test/a"), {"remove": A}),
    ("url-session-id", url("/a;jsessionid=1A53"), {"remove": A}),
    ("url-session-id", url("/a?id=4&amp;PHPSESSID=9f8e"), {"remove": url("/a?id=4")}),
    ("url-tracking", url("/a?utm_source=mail&amp;b&amp;gclid=1"), {"remove": url("/a?b")}),
    ("url-dot-segments", url("/b/./c/%2E%2E/../a"), {"resolve": A}),
    ("url-dot-segments", url("/a/b/..?c=/../"), {"resolve": url("/a/?c=/../")}),
    ("url-encoded-backslash", url("/a%5Cb?c=%5C"), {"slash": url("/a/b?c=%5C")}),
    ("url-empty-value", url("/a", "/blog/undefined", "/null/b", "/c?id=NaN"), {"delete-row": A}),
    ("url-other-link", url("/a", "/mailto:ann@shop.test", "/b/tel%3A+1555", "/javascript:void(0)"), {"delete-row": A}),
    ("url-template-code", url("/a", "/[object Object]", "/%5Bobject%20Promise%5D"), {"delete-row": A}),
    ("url-index-twin", url("/a/index.html", "/a/"), {"merge": url("/a/")}),
    ("url-local-host", extended(image("http://localhost:3000/p.jpg")), {"use-site": extended(image(PIC))}),
    ("url-unencoded", extended(image(f"{PIC}|1")), {"encode!": extended(image(f"{PIC}%7C1"))}),
    ("url-malformed", extended(image(f"{SITE}/{PIC}")), {"correct": extended(image(PIC))}),
    ("url-empty-value", extended(image(f"{SITE}/null")), {"delete-row": extended(image(f"{SITE}/null"))}),
    ("date-too-early", dated("0024-03-01"), {"this-century": dated("2024-03-01"), "clear": A}),
    ("image-repeated", extended(two_in_one(PIC, PIC)), {"remove-identical!": extended(image(PIC))}),
    (
        "image-repeated",
        extended(two_in_one(PIC, f"{PIC}?2")),
        {"split": extended(image(PIC), image(f"{PIC}?2")), "remove": extended(image(PIC))},
    ),
    (
        "video-file-is-page",
        extended(video(content_loc="https://youtu.be/a1")),
        {"use-player": extended(video(content_loc=None, player_loc="https://www.youtube.com/embed/a1"))},
    ),
    (
        "video-file-is-page",
        extended(video(content_loc=f"{SITE}/v.html", player_loc=f"{SITE}/play")),
        {"remove": extended(video(content_loc=None, player_loc=f"{SITE}/play"))},
    ),
    ("video-expired", extended(video(expiration_date="2019-01-01")), {"remove": site_of("/a")}),
    ("news-value", extended(news("jp")), {"correct": extended(news("ja"))}),
    (
        "hreflang-misspelt",
        extended(link("en", "/a").replace("hreflang", "hrefLang")),
        {"respell!": extended(link("en", "/a"))},
    ),
]
CASES = [Case(*row) for row in _TABLE]
