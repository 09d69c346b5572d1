"""Timings of the tabs for images, videos and languages, in a real window."""

from itertools import count

from lxml import etree

from editor.operations.items.bulk_edits import ReplaceInDetails
from editor.operations.recipes.steps import Step
from editor.ui.table.columns import FIRST_DETAIL
from editor.ui.table.tab_words import PAGES
from editor.working.item_columns import ItemColumns
from tests.benchmarks.measuring import seconds
from tests.benchmarks.window import Window
from tests.extended import declared, video
from tests.support import SITE, entry, image, link

CONTENTS = {
    "image": lambda page: "".join(image(f"{SITE}/uploads/2025/03/product-{page}-{view}.jpg") for view in range(5)),
    "video": lambda page: video(f"film-{page}"),
    "hreflang": lambda page: "".join(link(code, f"/{page - page % 5 + at}") for at, code in enumerate(_CODES)),
}
_CODES = ("en", "de", "fr", "ko", "ja")


def tab_times(path, tab, pages):
    """Showing the tab in lxml parses, counted beforehand and not; an edit in ms; and a replace in all, in parses."""
    path.write_text(declared(*(entry(f"/{page}", extra=CONTENTS[tab](page)) for page in range(pages))))
    parse, numbers = seconds(lambda: etree.parse(path)), count()
    with Window(path) as shown:
        table, working = shown.context.table, shown.context.working

        def show(name):
            shown.do(lambda: table.rows_model.show_tab(name))

        def leave_and_forget():
            show(PAGES)
            working.items = ItemColumns(working.document.entries)

        def edit():
            shown.do(lambda: table.detail_entered.emit([3], FIRST_DETAIL, f"/edited-{next(numbers)}"))

        show(PAGES)
        counted = seconds(lambda: show(tab), lambda: show(PAGES))
        leave_and_forget()
        uncounted = seconds(lambda: show(tab), leave_and_forget)
        show(tab)
        edited = seconds(edit, shown.rest)
        step = Step(ReplaceInDetails(f"{tab}.*", SITE, "https://cdn.test"))
        replaced = seconds(lambda: shown.do(lambda: shown.perform(step)), repeats=1)
    return counted / parse, uncounted / parse, edited * 1000, replaced / parse
