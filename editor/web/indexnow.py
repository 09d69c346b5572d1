"""IndexNow, which tells Bing, Naver, Yandex and others of pages that changed."""

import re
import secrets
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from editor.base.data_folder import data_folder
from editor.base.errors import SitemapError
from editor.base.progress import Progress, batches
from editor.base.translation import tr, trn
from editor.files.stored_json import StoredFormat, read_stored, write_stored
from editor.model.document import Document
from editor.model.protocol import Kind
from editor.model.values import urls
from editor.model.values.page_key import is_within
from editor.operations.exchange.comparison import Difference, compare
from editor.web import services, vault
from editor.web.transport.client import Client
from editor.web.transport.failures import BadStatus

_PER_REQUEST = 10_000
_KEYS_FILE = "indexnow-keys.json"
_REFUSALS = {
    400: tr("IndexNow could not read the request. Look for malformed URLs in the sitemap."),
    403: tr("IndexNow did not accept the key. Check that the key file can be fetched, and that robots may read it."),
    422: tr("IndexNow says that the URLs are not on the key's host, or that the key is malformed."),
    429: tr("IndexNow has had too many requests from you. Try again later."),
}
_NOT_VERIFIED_YET = tr("IndexNow is still checking the new key, which can take some hours. Try again later.")


class KeyFileMissing(SitemapError):
    """The site doesn't serve the file that proves the key is its owner's."""


class _Keys(StoredFormat):
    by_site: dict[str, str]


class Announced(NamedTuple):
    """The pages that IndexNow received, and what to tell the user."""

    pages: list[str]
    message: str


def new_key() -> str:
    return secrets.token_hex(16)


def checked_key(text: str) -> str:
    if not re.fullmatch(r"[a-zA-Z0-9-]{8,128}", key := text.strip()):
        raise SitemapError(tr("An IndexNow key has 8 to 128 letters, digits and hyphens."))
    return key


def key_file(key: str) -> dict[str, bytes]:
    return {f"{key}.txt": key.encode()}


def recall_key(address: str) -> str | None:
    return _keys_on_disk().get(_key_name(address)) or vault.recall(_key_name(address))


def keep_key(address: str, key: str) -> bool:
    """Stores the key in the keyring, or else in the data folder: it guards little, and the site itself serves it."""
    name, on_disk = _key_name(address), _keys_on_disk()
    if name not in on_disk and vault.keep(name, key):
        return True
    try:
        write_stored(data_folder() / _KEYS_FILE, _Keys(on_disk | {name: key}))
    except SitemapError:
        return False
    return True


def forget_key(address: str) -> None:
    name, on_disk = _key_name(address), _keys_on_disk()
    vault.forget(name)
    if on_disk.pop(name, None):
        write_stored(data_folder() / _KEYS_FILE, _Keys(on_disk))


def _keys_on_disk() -> dict[str, str]:
    kept = read_stored(data_folder() / _KEYS_FILE, _Keys)
    return kept.by_site if kept else {}


def changed_pages(differences: Iterable[Difference]) -> list[str]:
    """The URLs to announce. A new priority or frequency alone doesn't count as a change of the page."""
    news = (one for one in differences if one.kind != "changed" or one.fields.keys() & {"lastmod", "extensions"})
    return list(dict.fromkeys(entry.loc for one in news for entry in (one.old, one.new) if entry and entry.loc))


def changed_between(old: Document, new: Document) -> list[str]:
    if any(one.kind is Kind.INDEX or any(file.children for file in one.files) for one in (old, new)):
        raise SitemapError(
            tr("An index lists sitemaps that could not be read, so it is not known which pages have changed.")
        )
    return changed_pages(compare(old, new))


def announce(client: Client, address: str, key: str, pages: Sequence[str], progress: Progress) -> Announced:
    """Tells IndexNow that these pages have changed, on the site of the sitemap at `address`."""
    location = _find_key_file(client, address, key)
    folder = urls.folder_of(location)
    covered = [page for page in pages if is_within(_as_https(page), _as_https(folder))]
    if not covered:
        raise SitemapError(tr("None of the URLs is under {folder}, which is all that the key covers.", folder=folder))
    site = urls.split(urls.in_punycode(urls.origin_of(address) or ""))
    codes = set()
    for batch in batches(covered, progress, _PER_REQUEST):
        body = {
            "host": site and site.host,
            "key": key,
            "keyLocation": _encoded(location),
            "urlList": list(map(_encoded, batch)),
        }
        headers = {"Content-Type": "application/json; charset=utf-8"}
        code, reply = client.call("POST", services.address_of("INDEXNOW"), json=body, headers=headers)
        if code == 403 and b"SiteVerificationNotCompleted" in reply:
            raise SitemapError(_NOT_VERIFIED_YET)
        if code not in (200, 202):
            raise SitemapError(_REFUSALS.get(code, tr("IndexNow answered {code}. Try again later.", code=code)))
        codes.add(code)
    said = [trn("IndexNow received {count} URL.", "IndexNow received {count} URLs.", len(covered))]
    if 202 in codes:
        said.append(tr("It has yet to check the key."))
    if left := len(pages) - len(covered):
        said.append(
            trn(
                "Left out {count} URL outside {folder}.", "Left out {count} URLs outside {folder}.", left, folder=folder
            )
        )
    return Announced(covered, " ".join(said))


def _encoded(url: str) -> str:
    """IndexNow wants URLs as RFC 3986 spells them."""
    return re.sub("%(?![0-9A-Fa-f]{2})", "%25", urls.as_requested(url))


def _as_https(url: str) -> str:
    """One key covers http and https alike."""
    return re.sub(r"\Ahttp:", "https:", url)


def _find_key_file(client: Client, address: str, key: str) -> str:
    """The key file's URL: at the site's root, covering every page, or beside the sitemap, covering that folder."""
    for folder in dict.fromkeys([f"{urls.origin_of(address)}/", urls.folder_of(address)]):
        try:
            if client.download(f"{folder}{key}.txt", start=1024).data.decode("utf-8-sig", "replace").strip() == key:
                return f"{folder}{key}.txt"
        except BadStatus:
            continue
    raise KeyFileMissing(
        tr("The key file is not on the site yet. It belongs in {folder}.", folder=urls.folder_of(address))
    )


def _key_name(address: str) -> str:
    return f"IndexNow key for {(urls.origin_of(address) or '').partition('://')[2]}"
