"""Rules for where a sitemap may point, given its public address."""

from collections.abc import Collection, Iterator

from editor.checks.rules.rule import REMOVE_ROW, Context, Rule
from editor.model import urls
from editor.model.entry import Entry
from editor.model.page_key import is_within
from editor.model.severity import Severity


def _outside_their_folder(entries: Collection[Entry], context: Context) -> Iterator[Entry]:
    folders = [urls.folder_of(file.address) if file.address else "" for file in context.files]
    if not any(folders):
        return
    for entry in entries:
        loc, folder = entry.loc or "", folders[entry.file]
        if not loc.startswith(folder) and urls.origin_of(loc) and not is_within(loc, folder):
            yield entry


RULES = (
    Rule(
        "url-out-of-scope",
        Severity.WARNING,
        "URL is outside the sitemap's folder or host",
        "A sitemap counts for its own folder and below, "
        "unless it is submitted in Search Console or named in robots.txt.",
        {"scope": _outside_their_folder},
        (REMOVE_ROW,),
    ),
)
