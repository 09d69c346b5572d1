"""Which of a site's addresses a crawl leaves alone, since asking for them could change something."""

from collections.abc import Iterable, Sequence

from editor.model.values.page_key import page_key
from editor.model.values.url_parameters import folded
from editor.web.action_links import acts, may_act
from editor.web.robots_rules import matcher_of


class LinkGuard:
    """The guard of a crawl on the web. Where an address is in doubt, the sitemap vouches for its own."""

    def __init__(self, listed: Iterable[str], follow: Sequence[str], *, signed_in: bool) -> None:
        self._listed = {page_key(folded(url)) for url in listed}
        self._is_followed, self._signed_in = matcher_of(follow), signed_in

    def is_an_action(self, url: str) -> bool:
        """No pattern lets one through."""
        return may_act(url, signed_in=self._signed_in) and (
            page_key(url) not in self._listed or acts(url, signed_in=self._signed_in)
        )

    def is_an_unknown_query(self, url: str) -> bool:
        """Sites put their own actions in queries, under names that nobody can foresee."""
        return self._signed_in and "?" in url and not (self._is_followed(url) or page_key(url) in self._listed)

    def holds_back(self, url: str) -> bool:
        return self.is_an_action(url) or self.is_an_unknown_query(url)


class NoGuard(LinkGuard):
    """For a built folder, where reading a file changes nothing."""

    def __init__(self) -> None:
        super().__init__((), (), signed_in=False)

    def is_an_action(self, url: str) -> bool:
        return False
