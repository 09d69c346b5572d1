"""Tells one sitemap of a site from another, though it may have been renamed, downloaded anew or regenerated."""

import heapq
from collections.abc import Sequence
from typing import Self
from zlib import crc32

import msgspec

from editor.model.values import urls
from editor.model.values.page_key import page_keys

_SAMPLE_SIZE = 200


class SitemapIdentity(msgspec.Struct, frozen=True):
    """Where a sitemap was read from, and a sample of its pages. Stored files hold it."""

    location: str  # its path or its address, or '' for one that was never saved
    sample: frozenset[int]  # the lowest checksums of its pages' paths, so that similar sitemaps have similar samples

    @classmethod
    def of(cls, location: str, listed: Sequence[str]) -> Self:
        checksums = {crc32(urls.address_on_site(key).encode(errors="replace")) for key in page_keys(listed)}
        return cls(location, frozenset(heapq.nsmallest(_SAMPLE_SIZE, checksums)))

    def share_in_common(self, other: "SitemapIdentity") -> float:
        """About what share of the pages that either lists are in both."""
        lowest = sorted(self.sample | other.sample)[:_SAMPLE_SIZE]
        return len(self.sample.intersection(other.sample, lowest)) / len(lowest) if lowest else 0

    def likeness_to(self, other: "SitemapIdentity") -> float:
        """0 for another sitemap. The same one has the same location, or else mostly the same pages."""
        share = self.share_in_common(other)
        if self.location and self.location == other.location:
            return 1 + share
        return share if share > 0.5 else 0
