"""Putting the kept edits back, and switching off, changing, forgetting and exporting them."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from pathlib import Path

from editor.base.translation import tr, trn
from editor.base.words import shortened
from editor.files.guarded_write import write_files
from editor.memory.review import Review, switched
from editor.model.net_change import change_between
from editor.model.pages.page_names import page_name
from editor.operations.merge.page_edit import PageEdit
from editor.operations.merge.three_way import Merge
from editor.operations.recipes.edit_list import ListedEdit, about_new_pages_deleted
from editor.operations.recipes.kept_edits import KeptEdits, KeptRule, Replacements
from editor.operations.recipes.put_back import PutBack
from editor.operations.recipes.recipe_files import kept_edits_text
from editor.ui.commands.context import CommandContext
from editor.ui.dialogs.bulk.kept_edit import PageEditDialog, RuleDialog
from editor.ui.state.planned_edit import PlannedEdit
from editor.ui.widgets import messages

_MOST_NAMED = 4  # conflicts


class KeptEditCommands:
    """What the offer and the page of kept edits call."""

    def __init__(self, context: CommandContext) -> None:
        self._context, self._state, self._memory = context, context.state, context.memory

    def review(self) -> None:
        views = self._context.views
        views.switch_to("changes")
        views.changes.choose("kept")
        views.focus()

    def put_back(self) -> None:
        self._when_reviewed(self._put_back)

    def keep_this_file(self) -> None:
        def switch_off(review: Review) -> None:
            said = trn(
                "{count} edit is switched off. The Changes view can switch it on again.",
                "{count} edits are switched off. The Changes view can switch them on again.",
                len(review.gone),
            )
            self._replace(review.switching_off_the_gone(), said)

        self._when_reviewed(switch_off)

    def switch(self, lines: Sequence[ListedEdit], is_on: bool) -> None:
        is_in_place = not is_on and lines[0].state == "there"
        said = tr("It stays in this file, but won't be put back after the next build.") if is_in_place else ""
        self._replace(switched([edit for line in lines for edit in line.edits], is_on=is_on), said)

    def forget(self, line: ListedEdit) -> None:
        said = tr("Forgotten: {edit}. This file stays as it is.", edit=shortened(line.sentence, 60))
        self._replace(dict.fromkeys(edit.name for edit in line.edits), said)

    def change(self, line: ListedEdit) -> None:
        window, working = self._context.window, self._context.working
        if line.rule:
            if messages.run(of_a_rule := RuleDialog(window, line.rule, working)):
                self._change_a_rule(line.rule, of_a_rule.rule())
        elif PageEditDialog.can_change(line.pages):
            if messages.run(dialog := PageEditDialog(window, line)):
                self._change_pages(line.pages, dialog.edits())
        else:
            self._show_in_the_table(line.pages)

    def export(self) -> None:
        context = self._context

        def write(review: Review) -> None:
            suggested = (
                Path.home() / "sitemap-recipe.toml"
            )  # the sitemap's own folder is published, and wiped by builds
            if path := messages.file_to_write(context.window, tr("Export as Recipe"), suggested, messages.RECIPE_FILES):
                said = tr("Saved {name}. Its first lines say how a build runs it.", name=path.name)
                self._state.run(
                    tr("Saving {name}", name=path.name),
                    lambda _: write_files({path: [kept_edits_text(review.stored).encode()]}, context.working.sources),
                    lambda _: context.tell(said),
                )

        self._when_reviewed(write)

    def _when_reviewed(self, act: Callable[[Review], object]) -> None:
        """Whatever is being typed is committed first, since the review must be of the document as it is."""
        if self._context.views.finish_editing():
            self._memory.with_review(lambda review: self._state.jobs.is_busy or act(review))

    def _put_back(self, review: Review) -> None:
        put_back = review.put_back
        if not put_back.change:  # so there is no step whose saving would settle the conflicts
            self._memory.change_edits(*put_back.settlement())
            self._context.tell(tr("Nothing needed to change."))
            return
        said = [trn("{count} edit is back.", "{count} edits are back.", len(review.gone)), tr("Save writes the file.")]
        if conflicts := put_back.merge.conflicts:
            names = dict.fromkeys(page_name(conflict.edit.url, review.site) for conflict in conflicts[:_MOST_NAMED])
            pages = ", ".join([*names, *["…"] * (len(conflicts) > _MOST_NAMED)])
            said.append(
                tr("The file had changed {pages} too. To choose the values, undo this and click Review.", pages=pages)
            )
        if review.new_pages_deleted:
            said.append(about_new_pages_deleted(review.new_pages_deleted, review.site))
        self._commit(put_back, tr("Put back the kept edits"), " ".join(said))

    def _replace(self, replacements: Replacements, said: str = "") -> None:
        def replace(review: Review) -> None:
            before, after = review.stored, review.stored.with_replacements(replacements)
            self._memory.change_edits(before, after)
            if said:
                self._context.tell(said, partial(self._take_back, after, before))

        self._when_reviewed(replace)

    def _take_back(self, now: KeptEdits, before: KeptEdits) -> None:
        self._context.results.clear()
        self._memory.change_edits(now, before)

    def _change_a_rule(self, old: KeptRule, new: KeptRule) -> None:
        """A document that has all its kept edits goes on having them."""

        def change(review: Review) -> None:
            self._replace({old.name: new}, tr("The kept edit was changed."))
            if not review.gone:
                self._when_reviewed(follow)

        def follow(review: Review) -> None:
            if review.gone:
                self._commit(
                    review.put_back, tr("Change a kept edit"), tr("The kept edit was changed, and made in this file.")
                )

        self._when_reviewed(change)

    def _commit(self, put_back: PutBack, title: str, report: str) -> None:
        self._state.commit(
            title, PlannedEdit(put_back.change, report=report, is_the_users=False, settlement=put_back.settlement)
        )

    def _change_pages(self, old: Sequence[PageEdit], new: Sequence[PageEdit]) -> None:
        """Where the document has the edit, it gets the new value too, or its old one would count as a conflict."""
        document = self._context.working.document
        replacements: Replacements = {one.name: other for one, other in zip(old, new, strict=True)}
        corrections = list(_corrections(old, new))
        declined = {conflict.name: False for conflict in Merge(document, corrections, {}).conflicts}
        change = change_between(document, Merge(document, corrections, {}, declined).document)
        edit = PlannedEdit(change, report="", is_the_users=False)
        self._state.commit(tr("Change a kept edit"), edit, lambda _: self._replace(replacements))

    def _show_in_the_table(self, edits: Sequence[PageEdit]) -> None:
        found = self._context.working.urls.rows_of(edit.url for edit in edits)
        if rows := sorted({row for rows in found.values() for row in rows}):
            self._context.views.show_rows(rows)
            self._context.tell(tr("Edit it here, and save. The new edit takes the place of the kept one."))
        else:
            self._context.tell(
                tr("To change this, edit the sitemap and save it. A later edit replaces an earlier one.")
            )


def _corrections(old: Sequence[PageEdit], new: Sequence[PageEdit]) -> Iterator[PageEdit]:
    """The edits from each old value to the new one."""
    new_urls = {edit.url: url for edit in old if (url := edit.new_url)}
    for one, other in zip(old, new, strict=True):
        for aspect in one.now | other.now:
            was, now = ({aspect: edit.now[aspect]} if aspect in edit.now else {} for edit in (one, other))
            if was != now:
                yield PageEdit(new_urls.get(one.url, one.url), was=was, now=now, copy=one.copy)
