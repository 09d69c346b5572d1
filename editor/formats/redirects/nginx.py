"""Redirects for nginx, as one file to include in a `server` block.

A `map` would be quicker, but it must stand elsewhere, ignores case, and stops nginx if a key is longer than a size that
only the main file can set. A `location` can't hand a request back when its query or host is another.
"""

import re
from collections.abc import Iterator, Sequence
from itertools import groupby

from editor.base.translation import tr
from editor.formats.redirects import expressions
from editor.formats.redirects.rule import RedirectFormat, Rule, served_path

_LONGEST_LINE = 4000  # nginx reads its settings 4,096 bytes at a time
_START = """\
# Include this file at the top of the site's server block.
# nginx comes here again for index files and try_files, so the address is noted the first time only.
if ($moved_path ~ "^(?<moved_path>)$") { set $moved_path $uri; set $moved_address "$uri?$args"; }
"""
_ORIGIN = """\
set $moved_origin "$scheme://$http_host";
if ($http_x_forwarded_proto = "https") { set $moved_origin "https://$http_host"; }
"""


def _text_of(rules: Sequence[Rule]) -> str:
    origin = _ORIGIN if any(rule.origins for rule in rules) else ""
    return _START + origin + "".join(f"{line}\n" for line in _lines_of(rules))


def _lines_of(rules: Sequence[Rule]) -> Iterator[str]:
    for (subject, origins), alike in groupby(rules, key=lambda rule: (_subject_of(rule), rule.origins)):
        if origins:  # an `if` has only one condition, and can't stand in another
            yield 'set $moved "";'
            yield f'if ($moved_origin ~* "{expressions.for_origins(origins)}") {{ set $moved {subject}; }}'
        yield from (_line_of(rule, "$moved" if origins else subject) for rule in alike)


def _subject_of(rule: Rule) -> str:
    if rule.is_folder:
        return "$request_uri"  # not decoded, so the rest can be passed on as it is
    return _noted_for(rule)


def _noted_for(rule: Rule) -> str:
    return "$moved_path" if rule.query is None else "$moved_address"


def _line_of(rule: Rule, subject: str) -> str:
    if rule.target is None:  # nginx comes back for the site's own error page, which must not match again
        return f"if ({subject} {_test_of(rule)}) {{ set {_noted_for(rule)} -; return 410; }}"
    location = rule.location.replace("$", "%24")  # nginx has no way to write a $
    rest = "$1" if rule.is_folder else "$is_args$args" if rule.passes_the_query_on else ""
    return f'if ({subject} {_test_of(rule)}) {{ return 301 "{location}{rest}"; }}'


def _test_of(rule: Rule) -> str:
    if rule.is_folder:
        return f'~ "^{expressions.as_sent(rule.path)}+(.*)"'
    path = expressions.for_the_path(rule.source)
    if rule.query is not None:
        return rf'~ "^{path}\?{expressions.for_the_query(rule)}\z"'
    text = served_path(rule.source).decode(errors="surrogateescape")
    return f'= "{text}"' if text.isprintable() and not re.search(r'[$"\\]', text) else rf'~ "^{path}\z"'


def _obstacle_to(rule: Rule) -> str | None:
    return tr("The address is too long.") if len(_line_of(rule, "").encode()) > _LONGEST_LINE else None


FORMAT = RedirectFormat(
    "nginx",
    "nginx",
    "redirects.conf",
    tr("Include the file at the top of the site's server block, run nginx -t, and reload nginx."),
    _text_of,
    _obstacle_to,
    has_folder_rules=True,
    has_a_block=True,
)
