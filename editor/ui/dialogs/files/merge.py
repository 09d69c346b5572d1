"""What is to be decided before unsaved edits are merged into a file that another program has changed."""

from PySide6.QtWidgets import QScrollArea, QWidget

from editor.base.translation import tr
from editor.base.words import shortened
from editor.memory.unsaved_merge import UnsavedMerge
from editor.model.severity import Severity
from editor.operations.merge.three_way import Choices
from editor.operations.recipes.edit_list import about_new_pages_deleted
from editor.operations.recipes.edit_words import page_sentence
from editor.ui.dialogs.form_dialog import FormDialog
from editor.ui.source.changes.conflict_cards import ConflictCards
from editor.ui.style import boxes, look

_MOST_NAMED = 20


class MergeDialog(FormDialog):
    """Shows each conflict with both values, and names the edits that the new file has no place for."""

    def __init__(self, parent: QWidget, merge: UnsavedMerge, site: str | None) -> None:
        body = QScrollArea(widgetResizable=True) if merge.conflicts else None
        super().__init__(parent, tr("Merge with My Edits"), tr("Merge"), body)
        self.choices: Choices = {}
        self._conflicts, self._site = merge.conflicts, site
        self.form.say(
            tr("The file's changes and your edits, saved or not, are both kept. Nothing is written until you save.")
        )
        if waiting := [page_sentence([edit], site) for edit in merge.without_a_page[:_MOST_NAMED]]:
            text = tr(
                "These edits are lost, since the file no longer lists their pages: {edits}.",
                edits=shortened("; ".join(waiting), 400),
            )
            self.form.say(look.breakable(text), Severity.WARNING)
        if merge.new_pages_deleted:
            self.form.say(look.breakable(about_new_pages_deleted(merge.new_pages_deleted, site)))
        if lost := merge.lost:
            self.form.say(tr("This can't be carried over: {things}.", things=", ".join(lost)), Severity.WARNING)
        if body:
            self._cards = ConflictCards()
            self._cards.chosen.connect(self._choose)
            boxes.stack(self._cards, None, on=(content := QWidget()))
            body.setWidget(content)
            self._choose({})

    def _choose(self, choices: Choices) -> None:
        self.choices = {**self.choices, **choices}
        decided = [one._replace(takes_mine=self.choices.get(one.name, one.takes_mine)) for one in self._conflicts]
        self._cards.show_conflicts(decided, self._site)
