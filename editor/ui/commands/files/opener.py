"""The commands that open another document. Most files need no dialog, so dialogs are imported on first use."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import NamedTuple, Self

from editor.base.errors import SitemapError
from editor.base.progress import Progress, stage
from editor.base.translation import tr
from editor.base.words import shortened
from editor.files.disk import Stamp, read_bytes, stamp_of
from editor.files.file_opener import open_together
from editor.files.file_reader import load_file
from editor.files.file_set import FileSet, OpenedFile
from editor.files.file_source import FileSource
from editor.files.index_children import with_children
from editor.files.public_addresses import locate
from editor.formats.common.compression import unpack
from editor.formats.common.read_result import NeedsSite, ReadOptions, ReadResult, Repair, Unrepairable
from editor.formats.file_format import Loaded
from editor.formats.generators import generator_of
from editor.formats.loader import load_text, mapped
from editor.formats.tables.table import Table
from editor.model.document import Document
from editor.model.pages.sites import guess_site
from editor.model.severity import Severity
from editor.ui.commands.context import CommandContext
from editor.ui.state.settings import Settings
from editor.ui.style import resources
from editor.ui.widgets import messages
from editor.ui.widgets.notices import Offer
from editor.working.working_copy import WorkingCopy

_RELOAD = tr("&Reload")
_READING = 0.6  # of the progress bar. Checking takes the rest.


class Opened(NamedTuple):
    """Files that a job has read and checked, with the notices that reading them produced."""

    working: WorkingCopy
    notices: Sequence[str]
    encoding: str | None  # if the user chose one

    @classmethod
    def of(cls, files: FileSet, options: ReadOptions, progress: Progress) -> Self:
        """Checks the files with their stored settings. It makes its own Settings, so any thread may call it."""
        document, site = files.document, options.site
        if path := files.members[0].path:
            locate(document, Settings().address_of(path))
        working = WorkingCopy.open(files, site, ignored_rules(document, site), progress)
        return cls(working, files.notices, options.encoding)


def ignored_rules(document: Document, site: str | None) -> list[str]:
    """The names of the rules that the user has switched off for the document's site."""
    return Settings().ignored_rules(site or guess_site(document.entries))


class OpenCommands:
    """New, Open, Reload and Reopen with Encoding."""

    def __init__(self, context: CommandContext, after_asking: Callable[[Callable[[], object]], None]) -> None:
        """`after_asking` calls its argument once the user has saved or discarded any unsaved work."""
        self._context, self.after_asking = context, after_asking

    def open(self, paths: Sequence[Path], encoding: str | None = None) -> None:
        self.after_asking(lambda: self.load(paths, encoding))

    def load(
        self, paths: Sequence[Path], encoding: str | None = None, then: Callable[[], object] = lambda: None
    ) -> None:
        """Replaces the document without asking."""
        paths = [path.absolute() for path in paths]
        first = paths[0]
        options = ReadOptions(encoding, self._context.settings.site_of(first))
        if len(paths) == 1:
            self._read(first, stamp_of(first), options, partial(load_file, first, encoding), then)
            return

        def work(progress: Progress) -> Opened:
            files = open_together(paths, options, stage(progress, 0, _READING))
            return Opened.of(files, options, stage(progress, _READING, 1))

        self._context.state.run(tr("Opening"), work, partial(self.show, then=then))

    def reload(self, then: Callable[[], object] = lambda: None) -> None:
        state = self._context.state
        question, explanation = tr("Load the version on disk?"), tr("Your unsaved changes will be lost.")
        if (
            not state.is_modified
            or messages.ask(self._context.window, question, explanation, [_RELOAD, messages.CANCEL]) == _RELOAD
        ):
            self.load(state.working.named_paths, self._context.chosen_encoding, then)

    def new(self) -> None:
        self.after_asking(self._show_a_blank_sitemap)

    def choose(self) -> None:
        context = self._context
        beside = context.working.source.path or next(iter(context.settings.recent_files), None)
        if paths := messages.files_to_open(context.window, tr("Open"), beside, messages.SITEMAP_FILES):
            self.open(paths)

    def open_example(self) -> None:
        text = (resources.FOLDER / "example.xml").read_text("utf-8")
        self.after_asking(lambda: self._read(None, None, ReadOptions(), partial(load_text, text)))

    def _read(
        self,
        path: Path | None,
        stamp: Stamp | None,
        options: ReadOptions,
        loader: Callable[[Progress], Loaded],
        then: Callable[[], object] = lambda: None,
    ) -> None:
        context = self._context
        name, site = path.name if path else tr("the example"), options.site

        def work(progress: Progress) -> Opened | Table:
            loaded = loader(stage(progress, 0, 0.2))
            if isinstance(loaded, Table) and not loaded.is_list:
                return loaded
            try:
                reading = mapped(loaded, ReadOptions(site=site), stage(progress, 0.2, 0.3))
            except NeedsSite:
                assert isinstance(loaded, Table)
                return loaded
            files = with_children(OpenedFile(reading, path, stamp), options, stage(progress, 0.3, _READING))
            return Opened.of(files, options, stage(progress, _READING, 1))

        def done(result: Opened | Table) -> None:
            if isinstance(result, Opened):
                self.show(result, then)
                return
            from editor.ui.dialogs.files.table_import import ImportDialog

            try:
                dialog = ImportDialog(context.window, name, result, WorkingCopy.blank(site))
            except SitemapError as refusal:
                refused(refusal)
                return
            if messages.run(dialog) and (reading := dialog.reading):
                self._read(path, stamp, options, lambda _: reading, then)

        def refused(refusal: SitemapError) -> None:
            from editor.ui.dialogs.files.source_text import SourceDialog

            if not isinstance(refusal, Unrepairable):
                self._refuse(name, refusal)
            elif messages.run(dialog := SourceDialog(context.window, name, refusal)):
                self._read(path, stamp, options, partial(_mended_by_hand, dialog.text(), refusal), then)

        context.state.jobs.run(tr("Opening {name}", name=name), work, done, refused)

    def show(self, opened: Opened, then: Callable[[], object] = lambda: None) -> None:
        context = self._context
        context.chosen_encoding = opened.encoding
        context.state.open(opened.working)
        if path := context.working.source.path:
            context.settings.add_recent(path)
        if opened.notices:
            context.notices.post("reading", shortened(" ".join(opened.notices), 600))
        self._warn_of_a_generator()
        then()
        self._ask_about_misread_text()

    def reopen(self) -> None:
        self._with_the_bytes_of(self._context.working.source, self._choose_any_encoding)

    def _with_the_bytes_of(self, source: FileSource, then: Callable[[FileSource, bytes], object]) -> None:
        if path := source.path:
            self._context.state.run(
                tr("Reading {name}", name=path.name),
                lambda progress: unpack(read_bytes(path), progress).data,
                partial(then, source),
            )

    def _choose_any_encoding(self, source: FileSource, data: bytes) -> None:
        from editor.ui.dialogs.files.encodings import EncodingDialog

        dialog = EncodingDialog(self._context.window, data, source.encoding)
        if messages.run(dialog):
            self._reopen_in(dialog.encoding.value())

    def _reopen_in(self, encoding: str) -> None:
        """Reloads in this encoding, asking first if that loses edits.

        Repairs don't count as edits. It doesn't offer to save, which would make the misread text permanent.
        """
        context = self._context
        is_as_read = not context.state.stack.index() and context.working.source.trail is not None
        if context.state.is_modified and not is_as_read:
            answers = [tr("Discard the Edits"), messages.CANCEL]
            question = tr("Read “{name}” again in that encoding?", name=context.working.source.name)
            cost = tr("The edits that you have not saved are lost.")
            if messages.ask(context.window, question, cost, answers, is_risky=True) != answers[0]:
                return
        self.load(context.working.named_paths, encoding)

    def _ask_about_misread_text(self) -> None:
        for source in self._context.working.sources:
            if source.misread:
                ask = partial(self._with_the_bytes_of, source, self._choose_a_likely_encoding)
                offers: list[Offer] = [(tr("Choose the Encoding…"), ask)] if source.path else []
                self._context.notices.post(
                    "misread", f"{source.name}: {source.misread.in_words}", offers, Severity.ERROR
                )
                ask()
                return

    def _choose_a_likely_encoding(self, source: FileSource, data: bytes) -> None:
        from editor.ui.dialogs.files.misread import MisreadDialog

        assert source.misread
        dialog = MisreadDialog(self._context.window, source.name, data, source.misread)
        if not messages.run(dialog):
            return
        if dialog.encoding:
            self._reopen_in(dialog.encoding)
        else:
            self._choose_any_encoding(source, data)

    def _warn_of_a_generator(self) -> None:
        context = self._context
        document, path = context.working.document, context.working.source.path
        generator = generator_of(document.frame, document.entries[0].gap if document.entries else "")
        if generator and not context.settings.is_dismissed(source := path or context.working.address):
            text = tr(
                "This file was made by {generator}, whose next run will write over it. "
                "The edits that you save are kept, and you can then put them back with one click.",
                generator=generator,
            )
            context.notices.post("generator", text, dismissed=lambda: context.settings.dismiss(source))

    def _show_a_blank_sitemap(self) -> None:
        self._context.state.open(WorkingCopy.blank(ignored=self._context.settings.ignored_rules(None)))

    def _refuse(self, name: str, refusal: SitemapError) -> None:
        messages.refuse(self._context.window, tr("“{name}” can't be opened.", name=name), refusal)


def _mended_by_hand(text: str, failure: Unrepairable, progress: Progress) -> Loaded:
    loaded = load_text(text, progress)
    loaded.repairs.append(Repair("by-hand", failure.line, tr("The source was edited by hand.")))
    if isinstance(loaded, ReadResult):
        loaded.trail = loaded.trail.after_editing(failure.text, text)
    return loaded
