"""What a person means by the text that they type into a cell."""

import re

from editor.model.markup import as_value
from editor.model.pages.sites import completed_url
from editor.model.protocol import Field
from editor.model.values import dates, priorities


def typed_value(field: Field, text: str, site: str | None) -> str | None:
    """A path, a decimal comma and an unambiguous date are respelt. Anything else is taken as typed."""
    value = as_value(text)
    if value and field == "loc":
        return completed_url(value, site) or value
    if value and field == "priority":
        return re.sub(r"^\.(?=\d+$)", "0.", priorities.with_point(value))
    if value and field == "lastmod":
        return dates.now()[:10] if value.lower() == "today" else dates.to_w3c(value) or value
    return value


def is_finished(field: Field, text: str) -> bool:
    """Whether more typing can't make the value valid, so that it is not too early to show its problem."""
    if field == "priority":
        return (priorities.number(priorities.with_point(text)) or 0) > 1
    return field == "lastmod" and bool(re.fullmatch(r"\d{4}-\d\d-\d\d", text))
