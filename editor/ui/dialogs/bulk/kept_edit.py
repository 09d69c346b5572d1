"""The dialogs that change a kept edit."""

from collections.abc import Callable, Sequence
from typing import Any

import msgspec
from PySide6.QtWidgets import QWidget

from editor.base.errors import SitemapError
from editor.base.translation import tr
from editor.base.words import shortened
from editor.memory.rule_choice import require_a_rule
from editor.model.protocol import FIELD_TITLES, FIELDS, Field
from editor.operations.merge.page_edit import PageEdit, Values
from editor.operations.recipes.edit_list import ListedEdit
from editor.operations.recipes.edit_words import rule_sentence
from editor.operations.recipes.kept_edits import KeptRule
from editor.operations.recipes.step_tables import table_of
from editor.operations.recipes.steps import Step
from editor.operations.values.fields import Set, checked_value
from editor.ui.dialogs.form_dialog import FormDialog
from editor.ui.style import look
from editor.ui.widgets.value_editors import EDITORS
from editor.working.working_copy import WorkingCopy

# The settings that can be typed. Any others stay as they are, and are changed by making the bulk edit again.
_SETTINGS = {
    "priorities": tr("&Priorities:"),
    "find": tr("F&ind in URLs:"),
    "replacement": tr("&Replace with:"),
    "old": tr("Fr&om:"),
    "new": tr("&To:"),
    "file": tr("&To:"),
    "zone": tr("&Zone:"),
    "parameters": tr("Other &parameters:"),
}


class RuleDialog(FormDialog):
    """A rule's pages and its settings."""

    def __init__(self, parent: QWidget, rule: KeptRule, working: WorkingCopy) -> None:
        super().__init__(parent, tr("Change a Kept Edit"))
        self._rule, operation = rule, rule.step.operation
        self._readers: dict[str, Callable[[], Any]] = {}
        self.form.say(look.breakable(rule_sentence(rule.step)))
        if isinstance(operation, Set) and operation.field != "lastmod":
            editor = self.form.editor(
                f"{FIELD_TITLES[operation.field]}:", EDITORS[operation.field](), str(operation.value)
            )
            self._readers["value"] = editor.value
        for name in [name for name in operation.__struct_fields__ if name in _SETTINGS]:
            self._add_setting(name, getattr(operation, name))
        self._where = self.form.text(tr("P&ages:"), rule.step.where, tr("All pages, or a filter such as path:/blog/*"))
        self.require(lambda: require_a_rule(self._step(), working.document))

    def rule(self) -> KeptRule:
        return msgspec.structs.replace(self._rule, table=table_of(self._step()))

    def _add_setting(self, name: str, value: str | list[Any]) -> None:
        line = self.form.text(_SETTINGS[name], " ".join(map(str, value)) if isinstance(value, list) else value)
        self._readers[name] = (lambda: line.text().split()) if isinstance(value, list) else line.text

    def _step(self) -> Step:
        operation = self._rule.step.operation
        settings = msgspec.structs.asdict(operation) | {name: read() for name, read in self._readers.items()}
        return Step(type(operation)(**settings), self._where.text().strip())


class PageEditDialog(FormDialog):
    """The values that one line of the kept edits gives its pages."""

    def __init__(self, parent: QWidget, line: ListedEdit) -> None:
        super().__init__(parent, tr("Change a Kept Edit"))
        self._edits = line.pages
        self.form.say(look.breakable(shortened(line.sentence, 200)))
        self._editors = {}
        for field in _fields_of(line.pages):
            value = next((edit.now[field] for edit in line.pages if field in edit.now), "")
            self._editors[field] = self.form.editor(f"{FIELD_TITLES[field]}:", EDITORS[field](), value)
        self.require(self.edits)

    @staticmethod
    def can_change(edits: Sequence[PageEdit]) -> bool:
        return bool(_fields_of(edits))

    def edits(self) -> list[PageEdit]:
        values = {field: checked_value(field, editor.value()) for field, editor in self._editors.items()}
        return [msgspec.structs.replace(edit, now=_with(edit, values)) for edit in self._edits]


def _fields_of(edits: Sequence[PageEdit]) -> list[Field]:
    """The fields that have one value in all the edits that set them."""
    values: dict[str, set[str | None]] = {}
    for edit in edits:
        for aspect in FIELDS if edit.action == "add" else edit.aspects if edit.action == "change" else ():
            values.setdefault(aspect, set()).add(edit.now.get(aspect))
    return [field for field in FIELDS[1:] if len(values.get(field, ())) == 1]


def _with(edit: PageEdit, values: dict[Field, str]) -> Values:
    own: Values = {field: value for field, value in values.items() if edit.action == "add" or field == edit.subject}
    now: Values = {**edit.now, **own}
    if not (now := {aspect: text for aspect, text in now.items() if text or aspect not in own}) and not edit.was:
        raise SitemapError(tr("That leaves nothing of the edit. Use Forget instead."))
    return now
