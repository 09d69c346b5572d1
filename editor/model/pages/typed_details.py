"""What a person means by the text that they type for a detail of an image, a video or a news item."""

from editor.model.extensions.item_kinds import FLAGS, Detail
from editor.model.markup import as_value
from editor.model.pages.sites import made_absolute
from editor.model.values import dates, durations, priorities


def typed_detail(detail: Detail, text: str, site: str | None) -> str:
    """The text as the file spells it. What is not understood is taken as typed, and then shows as a problem."""
    value = as_value(text)
    if value is None:
        return ""
    match detail.type:
        case "address":
            return made_absolute(value, site) or value
        case "duration":
            return durations.in_seconds(value) or value
        case "date":
            return dates.now()[:10] if value.lower() == "today" else dates.to_w3c(value) or value
        case "number":
            return value.removesuffix(".0") if detail.name == "view_count" else priorities.with_point(value)
        case "flag":
            return FLAGS.get(value.lower(), value)
        case "language":
            return value.lower()
    return value


def shown_detail(detail: Detail, value: str) -> str:
    return durations.as_on_a_clock(value) if detail.type == "duration" else value
