"""Fixes as operations, so that a recipe can hold them."""

from editor.base.errors import SitemapError
from editor.base.translation import tr
from editor.base.words import quoted
from editor.checks.checker import Checker
from editor.checks.fixes import fix_change, fix_safely
from editor.checks.rule_list import RULES_BY_NAME
from editor.checks.rules.rule import Fix
from editor.operations.operation import Operation, Outcome, Run


class FixSafely(Operation, tag="fix-safely", omit_defaults=True):
    """Applies safe fixes to the whole document: those of the named `rules`, or else all."""

    rules: tuple[str, ...] = ()

    def __post_init__(self) -> None:
        for name in self.rules:
            _require_a_rule(name)

    @property
    def title(self) -> str:
        titles = "; ".join(RULES_BY_NAME[name].title for name in self.rules)
        return tr("Fix: {title}", title=titles) if titles else tr("Apply all safe fixes")

    def plan(self, run: Run) -> Outcome:
        if not self.rules:
            return Outcome(fix_safely(run.working.checker, run.progress))
        others = RULES_BY_NAME.keys() - self.rules
        return Outcome(fix_safely(Checker(run.document, run.working.site, others, run.progress), run.progress))


class ApplyFix(Operation, tag="fix"):
    """Applies one fix of one rule to the rows that the rule flags."""

    rule: str
    fix: str

    def __post_init__(self) -> None:
        _require_a_rule(self.rule)
        if self.fix not in (names := [fix.name for fix in RULES_BY_NAME[self.rule].fixes]):
            raise SitemapError(
                tr(
                    "The rule {rule} has no fix {fix}. It has: {names}.",
                    rule=self.rule,
                    fix=quoted(self.fix),
                    names=", ".join(names) or tr("none"),
                )
            )

    @property
    def title(self) -> str:
        return tr("Fix: {title}", title=RULES_BY_NAME[self.rule].title)

    @property
    def chosen_fix(self) -> Fix:
        return next(fix for fix in RULES_BY_NAME[self.rule].fixes if fix.name == self.fix)

    def plan(self, run: Run) -> Outcome:
        rule, checker = RULES_BY_NAME[self.rule], run.working.checker
        rows = None if run.scope.is_every_page else sorted(set(checker.rows_with(rule)).intersection(run.rows))
        return Outcome(fix_change(checker, rule, self.chosen_fix, rows, run.progress))


def _require_a_rule(name: str) -> None:
    if name not in RULES_BY_NAME:
        raise SitemapError(tr("There is no rule {rule}.", rule=quoted(name)))
