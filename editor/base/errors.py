"""The error that users are meant to read."""


class SitemapError(Exception):
    """The work can't be done. The message names the cause in a webmaster's words."""


class PartlyWritten(SitemapError):
    """Writing several files failed after some of them had been replaced."""
