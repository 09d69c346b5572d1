"""Which values the schema takes in each of an entry's optional fields."""

from collections.abc import Iterable

from editor.model.protocol import FREQUENCIES, Field
from editor.model.values import dates, priorities


def is_valid(field: Field, value: str | None) -> bool:
    """Whether the schema accepts the value. Any non-blank URL passes, since URLs have rules of their own."""
    if field == "lastmod":
        return dates.moment(value) is not None
    if field == "priority":
        return priorities.valid(value or "") is not None
    return value in FREQUENCIES if field == "changefreq" else bool(value)


def best_of(field: Field, values: Iterable[str | None]) -> str | None:
    """The first valid value, or else the first that isn't blank."""
    filled = list(filter(None, values))
    return next((value for value in filled if is_valid(field, value)), filled[0] if filled else None)
