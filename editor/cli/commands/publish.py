"""The `publish`, `rollback` and `announce` commands."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import wraps
from typing import Any, NamedTuple, TypeVar

import click

from editor.base.errors import SitemapError
from editor.base.progress import no_progress
from editor.base.words import counted, printable
from editor.cli import flags, inputs
from editor.cli.flags import Command, Location
from editor.cli.notes import say
from editor.cli.prompts import ask_secret, connected, is_attended, say_now
from editor.formats.common.read_result import ReadOptions
from editor.model.severity import Severity
from editor.operations.exchange.comparison import in_a_line
from editor.web import indexnow, vault
from editor.web.publish import publisher
from editor.web.publish.connector import connect, keep_secrets, with_secrets_told_apart
from editor.web.publish.destination import (
    Access,
    Destination,
    HidesGenerated,
    NeedsPassphrase,
    NeedsPassword,
    Unexpected,
    Untrusted,
)
from editor.web.publish.hazards import HazardKind
from editor.web.publish.publish_history import History
from editor.web.publish.release import Release, prepare
from editor.web.publish.stores import Store
from editor.working.working_copy import WorkingCopy

T = TypeVar("T")

_ATTEMPTS = 4
_yes_option = click.option("--yes", is_flag=True, help="Go ahead without asking.")


class _Login(NamedTuple):
    access: Access
    from_input: bool
    remember: bool

    def use(self, destination: Destination, work: Callable[[Store], T]) -> T:
        access = self.access
        if self.from_input:
            access = with_secrets_told_apart(destination, replace(access, password=ask_secret("", from_input=True)))
        attempts = 0
        while True:
            try:
                with connect(destination, access, no_progress) as store:
                    if self.remember and not keep_secrets(destination, access):
                        say(f"The password was not kept. {vault.NO_KEYRING}")
                    return work(store)
            except Untrusted as refusal:
                raise SitemapError(f"{refusal} If your host confirms that, add --fingerprint with it.") from refusal
            except Unexpected as refusal:
                raise SitemapError(f"{refusal} Add --force to replace it, keeping a copy.") from refusal
            except NeedsPassword as refusal:
                attempts += 1
                access = refusal.answered(access, self._secret_for(refusal, access, attempts))

    def _secret_for(self, refusal: NeedsPassword, access: Access, attempts: int) -> str:
        """Reads the secret that is needed. On standard input, a password follows the passphrase if both are needed."""
        if self.from_input:
            is_a_second_secret = not isinstance(refusal, NeedsPassphrase) and access.password is None
            if is_a_second_secret and (password := ask_secret("", from_input=True)):
                return password
            is_held_back = is_a_second_secret and access.passphrases
            hint = " The first line unlocked a key, so it was not sent. Give the password as a second line."
            raise SitemapError(f"{refusal}{hint if is_held_back else ''}") from refusal
        if attempts > _ATTEMPTS or not is_attended():
            raise SitemapError(f"{refusal} Type it in a terminal, or use --password-stdin.") from refusal
        return ask_secret(f"{refusal} {refusal.noun}", may_be_empty=isinstance(refusal, NeedsPassphrase)) or ""


def _login_options(command: Command[T]) -> Command[T]:
    @click.option("--key-file", metavar="FILE", default="", help="For SFTP: a private key, instead of a password.")
    @click.option("--fingerprint", metavar="SHA256:…", default="", help="Accept this host key or certificate.")
    @click.option("--password-stdin", is_flag=True, help="Read the password or passphrase from standard input.")
    @click.option("--remember", is_flag=True, help="Keep the password in the system's keyring.")
    @wraps(command)
    def with_options(key_file: str, fingerprint: str, password_stdin: bool, remember: bool, **others: Any) -> T:
        return command(login=_Login(Access(None, key_file, fingerprint), password_stdin, remember), **others)

    return with_options


def _confirm(question: str, yes: bool) -> None:
    if not yes and not is_attended():
        raise SitemapError("Nothing was changed. Add --yes to go ahead without being asked.")
    if not yes and not click.confirm(printable(question), err=True):
        raise SitemapError("Nothing was changed.")


def _refuse_removing_more(release: Release, percent: float) -> None:
    if release.differences is None or release.unread:
        raise SitemapError(
            "The live sitemap can't be read whole, so --max-removed can't be kept to. Nothing was changed."
        )
    if release.going * 100 > percent * release.live_pages:
        raise SitemapError(
            f"{release.going:,} of the {release.live_pages:,} live URLs would go, "
            f"which is more than --max-removed {percent:g} allows. Nothing was changed."
        )


def _refuse_unseen_harm(release: Release, max_removed: float | None) -> None:
    """Refuses on grave warnings, which nobody reads under --yes. --max-removed overrides the ones about the URLs."""
    grave: list[HazardKind] = ["unreadable"] if max_removed == 100 else ["unreadable", "other-site"]
    if hazard := release.hazard(*grave):
        raise SitemapError(f"{hazard.text} Nothing was changed. If that is meant, add --force.")
    if max_removed is None and (hazard := release.hazard("collapse")):
        raise SitemapError(
            f"{hazard.text} Nothing was changed. If that is meant, add --max-removed PERCENT or --force."
        )


@click.command()
@click.argument("source", metavar="IN", type=flags.LOCATION)
@click.argument("target", metavar="DESTINATION")
@click.option("--public-url", "address", type=flags.SITEMAP_URL, required=True, help="Where the site serves it.")
@click.option("--dry-run", is_flag=True, help="List the differences from the live sitemap, and publish nothing.")
@click.option(
    "--max-removed",
    metavar="PERCENT",
    type=click.FloatRange(0, 100),
    help="The share of the live URLs that may go. With --yes, a third if absent.",
)
@click.option("--force", is_flag=True, help="Go ahead despite errors, repairs, warnings or an unexpected file.")
@_yes_option
@_login_options
@flags.ignore_option
@flags.reader_options
def publish(
    source: Location,
    target: str,
    address: str,
    dry_run: bool,
    max_removed: float | None,
    force: bool,
    yes: bool,
    ignore: Sequence[str],
    login: _Login,
    options: ReadOptions,
) -> int:
    """Put a sitemap on its site, and confirm that it is served.

    DESTINATION is the folder that the public URL is served from: a path, sftp://user@host/folder or
    ftps://user@host/folder. Exits with 1 if the public URL serves something else afterwards.
    """
    destination = Destination.parse(target)
    working = WorkingCopy.open(inputs.read_whole(source, options, children=True), options.site, ignore)
    faults = {"error": working.checker.total(Severity.ERROR), "repair": working.repair_count}
    if found := " and ".join(counted(count, noun) for noun, count in faults.items() if count):
        if not force and not dry_run:
            raise SitemapError(f"{source}: `sitemap-cli check` lists {found}. Mend that, or add --force.")
        say(f"{source}: `sitemap-cli check` lists {found}.")
    kinds = [source.kind for source in working.sources]
    release = connected(lambda client, progress: prepare(client, working.document, kinds, address, progress))
    click.echo("".join(f"{printable(in_a_line(one))}\n" for one in release.differences or ()), nl=False)
    for note in (*release.notes, release.summary, *(f"Warning: {warning}" for warning in release.warnings)):
        say_now(note)
    if max_removed is not None:
        _refuse_removing_more(release, max_removed)
    if dry_run:
        return 0
    if yes and not force:
        _refuse_unseen_harm(release, max_removed)
    _confirm(f"Publish to {destination}?", yes)

    def upload(store: Store) -> str:
        try:
            return publisher.publish(release, store, destination, no_progress, regardless=force, is_reviewed=not yes)
        except HidesGenerated as warning:
            if yes:
                raise SitemapError(f"{warning} Nothing was changed. If that is meant, add --force.") from warning
            say_now(f"Warning: {warning}")
            _confirm("Publish anyway?", yes)
            return publisher.publish(release, store, destination, no_progress, regardless=True)

    say_now(login.use(destination, upload))
    confirmation = connected(lambda client, progress: publisher.confirm(client, release, progress))
    way_back = "" if confirmation.is_served else f"`sitemap-cli rollback {address}` takes it back."
    for note in filter(None, (confirmation.message, way_back, confirmation.about_robots)):
        say(note)
    return int(not confirmation.is_served)


@click.command()
@click.argument("address", metavar="URL", type=flags.SITEMAP_URL)
@click.option("--force", is_flag=True, help="Go ahead even if the files have been changed on the site since.")
@_yes_option
@_login_options
def rollback(address: str, force: bool, yes: bool, login: _Login) -> int:
    """Take back the last publishing of the sitemap at URL."""
    publication = History(address).latest()
    if publication is None:
        raise SitemapError(f"Nothing was published at {address} from this computer, so there is nothing to roll back.")
    _confirm(f"Put {publication.destination} back as it was before {publication.when}?", yes)
    destination = Destination.parse(publication.destination)
    say(login.use(destination, lambda store: publisher.roll_back(publication, store, no_progress, regardless=force)))
    return 0


@click.command()
@click.argument("address", metavar="URL", type=flags.SITEMAP_URL)
@click.option(
    "--since", metavar="OLD", type=flags.LOCATION, help="Announce how the live sitemap differs from this one."
)
@click.option("--publish-key", metavar="DESTINATION", help="Put the key file there first, as `publish` would.")
@click.option("--key-stdin", is_flag=True, help="Read the site's IndexNow key from standard input.")
@click.option("--dry-run", is_flag=True, help="List the URLs, and announce nothing.")
@_login_options
def announce(
    address: str, since: Location | None, publish_key: str | None, key_stdin: bool, dry_run: bool, login: _Login
) -> int:
    """Tell IndexNow of the pages that publishing the sitemap at URL added, changed or removed."""
    destination, history = Destination.parse(publish_key) if publish_key else None, History(address)
    if since is None:
        pages = history.unannounced()
    else:
        old, new = (inputs.read_whole(source, ReadOptions(), children=True).document for source in (since, address))
        pages = indexnow.changed_between(old, new)
    if not pages:
        say("No page has changed since the last announcement.")
    if dry_run:
        click.echo("".join(f"{printable(page)}\n" for page in pages), nl=False)
    if dry_run or not (pages or destination):
        return 0
    key = _key_for(address, from_input=key_stdin, may_make=destination is not None)
    if destination:
        login.use(destination, lambda store: store.put(indexnow.key_file(key), no_progress))
        say_now(f"Put the key file in {destination}.")
    if pages:
        try:
            announced = connected(lambda client, progress: indexnow.announce(client, address, key, pages, progress))
        except indexnow.KeyFileMissing as refusal:
            raise SitemapError(f"{refusal} --publish-key DESTINATION puts it there.") from refusal
        history.note_announced(announced.pages)
        say(announced.message)
    return 0


def _key_for(address: str, *, from_input: bool, may_make: bool) -> str:
    known = None if from_input else indexnow.recall_key(address)
    if known:
        return known
    is_new = may_make and not from_input
    key = indexnow.new_key() if is_new else ask_secret("The site's IndexNow key", from_input=from_input)
    if key is None:
        raise SitemapError(
            "The site has no IndexNow key yet. Add --publish-key DESTINATION to make one, or --key-stdin."
        )
    key = indexnow.checked_key(key)
    is_kept = indexnow.keep_key(address, key)
    if is_new and not is_kept:
        say_now("The new key is the name of its file, without .txt. It could not be kept, so give it with --key-stdin.")
    return key
