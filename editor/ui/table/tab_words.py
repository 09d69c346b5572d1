"""What the window says on each of the table's tabs."""

from collections.abc import Callable
from typing import NamedTuple

from editor.base.translation import tr, trn

PAGES = "page"


class TabWords(NamedTuple):
    """The texts that differ between images, videos, news and languages."""

    title: str
    search: str
    add: str  # on a button or in a menu
    new_line: str
    counted: Callable[[int], str]


TABS = {
    "image": TabWords(
        tr("Images"),
        tr("Search images"),
        tr("Add an image"),
        tr("Add an image: type the /path of its page"),
        lambda count: trn("{count} image", "{count} images", count),
    ),
    "video": TabWords(
        tr("Videos"),
        tr("Search videos"),
        tr("Add a video"),
        tr("Add a video: type the /path of its page"),
        lambda count: trn("{count} video", "{count} videos", count),
    ),
    "news": TabWords(
        tr("News"),
        tr("Search news"),
        tr("Add a news item"),
        tr("Add a news item: type the /path of its page"),
        lambda count: trn("{count} news item", "{count} news items", count),
    ),
    "hreflang": TabWords(
        tr("Languages"),
        tr("Search URLs"),
        tr("Add a language"),
        tr("Add a language: type its code, such as de or pt-BR"),
        lambda count: trn("{count} page", "{count} pages", count),
    ),
}
