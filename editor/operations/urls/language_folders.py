"""Guesses where each of a site's languages begins."""

from collections import defaultdict

from editor.model.extensions.elements import links_of
from editor.model.values.language_codes import LANGUAGE_OF_COUNTRY, X_DEFAULT, is_language_code
from editor.model.values.page_key import page_key
from editor.working.working_copy import WorkingCopy


def language_folders(working: WorkingCopy) -> dict[str, str]:
    """Each language's code and folder. The site's top is one of them if its pages' own links give it a code.

    A folder whose name merely looks like a code, as /it/ may, shares no page with the others and is left out.
    """
    paths, rows_in = working.urls.paths(), defaultdict[str, dict[str, int]](dict)
    for row in working.document.main_rows:
        name, _, rest = paths[row][1:].partition("/")
        if len(name) <= 10 and name != X_DEFAULT and is_language_code(_as_a_code(name)):
            rows_in[f"/{name}/"][rest] = row
        else:
            rows_in["/"][paths[row][1:]] = row
    folders = {}
    for folder, rows in rows_in.items():
        others = (other for name, other in rows_in.items() if name != folder)
        shared = next((rows[rest] for other in others for rest in rows.keys() & other.keys() if rest), None)
        if shared is not None and (code := _own_code(working, shared) or _as_a_code(folder.strip("/"))):
            folders[code] = folder
    return folders


def _as_a_code(name: str) -> str:
    return "ko" if name == "kr" else LANGUAGE_OF_COUNTRY.get(name, name.replace("_", "-"))


def _own_code(working: WorkingCopy, row: int) -> str | None:
    links = links_of(working.document.entries[row])
    return next((code for code, href in links if code != X_DEFAULT and page_key(href) == working.urls.keys[row]), None)
