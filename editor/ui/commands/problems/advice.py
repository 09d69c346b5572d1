"""The notice about the rule whose problems are being looked at."""

from collections.abc import Callable

from PySide6.QtCore import QObject

from editor.checks.rule_list import RULES_BY_NAME
from editor.checks.rules.rule import Rule
from editor.query import filter_text
from editor.ui.commands.context import CommandContext
from editor.ui.widgets.notices import Offer


class RuleAdvice(QObject):
    """Shows the advice and fixes of the filter's rule below the view, while that rule has problems."""

    def __init__(self, context: CommandContext, offers_for: Callable[[Rule], list[Offer]]) -> None:
        super().__init__(context.window)
        self._context, self._offers_for = context, offers_for
        self._shown: tuple[Rule, int] | None = None  # the rule, and its problem count when the notice was posted
        context.filter_box.changed.connect(self._follow_the_filter)
        context.state.changed.connect(self._refresh)
        context.state.rechecked.connect(self._refresh)

    def show(self, rule: Rule | None) -> None:
        count = self._context.state.problem_counts[rule] if rule else 0
        if rule is None or not count:
            self._shown = None
            self._context.notices.withdraw("rule")
        elif (rule, count) != self._shown:
            self._shown = rule, count
            offers = self._offers_for(rule)
            self._context.notices.post(
                "rule", rule.message, offers, rule.severity, lambda: self.show(None), is_asked_for=True
            )

    def _follow_the_filter(self) -> None:
        self.show(RULES_BY_NAME.get(filter_text.value_of(self._context.filter_box.text(), "rule") or ""))

    def _refresh(self) -> None:
        self.show(self._shown[0] if self._shown else None)
