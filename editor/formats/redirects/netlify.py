"""Redirects for the `_redirects` of Netlify and Cloudflare Pages. Cloudflare skips lines that it doesn't know."""

import re
from collections.abc import Iterator, Sequence

from editor.base.translation import tr, trn
from editor.formats.redirects.rule import RedirectFormat, Rule
from editor.model.values import urls
from editor.model.values.page_key import Detail

_WILDCARD = re.compile(r"\*|:[A-Za-z]")
_CLOUDFLARE_LINE = re.compile(r"/\S*\s+\S+(?:\s+(?:200|30[12378]))?")
_CLOUDFLARE_LIMITS = 2000, 100, 1000  # plain rules, rules from the first wildcard on, and characters in a line


def _text_of(rules: Sequence[Rule]) -> str:
    return "".join(f"{line}\n" for rule in rules for line in _lines_of(rule))


def _lines_of(rule: Rule) -> Iterator[str]:
    path = rule.path + ("*" if rule.is_folder else "")
    parameters = rule.query.split("&") if rule.query else []
    location = re.sub(":(?=[A-Za-z])", "%3A", rule.location) + (":splat" if rule.is_folder else "")
    outcome = "/404.html 410" if rule.target is None else f"{location} 301"
    force = "!" if rule.origins or parameters else ""  # or the page that has the path would be served
    own_origins = [origin for origin in rule.origins if urls.host_name(origin) == urls.host_name(rule.source)]
    for origin in own_origins or [""]:
        yield " ".join([urls.in_punycode(origin) + path, *parameters, outcome + force])


def _obstacle_to(rule: Rule) -> str | None:
    if _WILDCARD.search(rule.path + (rule.query or "")):
        return tr("A * or a colon in it would be read as a wildcard.")
    if rule.query and not all(re.fullmatch(r"[^=/][^=]*=[^=]+", pair) for pair in rule.query.split("&")):
        return tr("Only a query of names with values can be matched.")
    if rule.query == "":
        return tr("The rule would also catch the pages that have this path and a query.")
    if Detail.SLASH in rule.lookalike:
        return tr("The rule would also catch the page that differs from it by a final slash.")
    if rule.source.startswith("http:") and rule.target == rule.source.replace("http:", "https:", 1):
        return tr("The host redirects to https by itself.")
    return None


def _remarks_on(text: str) -> Iterator[str]:
    most_plain, most_dynamic, longest = _CLOUDFLARE_LIMITS
    lines = [line for line in map(str.strip, text.splitlines()) if line and not line.startswith("#")]
    known = [line for line in lines if len(line) <= longest and _CLOUDFLARE_LINE.fullmatch(line)]
    plain = next((place for place, line in enumerate(known) if _WILDCARD.search(line.split()[0])), len(known))
    if unknown := len(lines) - len(known):
        yield trn(
            "Cloudflare Pages skips {count} rule, since it has none for a query, a host, 410 or a very long address.",
            "Cloudflare Pages skips {count} rules, since it has none for a query, a host, 410 or a very long address.",
            unknown,
        )
    if plain > most_plain or len(known) - plain > most_dynamic:
        yield tr(
            "Cloudflare Pages takes only 2,000 rules, and 100 from the first wildcard on. This file has more, "
            "so use its Bulk Redirects there."
        )


FORMAT = RedirectFormat(
    "netlify",
    tr("Netlify or Cloudflare Pages (_redirects)"),
    "_redirects",
    tr("Put the file in the folder that is published, and deploy the site."),
    _text_of,
    _obstacle_to,
    has_folder_rules=True,
    has_a_block=True,
    shares_its_file=True,
    remarks_on=_remarks_on,
)
