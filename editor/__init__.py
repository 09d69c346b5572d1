"""Sitemap Editor. Programs may rely on `sitemap-cli` and the names in `__all__`; the rest is internal."""

__version__ = "0.3.0"
__all__ = ["__version__"]
