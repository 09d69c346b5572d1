"""The filter terms that clicks write, in a webmaster's words."""

from editor.base.translation import tr
from editor.checks.rule_list import RULES_BY_NAME
from editor.query import filter_text
from editor.query.facets import INVALID, UNSET
from editor.query.filters import FROM_A_LIST
from editor.site.verdict import STATE_TITLES

_STATES = {
    "is:error": tr("With errors"),
    "is:warning": tr("With warnings"),
    "is:problem": tr("With problems"),
    "is:changed": tr("Changed since saving"),
    "has:image": tr("With images"),
    "has:video": tr("With videos"),
    "has:hreflang": tr("With languages"),
    "lastmod:none": tr("Without a date"),
    "priority:none": tr("Without a priority"),
    "changefreq:none": tr("Without a frequency"),
    "title:none": tr("Without a title"),
    "title:duplicate": tr("With a duplicate title"),
}
OFFERED_TERMS = tuple(_STATES)


def bar_name(bar: str) -> str:
    return {UNSET: tr("not set"), INVALID: tr("invalid")}.get(bar, bar)


def chip_text(term: str) -> str | None:
    """Returns the label of a term's chip, or None if the term stays as typed text."""
    key = term.partition(":")[0]
    value = filter_text.value_of(term, key)
    if term == FROM_A_LIST:
        return tr("From your list")
    if term in _STATES or not value:
        return _STATES.get(term)
    texts = {
        "path": tr("Folder: {name}", name=value[1:-1]) if value.endswith("/*") else None,
        "file": tr("File: {name}", name=value),
        "priority": tr("Priority: {value}", value=bar_name(value)),
        "changefreq": tr("Frequency: {value}", value=bar_name(value)),
        "lastmod": tr("Modified: {value}", value=bar_name(value)),
        "status": next((title for state, title in STATE_TITLES.items() if state == value), None),
        "rule": RULES_BY_NAME[value].title if value in RULES_BY_NAME else None,
    }
    return texts.get(key)
