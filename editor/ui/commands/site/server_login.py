"""Logging in to the folder that a site is served from: trusting its server, and asking for the password."""

from collections.abc import Callable
from dataclasses import replace
from typing import TypeVar

from editor.base.errors import SitemapError
from editor.base.progress import Progress
from editor.base.translation import tr
from editor.model.severity import Severity
from editor.ui.commands.context import CommandContext
from editor.ui.dialogs.form_dialog import FormDialog
from editor.ui.widgets import messages
from editor.web import vault
from editor.web.publish.connector import connect, keep_secrets
from editor.web.publish.destination import Access, Destination, HidesGenerated, NeedsPassword, Unexpected, Untrusted
from editor.web.publish.stores import Store

T = TypeVar("T")


def enter(
    context: CommandContext,
    title: str,
    destination: Destination,
    work: Callable[[Store, Progress, bool], T],
    done: Callable[[T], object],
) -> None:
    """Logs in at the destination, asking whatever that takes, and does the work there in a job.

    The work is told whether the user wants it to go ahead regardless of what it finds.
    """
    settings, server = context.settings, f"{destination.protocol}://{destination.server}"

    def attempt(access: Access, *, remember: bool = False, regardless: bool = False) -> None:
        def inside(progress: Progress) -> tuple[T, bool]:
            with connect(destination, access, progress) as store:
                is_forgotten = remember and not keep_secrets(destination, access)
                return work(store, progress, regardless), is_forgotten

        def finished(outcome: tuple[T, bool]) -> None:
            result, is_forgotten = outcome
            done(result)
            if is_forgotten:
                context.results.post(
                    "keyring", tr("The password was not kept. {no_keyring}", no_keyring=vault.NO_KEYRING)
                )

        def refused(refusal: SitemapError) -> None:
            if isinstance(refusal, Untrusted):
                if _is_trusted(context, refusal):
                    settings.set_fingerprint_of(server, refusal.fingerprint)
                    attempt(replace(access, fingerprint=refusal.fingerprint), remember=remember)
            elif isinstance(refusal, HidesGenerated):
                if is_meant_despite(
                    context, str(refusal), tr("Roll Back takes the file away again."), tr("&Publish Anyway")
                ):
                    attempt(access, remember=remember, regardless=True)
            elif isinstance(refusal, Unexpected):
                if is_meant_despite(
                    context, str(refusal), tr("If you go ahead, a copy of it is kept."), tr("&Replace It Anyway")
                ):
                    attempt(access, remember=remember, regardless=True)
            elif not isinstance(refusal, NeedsPassword):
                context.report_failure(title, refusal)
            elif answer := _ask_password(context, refusal):
                password, keep_it = answer
                attempt(refusal.answered(access, password), remember=remember or keep_it)

        context.state.jobs.run(title, inside, finished, refused)

    attempt(Access(None, settings.key_file_of(destination.account), settings.fingerprint_of(server)))


def _is_trusted(context: CommandContext, refusal: Untrusted) -> bool:
    advice = tr("Compare it with the one that your host gives. Your password has not been sent.")
    if refusal.has_changed:
        advice = tr("Someone may be posing as the server, or it was set up anew. {advice}", advice=advice)
    return is_meant_despite(context, str(refusal), advice, tr("&Trust This Server"))


def is_meant_despite(context: CommandContext, warning: str, advice: str, verb: str) -> bool:
    answers = [verb, messages.CANCEL]
    return messages.ask(context.window, warning, advice, answers, Severity.WARNING, is_risky=True) == verb


def _ask_password(context: CommandContext, refusal: NeedsPassword) -> tuple[str, bool] | None:
    dialog = FormDialog(context.window, refusal.noun, tr("Continue"))
    dialog.form.say(str(refusal))
    password = dialog.form.secret(f"{refusal.noun}:")
    (remember,) = dialog.form.flags("", {tr("&Keep it in the system's keyring"): False})
    return (password.text(), remember.isChecked()) if messages.run(dialog) else None
