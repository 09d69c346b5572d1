"""Finds the site that a sitemap is for, so that requests can be sent to it."""

from editor.base.translation import tr
from editor.formats.common.read_result import NeedsSite
from editor.model.pages.sites import commonest_origin, sample_of, shared_folder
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
    origin = commonest_origin(entry.loc for entry in sample_of(entries))
    return f"{origin}/" if origin else None


def start_of(working: WorkingCopy) -> str:
    """The home page, or the page of the folder that holds all the listed ones, as on a host for many projects."""
    home = home_of(working)
    folder = shared_folder(working.document.main_urls())
    return folder if folder and folder.startswith(home) else home
