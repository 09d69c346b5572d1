"""What a staging site wants of a visitor: a login, headers, a user agent, a token. None of it is ever stored."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace

from editor.base.errors import SitemapError
from editor.base.patterns import lazy_pattern
from editor.base.translation import tr
from editor.model.values import urls

_HEADER = lazy_pattern(r"\s*([\w!#$%&'*+.^`|~-]+)\s*:\s*([ -~]*?)\s*", re.A)
_NAMES_A_USER = lazy_pattern(r"cookie|auth|session|token|key", re.I)


@dataclass(frozen=True, repr=False)
class SiteAccess:
    """The login, headers and token that the user has given for one site."""

    login: tuple[str, str] | None = None
    headers: Mapping[str, str] = field(default_factory=dict)
    token: str = ""  # the secret part of the start address's query, which goes to that address alone

    def __bool__(self) -> bool:
        return bool(self.login or self.headers)

    @property
    def has_a_cookie(self) -> bool:
        return "Cookie" in self.headers

    @property
    def is_signed_in(self) -> bool:
        """Whether the site may take its visitor for a user, who can change things."""
        return bool(self.login) or any(map(_NAMES_A_USER.search, self.headers))


def parsed_headers(lines: Iterable[str], user_agent: str = "") -> dict[str, str]:
    """Parses lines such as `X-Token: 123`. An error never quotes a line, since it may hold a secret."""
    headers = {}
    for line in filter(str.strip, [*lines, f"User-Agent: {user_agent}" if user_agent.strip() else ""]):
        header = _HEADER.fullmatch(line)
        if header is None:
            raise SitemapError(tr("Write a header as “Name: value”. Headers and the user agent take ASCII only."))
        headers[header[1].title()] = header[2]
    return headers


def granted_to(url: str, access: SiteAccess) -> dict[str, SiteAccess]:
    """The origins that may be sent `access`: the site's twins, but never plain http for an https site."""
    origin = urls.origin_of(url) or ""
    return {twin: access for twin in urls.twins_of(origin) if twin.startswith("https:") or origin.startswith("http:")}


def with_login(access: SiteAccess | None, name: str, password: str) -> SiteAccess:
    return replace(access if access is not None else SiteAccess(), login=(name, password))
