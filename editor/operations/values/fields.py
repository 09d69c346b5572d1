"""Operations that set cells, and those for dates."""

import re
from itertools import repeat

from editor.base.errors import SitemapError
from editor.base.translation import tr, trn
from editor.base.words import quoted, shortened
from editor.model.change import Change
from editor.model.markup import as_value
from editor.model.protocol import FREQUENCIES, Field
from editor.model.values import dates, priorities
from editor.operations.operation import Operation, Outcome, Run, not_listed
from editor.operations.values.cells import set_cells

FIELD_NOUNS: dict[Field, str] = {
    "loc": "URL",
    "lastmod": tr("date"),
    "changefreq": tr("frequency"),
    "priority": tr("priority"),
}


def checked_value(field: Field, text: str) -> str:
    """Validates a value that is given for many rows, and returns it in the protocol's spelling. '' clears the field."""
    text = as_value(text) or ""
    if text.lower() in ("", "none") and field != "loc":
        return ""
    if field == "priority" and priorities.valid(text := priorities.with_point(text)) is None:
        raise SitemapError(tr("{text} is not a priority. Use a number from 0.0 to 1.0.", text=quoted(text)))
    if field == "changefreq" and (text := text.lower()) not in FREQUENCIES:
        raise SitemapError(
            tr("{text} is not a frequency. Use {names}.", text=quoted(text), names=", ".join(FREQUENCIES))
        )
    if field == "lastmod":
        date = dates.now()[:10] if text.lower() == "today" else dates.to_w3c(text)
        if date is None:
            raise SitemapError(tr("{text} is not a date. Write it as 2025-03-14, or as today.", text=quoted(text)))
        return date
    return text


class Set(Operation, tag="set"):
    """Gives one field the same value in every row."""

    field: Field
    value: str | float

    def __post_init__(self) -> None:
        checked_value(self.field, str(self.value))

    @property
    def title(self) -> str:
        value = checked_value(self.field, str(self.value))
        if value:
            return tr("Set {field} to {value}", field=FIELD_NOUNS[self.field], value=shortened(value, 40))
        return tr("Clear {field}", field=FIELD_NOUNS[self.field])

    def plan(self, run: Run) -> Outcome:
        value = checked_value(self.field, str(self.value)) or None
        if self.field == "loc" and value is None:
            raise SitemapError(
                tr("A URL can't be cleared, since a row is nothing without one. Delete the rows instead.")
            )
        if self.field not in run.document.kind.fields:
            return Outcome(Change(), [tr("An index has no {field}.", field=FIELD_NOUNS[self.field])])
        if self.field == "lastmod" and run.replaying:
            wanted, notes = run.sparing_newer_dates(run.document.at(run.rows), repeat(value))
            return Outcome(run.setting(self.field, wanted), notes)
        return Outcome(run.setting(self.field, repeat(value)))


class EditCells(Operation, tag="edit-cells"):
    """Sets typed or pasted cells, keyed by their row's URL before the edit. Invalid values are accepted too."""

    cells: dict[str, dict[Field, str | float]]

    @property
    def title(self) -> str:
        fields = [field for row in self.cells.values() for field in row]
        if len(fields) == 1:
            return tr("Edit {field}", field=FIELD_NOUNS[fields[0]])
        return trn("Edit {count} cell", "Edit {count} cells", len(fields))

    def plan(self, run: Run) -> Outcome:
        allowed = run.working.all_rows if run.scope.is_every_page else set(run.rows)
        found = {
            url: [row for row in rows if row in allowed] for url, rows in run.working.urls.rows_of(self.cells).items()
        }
        wanted = {
            row: {field: as_value(str(value)) for field, value in self.cells[url].items()}
            for url, rows in found.items()
            for row in rows
            if url
        }
        old = run.document.at(wanted)
        asked = (cells.get("lastmod", entry.lastmod) for entry, cells in zip(old, wanted.values(), strict=True))
        lastmods, notes = run.sparing_newer_dates(old, asked)
        for cells, lastmod in zip(wanted.values(), lastmods, strict=True):
            cells["lastmod"] = lastmod
        if missing := [url for url, rows in found.items() if not rows or not url]:
            notes.append(not_listed(missing))
        return Outcome(set_cells(run.document, wanted), notes)


class CutToDay(Operation, tag="cut-to-day"):
    """Takes the time and the zone off dates."""

    @property
    def title(self) -> str:
        return tr("Cut dates to the day")

    def plan(self, run: Run) -> Outcome:
        return Outcome(run.rewriting("lastmod", lambda text: text[:10] if text and dates.day_of(text) else text))


class AddZone(Operation, tag="add-zone"):
    """Gives a zone to the times that have none."""

    zone: str

    def __post_init__(self) -> None:
        if not re.fullmatch(r"Z|[+-].*", self.zone) or not dates.moment(f"2000-01-01T00:00:00{self.zone}"):
            raise SitemapError(
                tr("{zone} is not a time zone. Write it as +01:00, -05:00 or Z.", zone=quoted(self.zone))
            )

    @property
    def title(self) -> str:
        return tr("Add the zone {zone}", zone=self.zone)

    def plan(self, run: Run) -> Outcome:
        def zoned(text: str | None) -> str | None:
            w3c = dates.to_w3c(text or "") or ""
            return w3c + self.zone if dates.lacks_zone(w3c) else text

        return Outcome(
            run.rewriting("lastmod", zoned), [tr("Only times without a zone get one. A day alone needs none.")]
        )
