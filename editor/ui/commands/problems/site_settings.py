"""The site's addresses and rules, which decide what counts as a problem."""

from collections.abc import Callable, Collection

from editor.base.errors import SitemapError
from editor.base.translation import tr
from editor.checks.checker import Checker
from editor.checks.rule_list import RULES
from editor.checks.rules.rule import Rule
from editor.model.pages.sites import guess_site
from editor.model.values.urls import site_address
from editor.ui.commands.context import CommandContext
from editor.ui.commands.files.opener import ignored_rules
from editor.ui.dialogs.checklist import ChecklistDialog, Tick
from editor.ui.dialogs.form_dialog import FormDialog
from editor.ui.style import look
from editor.ui.widgets import messages
from editor.web.typed_addresses import sitemap_address


class SiteCommands:
    """Site Address and Rules."""

    def __init__(self, context: CommandContext) -> None:
        self._context, self._state = context, context.state

    def choose_addresses(self) -> None:
        state = self._state
        dialog = FormDialog(self._context.window, tr("Site Address"))
        address = dialog.form.text(
            tr("&Address:"),
            state.working.checker.chosen_site or "",
            guess_site(state.working.document.entries) or "https://www.example.com",
        )
        dialog.form.note(
            tr(
                "URLs elsewhere are flagged, and new rows and imported paths begin with it. Leave it empty "
                "to go by the URLs."
            )
        )
        public = dialog.form.text(
            tr("The &sitemap is at:"), state.working.address or "", "https://www.example.com/sitemap.xml"
        )
        dialog.form.note(tr("URLs outside its folder are flagged. Publishing and registering use it too."))

        def read_public() -> str | None:
            if address.text().strip() and not site_address(address.text()):
                raise SitemapError(tr("Give the site's address as in https://www.example.com."))
            return sitemap_address(public.text()) if public.text().strip() else None

        dialog.require(read_public)
        if messages.run(dialog):
            self._context.set_address(read_public())
            site = site_address(address.text())
            if state.working.source.path:
                self._context.settings.set_site_of(state.working.source.path, site)
            self._recheck(site, ignored_rules(state.working.document, site))

    def ask_for_the_site(self, then: Callable[[], object], otherwise: Callable[[], object]) -> None:
        """Asks for the site's address, which is needed when a path is typed before any full URL."""

        def read() -> str:
            if site := site_address(address.text()):
                return site
            raise SitemapError(tr("Give the site's address as in https://www.example.com."))

        dialog = FormDialog(self._context.window, tr("Site Address"))
        dialog.form.say(tr("A sitemap lists full addresses. Which site are these pages on?"))
        address = dialog.form.text(tr("&Address:"), "", "https://www.example.com")
        dialog.require(read)
        if messages.run(dialog):
            self._recheck(read(), ignored_rules(self._state.working.document, read()), then)
        else:
            otherwise()

    def choose_rules(self) -> None:
        checker = self._context.working.checker
        ticks = (
            Tick(rule.title, rule in checker.rules, f"{rule.name}: {rule.advice}", look.severity_icon(rule.severity))
            for rule in RULES
        )
        dialog = ChecklistDialog(
            self._context.window,
            tr("Rules"),
            tr("OK"),
            tr("The rules that are on for {site}.", site=checker.site or tr("this site")),
            ticks,
        )
        if messages.run(dialog):
            self._set_ignored([rule.name for rule, is_on in zip(RULES, dialog.ticked(), strict=True) if not is_on])

    def switch_off(self, rule: Rule) -> None:
        self._set_ignored({*self._context.working.checker.ignored, rule.name})
        self._context.tell(
            tr("“{title}” is switched off for this site. Site ▸ Rules switches it on again.", title=rule.title)
        )

    def _set_ignored(self, names: Collection[str]) -> None:
        self._context.settings.set_ignored_rules(self._context.working.site, names)
        self._recheck(self._context.working.checker.chosen_site, names)

    def _recheck(self, site: str | None, ignored: Collection[str], then: Callable[[], object] = lambda: None) -> None:
        def done(checker: Checker) -> None:
            self._state.recheck(checker)
            then()

        working = self._context.working
        self._state.run(
            tr("Checking"),
            lambda progress: Checker(working.document, site, ignored, progress, working.checker.pages),
            done,
        )
