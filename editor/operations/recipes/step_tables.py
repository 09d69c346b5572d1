"""A Step as a table of plain values, which is how recipes and the kept edits store it."""

from typing import Any

import msgspec

from editor.base.errors import SitemapError
from editor.base.translation import tr
from editor.base.words import quoted
from editor.operations.recipes.operation_list import OPERATIONS
from editor.operations.recipes.steps import Step
from editor.query.filters import Filter


class _Rows(msgspec.Struct, omit_defaults=True):
    where: str = ""
    urls: list[str] | None = None
    copies: dict[str, list[int]] = msgspec.field(default_factory=dict)


def table_of(step: Step) -> dict[str, Any]:
    settings = msgspec.json.decode(msgspec.json.encode(step.operation))
    urls = None if step.urls is None else list(dict.fromkeys(step.urls))
    rows = msgspec.to_builtins(_Rows(step.where, urls, {url: list(nths) for url, nths in step.copies.items()}))
    return {"operation": settings["operation"], **rows, **settings}


def step_of(table: Any, number: int = 1) -> Step:
    """Raises a SitemapError that names the step by its `number`, if the table has a mistake."""
    name = table.get("operation") if isinstance(table, dict) else None
    if not isinstance(name, str) or name not in OPERATIONS:
        raise SitemapError(
            tr(
                "Step {number}: {name} is not an operation. There are: {names}.",
                number=number,
                name=quoted(str(name or "")),
                names=", ".join(OPERATIONS),
            )
        )
    try:
        table = msgspec.to_builtins(table)  # TOML's own dates become text
        rows = msgspec.convert(table, _Rows)
        Filter(rows.where)
        settings = {key: value for key, value in table.items() if key not in _Rows.__struct_fields__}
        if (settings.get("rule"), settings.get("fix")) == ("url-unreadable-character", "restore"):
            settings["fix"] = "reread"  # older recipes call this fix "restore"
        return Step(msgspec.convert(settings, OPERATIONS[name]), rows.where, rows.urls, rows.copies)
    except (msgspec.ValidationError, SitemapError) as error:
        raise SitemapError(
            tr("Step {number} ({name}): {reason}.", number=number, name=name, reason=in_plain_words(error))
        ) from error


def in_plain_words(error: Exception) -> str:
    return str(error).replace("Object ", "It ").replace("It missing", "It lacks the").replace("$.", "").rstrip(".")
