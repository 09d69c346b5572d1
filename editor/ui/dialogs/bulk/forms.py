"""The settings of each bulk operation's dialog. Each function fills a Form and returns its Reader."""

from collections import Counter
from collections.abc import Callable
from typing import get_args

from PySide6.QtCore import QDate, QDateTime, Qt
from PySide6.QtWidgets import QCheckBox

from editor.base.errors import SitemapError
from editor.base.translation import tr
from editor.model.extensions.item_kinds import Detail
from editor.model.protocol import FIELD_TITLES, Field
from editor.model.values import urls
from editor.operations.items.bulk_edits import ReplaceInDetails, SetDetail
from editor.operations.items.grid import Grid
from editor.operations.operation import Operation
from editor.operations.rows import placement, removal
from editor.operations.urls import alternates, rewrites
from editor.operations.urls.language_folders import language_folders
from editor.operations.values import fields, priority
from editor.ui.dialogs.bulk.rules_table import RulesTable
from editor.ui.dialogs.form import Form
from editor.ui.table.column_values import filter_key_of
from editor.ui.table.view import TableView
from editor.ui.widgets.detail_editors import editor_for
from editor.ui.widgets.value_editors import EDITORS, DateEditor, PriorityEditor

Reader = Callable[[], Operation]  # makes the operation from what the form holds now
FormMaker = Callable[[Form, TableView], Reader]

ABOUT_PRIORITY = tr("Priority only ranks your pages against each other. Google and Bing ignore it; Yandex uses it.")


def setting(field: Field) -> FormMaker:
    """Returns the FormMaker for setting the priority or the frequency."""

    def settings(form: Form, table: TableView) -> Reader:
        row = table.current_row
        current = None if row is None else table.rows_model.state.working.document.entries[row].value(field)
        usual = "0.5" if field == "priority" else "weekly"
        editor = form.editor(f"{FIELD_TITLES[field]}:", EDITORS[field](), current or usual)
        if field == "priority":
            form.note(tr("Leave it empty to clear it. {about_priority}", about_priority=ABOUT_PRIORITY))
        else:
            form.note(tr("A hint to crawlers, not a command. Choose “Not set” to clear it."))
        return lambda: fields.Set(field=field, value=fields.checked_value(field, editor.value()))

    return settings


def setting_the_date(form: Form, _: TableView) -> Reader:
    """The date starts empty, since with any default a hasty Enter would overwrite real dates."""

    def read() -> Operation:
        if not clearing.isChecked() and not editor.value().strip():
            raise SitemapError(tr("Type a date or “today”, or pick a day from the calendar."))
        value = "" if clearing.isChecked() else fields.checked_value("lastmod", editor.value())
        return fields.Set(field="lastmod", value=value)

    editor = form.editor(tr("Last modified:"), DateEditor(), "")
    editor.setPlaceholderText("2025-03-14")
    (clearing,) = form.flags("", {tr("&Clear the dates instead"): False})
    clearing.toggled.connect(editor.setDisabled)
    form.note(tr("Search engines stop trusting dates that prove wrong."))
    return read


def renaming(path: str) -> FormMaker:
    def settings(form: Form, _: TableView) -> Reader:
        old, new = form.text(tr("F&older:"), path, "/blog/"), form.text(tr("&New path:"), path, "/news/")
        if name := path.rstrip("/").rpartition("/")[2]:
            new.setSelection(path.rindex(name), len(name))
            new.setFocus()
        form.note(tr("This changes the sitemap only. The old addresses need redirects on the server."))
        return lambda: rewrites.RenameFolder(old=old.text(), new=new.text())

    return settings


def adjusting(form: Form, _: TableView) -> Reader:
    step = form.editor(tr("By:"), PriorityEditor(), "0.1")
    sign = form.radios(tr("Direction:"), {"": tr("&Raise"), "-": tr("&Lower")}, "")
    form.note(tr("A priority that is not set counts as 0.5. {about_priority}", about_priority=ABOUT_PRIORITY))
    return lambda: priority.Adjust(by=sign.value() + step.value().strip())


def priority_list(text: str) -> list[str | float]:
    return [word.strip(",;") for word in text.split()]


def by_depth(form: Form, _: TableView) -> Reader:
    steps = form.text(tr("&Priorities:"), "1.0 0.8 0.6 0.4")
    form.note(
        tr(
            "For the home page, then /about, then /blog/post, and so on. The last goes for all deeper "
            "pages. {about_priority}",
            about_priority=ABOUT_PRIORITY,
        )
    )
    return lambda: priority.ByDepth(priorities=priority_list(steps.text()))


def by_click_depth(form: Form, table: TableView) -> Reader:
    steps = form.text(tr("&Priorities:"), "1.0 0.8 0.6 0.4")
    order = tr("For the home page, then the pages that it links to, and so on. The last goes for all deeper pages.")
    form.note(f"{order} {ABOUT_PRIORITY}")
    return lambda: priority.ByClickDepth.of(priority_list(steps.text()), table.rows_model.state.working)


def by_rules(form: Form, _: TableView) -> Reader:
    table = RulesTable()
    table.changed.connect(form.changed)
    form.add(tr("Filters:"), table)
    form.note(
        tr(
            "The first filter that matches a row takes it, and an empty filter takes the rest. {about_priority}",
            about_priority=ABOUT_PRIORITY,
        )
    )
    return lambda: priority.ByRules(rules=table.rules())


def cutting_to_the_day(form: Form, _: TableView) -> Reader:
    form.note(tr("Removes the time and zone, and keeps the day as it is written."))
    return fields.CutToDay


def adding_a_zone(form: Form, _: TableView) -> Reader:
    local = QDateTime(QDate.currentDate().startOfDay()).toOffsetFromUtc(QDateTime.currentDateTime().offsetFromUtc())
    zone = form.text(tr("&Zone:"), local.toString(Qt.DateFormat.ISODate)[19:], "+01:00")
    return lambda: fields.AddZone(zone=zone.text().strip().upper())


def replacing(form: Form, _: TableView) -> Reader:
    find, replacement = form.text(tr("F&ind in URLs:")), form.text(tr("&Replace with:"))
    case, pattern = _search_flags(form)
    return lambda: rewrites.FindAndReplace(find.text(), replacement.text(), pattern.isChecked(), case.isChecked())


def replacing_in(grid: Grid) -> FormMaker:
    def settings(form: Form, table: TableView) -> Reader:
        find, replacement = form.text(tr("F&ind:")), form.text(tr("&Replace with:"))
        columns = {f"{grid.name}.*": tr("All columns")} | {grid.key_of(one): one.title for one in grid.details}
        usual = "image.loc" if grid.name == "image" else None
        selected = [filter_key_of(table.rows_model.arrangement, column) for column in table.selected_columns()]
        key = form.choice(tr("I&n:"), columns, selected[0] if len(selected) == 1 else usual)
        case, pattern = _search_flags(form)
        return lambda: ReplaceInDetails(
            key.value(), find.text(), replacement.text(), pattern.isChecked(), case.isChecked()
        )

    return settings


def _search_flags(form: Form) -> list[QCheckBox]:
    return form.flags("", {tr("Match &case"): True, tr("Regular e&xpression ($1 is its first group)"): False})


def setting_a_detail(grid: Grid, detail: Detail) -> FormMaker:
    def settings(form: Form, _: TableView) -> Reader:
        def read() -> Operation:
            if not editor.value().strip():
                raise SitemapError(tr("Give the new value."))
            return SetDetail(grid.key_of(detail), editor.value())

        editor = form.editor(f"{detail.title}:", editor_for(detail), "")
        return read

    return settings


def moving_the_site(form: Form, table: TableView) -> Reader:
    state = table.rows_model.state
    site = state.working.site or ""
    origins = Counter(urls.origin_of(entry.loc) or "" for entry in state.working.document.entries[:2000] if entry.loc)
    # Another origin is the likelier one to move if it has a fair share of the URLs; a stray one is not.
    elsewhere = site
    for origin, count in origins.most_common():
        if origin != urls.origin_of(site) and count * 10 > origins.total():
            elsewhere = origin
            break
    old = form.text(tr("Fr&om:"), elsewhere, tr("Empty for relative addresses such as /about"))
    new = form.text(
        tr("&To:"), site.replace("http://", "https://") if elsewhere == site else site, "https://www.example.com"
    )
    form.note(tr("Changes scheme, host or base path in page, image, video, hreflang and stylesheet addresses."))
    return lambda: rewrites.MoveSite(old=old.text().strip(), new=new.text().strip())


def tidying(form: Form, _: TableView) -> Reader:
    slash = form.radios(
        tr("Trailing slash:"),
        {"keep": tr("&Leave it"), "add": tr("A&dd it (not to file names)"), "remove": tr("&Remove it")},
        "keep",
    )
    boxes = form.flags(
        tr("Strip:"), {tr("&Tracking (utm_, gclid…)"): True, tr("#fra&gments"): False, "&index.html": False}
    )
    parameters = form.text(tr("Other &parameters:"), "", "sessionid, sort, ref*")
    return lambda: rewrites.TidyUrls(
        trailing_slash=slash.value(),  # type: ignore[arg-type]
        tracking=boxes[0].isChecked(),
        fragments=boxes[1].isChecked(),
        index_files=boxes[2].isChecked(),
        parameters=parameters.text().replace(",", " ").split(),
    )


def merging(form: Form, _: TableView) -> Reader:
    titles = (
        tr("the first"),
        tr("the last"),
        tr("the one modified last"),
        tr("the one with the highest priority"),
        tr("the one on the site's address"),
        tr("the one with a trailing slash"),
        tr("the one without a trailing slash"),
    )
    keep = form.choice(tr("&Keep:"), dict(zip(get_args(removal.Keep), titles, strict=True)))
    boxes = form.flags(
        tr("Also if they differ in:"),
        {tr("&Trailing slash"): True, tr("&Letter case"): False, tr("&http or https"): True, "&www": True},
    )
    form.note(
        tr("The row that stays takes over any date, frequency, priority or extensions that only the others have.")
    )
    return lambda: removal.MergeDuplicates(keep.value(), *(box.isChecked() for box in boxes))


def generating_alternates(form: Form, table: TableView) -> Reader:
    guessed = " ".join(map("=".join, language_folders(table.rows_model.state.working).items()))
    pattern = form.text(tr("&Languages:"), guessed, "en=/ de=/de/ fr=fr.example.com")
    default = form.text(tr("x-&default:"), "", tr("The code of the version for everyone else, if any"))
    form.note(
        tr("Give each language's code and where its pages begin: a folder or a host. Only listed pages are linked.")
    )

    def read() -> Operation:
        bases = {}
        for word in pattern.text().split():
            code, _equals, base = word.strip(",;").partition("=")
            bases[code] = base
        return alternates.GenerateAlternates(languages=bases, default=default.text().strip())

    return read


def moving_to_a_file(form: Form, table: TableView) -> Reader:
    document = table.rows_model.state.working.document
    names = [file.name for file in document.files_of(document.kind).values()]
    here = document.files[document.entries[table.current_row or 0].file].name
    file = form.choice(tr("&To:"), {name: name for name in names}, next((name for name in names if name != here), None))
    return lambda: placement.MoveToFile(file=file.value())


def reordering(form: Form, table: TableView) -> Reader:
    field = form.choice(
        tr("&By:"), {field: FIELD_TITLES[field] for field in table.rows_model.state.working.document.kind.fields}
    )
    descending = form.radios(tr("Order:"), {False: tr("As&cending"), True: tr("&Descending")}, False)
    form.note(
        tr("Changes the order in the file itself. Comments stay where they are. Search engines don't mind the order.")
    )
    return lambda: placement.Reorder(field=field.value(), descending=descending.value())
