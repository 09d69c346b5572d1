"""What an image, a video and a news item consist of. Tabs, forms, filters and table columns are all made from this."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Literal, NamedTuple

from editor.base.translation import tr

ItemName = Literal["image", "video", "news"]
# A `list` is an element that repeats. A `relation` is "allow" or "deny", and then what that applies to.
ValueType = Literal["text", "address", "duration", "date", "number", "flag", "language", "list", "relation"]
FLAGS = dict.fromkeys(("yes", "true", "1", "y"), "yes") | dict.fromkeys(("no", "false", "0", "n"), "no")


class Detail(NamedTuple):
    """One value of an item."""

    name: str  # of its element
    title: str
    type: ValueType = "text"
    parent: str = ""  # the element between the item and it
    example: str = ""


@dataclass(frozen=True, eq=False)
class ItemKind:
    """Images, videos or news."""

    name: ItemName
    details: tuple[Detail, ...]  # in the order in which they are shown
    main_count: int  # how many of them are shown from the start
    required: tuple[tuple[str, ...], ...]  # it needs one detail of each of these groups
    order: tuple[str, ...]  # of its elements, as in Google's schema

    @cached_property
    def tag(self) -> str:
        """With its usual prefix."""
        return f"{self.name}:{self.name}"

    def detail(self, name: str) -> Detail | None:
        return next((detail for detail in self.details if detail.name == name), None)


IMAGE = ItemKind(
    "image",
    (
        Detail("loc", tr("Image address"), "address"),
        Detail("title", tr("Title")),
        Detail("caption", tr("Caption")),
        Detail("geo_location", tr("Place")),
        Detail("license", tr("Licence"), "address"),
    ),
    1,
    (("loc",),),
    ("loc", "caption", "geo_location", "title", "license"),
)
VIDEO = ItemKind(
    "video",
    (
        Detail("title", tr("Title")),
        Detail("duration", tr("Duration"), "duration", example=tr("minutes:seconds")),
        Detail("publication_date", tr("Published"), "date"),
        Detail("thumbnail_loc", tr("Thumbnail"), "address"),
        Detail("description", tr("Description")),
        Detail("content_loc", tr("Video file"), "address"),
        Detail("player_loc", tr("Player"), "address"),
        Detail("family_friendly", tr("Family friendly"), "flag"),
        Detail("expiration_date", tr("Expires"), "date"),
        Detail("tag", tr("Tags"), "list", example=tr("Words with commas between them")),
        Detail("restriction", tr("Countries"), "relation", example=tr("allow US CA, or deny GB")),
        Detail("platform", tr("Devices"), "relation", example=tr("allow web mobile, or deny tv")),
        Detail("requires_subscription", tr("Subscribers only"), "flag"),
        Detail("live", tr("Live stream"), "flag"),
        Detail("uploader", tr("Uploader")),
        Detail("rating", tr("Rating"), "number", example=tr("0 to 5")),
        Detail("view_count", tr("Views"), "number"),
    ),
    4,
    (("title",), ("description",), ("thumbnail_loc",), ("content_loc", "player_loc")),
    (
        *("thumbnail_loc", "title", "description", "content_loc", "player_loc", "duration", "expiration_date"),
        *("rating", "content_segment_loc", "view_count", "publication_date", "tag", "category", "family_friendly"),
        *(
            "restriction",
            "gallery_loc",
            "price",
            "requires_subscription",
            "uploader",
            "tvshow",
            "platform",
            "live",
            "id",
        ),
    ),
)
NEWS = ItemKind(
    "news",
    (
        Detail("title", tr("Title")),
        Detail("publication_date", tr("Published"), "date"),
        Detail("name", tr("Publication"), parent="publication"),
        Detail("language", tr("Language"), "language", "publication"),
    ),
    4,
    (("title",), ("publication_date",), ("name",), ("language",)),
    ("publication", "name", "language", "access", "genres", "publication_date", "title", "keywords", "stock_tickers"),
)
ITEM_KINDS: dict[str, ItemKind] = {kind.name: kind for kind in (IMAGE, VIDEO, NEWS)}


class DetailColumn(NamedTuple):
    """One detail of a page's first, second or later item, as a table has it."""

    kind: ItemKind
    number: int
    detail: Detail

    @property
    def heading(self) -> str:
        is_the_only = self.kind is NEWS and not self.number
        return " ".join([self.kind.name, *([] if is_the_only else [str(self.number + 1)]), self.detail.name])


RowDetails = Mapping[DetailColumn, str]
