"""One dialog for several operations, with a list to choose from at its top."""

from collections.abc import Callable, Mapping

from PySide6.QtCore import QTimer

from editor.base.errors import SitemapError
from editor.base.translation import tr
from editor.operations.operation import Operation
from editor.ui.dialogs.bulk.forms import FormMaker, Reader
from editor.ui.dialogs.form import Form
from editor.ui.style import boxes, look
from editor.ui.table.view import TableView


def one_of(methods: Mapping[str, FormMaker]) -> FormMaker:
    """`methods` has each one's settings by its title."""

    def settings(form: Form, table: TableView) -> Reader:
        def show_the_chosen() -> None:
            for title, rows in spans.items():
                for row in rows:
                    form.rows.setRowVisible(row, title == method.value())

        method = form.choice(tr("Ho&w:"), {title: title for title in methods})
        readers, spans = {}, {}
        for title, make in methods.items():
            start = form.rows.rowCount()
            readers[title] = make(form, table)
            spans[title] = range(start, form.rows.rowCount())
        method.currentIndexChanged.connect(show_the_chosen)
        show_the_chosen()
        field = form.rows.itemAt(spans[method.value()].start, form.rows.ItemRole.FieldRole)
        ((field and field.widget()) or method).setFocus()
        return lambda: readers[method.value()]()

    return settings


def needing_first(reason: str, verb: str, fetch: Callable[[], object]) -> FormMaker:
    """For a method whose facts are not at hand. Its button closes the dialog, and gets them."""

    def settings(form: Form, _: TableView) -> Reader:
        def leave() -> None:
            form.window().close()
            QTimer.singleShot(0, fetch)

        def read() -> Operation:
            raise SitemapError(reason)

        button = look.button(verb, leave)
        button.setAutoDefault(False)
        form.rows.addRow("", boxes.row(button, None))
        return read

    return settings
