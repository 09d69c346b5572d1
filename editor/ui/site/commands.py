"""The commands that use the network. Each is imported on first use, so editing never waits for it."""

from functools import cached_property
from typing import TYPE_CHECKING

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


class WebCommands:
    def __init__(self, space: Workspace, opening: Opening, docks: Docks) -> None:
        self._space, self._opening, self._docks = space, opening, docks
        self.page_check = Jobs(space.window, patience=0)  # beside the window's own, since it leaves editing free

    @cached_property
    def _online(self) -> "Online":
        from editor.ui.site.online import Online

        return Online(self._space)

    @cached_property
    def fetching(self) -> "Fetching":
        from editor.ui.site.fetching import Fetching

        return Fetching(self._online, self._opening)

    @cached_property
    def checking(self) -> "Checking":
        from editor.ui.site.checking import Checking

        return Checking(self._online, self.page_check)

    @cached_property
    def publishing(self) -> "Publishing":
        from editor.ui.site.publishing import Publishing

        return Publishing(self._online, lambda: self.registering.register(), lambda: self.announcing.ask())

    @cached_property
    def announcing(self) -> "Announcing":
        from editor.ui.site.announcing import Announcing

        return Announcing(self._online)

    @cached_property
    def registering(self) -> "Registering":
        from editor.ui.site.registering import Registering

        return Registering(self._online)

    @cached_property
    def results(self) -> "Results":
        from editor.ui.site.results import Results

        return Results(self.registering.google, self._docks.reports)
