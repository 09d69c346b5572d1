"""The filter terms that clicks write, in a webmaster's words."""

from editor.base.translation import tr
from editor.checks.rule_list import RULES_BY_NAME
from editor.query import filter_text
from editor.query.facets import INVALID, UNSET
from editor.query.filters import FROM_A_LIST
from editor.query.item_terms import DETAILS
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
    values = filter_text.values_of(term, key)
    if term == FROM_A_LIST:
        return tr("From your list")
    if term in _STATES or not any(values):
        return _STATES.get(term)
    value = ", ".join(value_name(key, one) for one in values)
    if key in DETAILS or key.startswith("hreflang."):
        return f"{DETAILS[key][1].title if key in DETAILS else key.partition('.')[2]}: {value}"
    texts = {
        "path": tr("Folder: {name}", name=value) if all(one.endswith("/*") for one in values) else None,
        "file": tr("File: {name}", name=value),
        "priority": tr("Priority: {value}", value=value),
        "changefreq": tr("Frequency: {value}", value=value),
        "lastmod": tr("Modified: {value}", value=value),
        "status": value if STATE_TITLES.keys() >= set(values) else None,
        "rule": RULES_BY_NAME[value].title if value in RULES_BY_NAME else None,
    }
    return texts.get(key)


def value_name(key: str, value: str) -> str:
    """A value of a filter's term, as chips and the menus of headings show it."""
    if key == "status":
        return next((title for state, title in STATE_TITLES.items() if state == value), bar_name(value))
    if value.endswith("/*"):
        return value[1:-1] if key == "path" else value.removesuffix("/*")
    return bar_name(value)
