"""Redirects as the CSV that WordPress's Redirection plugin imports."""

import re
from collections.abc import Sequence
from urllib.parse import unquote

from editor.base.translation import tr
from editor.formats.redirects.rule import RedirectFormat, Rule
from editor.formats.tables.table_writers import csv_bytes

_LONGEST_SOURCE = 2000  # of its database column
_LOST_IN_DECODING = re.compile("[?#%<\x00-\x1f\ufffd]")


def _text_of(rules: Sequence[Rule]) -> str:
    """The plugin skips only this header. Without the 0, it takes a source with brackets for a regular expression."""
    rows = ((_source_of(rule), rule.target and rule.location, "0", "301" if rule.target else "410") for rule in rules)
    return csv_bytes([("source", "target", "regex", "code"), *rows]).decode()


def _source_of(rule: Rule) -> str:
    return f"{rule.path}?{rule.query}" if rule.query else rule.path


def _obstacle_to(rule: Rule) -> str | None:
    if rule.origins:
        return tr("The plugin can't tell the two hosts apart in an import. Use Relocate Site on its Site tab.")
    if rule.lookalike:
        return tr("The plugin would also catch the page that differs from it by case or by a final slash.")
    if _LOST_IN_DECODING.search(unquote(rule.path + (rule.query or ""))):
        return tr("The plugin would misread a character in it.")
    return tr("The address is too long.") if len(_source_of(rule)) > _LONGEST_SOURCE else None


FORMAT = RedirectFormat(
    "wordpress",
    tr("WordPress's Redirection plugin (.csv)"),
    "redirects.csv",
    tr("In WordPress, import the file under Tools ▸ Redirection ▸ Import/Export."),
    _text_of,
    _obstacle_to,
)
