"""Entries that go to another file: they take on its style, and keep their extensions and namespaces."""

import re
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import cache
from itertools import groupby

from editor.base.patterns import lazy_pattern
from editor.model.change import Change
from editor.model.document import Document
from editor.model.edits import insert_entries, replace_frame
from editor.model.entry import Entry, column, getter, new_ids, with_column
from editor.model.extensions.edits import with_namespaces
from editor.model.frame import Frame
from editor.model.layout import Layout, Role
from editor.model.markup import COMMENT, declared_namespaces, with_namespace
from editor.model.protocol import FIELDS, Kind
from editor.model.values.urls import ends_like_a_sitemap

_PREFIX = lazy_pattern(r"[<\s]([^\W\d][\w.-]*+):[\w.-]++(?=[\s/>=])")


def adopt(
    document: Document, source: Document, entries: Sequence[Entry], row: int | None = None, file: int | None = None
) -> Change:
    """Inserts copies of entries from `source` at `row`, or else at the end. If given, `file` overrides `row`."""
    if file is not None:
        rows = document.rows_of(file)
        return _insert(document, source, entries, row if row is not None and row in rows else rows.stop, file)
    is_in_index = row is not None and row > 0 and document.frame_of(document.entries[row - 1]).kind is Kind.INDEX
    are_sitemaps = all(map(ends_like_a_sitemap, column(entries, "loc")))
    row, file = document.place_for(row, Kind.INDEX if is_in_index and are_sitemaps else document.kind)
    return _insert(document, source, entries, row, file)


def adopt_at_home(
    document: Document, source: Document, entries: Sequence[Entry], home: Callable[[Entry], int | None]
) -> Change:
    """Inserts each entry at the end of the file that `home` gives for it, or else of the last file."""
    by_file: dict[int, list[Entry]] = {}
    last_file = max(document.present_files)
    for entry in entries:
        file = home(entry)
        by_file.setdefault(last_file if file is None else file, []).append(entry)
    # From the last file up, so that each insertion leaves the next one's rows as they are.
    changes = (
        _insert(document, source, by_file[file], document.rows_of(file).stop, file)
        for file in sorted(by_file, reverse=True)
    )
    return sum(changes, Change())


def _insert(document: Document, source: Document, entries: Sequence[Entry], row: int, file: int) -> Change:
    frame, adopted = restyled(source, entries, document.files[file].frame, file)
    return replace_frame(document, file, frame) + insert_entries(row, with_column(adopted, "id", new_ids(len(adopted))))


def restyled(
    source: Document, entries: Sequence[Entry], frame: Frame, file: int, *, comments: bool = False
) -> tuple[Frame, list[Entry]]:
    """The entries as they would stand in `frame`, and that frame with the namespaces that they need."""
    results: list[Entry] = []
    for old_file, group in groupby(entries, getter("file")):
        frame, adopted = _from_one_file(source.files[old_file].frame, list(group), frame, file, comments)
        results += adopted
    return frame, results


def _from_one_file(
    old: Frame, entries: list[Entry], frame: Frame, file: int, comments: bool
) -> tuple[Frame, list[Entry]]:
    markup = "".join(run for runs in column(entries, "extensions") for run in runs)
    extras = "".join(
        child.opening for layout in {*column(entries, "layout")} for child in layout.children if child.rank is None
    )
    needed = {
        prefix: uri for prefix in sorted({*_PREFIX.findall(markup + extras)}) if (uri := old.namespaces.get(prefix))
    }
    clashing = {prefix: uri for prefix, uri in needed.items() if frame.namespaces.get(prefix, uri) != uri}
    for prefix in [prefix for prefix in needed if prefix not in frame.namespaces]:
        frame = replace(frame, root_tag=with_namespace(frame.root_tag, prefix, needed[prefix]))

    @cache
    def layout_for(layout: Layout, extension_runs: int) -> Layout:
        lead = frame.layout.child_lead
        others = [
            child._replace(lead=lead) for child in layout.children if child.role not in (Role.FIELD, Role.EXTENSIONS)
        ]
        if not extension_runs and not others and not layout.remark:
            return frame.layout
        new = Layout.regular(frame.kind, frame.prefix, lead, frame.layout.end_lead, extension_runs)
        own = clashing | declared_namespaces(layout.start_tag)
        namespaces = tuple((prefix, uri) for prefix, uri in own.items() if prefix not in ("", frame.prefix[:-1]))
        return with_namespaces(replace(new, children=(*new.children, *others), remark=layout.remark), namespaces)

    @cache
    def gap_for(gap: str) -> str:
        kept_comments = re.findall(COMMENT, gap) if comments else []
        return "".join(frame.gap + comment for comment in kept_comments) + frame.gap

    kept = len(frame.kind.fields)
    absent = (None,) * (len(FIELDS) - kept)
    adopted = []
    for entry in entries:
        id_and_values = entry[: 1 + kept]
        layout = layout_for(entry.layout, len(entry.extensions))
        adopted.append(Entry._make((*id_and_values, *absent, entry.extensions, layout, gap_for(entry.gap), file)))
    return frame, adopted
