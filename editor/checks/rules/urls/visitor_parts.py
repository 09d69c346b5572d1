"""Rules for the parts of a URL that belong to one visitor, and not to the page's address."""

from collections.abc import Callable

from editor.base.translation import tr
from editor.checks.rules.rule import Fix, Rule, rewriting, where
from editor.checks.rules.urls.prefilter import PLAIN_URLS
from editor.model.severity import Severity
from editor.model.values import urls
from editor.model.values.url_parameters import without_a_password, without_session_id, without_tracking


def _without_a_login(loc: str) -> str:
    url = urls.split(without_a_password(loc))
    return str(url._replace(authority=url.authority.rpartition("@")[2])) if url and url.origin else loc


def _against(name: str, severity: Severity, title: str, advice: str, without: Callable[[str], str]) -> Rule:
    """A rule that flags each URL that `without` changes. Its fix applies `without`."""
    fix = Fix("remove", tr("Take it out"), rewriting("loc", without))
    return Rule(name, severity, title, advice, {"loc": where(lambda loc: without(loc) != loc)}, (fix,), (PLAIN_URLS,))


RULES = (
    _against(
        "url-login",
        Severity.ERROR,
        tr("URL holds a user name or a password"),
        tr("Anyone can read a sitemap. Take them out, and change a password that was published."),
        _without_a_login,
    ),
    _against(
        "url-session-id",
        Severity.WARNING,
        tr("URL holds a visitor's session id"),
        tr("It lasts for one visit, and may let a stranger into that. List the page without it."),
        without_session_id,
    ),
    _against(
        "url-tracking",
        Severity.WARNING,
        tr("URL has a tracking parameter"),
        tr("Parameters such as utm_source make a copy of the page, and falsify your statistics."),
        without_tracking,
    ),
)
