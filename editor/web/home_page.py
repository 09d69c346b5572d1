"""Which site a sitemap is for, when that site is to be asked."""

from collections import Counter

from editor.base.translation import tr
from editor.formats.common.read_result import NeedsSite
from editor.model import urls
from editor.working.working_copy import WorkingCopy


def home_of(working: WorkingCopy) -> str:
    """The home page of a sitemap's site, which may be on this computer."""
    if home := known_home_of(working):
        return home
    raise NeedsSite(tr("The sitemap has no full URL, so its site is not known."))


def known_home_of(working: WorkingCopy) -> str | None:
    if chosen := working.checker.chosen_site:
        return f"{chosen}/"
    entries = working.document.at(working.document.main_rows)
    origins = Counter(filter(None, (urls.origin_of(entry.loc) for entry in entries[:: len(entries) // 500 + 1])))
    return f"{origins.most_common(1)[0][0]}/" if origins else None
