"""Finds the site that a sitemap is for, so that requests can be sent to it."""

from collections import Counter

from editor.base.translation import tr
from editor.formats.common.read_result import NeedsSite
from editor.model.entry import column
from editor.model.pages.sites import shared_folder
from editor.model.values import urls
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
    sample = entries[:: len(entries) // 500 + 1]
    origins = Counter(origin for entry in sample if (origin := urls.origin_of(entry.loc)))
    return f"{origins.most_common(1)[0][0]}/" if origins else None


def start_of(working: WorkingCopy) -> str:
    """The home page, or the page of the folder that holds all the listed ones, as on a host for many projects."""
    home = home_of(working)
    locs = [loc for loc in column(working.document.at(working.document.main_rows), "loc") if loc]
    folder = shared_folder(locs)
    return folder if folder and folder.startswith(home) else home
