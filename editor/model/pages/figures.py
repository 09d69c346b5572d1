"""How a page does in search."""

from typing import NamedTuple


class Figures(NamedTuple):
    """How a page or a query does in Google's search results."""

    clicks: int
    impressions: int
    position: float

    def plus(self, other: "Figures") -> "Figures":
        """The position is the average over the impressions of both."""
        shown = self.impressions + other.impressions
        weighted = self.position * self.impressions + other.position * other.impressions
        return Figures(self.clicks + other.clicks, shown, weighted / shown if shown else other.position)
