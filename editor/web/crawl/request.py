"""A crawl as a user asks for it in the window."""

from pathlib import Path
from typing import Self

import msgspec

from editor.base.errors import SitemapError
from editor.base.translation import tr
from editor.model.values.page_key import page_key
from editor.web.crawl.options import CrawlLimits, CrawlOptions, CrawlTarget
from editor.web.home_page import start_of
from editor.web.typed_addresses import apart_from_its_token, web_address
from editor.working.working_copy import WorkingCopy


class CrawlRequest(msgspec.Struct, frozen=True, kw_only=True):
    """What was typed and ticked, apart from logins and headers. The settings keep the last one for each site."""

    address: str = ""
    folder: str = ""
    reads_the_folder: bool = False
    base_url: str = ""  # only for a new sitemap, since an existing one knows its site
    options: CrawlOptions = CrawlOptions()
    limits: CrawlLimits = CrawlLimits()

    @classmethod
    def from_text(cls, text: str) -> Self:
        """Decodes a stored request. Returns a blank request if the text is not one."""
        try:
            return msgspec.json.decode(text, type=cls)
        except msgspec.DecodeError:
            return cls()

    @property
    def text(self) -> str:
        """The request as JSON for storing, without the address's token."""
        address, _token = apart_from_its_token(self.address)
        return msgspec.json.encode(msgspec.structs.replace(self, address=address)).decode()

    def target_for(self, working: WorkingCopy | None) -> CrawlTarget:
        """The target for the working copy's site, or for a new sitemap if `working` is None."""
        if self.reads_the_folder and not self.folder:
            raise SitemapError(tr("Choose the folder that the site was built in."))
        location = Path(self.folder).expanduser() if self.reads_the_folder else web_address(self.address)
        if working is None:
            return CrawlTarget.of(location, web_address(self.base_url).removesuffix("/") if self.base_url else None)
        is_the_usual_start = isinstance(location, str) and page_key(location) == page_key(start_of(working))
        return CrawlTarget.for_audit(working, None if is_the_usual_start else location)
