"""Going to problems and fixing them, and the site's settings that decide what counts as one."""

from collections.abc import Collection, Sequence
from functools import partial

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QMenu

from editor.checks.catalogue import RULES
from editor.checks.checker import Checker
from editor.checks.fixing import fix_change
from editor.checks.rule import Fix, Rule, Severity
from editor.model.protocol import FIELDS
from editor.model.urls import guess_site, site_address
from editor.model.words import counted
from editor.model.work import Progress, Refusal
from editor.operations.housekeeping import FixSafely
from editor.operations.operation import Outcome
from editor.operations.steps import Step
from editor.ui import look
from editor.ui.actions import Action, Need
from editor.ui.dialogs import messages
from editor.ui.dialogs.checklist import ChecklistDialog, Tick
from editor.ui.dialogs.plain import FormDialog
from editor.ui.dialogs.review import ReviewDialog, fix_step
from editor.ui.table.columns import STATE, URL
from editor.ui.workspace import Workspace
from editor.web.addresses import sitemap_address


class Fixing:
    def __init__(self, space: Workspace) -> None:
        self._space, self._session, self._table = space, space.session, space.table

    def actions(self) -> list[Action]:
        return [
            Action("next-problem", "&Next Problem", lambda: self._go_to_problem(+1), Need.PROBLEMS, ["F8"]),
            Action(
                "previous-problem", "Pre&vious Problem", lambda: self._go_to_problem(-1), Need.PROBLEMS, ["Shift+F8"]
            ),
            Action(
                "fix-all",
                "Apply All Safe &Fixes",
                self._fix_all,
                Need.PROBLEMS,
                ["Ctrl+Shift+F"],
                "auto-fix",
                "Safe Fixes",
            ),
            Action("site-address", "Site &Address…", self._choose_site),
            Action("rules", "&Rules…", self._choose_rules),
        ]

    def fix_rule(self, rule: Rule) -> None:
        """A safe fix that mends every case is just made. Anything else is shown first."""
        checker = self._session.checker

        def work(progress: Progress) -> tuple[list[Fix], bool]:
            changes = {fix: fix_change(checker, rule, fix, None, progress) for fix in rule.fixes}
            helpful = [fix for fix, change in changes.items() if change]
            flagged = checker.ids_with(lambda other: other is rule)
            return helpful, bool(helpful) and helpful[0].safe and flagged <= changes[helpful[0]].touched_ids()

        def done(result: tuple[list[Fix], bool]) -> None:
            fixes, is_settled = result
            if fixes:
                self._apply(rule, fixes, None, at_once=is_settled)
            else:
                self._space.tell(f"No fix can mend this one. {rule.advice}")

        self._space.run("Working out fixes", work, done)

    def add_cell_fixes(self, menu: QMenu) -> None:
        index, row = self._table.currentIndex(), self._table.current_row
        if row is None or self._space.jobs.is_busy:
            return
        entry, rules_at = self._session.document.entries[row], self._table.rows_model.rules_at
        for rule in rules_at(entry, index.column()) or rules_at(entry, STATE):
            if fixes := self._fixes_for_row(rule, row):
                text = f"{rule.title}: {fixes[0].label if fixes[0].safe else 'Fix…'}"
                menu.addAction(
                    look.severity_icon(rule.severity), look.menu_text(text), partial(self.fix_row, rule, row)
                )
        menu.addSeparator()

    def fix_row(self, rule: Rule, row: int) -> None:
        if fixes := self._fixes_for_row(rule, row):
            self._apply(rule, fixes, [row], at_once=fixes[0].safe)
        else:
            self._space.tell(f"No fix can mend this one. {rule.advice}")

    def _fixes_for_row(self, rule: Rule, row: int) -> list[Fix]:
        helpful = [fix for fix in rule.fixes if fix_change(self._session.checker, rule, fix, [row])]
        return [fix for fix in helpful if fix.safe] or helpful

    def switch_off(self, rule: Rule) -> None:
        self._set_ignored({*self._session.checker.ignored, rule.name})
        self._space.tell(f"“{rule.title}” is switched off for this site. Site ▸ Rules switches it on again.")

    def _apply(self, rule: Rule, fixes: Sequence[Fix], rows: Sequence[int] | None, *, at_once: bool) -> None:
        sheet = self._session.sheet
        if at_once:
            self._space.perform(fix_step(sheet, rule, fixes[0], rows))
        else:
            self._space.preview(ReviewDialog(self._space.window, sheet, rule, fixes, rows))

    def _fix_all(self) -> None:
        def report(outcome: Outcome) -> None:
            checker = self._session.checker
            left = checker.total(Severity.ERROR) + checker.total(Severity.WARNING)
            fixed = (
                f"Safe fixes mended {counted((before - checker.counts()).total(), 'problem')}."
                if outcome.change
                else "No safe fix applies."
            )
            self._space.tell(f"{fixed} For your review: {counted(left, 'problem')}." if left else fixed)

        before = self._session.checker.counts()
        self._space.perform(Step(FixSafely()), report)

    def _go_to_problem(self, direction: int) -> None:
        """In the table's order, cell by cell, and round again. Notes are skipped."""
        table, arrangement = self._table, self._table.rows_model.arrangement
        rows_by_id = self._session.document.rows_by_id
        cells = [
            (rows_by_id[key], URL + FIELDS.index(fault.subject) if fault.subject in FIELDS else STATE)
            for fault, ids in self._session.checker.hits()
            if fault.rule.severity > Severity.NOTE
            for key in ids
        ]
        if not cells:
            self._space.tell("No row has an error or a warning.")
            return
        if all(arrangement.place_of(row) is None for row, _ in cells):
            self._space.filter_box.write("")
        places = [
            (place * direction, column * direction)
            for row, column in cells
            if (place := arrangement.place_of(row)) is not None
        ]
        here = table.currentIndex().row() * direction, table.currentIndex().column() * direction
        place, column = min([place for place in places if place > here] or places)
        table.setFocus()
        table.go_to(arrangement.rows[place * direction], column * direction)
        rules = table.rows_model.rules_at(table.rows_model.entry_at(place * direction), column * direction)
        self._space.results.post("result", rules[0].message, severity=rules[0].severity)
        QTimer.singleShot(0, table, lambda: table.scrollTo(table.currentIndex()))  # once that line has taken its room

    def _choose_site(self) -> None:
        session = self._session
        dialog = FormDialog(self._space.window, "Site Address")
        address = dialog.form.text(
            "&Address:",
            session.checker.chosen_site or "",
            guess_site(session.document.entries) or "https://www.example.com",
        )
        dialog.form.note(
            "URLs elsewhere are flagged, and new rows and imported paths begin with it. "
            "Leave it empty to go by the URLs."
        )
        public = dialog.form.text("The &sitemap is at:", session.address or "", "https://www.example.com/sitemap.xml")
        dialog.form.note("URLs outside its folder are flagged. Publishing and registering use it too.")

        def read_public() -> str | None:
            if address.text().strip() and not site_address(address.text()):
                raise Refusal("Give the site's address as in https://www.example.com.")
            return sitemap_address(public.text()) if public.text().strip() else None

        dialog.require(read_public)
        if messages.run(dialog):
            self._space.set_address(read_public())
            site = site_address(address.text())
            if session.origin.path:
                self._space.settings.set_site_of(session.origin.path, site)
            self._recheck(site, self._space.settings.ignored_rules(site or guess_site(session.document.entries)))

    def _choose_rules(self) -> None:
        checker = self._session.checker
        ticks = (
            Tick(rule.title, rule in checker.rules, f"{rule.name}: {rule.advice}", look.severity_icon(rule.severity))
            for rule in RULES
        )
        dialog = ChecklistDialog(
            self._space.window, "Rules", "OK", f"The rules that are on for {checker.site or 'this site'}.", ticks
        )
        if messages.run(dialog):
            self._set_ignored([rule.name for rule, is_on in zip(RULES, dialog.ticked(), strict=True) if not is_on])

    def _set_ignored(self, names: Collection[str]) -> None:
        self._space.settings.set_ignored_rules(self._session.checker.site, names)
        self._recheck(self._session.checker.chosen_site, names)

    def _recheck(self, site: str | None, ignored: Collection[str]) -> None:
        self._space.run(
            "Checking",
            lambda progress: Checker(
                self._session.document, site, ignored, progress, self._session.checker.answers.by_url
            ),
            self._session.recheck,
        )
