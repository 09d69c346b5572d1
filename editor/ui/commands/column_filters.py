"""The part of a heading's menu that filters by its column."""

from collections.abc import Mapping
from functools import partial

from PySide6.QtWidgets import QCheckBox, QMenu, QWidget, QWidgetAction

from editor.base.errors import SitemapError
from editor.base.translation import tr
from editor.base.words import printable, shortened
from editor.model.values import dates
from editor.query import filter_text
from editor.query.filters import Filter
from editor.ui.commands.context import CommandContext
from editor.ui.dialogs.form_dialog import FormDialog
from editor.ui.panels.search.chips import value_name
from editor.ui.style import boxes, look
from editor.ui.table.column_values import Scale, filter_key_of, scale_of
from editor.ui.widgets import messages
from editor.ui.widgets.value_editors import DateEditor, TextEditor


def add_filters(context: CommandContext, menu: QMenu, column: int, counts: Mapping[str, int]) -> None:
    """The menu stays open while values are ticked."""
    box, arrangement = context.filter_box, context.table.rows_model.arrangement
    key = filter_key_of(arrangement, column)
    for value, count in counts.items():
        term = filter_text.spelt(key, value)
        tick = QCheckBox(look.menu_text(shortened(printable(value_name(key, value)), 40)))
        tick.setChecked(filter_text.has_term(box.text(), term))
        tick.toggled.connect(lambda _, term=term: box.write(filter_text.with_choice_toggled(box.text(), term)))
        line, action = QWidget(), QWidgetAction(menu)
        row = boxes.row(tick, look.label(f"{count:,}", wrap=False, muted=True), on=line, margins=(10, 4, 14, 4), gap=24)
        row.setStretchFactor(tick, 1)
        line.setFocusProxy(tick)
        line.setFocusPolicy(tick.focusPolicy())
        action.setDefaultWidget(line)
        menu.addAction(action)
    if scale := scale_of(arrangement, column):
        menu.addAction(tr("&Between…"), partial(_ask_for_a_range, context, column, key, scale))
    if key and (others := filter_text.without_key(box.text(), key)) != box.text():
        menu.addAction(tr("Sho&w All"), partial(box.request, others))
    menu.addSeparator()


def _ask_for_a_range(context: CommandContext, column: int, key: str, scale: Scale) -> None:
    def terms() -> str:
        typed = (editor.value().strip() for editor in editors)
        bounds = [(dates.to_w3c(text) or text)[:10] if scale == "date" else text for text in typed]
        if not any(bounds):
            raise SitemapError(tr("Give one of the two, or both."))
        signed = zip((">=", "<="), bounds, strict=True)
        return Filter(" ".join(f"{key}{sign}{bound}" for sign, bound in signed if bound)).text

    dialog = FormDialog(context.window, context.table.rows_model.title_of(column), tr("Filter"))
    make = DateEditor if scale == "date" else TextEditor
    editors = [dialog.form.editor(title, make(), "") for title in (tr("Fr&om:"), tr("&To:"))]
    dialog.require(terms)
    if messages.run(dialog):
        context.filter_box.request(f"{filter_text.without_key(context.filter_box.text(), key)} {terms()}")
