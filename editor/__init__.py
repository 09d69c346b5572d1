"""Sitemap Editor. Programs may rely on `sitemap-cli` and the names in `__all__`; the rest is internal."""

from typing import TYPE_CHECKING

from editor.base.errors import SitemapError
from editor.base.version import VERSION

__version__ = VERSION
__all__ = ["Sitemap", "SitemapError", "__version__"]

if TYPE_CHECKING:
    from editor.api.sitemap import Sitemap
else:

    def __getattr__(name: str) -> object:
        """Loads the API on first use, so that the window and the command line start without it."""
        if name != "Sitemap":
            raise AttributeError(f"module 'editor' has no attribute '{name}'")
        from editor.api.sitemap import Sitemap

        return Sitemap
