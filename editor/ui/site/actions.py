"""The web's part of the Site menu. What it needs is imported on first use, so editing never waits for it."""

from functools import cached_property
from typing import TYPE_CHECKING

from editor.ui.actions import Action, Need
from editor.ui.commands.opening import Opening
from editor.ui.docks import Docks
from editor.ui.jobs import Jobs
from editor.ui.workspace import Workspace

if TYPE_CHECKING:
    from editor.ui.site.announcing import Announcing
    from editor.ui.site.checking import Checking
    from editor.ui.site.fetching import Fetching
    from editor.ui.site.online import Online
    from editor.ui.site.publishing import Publishing
    from editor.ui.site.registering import Registering
    from editor.ui.site.results import Results

_PAGES = Need.ROWS | Need.PAGES


class LiveSite:
    def __init__(self, space: Workspace, opening: Opening, docks: Docks) -> None:
        self._space, self._opening, self._docks = space, opening, docks
        self.page_check = Jobs(space.window, patience=0)  # beside the window's own, since it leaves editing free

    def actions(self) -> list[Action]:
        anytime = Need.NOTHING
        return [
            Action("open-web", "Open from the We&b…", lambda: self._fetching.ask(), anytime, ["Ctrl+Shift+O"], "web"),
            Action("check-pages", "&Check the Pages…", lambda: self._checking.ask(), Need.ROWS, ["F5"], "web-check"),
            Action(
                "publish",
                "&Publish…",
                lambda: self._publishing.publish(),
                Need.ROWS,
                ["Ctrl+U"],
                "cloud-upload-outline",
            ),
            Action("roll-back", "Ro&ll Back the Last Publishing…", lambda: self._publishing.roll_back()),
            Action("announce", "Announce Changes to &IndexNow…", lambda: self._announcing.ask()),
            Action("register", "Register with &Google…", lambda: self._registering.register()),
            Action("google-sitemaps", "Properties and &Sitemaps…", lambda: self._registering.show_sitemaps(), anytime),
            Action("inspect", "&Inspect the Selected URLs", lambda: self._results.inspect(), Need.SELECTION | _PAGES),
            Action("statistics", "Get Search S&tatistics…", lambda: self._results.ask_for_statistics(), _PAGES),
            Action("page-queries", "Search &Queries for This Page", lambda: self._results.page_queries(), _PAGES),
            Action("priority-by-clicks", "&Priority by Clicks…", lambda: self._results.prioritise(), _PAGES),
            Action("sign-in", "Sign I&n…", lambda: self._registering.google.sign_in(), anytime),
            Action("sign-out", "Sign &Out", lambda: self._registering.google.sign_out(), anytime),
        ]

    @cached_property
    def _online(self) -> "Online":
        from editor.ui.site.online import Online

        return Online(self._space)

    @cached_property
    def _fetching(self) -> "Fetching":
        from editor.ui.site.fetching import Fetching

        return Fetching(self._online, self._opening)

    @cached_property
    def _checking(self) -> "Checking":
        from editor.ui.site.checking import Checking

        return Checking(self._online, self.page_check)

    @cached_property
    def _publishing(self) -> "Publishing":
        from editor.ui.site.publishing import Publishing

        return Publishing(self._online, lambda: self._registering.register(), lambda: self._announcing.ask())

    @cached_property
    def _announcing(self) -> "Announcing":
        from editor.ui.site.announcing import Announcing

        return Announcing(self._online)

    @cached_property
    def _registering(self) -> "Registering":
        from editor.ui.site.registering import Registering

        return Registering(self._online)

    @cached_property
    def _results(self) -> "Results":
        from editor.ui.site.results import Results

        return Results(self._registering.google, self._docks.reports)
