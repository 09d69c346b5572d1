"""Sitemaps in the shapes that generators write: no two dates alike, and titles with entities and emoji."""

import random
from datetime import UTC, datetime, timedelta, timezone
from urllib.parse import quote

from editor.model.protocol import NAMESPACE, USUAL_NAMESPACES
from tests.benchmarks.samples import FOLDERS, SITE

_WORDS = ["copper", "kettle", "walnut", "desk", "summer", "sale", "outdoor", "stove", "wool", "rug", "tips", "gift"]
_KOREAN = ["가구", "주전자", "여름", "할인", "캠핑", "선물", "신상품", "관리법"]
_FLOURISHES = ("", "", "", " &amp; Co", " &#8220;Pro&#8221;", " – Jo&#039;s pick", ' 24"', " 🔥")
_LANGUAGES = ("en", "es", "ja", "pt-BR")
_ZONES = [timezone(timedelta(hours=hours)) for hours in (-5, -4)]


class Shapes:
    """Each public method gives the entry with a number, in one shape."""

    def __init__(self):
        self._chance = random.Random(1)
        self._now = datetime.now(UTC).replace(microsecond=0)

    def plain(self, number, url=None):
        url = url or self._url(number)
        return f"  <url>\n    <loc>{url}</loc>\n    <lastmod>{self._time()}</lastmod>\n    {self._hints()}\n  </url>\n"

    def addresses(self, number):
        return f"<url><loc>{self._url(number)}</loc></url>\n"

    def blog(self, number):
        pictures = "".join(
            f"\t\t<image:image>\n\t\t\t<image:loc>{SITE}/media/{self._slug(number)}.webp</image:loc>\n\t\t</image:image>\n"
            for _ in range(self._chance.choice((0, 1, 1, 3, 4)))
        )
        return (
            f"\t<url>\n\t\t<loc>{self._url(number)}/</loc>\n\t\t<lastmod>{self._time()}</lastmod>\n{pictures}\t</url>\n"
        )

    def shop(self, number):
        address = f"https://cdn.shop.test/files/{self._slug(number)}.png?width=900&amp;v={number}"
        caption = self._chance.choice(("<image:caption/>", self._group("image", caption=self._title())))
        picture = self._group("image", image=self._group("image", loc=address, title=self._title()) + caption)
        return self._entry(self._url(number), f"<changefreq>daily</changefreq>{picture}")

    def languages(self, number):
        page, place = divmod(number, len(_LANGUAGES))
        urls = [f"{SITE}/{code.lower()}/help/article-{page}" for code in _LANGUAGES]
        links = map('<xhtml:link rel="alternate" hreflang="{}" href="{}" />'.format, _LANGUAGES, urls)
        return self._entry(urls[place], "".join(links)).rstrip()

    def video(self, number):
        details = self._group(
            "video",
            thumbnail_loc=f"{SITE}/stills/{number}.jpg",
            title=f"<![CDATA[{self._slug(number)} & more]]>",
            description=self._title(),
            player_loc=f"https://player.shop.test/embed/{number}?autoplay=1&amp;mute=1",
            duration=self._chance.randrange(10, 3600),
            publication_date=self._time(),
        )
        tags = "".join(self._group("video", tag=word) for word in self._chance.sample(_WORDS, number % 4))
        return self._entry(self._url(number), self._group("video", video=details + tags))

    def news(self, number):
        paper = self._group("news", name="The Kettle Times", language="en")
        story = self._group("news", publication=paper, publication_date=self._time(days=1), title=self._title())
        return self._entry(self._url(number), self._group("news", news=story))

    def korean(self, number):
        return self.plain(number, f"{SITE}/{self._chance.choice(_KOREAN)}/{self._slug(number, _KOREAN)}")

    def encoded(self, number):
        return self.plain(number, f"{SITE}/{quote(self._chance.choice(_KOREAN))}/{quote(self._slug(number, _KOREAN))}")

    def commented(self, number):
        return f"  <!-- post {number} -->\n{self.plain(number).rstrip()} <!-- {self._slug(number)} -->\n"

    def references(self, number):
        query = self._chance.choice(("", "?s=1&amp;p=2", "?s=1&#038;p=2", "?by=o'neil", "?by=o&#39;neil"))
        return self.plain(number, self._url(number) + query)

    def windows(self, number):
        """With a prefix, CDATA and CRLF, as .NET writes them."""
        entry = self.plain(number, f"<![CDATA[{self._url(number)}?id={number}&lang=en]]>")
        for name in ("url", "loc", "lastmod", "changefreq", "priority"):
            entry = entry.replace(f"{name}>", f"sm:{name}>")
        return entry.replace("\n", "\r\n")

    def serialized(self, number):
        """As a serializer writes objects: each element names its namespace, and times have seven decimals."""
        picture = f'<image xmlns="{USUAL_NAMESPACES["image"]}"><loc>{SITE}/media/{number}.jpg</loc></image>'
        time = self._time()
        values = f"<loc>{self._url(number)}</loc><lastmod>{time[:19]}.{number:07}{time[19:]}</lastmod>"
        return f'<url xmlns="{NAMESPACE}">{values}{picture}</url>'

    def wiki(self, number):
        """With a port, and titles that hold colons, commas and spaces."""
        kind, title = self._chance.choice(("", "Category:", "Talk:")), self._slug(number).title().split("-")
        return self.plain(number, f"{SITE}:8443/wiki/{kind}{'%20'.join(title[:2])}%2C_({'_'.join(title[2:])})")

    def faulty(self, number, ampersand="&"):
        time = self._time()[:19].replace("T", " ")
        values = f"<lastmod>{time}</lastmod><changefreq>Weekly</changefreq><priority>0,8</priority>"
        return f"<url><loc>{self._url(number)}?s=1{ampersand}p=2</loc>{values}</url>\n"

    def _entry(self, url, rest):
        return f"<url><loc>{url}</loc><lastmod>{self._time()}</lastmod>{rest}</url>\n"

    def _group(self, prefix, **elements):
        return "".join(f"<{prefix}:{name}>{text}</{prefix}:{name}>" for name, text in elements.items())

    def _url(self, number):
        return f"{SITE}/{self._chance.choice(FOLDERS)}/{self._slug(number)}"

    def _slug(self, number, words=_WORDS):
        return "-".join([*self._chance.sample(words, self._chance.randrange(2, 6)), str(number)])

    def _title(self):
        return " ".join(self._chance.sample(_WORDS, 4)).capitalize() + self._chance.choice(_FLOURISHES)

    def _time(self, days=2500):
        moment = self._now - timedelta(seconds=self._chance.randrange(days * 24 * 3600))
        return moment.astimezone(self._chance.choice(_ZONES)).isoformat()

    def _hints(self):
        frequency = self._chance.choice(("daily", "weekly", "monthly"))
        return f"<changefreq>{frequency}</changefreq>\n    <priority>0.{self._chance.randrange(1, 10)}</priority>"


NAMES = [name for name in vars(Shapes) if not name.startswith("_")]


def chunks_of(shape, count, **options):
    prefix, xmlns = ("sm:", "xmlns:sm") if shape == "windows" else ("", "xmlns")
    others = "".join(f' xmlns:{name}="{USUAL_NAMESPACES[name]}"' for name in ("image", "video", "news", "xhtml"))
    entry = getattr(Shapes(), shape)
    yield f'<?xml version="1.0" encoding="UTF-8"?>\n<!-- 🌱 -->\n<{prefix}urlset {xmlns}="{NAMESPACE}"{others}>\n'
    yield from (entry(number, **options) for number in range(count))
    yield f"</{prefix}urlset>\n"


def write(folder, shape, count):
    """The file, and one like it that lxml can parse."""
    path, sound = folder / "shape.xml", folder / "sound.xml"
    with path.open("wb") as file:
        file.writelines(map(str.encode, chunks_of(shape, count)))
    if shape != "faulty":
        return path, path
    with sound.open("wb") as file:
        file.writelines(map(str.encode, chunks_of(shape, count, ampersand="&amp;")))
    return path, sound
