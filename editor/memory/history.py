"""A sitemap's history as it is stored: where it has been seen, its versions, and how it was last left."""

import time
from collections.abc import Mapping, Sequence
from itertools import pairwise
from typing import NamedTuple, Self

import msgspec

from editor.files.disk import Stamp
from editor.files.stored_json import StoredFormat
from editor.model.values import urls
from editor.site.sitemap_identity import SitemapIdentity

MOST_BYTES = 100 * 2**20  # of one sitemap's versions, compressed
MOST_VERSIONS = 200
_MOST_PLACES = 12


class Place(msgspec.Struct, frozen=True):
    """Where a sitemap was read from or saved to. Its site and its pages may differ between the two."""

    host: str  # the commonest among its pages, without `www.`
    sitemap: SitemapIdentity
    is_an_index: bool
    is_saved: bool

    def likeness_to(self, other: "Place") -> float:
        """0 for another sitemap.

        Only the location tells apart the many projects on localhost, or an index and the largest of its sitemaps.
        """
        can_go_by_its_pages = bool(self.host) and not urls.is_local(self.host) and self.is_an_index == other.is_an_index
        has_the_same_location = bool(self.sitemap.location) and self.sitemap.location == other.sitemap.location
        if self.host != other.host or not (can_go_by_its_pages or has_the_same_location):
            return 0
        return self.sitemap.likeness_to(other.sitemap)


class Version(msgspec.Struct, frozen=True):
    """One state of a sitemap's files."""

    number: int
    time: float  # when it was saved, or when another program wrote it
    urls: int
    is_saved: bool  # by the user, and not by another program
    files: dict[str, str]  # each file's digest by its name, the first file first

    def has_the_files(self, files: Mapping[str, str]) -> bool:
        """The first file's name doesn't count, since it differs from one download to the next."""
        (_, first), *others = files.items()
        (_, own_first), *own_others = self.files.items()
        return first == own_first and dict(others) == dict(own_others)


class Loss(NamedTuple):
    """How many lines of the kept edits a sitemap's files lack, and what has happened to those files."""

    count_gone: int
    changed: float | None  # when another program wrote them. None if none has since the last save.
    older: Version | None  # the earlier version that they are, as after a git checkout

    @classmethod
    def of(cls, count_gone: int, written: float | None, known_as: Version | None, versions: Sequence[Version]) -> Self:
        last_save = max((version.time for version in versions if version.is_saved), default=0)
        is_the_latest = known_as is not None and known_as in versions[-1:]
        is_as_saved = is_the_latest and versions[-1].is_saved
        is_untouched = known_as is not None and written is not None and written <= last_save
        changed = None if is_as_saved or is_untouched else written
        return cls(count_gone, changed, None if is_the_latest else known_as)


class LastSeen(msgspec.Struct, frozen=True):
    """The sitemap as it was last opened or saved, for the list of sites."""

    time: float
    site: str  # its origin, or '' if its URLs have none
    location: str  # its first file's path, or its address
    files: int
    urls: int
    errors: int
    warnings: int
    stamps: dict[str, Stamp]  # by path. It is empty for a sitemap from the web.
    named_paths: list[str]  # the files to open it by
    edits_gone: int = 0


class History(StoredFormat):
    """All that is remembered of a sitemap, but for its kept edits and the bytes of its versions."""

    places: list[Place] = msgspec.field(default_factory=list)
    versions: list[Version] = msgspec.field(default_factory=list)  # the oldest first
    sizes: dict[str, int] = msgspec.field(default_factory=dict)  # of the compressed files, by their digests
    last_seen: LastSeen | None = None

    def add_place(self, place: Place) -> None:
        def name(one: Place) -> object:
            return one.host, one.sitemap.location, one.is_saved

        self.places = [*(other for other in self.places if name(other) != name(place)), place][-_MOST_PLACES:]

    def version_with(self, files: Mapping[str, str]) -> Version | None:
        return next((version for version in reversed(self.versions) if version.has_the_files(files)), None)

    def is_a_new_extract(self, saved: Place) -> bool:
        """Whether a part of a sitemap that has been saved before is now saved as a sitemap of its own."""
        is_known = any(saved.sitemap.likeness_to(place.sitemap) for place in self.places)
        return bool(saved.sitemap.location) and not is_known and any(place.is_saved for place in self.places)

    def thin(self) -> None:
        """Drops the oldest versions until the rest fit, beginning with those that were not the last of their day."""
        while len(self.versions) > MOST_VERSIONS or sum(self._sizes_in_use().values()) > MOST_BYTES:
            earlier_days = [version for version in self.versions if _day_of(version) != _day_of(self.versions[-1])]
            overtaken = (one for one, later in pairwise(earlier_days) if _day_of(one) == _day_of(later))
            self.versions.remove(next(overtaken, self.versions[0]))
        self.sizes = self._sizes_in_use()

    def _sizes_in_use(self) -> dict[str, int]:
        return {digest: self.sizes.get(digest, 0) for version in self.versions for digest in version.files.values()}


def _day_of(version: Version) -> int:
    return int(version.time - time.timezone) // 86_400
