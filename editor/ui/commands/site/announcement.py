"""Announce Changes to IndexNow."""

from pathlib import Path

from PySide6.QtWidgets import QWidget

from editor.base.errors import SitemapError
from editor.base.progress import Progress
from editor.base.translation import tr, trn
from editor.base.words import printable
from editor.files.file_opener import open_together
from editor.files.guarded_write import write_files
from editor.formats.common.read_result import ReadOptions
from editor.ui.commands.site.destination_choice import ask_for_a_destination
from editor.ui.commands.site.server_login import enter
from editor.ui.commands.site.web_access import WebAccess
from editor.ui.dialogs.form_dialog import FormDialog
from editor.ui.widgets import messages
from editor.ui.widgets.lists.lines import Lines
from editor.web import indexnow
from editor.web.publish.publish_history import History
from editor.web.transport.client import Client

_TITLE = tr("Announce Changes to IndexNow")
_COMPARE, _PUBLISH, _SAVE = tr("&Compare with an Older File…"), tr("&Publish the Key File…"), tr("&Save It…")


class AnnounceDialog(FormDialog):
    """Lists the URLs that IndexNow will be told of, and asks for the site's key."""

    def __init__(self, parent: QWidget, pages: list[str], key: str | None) -> None:
        lines = Lines(tr("URLs"), (tr("Added, changed or removed"),))
        super().__init__(parent, _TITLE, trn("Announce {count} URL", "Announce {count} URLs", len(pages)), lines)
        lines.show_lines(len(pages), lambda line: [printable(pages[line])])
        self.form.say(
            tr("Bing, Naver, Yandex and others will hear that these pages have changed. Google takes no part.")
        )
        self._key = self.form.text(tr("&Key:"), key or indexnow.new_key())
        if key is None:
            self.form.note(tr("This key is new. If the site has one already, type that instead."))
        self.require(self.key)
        self.resize(720, 440)

    def key(self) -> str:
        return indexnow.checked_key(self._key.text())


class AnnounceCommands:
    """Tells IndexNow of changed pages, and puts the key file on the site if it is missing."""

    def __init__(self, web: WebAccess) -> None:
        self._web, self._context = web, web.context
        self._keys: dict[str, str] = {}  # by address, for systems that can't store a key

    def ask(self, older: Path | None = None) -> None:
        def gather(progress: Progress) -> tuple[list[str], str | None]:
            if older:
                old = open_together([older], ReadOptions(), progress).document
                pages = indexnow.changed_between(old, self._context.working.document)
            else:
                pages = History(address).unannounced()
            return pages, self._keys.get(address) or indexnow.recall_key(address)

        def offer(found: tuple[list[str], str | None]) -> None:
            pages, key = found
            if not pages:
                self._offer_to_compare(older)
            elif messages.run(dialog := AnnounceDialog(self._context.window, pages, key)):
                self._keys[address] = dialog.key()
                self._announce(address, pages)

        if address := self._web.address() or "":
            self._context.state.run(tr("Looking for changes"), gather, offer)

    def _offer_to_compare(self, older: Path | None) -> None:
        window = self._context.window
        if older:
            finding = tr("No page has changed since {name}.", name=older.name)
        else:
            finding = tr("No page has changed by publishing from here.")
        explanation = tr(
            "If you publish another way, compare with the sitemap as it was before, once the new one is live."
        )
        answer = messages.ask(window, finding, explanation, [_COMPARE, messages.CANCEL])
        beside = self._context.working.source.path
        if answer == _COMPARE and (
            path := messages.file_to_open(window, tr("Older File"), beside, messages.SITEMAP_FILES)
        ):
            self.ask(path)

    def _announce(self, address: str, pages: list[str]) -> None:
        key = self._keys[address]

        def work(client: Client, progress: Progress) -> str:
            is_kept = indexnow.keep_key(address, key)
            announced = indexnow.announce(client, address, key, pages, progress)
            History(address).note_announced(announced.pages)
            return announced.message + ("" if is_kept else tr(" Note the key, {key}. It could not be kept.", key=key))

        def refused(refusal: SitemapError) -> None:
            if isinstance(refusal, indexnow.KeyFileMissing):
                self._provide_key_file(address, pages, refusal)
            else:
                self._context.report_failure(tr("Announcing"), refusal)

        self._web.run(tr("Announcing"), work, self._context.tell, refused)

    def _provide_key_file(self, address: str, pages: list[str], refusal: SitemapError) -> None:
        context, files = self._context, indexnow.key_file(self._keys[address])
        ((name, content),) = files.items()
        explanation = tr("The file {name} proves to IndexNow that the site is yours.", name=name)
        answer = messages.ask(context.window, str(refusal), explanation, [_PUBLISH, _SAVE, messages.CANCEL])
        if answer == _PUBLISH:
            if chosen := ask_for_a_destination(self._web, address, tr("Publish the Key File"), tr("Publish")):
                _, destination = chosen
                enter(
                    context,
                    tr("Publishing the key file"),
                    destination,
                    lambda store, progress, _: store.put(files, progress),
                    lambda _: self._announce(address, pages),
                )
        elif answer == _SAVE and (
            path := messages.file_to_write(context.window, tr("Key File"), Path.home() / name, "*.txt")
        ):
            again = tr("Announce Now"), lambda: self._announce(address, pages)
            said = tr("Saved {name}. Upload it to the site, beside the sitemap.", name=path.name)
            context.state.run(
                tr("Saving"),
                lambda _: write_files({path: [content]}, self._context.working.sources),
                lambda _: context.results.post("result", said, [again]),
            )
