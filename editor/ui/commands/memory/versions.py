"""Getting a version back: into the open document, or in place of a file that is gone."""

from functools import partial

from editor.base.errors import SitemapError
from editor.base.progress import Progress, stage
from editor.base.translation import tr
from editor.files.file_set import FileSet, OpenedFile
from editor.files.public_addresses import within_a_folder
from editor.formats.common.read_result import ReadOptions
from editor.memory.versions import has_other_files, in_the_files_of, readings_of
from editor.model.net_change import change_between
from editor.model.severity import Severity
from editor.ui.commands.context import CommandContext
from editor.ui.commands.files.opener import OpenCommands, Opened
from editor.ui.source.changes.comparison_page import OtherState
from editor.ui.state.planned_edit import PlannedEdit
from editor.ui.state.site_list import KnownSitemap
from editor.working.working_copy import WorkingCopy


def restore(context: CommandContext, other: OtherState) -> None:
    """It is one step of the history, which leaves the kept edits as they are."""

    def plan(working: WorkingCopy, _: Progress) -> PlannedEdit:
        assert other.document
        said = [tr("Restored {version}.", version=other.name), tr("Save writes the file.")]
        if has_other_files(other.document, working.document):
            said.append(tr("It had files that are not open, so their pages are in another."))
        change = change_between(working.document, in_the_files_of(working.document, other.document))
        return PlannedEdit(change, report=" ".join(said), is_the_users=False)

    if not context.state.jobs.is_busy:
        context.state.commit(tr("Restore {version}", version=other.name), plan)


def open_the_last_version(context: CommandContext, opener: OpenCommands, sitemap: KnownSitemap) -> None:
    """Opens it as if its files had been deleted since, so that Save writes them again."""

    def work(progress: Progress) -> Opened:
        if not sitemap.history.versions:
            raise SitemapError(tr("No version of it is kept."))
        readings = readings_of(sitemap.memory.contents_of(sitemap.history.versions[-1]), stage(progress, 0, 0.6))
        first, (_, *others) = sitemap.paths[0], readings
        paths = [first, *(first.parent / within_a_folder(name) for name in others)]
        members = [
            OpenedFile(reading, path, is_listed=path not in sitemap.paths)
            for reading, path in zip(readings.values(), paths, strict=True)
        ]
        return Opened.of(FileSet.of(members, []), ReadOptions(), stage(progress, 0.6, 1))

    def say_so() -> None:
        context.state.stack.resetClean()
        text = tr("“{name}” is no longer on disk. Save writes it again.", name=context.working.source.name)
        context.notices.post("disk", text, severity=Severity.WARNING)

    context.state.run(tr("Opening"), work, partial(opener.show, then=say_so))
