"""New, Open and their kin."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from importlib.resources import files
from pathlib import Path
from typing import NamedTuple

from editor.base.errors import SitemapError
from editor.base.progress import Progress, no_progress, stage
from editor.base.words import shortened
from editor.checks.checker import Checker
from editor.files.disk import Stamp, read_bytes, stamp_of
from editor.files.file_reader import load_file
from editor.files.file_set import FileSet, together, with_children
from editor.files.file_source import FileSource
from editor.files.public_addresses import locate
from editor.formats.common.compression import unpack
from editor.formats.common.read_result import NeedsSite, ReadOptions, Repair, Unrepairable
from editor.formats.file_format import Loaded
from editor.formats.generators import generator_of
from editor.formats.loader import load_text, mapped
from editor.formats.tables.table import Table
from editor.model.document import Document
from editor.model.frame import Frame
from editor.model.urls import guess_site
from editor.ui.commands.context import CommandContext
from editor.ui.commands.save_commands import SaveCommands
from editor.ui.dialogs.encoding_dialog import EncodingDialog
from editor.ui.dialogs.import_dialog import ImportDialog
from editor.ui.dialogs.source_dialog import SourceDialog
from editor.ui.state.settings import Settings
from editor.ui.widgets import messages
from editor.working.working_copy import WorkingCopy

_RELOAD = "&Reload"


class Opened(NamedTuple):
    checker: Checker
    sources: list[FileSource]
    notices: list[str]

    @classmethod
    def of(cls, site: FileSet, site_address: str | None, progress: Progress) -> "Opened":
        sources = [FileSource.of(reading, path, stamp_of(path) if path else None) for path, reading in site.members]
        if sources[0].path:
            locate(site.document, Settings().address_of(sources[0].path))
        return cls(checker_for(site.document, site_address, progress), sources, site.notices)


def checker_for(document: Document, site: str | None, progress: Progress) -> Checker:
    """With the rules that are on for its site. It makes Settings of its own, so any thread may call it."""
    return Checker(document, site, Settings().ignored_rules(site or guess_site(document.entries)), progress)


class OpenCommands:
    def __init__(self, context: CommandContext, saver: SaveCommands) -> None:
        self._context, self.after_asking = context, saver.after_asking

    def open(self, paths: Sequence[Path], encoding: str | None = None) -> None:
        self.after_asking(lambda: self.load(paths, encoding))

    def load(self, paths: Sequence[Path], encoding: str | None = None) -> None:
        """Replaces the document without asking."""
        paths = [path.absolute() for path in paths]
        first, site = paths[0], self._context.settings.site_of(paths[0])
        self._context.chosen_encoding = encoding
        if len(paths) == 1:
            self._read(first, stamp_of(first), lambda progress: load_file(first, encoding, progress))
        else:
            options = ReadOptions(encoding, site)
            self._context.run(
                "Opening", lambda progress: Opened.of(together(paths, options, progress), site, progress), self.show
            )

    def reload(self) -> None:
        session = self._context.session
        question, explanation = "Load the version on disk?", "Your unsaved changes will be lost."
        if (
            not session.is_modified
            or messages.ask(self._context.window, question, explanation, [_RELOAD, messages.CANCEL]) == _RELOAD
        ):
            self.load(session.paths, self._context.chosen_encoding)

    def new(self) -> None:
        blank = checker_for(Document.of(Frame.blank()), None, no_progress)
        self.after_asking(lambda: self._context.session.open(blank, [FileSource()]))

    def choose(self) -> None:
        context = self._context
        beside = context.session.source.path or next(iter(context.settings.recent_files), None)
        if paths := messages.files_to_open(context.window, "Open", beside, messages.SITEMAP_FILES):
            self.open(paths)

    def open_example(self) -> None:
        text = files("editor.resources").joinpath("example.xml").read_text("utf-8")
        self.after_asking(lambda: self._read(None, None, lambda progress: load_text(text, progress)))

    def _read(self, path: Path | None, stamp: Stamp | None, loader: Callable[[Progress], Loaded]) -> None:
        context = self._context
        name, site = path.name if path else "the example", context.settings.site_of(path)

        def work(progress: Progress) -> Opened | Table:
            loaded = loader(stage(progress, 0, 0.75))
            if isinstance(loaded, Table) and not loaded.is_list:
                return loaded
            try:
                reading = mapped(loaded, ReadOptions(site=site), stage(progress, 0.5, 0.75))
            except NeedsSite:
                assert isinstance(loaded, Table)
                return loaded
            if path is None:
                return Opened(
                    checker_for(reading.document, site, progress), [FileSource.of(reading, None, None)], reading.notices
                )
            opened = Opened.of(
                with_children(path, reading, ReadOptions(site=site), progress), site, stage(progress, 0.75, 1)
            )
            return opened._replace(sources=[replace(opened.sources[0], stamp=stamp), *opened.sources[1:]])

        def done(result: Opened | Table) -> None:
            if isinstance(result, Opened):
                self.show(result)
                return
            try:
                dialog = ImportDialog(
                    context.window, name, result, WorkingCopy(Checker(Document.of(Frame.blank()), site))
                )
            except SitemapError as refusal:
                refused(refusal)
                return
            if messages.run(dialog) and (reading := dialog.reading):
                self._read(path, stamp, lambda _: reading)

        def refused(refusal: SitemapError) -> None:
            if not isinstance(refusal, Unrepairable):
                messages.refuse(context.window, f"“{name}” can't be opened.", refusal)
            elif messages.run(dialog := SourceDialog(context.window, name, refusal)):
                text = dialog.text()
                self._read(path, stamp, lambda progress: _mended_by_hand(text, refusal.line, progress))

        context.jobs.run(f"Opening {name}", work, done, refused)

    def show(self, opened: Opened) -> None:
        context, document, path = self._context, opened.checker.document, opened.sources[0].path
        context.session.open(opened.checker, opened.sources)
        if path:
            context.settings.add_recent(path)
        if opened.notices:
            context.notices.post("reading", shortened(" ".join(opened.notices), 600))
        generator = generator_of(document.frame, document.entries[0].gap if document.entries else "")
        if generator and not context.settings.is_dismissed(source := path or context.session.address):
            text = (
                f"This file was made by {generator}, whose next run will overwrite your edits. "
                "To keep them, use Bulk ▸ Save Recipe."
            )
            context.notices.post("generator", text, dismissed=lambda: context.settings.dismiss(source))

    def reopen(self) -> None:
        context = self._context
        source = context.session.source

        def choose(data: bytes) -> None:
            dialog = EncodingDialog(context.window, data, source.encoding)
            if messages.run(dialog):
                self.open(context.session.paths, dialog.encoding.value())

        if path := source.path:
            context.run(f"Reading {path.name}", lambda progress: unpack(read_bytes(path), progress).data, choose)


def _mended_by_hand(text: str, line: int, progress: Progress) -> Loaded:
    loaded = load_text(text, progress)
    loaded.repairs.append(Repair("by-hand", line, "The source was edited by hand."))
    return loaded
