"""Search Console's errors, each with what to do about it."""

import msgspec

from editor.base.errors import SitemapError
from editor.base.words import shortened
from editor.web.google.account import NeedsSignIn


class _Error(msgspec.Struct):
    message: str = ""


class _Body(msgspec.Struct):
    error: _Error


def refusal_for(code: int, body: bytes, path: str, robot: str | None) -> SitemapError:
    """`robot` is the service account's address, if it is one. The reason may stand in any of several fields."""
    said = body.decode(errors="replace").lower().replace("_", "")
    if code == 401:
        return NeedsSignIn("Google no longer accepts this sign-in. Sign in again.")
    if code == 429 or (code == 403 and any(word in said for word in ("quota", "ratelimitexceeded"))):
        return SitemapError(_quota_advice(path))
    if code == 403 and any(word in said for word in ("accessnotconfigured", "servicedisabled", "has not been used")):
        return SitemapError(
            "The Search Console API is switched off in your Cloud project. Enable it there, and wait some minutes."
        )
    if code == 403 and "scope" in said:
        return NeedsSignIn("This sign-in may only read. Sign in again, and allow managing Search Console.")
    if code == 403:
        return SitemapError(
            f"{robot or 'This account'} lacks the permission for this property, or there is no such property. "
            "In Search Console, add it under Settings ▸ Users and permissions. Submitting may need an owner."
        )
    if code == 400 and "/sitemaps/" in path:
        return SitemapError("Google can't take this address. Give the sitemap's full address, inside the property.")
    if code == 404 and "/sitemaps/" in path:
        return SitemapError("Search Console doesn't have this sitemap. It was never submitted, or is removed already.")
    try:
        message = shortened(msgspec.json.decode(body, type=_Body).error.message, 200).rstrip(".")
    except msgspec.DecodeError:
        message = ""
    advice = "Try again later." if code >= 500 else "Check the property and the address."
    return SitemapError(f"Search Console answered {code}{message and f': {message}'}. {advice}")


def _quota_advice(path: str) -> str:
    if "urlInspection" in path:
        return "Google's quota for inspections is used up: 600 a minute and 2,000 a day. Try later, or tomorrow."
    return (
        f"Google's quota is used up. Wait {'15 minutes' if 'searchAnalytics' in path else 'a minute'}, and try again."
    )
