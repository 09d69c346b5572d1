"""Sitemaps with videos, news, images and languages."""

from editor.model.protocol import USUAL_NAMESPACES
from tests.support import SITE, entry, image, link, sitemap


def video(name, duration="90", more=""):
    return (
        f"<video:video><video:thumbnail_loc>{SITE}/{name}.jpg</video:thumbnail_loc><video:title>{name}</video:title>"
        f"<video:description>About it</video:description><video:content_loc>{SITE}/{name}.mp4</video:content_loc>"
        f"<video:duration>{duration}</video:duration>{more}</video:video>"
    )


def news(title, date="2025-03-14"):
    return (
        "<news:news><news:publication><news:name>The Post</news:name><news:language>en</news:language>"
        f"</news:publication><news:publication_date>{date}</news:publication_date><news:title>{title}</news:title></news:news>"
    )


def declared(*entries):
    text = sitemap(*entries)
    for prefix, namespace in USUAL_NAMESPACES.items():
        if f"<{prefix}:" in text and f"xmlns:{prefix}" not in text:
            text = text.replace("<urlset ", f'<urlset xmlns:{prefix}="{namespace}" ')
    return text


def shop(languages=("en", "de"), linked=("en", "de"), pages="abc"):
    def page(code, name):
        links = "".join(link(other, f"/{other}/{name}") for other in linked) if code in linked else ""
        return entry(
            f"/{code}/{name}", extra=links + image(f"{SITE}/img/{name}1.jpg") + image(f"{SITE}/img/{name}2.jpg")
        )

    return declared(*(page(code, name) for code in languages for name in pages))
