"""The three-way merge, by page and aspect. Each PageEdit holds the base and our side, and a Document is theirs."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import cached_property
from typing import NamedTuple

import msgspec

from editor.base.progress import Progress, batches, no_progress
from editor.model.document import Document
from editor.model.edits import new_entries, remove_rows, replace_entries, replace_frame
from editor.model.entry import Entry, column
from editor.model.protocol import Kind
from editor.model.values import dates
from editor.model.values.page_key import page_key, page_keys
from editor.operations.merge import aspects
from editor.operations.merge.extension_merge import ExtensionMerge
from editor.operations.merge.frame_merge import merged_nodes
from editor.operations.merge.page_edit import Aspect, EditName, PageEdit, Values, entries_by_key, keys_of
from editor.operations.merge.placement import END, TOP, Newcomer, placed
from editor.operations.rows.adoption import restyled

Choices = Mapping[tuple[EditName, Aspect], bool]  # for a conflict, whether mine is taken


class Conflict(NamedTuple):
    """Both sides have changed the same value."""

    edit: PageEdit
    aspect: Aspect
    theirs: str | None
    takes_mine: bool

    @property
    def name(self) -> tuple[EditName, Aspect]:
        return self.edit.name, self.aspect


class Merge:
    """Makes edits in a copy of a document. The sets that it fills hold the numbers of edits.

    In a conflict mine is taken, except that a newer date wins, unless most pages have that day, which is a build's.
    """

    def __init__(
        self,
        theirs: Document,
        edits: Sequence[PageEdit],
        namespaces: Mapping[str, str],
        choices: Choices | None = None,
        original: Document | None = None,
        progress: Progress = no_progress,
    ) -> None:
        """`namespaces` are those of our side. If bulk edits have been made in `theirs`, `original` is without them."""
        self.document = theirs.copy()
        self.made: set[int] = set()  # those that the original lacks
        self.waiting: set[int] = set()  # those whose page or file is not there
        self.conflicts: list[Conflict] = []
        self.settled: dict[int, PageEdit] = {}  # as they are to be kept, since the value that they replace is another
        self.entry_ids: dict[int, int] = {}  # the entry that each was found to be about
        self._edits, self._namespaces, self._choices = edits, namespaces, choices or {}
        self._original = original or theirs
        self._changed: dict[int, Entry] = {}  # by id
        self._coming: list[tuple[Entry, str]] = []  # each with the URL above it
        if edits:
            self._keys = page_keys([edit.url for edit in edits])
            self._new_keys = {page_key(edit.url): page_key(url) for edit in edits if (url := edit.new_url)}
            self._run(progress)

    def _run(self, progress: Progress) -> None:
        self._find_the_pages()
        if doomed := self._doomed_rows():
            self.document.apply(remove_rows(self.document, doomed))
            self._find_the_pages()
        for numbers in batches(range(len(self._edits)), progress):
            for number in numbers:
                self._make(number, self._edits[number])
        rows = sorted(self.document.rows_by_id[entry_id] for entry_id in self._changed)
        changed = (self._changed[entry.id] for entry in self.document.at(rows))
        self.document.apply(replace_entries(self.document, rows, changed))
        self._place_the_newcomers()

    def _find_the_pages(self) -> None:
        """A page is also found by the URL that it had before the bulk edits, in case its edit was made without them."""
        wanted = {*self._keys, *self._new_keys.values()}
        self._listed = entries_by_key(self.document, wanted)
        added = {key for key, edit in zip(self._keys, self._edits, strict=True) if edit.action == "add"}
        if missing := wanted - self._listed.keys() - added:
            for key, entries in entries_by_key(self._original, missing).items():
                rows = (self.document.rows_by_id.get(entry.id) for entry in entries)
                self._listed[key] = self.document.at(row for row in rows if row is not None)

    def _doomed_rows(self) -> list[int]:
        doomed: set[int] = set()
        for number, (edit, key) in enumerate(zip(self._edits, self._keys, strict=True)):
            entries = self._listed.get(key, [])
            if edit.action == "delete" and edit.copy and edit.copy.count_after:
                # With another number of rows, the copy has gone already, or it can't be told which is meant.
                entries = [entries[edit.copy.nth_before - 1]] if len(entries) == edit.copy.count_before else []
            is_listed_by_its_new_url = key in self._new_keys and edit.new_url and self._listed.get(self._new_keys[key])
            if entries and (edit.action == "delete" or is_listed_by_its_new_url):
                self.made.add(number)
                self.entry_ids[number] = entries[0].id
                doomed.update(self.document.rows_by_id[entry.id] for entry in entries)
        return sorted(doomed)

    def _make(self, number: int, edit: PageEdit) -> None:
        if edit.action == "frame":
            self._change_a_frame(number, edit)
        elif edit.action == "delete":
            return
        elif edit.action == "add" and edit.copy:  # it takes back the deletion of a duplicate
            self._add(number, edit)
        elif entry := self._entry_for(edit, self._keys[number]):
            self.entry_ids[number] = entry.id
            for aspect in edit.aspects:
                if edit.action == "change" or aspect in aspects.DETAILS:
                    self._change(number, self._changed.get(entry.id, entry), aspect)
        elif edit.action == "add":
            self._add(number, edit)
        else:
            self.waiting.add(number)

    def _entry_for(self, edit: PageEdit, key: str) -> Entry | None:
        entries = self._listed.get(key) or self._listed.get(self._new_keys.get(key, key))
        if not entries or not (copy := edit.copy):
            return entries[0] if entries else None
        nth = copy.nth_after if len(entries) == copy.count_after else copy.nth_before
        return entries[nth - 1] if nth <= len(entries) else None

    def _change(self, number: int, entry: Entry, aspect: Aspect) -> None:
        edit, theirs = self._edits[number], aspects.text_of(self.document, entry, aspect)
        was, mine = edit.was.get(aspect), edit.now.get(aspect)
        if was == mine:  # a value of the generator's, on a page that was added again
            return
        in_the_file = self._before_bulk_edits(entry, aspect, theirs)
        if theirs in (was, mine) or in_the_file == mine:
            result = mine
        else:
            result = self._reconcile(number, entry, aspect, theirs, in_the_file)
        if result != in_the_file:
            self.made.add(number)
        if result != theirs:
            self._write(number, entry, aspect, result)

    def _before_bulk_edits(self, entry: Entry, aspect: Aspect, present: str | None) -> str | None:
        row = self._original.rows_by_id.get(entry.id)
        if row is None or self._original.entries[row] is entry:
            return present
        return aspects.text_of(self._original, self._original.entries[row], aspect)

    def _reconcile(
        self, number: int, entry: Entry, aspect: Aspect, theirs: str | None, in_the_file: str | None
    ) -> str | None:
        """The result where their text is neither the one that I replaced nor mine. The edit is settled to match it."""
        edit = self._edits[number]
        is_a_bulk_edits = in_the_file != theirs and aspect not in ("lastmod", "extensions")  # which those only reshape
        if in_the_file == edit.was.get(aspect) or is_a_bulk_edits:
            result = edit.now.get(aspect)
        elif aspect == "extensions":
            result = self._merged_extensions(number, entry, theirs, in_the_file)
        else:
            result = self._decide(edit, aspect, theirs)
        if number not in self.waiting:
            self._settle(number, aspect, theirs, result)
        return result

    def _decide(self, edit: PageEdit, aspect: Aspect, theirs: str | None) -> str | None:
        mine = edit.now.get(aspect)
        date = dates.to_w3c(theirs or "") if aspect == "lastmod" else None
        is_truly_newer = dates.is_newer(date, mine) and (theirs or "")[:10] != self._day_of_the_build
        return mine if self._takes_mine(edit, aspect, theirs, usually=not is_truly_newer) else theirs

    def _merged_extensions(self, number: int, entry: Entry, theirs: str | None, in_the_file: str | None) -> str | None:
        edit, frame = self._edits[number], self.document.frame_of(entry)
        was, mine = edit.was.get("extensions", ""), edit.now.get("extensions", "")
        if in_the_file and in_the_file != theirs:
            without_bulk_edits = ExtensionMerge(entry, frame, was, mine, in_the_file)
            if without_bulk_edits.text(takes_mine=True) == in_the_file and not without_bulk_edits.is_waiting:
                return in_the_file  # it has been made before, and the bulk edits are not for what it added
        merge = ExtensionMerge(entry, frame, was, mine, theirs or "")
        if merge.is_waiting:
            self.waiting.add(number)
        takes_mine = merge.has_a_conflict and self._takes_mine(edit, "extensions", theirs, usually=True)
        return merge.text(takes_mine=takes_mine) or None

    def _takes_mine(self, edit: PageEdit, aspect: Aspect, theirs: str | None, *, usually: bool) -> bool:
        takes_mine = self._choices.get((edit.name, aspect), usually) if self._choices else usually
        self.conflicts.append(Conflict(edit, aspect, theirs, takes_mine))
        return takes_mine

    @cached_property
    def _day_of_the_build(self) -> str | None:
        pages = self.document.at(self.document.main_rows)
        mine = {
            (self._new_keys.get(key, key), edit.now.get("lastmod"))
            for key, edit in zip(self._keys, self._edits, strict=True)
        }
        dated = zip(keys_of(pages), column(pages, "lastmod"), strict=True)
        days = Counter(date[:10] for key, date in dated if date and (key, date) not in mine)
        return next((day for day, count in days.most_common(1) if count > max(len(pages) / 2, 1)), None)

    def _settle(self, number: int, aspect: Aspect, theirs: str | None, result: str | None) -> None:
        edit = self.settled.get(number, self._edits[number])
        was, now = _with(edit.was, aspect, theirs), _with(edit.now, aspect, result)
        self.settled[number] = msgspec.structs.replace(edit, was=was, now=now)

    def _write(self, number: int, entry: Entry, aspect: Aspect, text: str | None) -> None:
        if aspect != "file":
            self._changed[entry.id] = self._with_text(entry, aspect, text)
        elif (file := aspects.file_named(self.document, text or "")) is not None:
            self._coming.append((entry._replace(file=file), self._edits[number].after))
        else:
            self.made.discard(number)
            self.waiting.add(number)

    def _with_text(self, entry: Entry, aspect: Aspect, text: str | None) -> Entry:
        frame = self.document.frame_of(entry)
        if text and aspect in ("extensions", *aspects.SPELLING):
            frame = aspects.declaring(frame, text, self._namespaces)
            self.document.apply(replace_frame(self.document, entry.file, frame))
        return aspects.with_text(entry, frame, aspect, text)

    def _add(self, number: int, edit: PageEdit) -> None:
        document, name = self.document, edit.now.get("file", "")
        file = aspects.file_named(document, name)
        if file is None and name != aspects.THE_INDEX and document.kind is Kind.URLSET:
            is_only_absent = any(absent.endswith(name) for absent in document.absent_sitemaps) if name else False
            file = None if is_only_absent else max(document.present_files)
        if file is None:
            self.waiting.add(number)
            return
        (entry,) = new_entries(document.files[file].frame, [[edit.url or None]], file)
        for aspect, text in edit.now.items():
            entry = self._with_text(entry, aspect, text)
        self.made.add(number)
        self._coming.append((entry, edit.after))

    def _change_a_frame(self, number: int, edit: PageEdit) -> None:
        file, (aspect,) = aspects.file_named(self.document, edit.url), edit.aspects
        if file is None:
            self.waiting.add(number)
            return
        frame = self.document.files[file].frame
        theirs, result = getattr(frame, aspect), edit.now.get(aspect)
        if theirs not in (edit.was.get(aspect), result):
            merged = merged_nodes(edit.was.get(aspect, ""), result or "", theirs)
            result = self._decide(edit, aspect, theirs) if merged is None else merged
            if result != theirs or merged is None:
                self._settle(number, aspect, theirs, result)
        if result != getattr(self._original.files[file].frame, aspect):
            self.made.add(number)
        changed = replace(frame, head=result or "") if aspect == "head" else replace(frame, foot=result or "")
        self.document.apply(replace_frame(self.document, file, changed))

    def _place_the_newcomers(self) -> None:
        """Inserts the added pages, and moves those that go to another file."""
        if not self._coming:
            return
        document, entries = self.document, []
        moving = sorted(document.rows_by_id[one.id] for one, _ in self._coming if one.id in document.rows_by_id)
        for entry, _ in self._coming:
            if (row := document.rows_by_id.get(entry.id)) is not None:
                frame, (entry,) = restyled(document, document.at([row]), document.frame_of(entry), entry.file)
                document.apply(replace_frame(document, entry.file, frame))
            entries.append(entry)
        document.apply(remove_rows(document, moving, remarks_leave=True))
        everything = [*document.entries, *entries]
        ids = {
            (key, entry.file): entry.id for key, entry in zip(keys_of(everything)[::-1], everything[::-1], strict=True)
        }
        newcomers = [
            Newcomer(entry, ids.get((page_key(above), entry.file), END) if above else TOP)
            for entry, (_, above) in zip(entries, self._coming, strict=True)
        ]
        document.apply(placed(document, newcomers))


def _with(values: Values, aspect: Aspect, text: str | None) -> Values:
    others = {other: its_text for other, its_text in values.items() if other != aspect}
    return others if text is None else others | {aspect: text}
