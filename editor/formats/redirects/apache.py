"""Redirects for the `.htaccess` of a site's top folder. `Redirect` is no use: it matches prefixes, and no queries."""

import re
from collections.abc import Iterable, Iterator, Sequence

from editor.base.translation import tr
from editor.formats.redirects import expressions
from editor.formats.redirects.rule import RedirectFormat, Rule

_LONGEST_LINE = 8000  # one over 8,190 bytes makes every request fail
_MANY_RULES = 2000
_ORIGIN = (
    "RewriteRule ^ - [E=MOVED_ORIGIN:%{REQUEST_SCHEME}://%{HTTP_HOST}]",
    "RewriteCond %{HTTP:X-Forwarded-Proto} =https",
    "RewriteRule ^ - [E=MOVED_ORIGIN:https://%{HTTP_HOST}]",
)


def _text_of(rules: Sequence[Rule]) -> str:
    lines = [*(_ORIGIN if any(rule.origins for rule in rules) else ())]
    lines += (line for rule in rules for line in _lines_of(rule))
    start = [
        "<IfModule mod_rewrite.c>",
        "RewriteEngine On",
        "# Apache comes here again after it has rewritten a request. These rules are skipped then.",
        "RewriteCond %{ENV:REDIRECT_STATUS} .",
        f"RewriteRule ^ - [S={sum(line.startswith('RewriteRule') for line in lines)}]",
    ]
    return "".join(f"{line}\n" for line in (*start, *lines, "</IfModule>"))


def _lines_of(rule: Rule) -> Iterator[str]:
    pattern = "^" + expressions.for_the_path(rule.source).removeprefix("/")
    location = re.sub("[%$]", r"\\\g<0>", rule.location)
    if rule.origins:
        yield f"RewriteCond %{{ENV:MOVED_ORIGIN}} {expressions.for_origins(rule.origins)} [NC]"
    if rule.query is not None:
        yield f"RewriteCond %{{QUERY_STRING}} ^{expressions.for_the_query(rule)}$"
    if rule.is_folder:  # the request itself is not decoded, so the rest can be passed on as it is
        yield rf"RewriteCond %{{THE_REQUEST}} ^\S+\s{expressions.as_sent(rule.path)}+([^?\s]*)"
        yield f"RewriteRule {pattern} {location}%1 [R=301,L,NE]"
    elif rule.target is None:
        yield rf"RewriteRule {pattern}\z - [G,NS]"
    else:
        drops_the_query = not rule.passes_the_query_on and "?" not in location
        yield rf"RewriteRule {pattern}\z {location} [R=301,L,NE{',QSD' if drops_the_query else ''}]"


def _obstacle_to(rule: Rule) -> str | None:
    if "%2F" in rule.path.upper():
        return tr("Apache answers 404 for a path with %2F before it reads any rule.")
    is_too_long = any(len(line.encode()) > _LONGEST_LINE for line in _lines_of(rule))
    return tr("The address is too long.") if is_too_long else None


def _remarks_on(text: str) -> Iterable[str]:
    count = text.count("\nRewriteRule ")
    remark = tr(
        "Apache reads all {count} rules for every request, which slows the site down. "
        "If you can, move them to the site's Directory section in the server's settings.",
        count=count,
    )
    return [remark] if count > _MANY_RULES else []


FORMAT = RedirectFormat(
    "apache",
    tr("Apache (.htaccess)"),
    ".htaccess",
    tr("The file goes in the site's top folder. If one is there, export into a copy of that, to keep its rules."),
    _text_of,
    _obstacle_to,
    has_folder_rules=True,
    has_a_block=True,
    shares_its_file=True,
    remarks_on=_remarks_on,
)
