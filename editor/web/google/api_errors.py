"""Search Console's errors, each with what to do about it."""

import msgspec

from editor.base.errors import SitemapError
from editor.base.translation import tr
from editor.base.words import shortened
from editor.web.google.account import NeedsSignIn

_QUOTA = {"quotaexceeded", "ratelimitexceeded", "userratelimitexceeded", "dailylimitexceeded", "resourceexhausted"}
_SWITCHED_OFF = {"accessnotconfigured", "servicedisabled"}
_NARROW_SCOPE = {"insufficientpermissions", "accesstokenscopeinsufficient"}
_NARROW_SCOPE_WITHOUT_A_REASON = "Request had insufficient authentication scopes."


class ServerTrouble(SitemapError):
    """Google failed at one request, and may well answer the next."""


class BadRequest(SitemapError):
    """Google can't take one request, such as that for a malformed URL."""


class _Cause(msgspec.Struct):
    reason: str = ""


class _Error(msgspec.Struct):
    message: str = ""
    status: str = ""
    errors: list[_Cause] = msgspec.field(default_factory=list)
    details: list[_Cause] = msgspec.field(default_factory=list)

    @property
    def reasons(self) -> set[str]:
        """The reason codes, normalised from camel case or capitals. The message is unused, as it may quote any word."""
        spelt = [self.status, *(cause.reason for cause in (*self.errors, *self.details))]
        return {reason.lower().replace("_", "") for reason in spelt}


class _Body(msgspec.Struct):
    error: _Error


def refusal_for(code: int, body: bytes, path: str, robot: str | None) -> SitemapError:
    """The exception for an error response. `robot` is the service account's email address, or None for a person."""
    try:
        error = msgspec.json.decode(body, type=_Body).error
    except (msgspec.DecodeError, UnicodeError):
        error = _Error()
    if code == 401:
        return NeedsSignIn(tr("Google no longer accepts this sign-in. Sign in again."))
    if code == 429 or (code == 403 and error.reasons & _QUOTA):
        return SitemapError(_quota_advice(path))
    if code == 403 and error.reasons & _SWITCHED_OFF:
        return SitemapError(
            tr("The Search Console API is switched off in your Cloud project. Enable it there, and wait some minutes.")
        )
    if code == 403 and (error.reasons & _NARROW_SCOPE or error.message == _NARROW_SCOPE_WITHOUT_A_REASON):
        return NeedsSignIn(tr("This sign-in may only read. Sign in again, and allow managing Search Console."))
    if code == 403:
        return SitemapError(
            tr(
                "{account} lacks the permission for this property, or there is no such property. "
                "In Search Console, add it under Settings ▸ Users and permissions. Submitting may need an owner.",
                account=robot or tr("This account"),
            )
        )
    if code == 400 and "/sitemaps/" in path:
        return SitemapError(tr("Google can't take this address. Give the sitemap's full address, inside the property."))
    if code == 404 and "/sitemaps/" in path:
        return SitemapError(
            tr("Search Console doesn't have this sitemap. It was never submitted, or is removed already.")
        )
    message = shortened(error.message, 200).rstrip(".")
    said = tr("Search Console answered {answer}.", answer=f"{code}: {message}" if message else code)
    if code >= 500:
        return ServerTrouble(tr("{said} Try again later.", said=said))
    error_type = BadRequest if code == 400 else SitemapError
    return error_type(tr("{said} Check the property and the address.", said=said))


def _quota_advice(path: str) -> str:
    if "urlInspection" in path:
        return tr("Google's quota for inspections is used up: 600 a minute and 2,000 a day. Try later, or tomorrow.")
    if "searchAnalytics" in path:
        return tr("Google's quota is used up. Wait 15 minutes, and try again.")
    return tr("Google's quota is used up. Wait a minute, and try again.")
