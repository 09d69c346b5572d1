"""A generator's output, a user's edits and later builds, all at random."""

from collections import Counter

from editor.memory.edit_record import DoneEdit, EditRecorder
from editor.model.edits import insert_entries, new_entries, remove_rows, set_values
from editor.model.extensions.elements import Link
from editor.operations.file.fixes import FixSafely
from editor.operations.recipes.steps import Step
from editor.operations.rows.removal import DeleteRows
from editor.operations.urls.images_and_links import set_alternate, set_image
from editor.operations.urls.rewrites import FindAndReplace, MoveSite, RenameFolder
from editor.operations.values.fields import CutToDay, Set
from editor.operations.values.priority import Adjust, ByDepth
from editor.working.draft import Draft
from tests.support import SITE, entry, image, reading_of, sitemap

FOLDERS = ("blog", "blog/2024", "news", "tag", "shop")
FILTERS = ("", "path:/blog/*", "path:/blog/2024/*", "path:/news/*", "tag", "-shop", "priority<0.5", "lastmod:none")
VALUES = {
    "lastmod": (None, "2024-01-05", "2024-03-07T10:00:00Z", "2024-06-01", "2025-02-02"),
    "changefreq": (None, "daily", "weekly"),
    "priority": (None, "0.3", "0.5", "0.9"),
}


def a_page(dice, number):
    values = {field: dice.choice(choices) for field, choices in VALUES.items()}
    pictures = [f"{SITE}/{number}-{nth}.jpg" for nth in range(dice.choice([0, 0, 0, 1, 2]))]
    return {"loc": f"/{dice.choice(FOLDERS)}/p{number}", **values, "pictures": pictures, "note": dice.random() < 0.1}


def a_site(dice, *, duplicates=True):
    pages = [a_page(dice, number) for number in range(dice.randint(6, 16))]
    if duplicates and dice.random() < 0.3:
        pages.insert(dice.randrange(len(pages)), a_page(dice, 99) | {"loc": dice.choice(pages)["loc"]})
    return pages


def rebuilt(dice, pages):
    """With new pages, without some old ones, and with other values."""
    pages = [dict(page) for page in pages if dice.random() > 0.15]
    for page in dice.sample(pages, len(pages) // 3):
        field = dice.choice([*VALUES, "pictures"])
        page[field] = dice.choice(VALUES[field]) if field in VALUES else [*page[field], f"{SITE}/{dice.random()}.jpg"]
    for _ in range(dice.randint(1, 4)):
        pages.insert(dice.randint(0, len(pages)), a_page(dice, dice.randrange(100, 10**6)))
    return pages


def built(pages):
    def text_of(page):
        pictures = "\n    ".join(map(image, page["pictures"]))
        note = "  <!-- a note -->\n" if page["note"] else ""
        return note + entry(page["loc"], page["lastmod"], page["changefreq"], page["priority"], pictures)

    return read(sitemap(*map(text_of, pages)))


def read(text):
    return reading_of(text).document


def an_edit_of_values(dice, draft):
    document, where = draft.document, dice.choice(FILTERS)
    field = dice.choice(list(VALUES))
    value, row = dice.choice(VALUES[field]), dice.randrange(len(document.entries))
    return dice.choice(
        [
            lambda: Step(Set(field, value or ""), where),
            lambda: Step(Set(field, value or ""), where),
            lambda: Step(Adjust("0.1"), where),
            lambda: Step(ByDepth(["1.0", "0.8", "0.6", "0.4"]), where),
            lambda: Step(CutToDay(), where),
            lambda: Step(DeleteRows(), dice.choice(FILTERS[1:5])),
            lambda: set_values(document, [row], field, [value]),
            lambda: set_values(document, [row], field, [value]),
            lambda: remove_rows(document, [row]),
        ]
    )()


def any_edit(dice, draft, known_urls):
    document = draft.document
    row = dice.randrange(len(document.entries))
    url = dice.choice([*known_urls, *(f"{SITE}/{folder}/own{dice.randrange(3)}" for folder in FOLDERS * 3)])
    return dice.choice(
        [
            *[lambda: an_edit_of_values(dice, draft)] * 6,
            lambda: insert_entries(
                row, new_entries(document.frame, [[url, None, None, dice.choice(VALUES["priority"])]])
            ),
            lambda: set_values(document, [row], "loc", [url]),
            lambda: set_image(
                document, row, dice.randrange(3), dice.choice([None, f"{SITE}/mine{dice.randrange(3)}.jpg"])
            ),
            lambda: set_alternate(document, row, 0, Link("de", url)),
            lambda: Step(RenameFolder(*dice.sample(["/blog/", "/news/", "/journal/", "/blog/old/"], 2))),
            lambda: Step(FindAndReplace("/p", dice.choice(["/post", "/x"])), dice.choice(FILTERS[:4])),
            lambda: Step(MoveSite(SITE, "https://www.shop.test")),
            lambda: Step(FixSafely()),
        ]
    )()


def duplicates_in(draft):
    return Counter(draft.urls.keys) - Counter(set(draft.urls.keys))


def after_editing(dice, kept, document, choose, generated, history=()):
    """Makes a few edits after those of `history`. Gives the kept edits and the document as they are saved."""
    draft, history = Draft(document), list(history)
    for done in history:
        draft.apply(done.change)
    for _ in range(dice.randint(1, 5)):
        edit = choose(dice, draft)
        done = DoneEdit(edit.plan(draft).change, [edit]) if isinstance(edit, Step) else DoneEdit(edit)
        duplicates = duplicates_in(draft)
        draft.apply(done.change)
        if draft.document.entries and not duplicates_in(draft) - duplicates:  # a new duplicate is not kept
            history += [done] if done.change else []
        else:
            draft.apply(done.change.inverse())
    return EditRecorder(1, generated=lambda: generated).record(kept, document, history).kept, draft.document
