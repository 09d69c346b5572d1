"""The offer to update language links that still point to a changed or deleted URL."""

from PySide6.QtCore import QObject

from editor.base.translation import tr, trn
from editor.checks.rules.extensions.language_sets import renames_in
from editor.model.change import Change
from editor.model.severity import Severity
from editor.operations.recipes.steps import Step
from editor.operations.urls.alternates import UpdateLinks
from editor.ui.commands.context import CommandContext
from editor.ui.state.planned_edit import planner_of


class LinkOffer(QObject):
    """Offers to update the language links to a URL that an edit has changed or deleted."""

    def __init__(self, context: CommandContext) -> None:
        super().__init__(context.window)
        self._context, self._state = context, context.state
        self._stale: dict[str, str] = {}
        self._state.opened.connect(lambda: self._stale.clear())
        self._state.committed.connect(self._offer)

    def _offer(self, change: Change) -> None:
        """Posts the offer if any language link still points to a URL that an edit changed or deleted."""
        checker = self._context.working.checker
        graph = checker.links
        renames = {old: new or "" for old, new in renames_in(change).items()} if graph else {}
        known = {old: renames.get(new, new) for old, new in self._stale.items()} | renames
        self._stale = stale = {
            old: new for old, new in known.items() if not checker.duplicates.is_listed(old) and graph.linking_to([old])
        }
        if stale:
            count, are_all_gone = len(graph.linking_to(stale)), not any(stale.values())
            to_the_gone = trn(
                "{count} page still has a language link to a deleted page.",
                "{count} pages still have language links to deleted pages.",
                count,
            )
            to_the_old = trn(
                "An old address is still a language alternate of {count} page.",
                "An old address is still a language alternate of {count} pages.",
                count,
            )
            text, verb = (to_the_gone, tr("Remove the Links")) if are_all_gone else (to_the_old, tr("Update the Links"))
            step = Step(UpdateLinks(urls_now=stale.copy()))
            offer = verb, lambda: self._state.commit(step.title, planner_of(step))
            self._context.results.post("links", text, [offer], Severity.WARNING)
