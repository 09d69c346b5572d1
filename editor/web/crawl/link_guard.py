"""Which of a site's addresses a crawl skips, since requesting them could change something."""

from collections.abc import Iterable, Sequence

from editor.model.values.page_key import page_key
from editor.model.values.url_parameters import folded
from editor.site.robots_rules import matcher_of
from editor.web.pages.action_links import acts, may_act


class LinkGuard:
    """The guard of a crawl on the web. A doubtful address is allowed only if the sitemap lists it."""

    def __init__(self, listed: Iterable[str], follow: Sequence[str], *, signed_in: bool) -> None:
        self._listed = {page_key(spelling) for url in listed for spelling in (url.partition("#")[0], folded(url))}
        self._is_followed, self._signed_in = matcher_of(follow), signed_in

    def is_an_action(self, url: str) -> bool:
        """Whether the URL counts as an action. No `follow` pattern overrides this."""
        return may_act(url, signed_in=self._signed_in) and (
            page_key(url) not in self._listed or acts(url, signed_in=self._signed_in)
        )

    def is_an_unknown_query(self, url: str) -> bool:
        """Whether a signed-in crawl must skip the URL for its query, where a site may put actions under any name."""
        return self._signed_in and "?" in url and not (self._is_followed(url) or page_key(url) in self._listed)

    def holds_back(self, url: str) -> bool:
        return self.is_an_action(url) or self.is_an_unknown_query(url)


class NoGuard(LinkGuard):
    """For a built folder, where reading a file changes nothing."""

    def __init__(self) -> None:
        super().__init__((), (), signed_in=False)

    def is_an_action(self, url: str) -> bool:
        return False
