"""The one verdict on a page: may a sitemap list it, and if not, why."""

from typing import TYPE_CHECKING, Literal, NamedTuple
from urllib.parse import unquote

from editor.base.translation import tr
from editor.base.words import shortened
from editor.model.pages.robot_directives import forbids_indexing
from editor.model.values import urls
from editor.model.values.url_parameters import parameters_of

if TYPE_CHECKING:
    from editor.site.page_record import PageRecord  # its library is slow to import, and most runs ask no page

State = Literal[
    "ok", "redirect", "noindex", "canonical", "blocked", "dead", "soft-404", "loop", "server-error", "unknown"
]
STATE_TITLES: dict[State, str] = {
    "ok": "OK",
    "redirect": tr("Redirects"),
    "noindex": "noindex",
    "canonical": tr("Other canonical"),
    "blocked": tr("Blocked"),
    "dead": tr("Dead"),
    "soft-404": tr("Soft 404"),
    "loop": tr("Redirect loop"),
    "server-error": tr("Server error"),
    "unknown": tr("Could not check"),
}
BROKEN: tuple[State, ...] = ("dead", "soft-404", "loop")
UNDECIDED: tuple[State, ...] = ("server-error", "unknown")  # these say nothing about the page, so they remove nothing
FAILED = (*BROKEN, *UNDECIDED)
SUCCESS = (200, 203)
TEMPORARY = (302, 303, 307)
MOST_REDIRECTS = 10
GONE = (404, 410)


class Verdict(NamedTuple):
    """What a page's record amounts to. Only a page in the state "ok" may be listed."""

    state: State
    code: int | None = None  # the HTTP status that the verdict rests on
    detail: str = ""
    target: str | None = None  # where its redirects end, or its canonical

    @property
    def title(self) -> str:
        has_telling_code = self.code not in (None, *SUCCESS) and self.state in ("redirect", "dead", "server-error")
        return f"{STATE_TITLES[self.state]} ({self.code})" if has_telling_code else STATE_TITLES[self.state]


def verdict_of(page: "PageRecord") -> Verdict:
    if page.trouble == "blocked":
        return Verdict("blocked", None, page.cause)
    if page.trouble:
        is_gone = page.trouble == "no-file" and page.code in GONE
        return Verdict("dead" if is_gone else "unknown", page.code, page.cause)
    if page.redirect:
        return _of_a_redirect(page)
    if page.code not in SUCCESS:
        return _of_a_status(page.code)
    return _of_the_content(page)


def about_a_status(code: int | None, meaning: str | None = None) -> str:
    if meaning:
        return tr("The server answered {code}: {meaning}.", code=code, meaning=meaning)
    return tr("The server answered {code}.", code=code)


def has_the_way_back(target: str, page: str) -> bool:
    """Whether `target` is like `/login?next=/page`, which is not the page's new address whatever the status code."""
    values = (unquote(value) for _, value in parameters_of(target))
    ways_back = (urls.path_of(value) for value in values if value.startswith(("/", "http")))
    return urls.path_of(target) != urls.path_of(page) and unquote(urls.path_of(page)) in ways_back


def hops_of(page: "PageRecord") -> list[tuple[str, int | None]]:
    """Each address of a redirect chain with its status, the page's own first. An end that was not asked has None."""
    hops = [(hop.url, hop.code) for hop in (page, *page.chain)]
    unasked = (page.chain[-1] if page.chain else page).redirect
    return [*hops, (unasked, None)] if unasked else hops


def _of_a_status(code: int | None) -> Verdict:
    if code in GONE:
        return Verdict("dead", code, about_a_status(code))
    if code == 500:
        return Verdict("server-error", code, about_a_status(code))
    meanings: dict[int | None, str] = {
        401: tr("it wants a password"),
        403: tr("it may keep robots out"),
        429: tr("too many requests"),
        503: tr("it is busy"),
    }
    return Verdict("unknown", code, about_a_status(code, meanings.get(code)))


def _of_the_content(page: "PageRecord") -> Verdict:
    places = [directive.place for directive in page.directives if forbids_indexing(directive.text)]
    if "header" in places:
        return Verdict("noindex", page.code, tr("It says noindex in its X-Robots-Tag header."))
    if places:
        return Verdict("noindex", page.code, tr("It says noindex in a meta tag."))
    if page.likeness == "catch-all":
        return Verdict("unknown", page.code, tr("The site shows the same for any address, so 200 proves nothing."))
    if page.likeness == "not-found":
        return Verdict("soft-404", page.code, tr("It looks like a “not found” page."))
    if page.canonical:
        return Verdict("canonical", page.code, tr("Its canonical is {target}", target=page.canonical), page.canonical)
    return Verdict("ok", page.code)


def _of_a_redirect(page: "PageRecord") -> Verdict:
    asked, hops = (page, *page.chain), hops_of(page)
    last, (target, _) = asked[-1], hops[-1]
    end = shortened(target, 300)
    chain = f" {_chain_in_words(hops, page.url)}" if len(hops) > 2 else ""
    if last.redirect and (len(asked) > MOST_REDIRECTS or any(hop.url == target for hop in asked)):
        if any(hop.sets_a_cookie for hop in asked):
            return Verdict("unknown", last.code, tr("It redirects for as long as its cookie is not sent back."))
        return Verdict("loop", page.code, tr("It goes round by way of {target}", target=end) + chain)
    there = None if last.redirect else verdict_of(last)
    if there and there.state in ("dead", "soft-404", *UNDECIDED):
        return there._replace(detail=tr("It redirects to {end}. {detail}", end=end, detail=there.detail) + chain)
    if has_the_way_back(target, page.url):
        return Verdict("unknown", page.code, tr("It redirects to a sign-in or the like: {end}", end=end))
    code = next((hop.code for hop in asked if hop.code in TEMPORARY), page.code)
    if code in TEMPORARY:
        detail = tr("It redirects for the time being to {end}", end=end)
    else:
        detail = tr("It redirects for good to {end}", end=end)
    about_the_end = f" – {there.detail}" if there and there.detail else ""
    return Verdict("redirect", code, detail + chain + about_the_end, target)


def _chain_in_words(hops: list[tuple[str, int | None]], page: str) -> str:
    """Such as `(/one 301 → /two 302 → /three 200)`."""
    steps = (shortened(urls.as_seen_from(url, page), 200) + (f" {code}" if code else "") for url, code in hops)
    return f"({' → '.join(steps)})"
