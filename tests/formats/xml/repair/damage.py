"""Ways to damage a sitemap, as people and programs do. Each spares the text of the URLs."""

import re

from tests.support import SITE, entry, image, sitemap

ANY_TAG = r"</?[\w:]+[^<>]*>"
OWN_TAG = r"</?(?:urlset|url|loc|lastmod|changefreq|priority)\b[^<>]*>"


def intact_sitemap(random, most=7):
    """The text, and its URLs."""
    urls = [f"{SITE}/p{number}{random.choice(['/', '.html', '?a=1&b=2'])}" for number in range(random.randint(2, most))]
    entries = [
        entry(
            url.replace("&", "&amp;"),
            random.choice([None, "2024-05-01"]),
            random.choice([None, "weekly"]),
            random.choice([None, "0.8"]),
            random.choice(["", "", "<!-- note -->", image("https://cdn.test/a.jpg")]),
        )
        for url in urls
    ]
    text = sitemap(*entries)
    return random.choice([text, text, text.replace("\n", "\r\n"), re.sub(r">\s+<", "><", text)]), urls


def at(pattern, replace):
    def damage(text, random):
        matches = list(re.finditer(pattern, text))
        if not matches:
            return text
        match = random.choice(matches)
        return text[: match.start()] + replace(match[0]) + text[match.end() :]

    return damage


def everywhere(old, new):
    return lambda text, _: text.replace(old, new)


def around(before, after=""):
    return lambda text, _: before + text + after


def cut_off(text, random):
    last = text.rfind("</loc>")
    return (
        text[: random.randint(last + 6, len(text))]
        if last >= 0 and "://" not in text[last:].partition("cdn")[0]
        else text
    )


DAMAGES = {
    "blank lines": around("\n\n"),
    "comment first": around("<!-- made by hand -->\n"),
    "php warning": around("<br />\n<b>Warning</b>: Undefined $a in <b>/x.php</b> on line <b>3</b><br />\n"),
    "php preamble": around("<?php header('Content-Type: text/xml'); ?>\n"),
    "front matter": around("---\nlayout: null\n---\n"),
    "fence": around("Here it is:\n```xml\n", "\n```\nEnjoy & good luck!\n"),
    "script": around("", "<script>if (a < b && c) go()</script>"),
    "old tail": around("", "ty>0.5</priority>\n  </url>\n</urlset>\n"),
    "second declaration": at(r"<url>", lambda tag: '<?xml version="1.0"?>' + tag),
    "broken declaration": at(r"\?>", lambda _: "?"),
    "curly quotes": lambda text, _: re.sub(r'"([^"]*)"', r"“\1”", text),
    "no quotes": everywhere('"', ""),
    "missing tag": at(ANY_TAG, lambda _: ""),
    "doubled tag": at(ANY_TAG, lambda tag: tag * 2),
    "wrong case": at(OWN_TAG, lambda tag: re.sub(r"\w+", lambda name: name[0].upper(), tag, count=1)),
    "misspelt": at(OWN_TAG, lambda tag: re.sub(r"(\w)(\w)", r"\2\1", tag, count=1)),
    "missing >": at(ANY_TAG, lambda tag: tag[:-1]),
    "missing <": at(OWN_TAG, lambda tag: tag[1:]),
    "missing slash": at(r"</[\w:]+>", lambda tag: tag.replace("/", "")),
    "no end tags": everywhere("</url>", ""),
    "no start tags": everywhere("<url>", ""),
    "early root end": at(r"</url>", lambda tag: tag + "\n</urlset>"),
    "nested root": at(r"<url>", lambda tag: "<urlset>" + tag),
    "unclosed comment": at(r"<url>", lambda tag: "<!-- blog\n" + tag),
    "dashes in comment": at(r"<url>", lambda tag: "<!---- a -- b ---->" + tag),
    "undeclared prefix": at(r' xmlns:image="[^"]*"', lambda _: ""),
    "conflict": at(r"(?s)<url>.*?</url>", lambda one: f"\n<<<<<<< HEAD\n{one}\n=======\n{one}\n>>>>>>> theirs\n"),
    "bare text": at(r"<loc>[^<]*</loc>", lambda loc: loc[5:-6]),
    "bare ampersands": everywhere("&amp;", "&"),
    "bare less-than": at(r"weekly|a\.jpg", lambda value: value + " < x"),
    "control character": at(r"<", lambda mark: "\x0b" + mark),
    "cut off": cut_off,
}
