"""The files that the benchmark reads."""

import random
from datetime import date, timedelta

from editor.model.protocol import NAMESPACE

SITE = "https://www.shop.test"
FOLDERS = ("blog/2023", "blog/2024", "products/garden", "products/kitchen", "help", "stores")
_COUNTRIES = ("us", "gb", "de", "fr", "es", "it", "ch", "at", "be", "ca")
_ROOT = (
    f'<urlset xmlns="{NAMESPACE}" xmlns:image="http://www.google.com/schemas/sitemap-image/1.1" '
    'xmlns:xhtml="http://www.w3.org/1999/xhtml">\n'
)
DAMAGE = {
    "a bare & in every entry": lambda text: text.replace("&amp;", "&"),
    "every </url> missing": lambda text: text.replace("</url>", ""),
    "every <url> missing": lambda text: text.replace("<url>", ""),
    "every </loc> missing": lambda text: text.replace("</loc>", ""),
    "every <url> in capitals": lambda text: text.replace("url>", "URL>"),
    "a control character in every entry": lambda text: text.replace("</loc>", "\x0b</loc>"),
    "a wrong end tag in every entry": lambda text: text.replace("</lastmod>", "</loc>"),
}


def _pieces(count, query):
    """Entries with all four fields, about 200 bytes each."""
    chance = random.Random(count)
    yield '<?xml version="1.0" encoding="UTF-8"?>\n<urlset xmlns="http://www.sitemaps.org/schemas/sitemap/0.9">\n'
    for number in range(count):
        yield (
            f"  <url>\n    <loc>{SITE}/{chance.choice(FOLDERS)}/page-{chance.getrandbits(20):x}-{number}{query}</loc>\n"
            f"    <lastmod>{date(2018, 1, 1) + timedelta(chance.randrange(2500))}</lastmod>\n"
            f"    <changefreq>{chance.choice(('daily', 'weekly', 'monthly'))}</changefreq>\n"
            f"    <priority>0.{chance.randint(1, 9)}</priority>\n  </url>\n"
        )
    yield "</urlset>\n"


def write_site(folder, files, count):
    """An index and its sitemaps, each with its own pages."""
    folder.mkdir()
    for file in range(files):
        with (folder / f"part-{file}.xml").open("w") as part:
            part.writelines(_pieces(count, f"-{file}"))
    listed = "".join(f"<sitemap><loc>{SITE}/part-{file}.xml</loc></sitemap>" for file in range(files))
    (folder / "index.xml").write_text(f'<sitemapindex xmlns="{NAMESPACE}">{listed}</sitemapindex>')
    return folder / "index.xml"


def write(path, count, query=""):
    with path.open("w") as file:
        file.writelines(_pieces(count, query))
    return path


def with_many_languages(sets, languages):
    """Each page links to all its other versions, but not to itself."""
    codes = [f"{language}-{country}" for language in ("en", "de", "fr", "es", "it") for country in _COUNTRIES][
        :languages
    ]
    entries = []
    for page in range(sets):
        for own in codes:
            others = (code for code in codes if code != own)
            links = "".join(
                f'<xhtml:link rel="alternate" hreflang="{code}" href="{SITE}/{code}/{page}"/>' for code in others
            )
            entries.append(f"<url><loc>{SITE}/{own}/{page}</loc>{links}</url>\n")
    return f"{_ROOT}{''.join(entries)}</urlset>"


def with_many_faulty_images(count):
    images = "".join(f"<image:image><image:loc>/{number}.jpg</image:loc></image:image>\n" for number in range(count))
    return f"{_ROOT}<url><loc>{SITE}/</loc>\n{images}</url></urlset>"
