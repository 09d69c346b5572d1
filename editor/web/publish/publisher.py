"""Publishing a Release, confirming it, and taking it back."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from typing import NamedTuple

from editor.base.errors import PartlyWritten, SitemapError
from editor.base.progress import Cancelled, Progress, in_stages, stage
from editor.base.translation import tr, trn
from editor.files.file_set import joined
from editor.files.guarded_write import is_code
from editor.formats import loader
from editor.formats.common.read_result import ReadOptions
from editor.model.document import Document
from editor.model.frame import Frame
from editor.model.protocol import Kind
from editor.operations.exchange.comparison import compare
from editor.web.indexnow import changed_pages
from editor.web.pages.robots import fetch_robots, sitemap_line
from editor.web.publish.destination import Destination, HidesGenerated, Unexpected
from editor.web.publish.hazards import hiding
from editor.web.publish.publish_history import History, Publication
from editor.web.publish.release import Release, Upload, digest_of
from editor.web.publish.stores import Store
from editor.web.transport.client import Client


class Confirmation(NamedTuple):
    """Whether the site serves what was published."""

    is_served: bool
    message: str
    about_robots: str  # '' if robots.txt names the sitemap


def publish(
    release: Release,
    store: Store,
    destination: Destination,
    progress: Progress,
    *,
    regardless: bool = False,
    is_reviewed: bool = False,
) -> str:
    """Uploads the release's files that differ, after backing up the files that they replace.

    `is_reviewed` says that a person has seen the release's hazards, and has agreed.
    """
    present = {
        upload.name: store.read(upload.name, part)
        for upload, part in in_stages(release.uploads, stage(progress, 0, 0.3))
    }
    due = [upload for upload in release.uploads if upload.data != present[upload.name]]
    if not due:
        return tr("The same files are in {label} already, so nothing was uploaded.", label=destination.label)
    surprises = [surprise for upload in due if (surprise := _surprise(release, upload, present[upload.name]))]
    if surprises and not regardless:
        raise Unexpected(tr("{surprises} Nothing was changed.", surprises=surprises[0]))
    hidden = [upload.address for upload in due if release.served.get(upload.address) and present[upload.name] is None]
    if hidden and not regardless and not (is_reviewed and release.hazard("hides-generated")):
        warning = hiding(hidden[-1]).text
        raise HidesGenerated(tr("{warning} Or else this is not the folder that it is served from.", warning=warning))
    files = {upload.name: upload.data for upload in due}
    replaced = {upload.name: present[upload.name] for upload in due}
    differences = release.differences
    if differences is None or surprises:
        differences = compare(_pages_in(replaced.values()), _pages_in(files.values()))
    history, pages = History(release.address), changed_pages(differences)
    digests = {name: digest_of(data) for name, data in files.items()}
    publication = history.add(str(destination), replaced, digests, pages)
    try:
        store.put(files, stage(progress, 0.3, 1))
    except PartlyWritten as failure:
        raise SitemapError(tr("{failure} Publish again, or roll back.", failure=failure)) from failure
    except (SitemapError, Cancelled):
        history.drop(publication)
        raise
    history.trim()
    with suppress(SitemapError):  # the files are published even if this record can't be written
        history.note_changed(pages)
    return trn(
        "Published {count} file to {label}.", "Published {count} files to {label}.", len(due), label=destination.label
    )


def roll_back(publication: Publication, store: Store, progress: Progress, *, regardless: bool = False) -> str:
    """Restores the files that a publication replaced. Added files are removed last, once no index lists them."""
    history = History(publication.address)
    restored = history.replaced_by(publication)
    present = {name: store.read(name, part) for name, part in in_stages(publication.digests, stage(progress, 0, 0.3))}
    foreign = {
        name: data
        for name, data in present.items()
        if data and data != restored.get(name) and digest_of(data) != publication.digests[name]
    }
    if foreign and not regardless:
        raise Unexpected(
            tr(
                "“{foreign}” has been changed on the site since it was published. Nothing was changed.",
                foreign=min(foreign),
            )
        )
    kept = tr(" What stood there is kept in {put_aside}.", put_aside=history.put_aside(foreign)) if foreign else ""
    store.put(restored, stage(progress, 0.3, 1))
    added = [name for name in reversed(present) if name not in restored and present[name] is not None]
    for name in added:
        store.remove(name)
    history.drop(publication)
    history.note_changed(publication.pages)
    counts = []
    if restored:
        counts.append(trn("put back {count} file", "put back {count} files", len(restored)))
    if added:
        counts.append(trn("removed {count} file", "removed {count} files", len(added)))
    done = tr(" and ").join(counts) or tr("nothing differed")
    return tr("The site is as it was before {when}: {done}.", when=publication.when, done=done) + kept


def confirm(client: Client, release: Release, progress: Progress) -> Confirmation:
    fault = next(_faults(client, release, progress), "")
    robots = fetch_robots(client, release.address)
    if robots.trouble:
        about_robots = tr("robots.txt could not be read. {trouble} It should have this line: ", trouble=robots.trouble)
    elif robots.names(release.address):
        about_robots = ""
    else:
        about_robots = tr("robots.txt does not name the sitemap. Add this line: ")
    return Confirmation(
        not fault,
        fault or tr("{address} serves what was published.", address=release.address),
        about_robots and about_robots + sitemap_line(release.address),
    )


def _surprise(release: Release, upload: Upload, present: bytes | None) -> str:
    """Why the file that would be replaced may not be the one that the user has in mind."""
    if not present:
        return ""
    if is_code(present):
        raise SitemapError(
            tr("“{name}” on the site holds template or server code, and is never overwritten.", name=upload.name)
        )
    if upload.address not in release.served:
        if _document_in(present):
            return ""
        return tr("The “{name}” in that folder is not a sitemap that can be read.", name=upload.name)
    if release.served[upload.address] == digest_of(present):
        return ""
    return tr(
        "The “{name}” in that folder is not what {address} served for the review. The folder may be "
        "the wrong one, or a cache or a redirect stands in between.",
        name=upload.name,
        address=upload.address,
    )


def _document_in(data: bytes) -> Document | None:
    try:
        return loader.mapped(loader.load_bytes(data), ReadOptions()).document
    except SitemapError:
        return None


def _pages_in(files: Iterable[bytes | None]) -> Document:
    documents = [_document_in(data) for data in files if data]
    sitemaps = [document for document in documents if document and document.kind is Kind.URLSET]
    return joined([Document.of(Frame.blank()), *sitemaps])


def _faults(client: Client, release: Release, progress: Progress) -> Iterator[str]:
    for (_, address, data), part in in_stages(release.uploads[::-1], progress):
        try:
            download = client.download(address, part)
        except SitemapError as refusal:
            advice = tr(
                "Check that the folder is the one that serves this address, and that the web server may read it."
            )
            yield tr("{address} can't be fetched. {refusal} {advice}", address=address, refusal=refusal, advice=advice)
            continue
        if digest_of(download.data) != digest_of(data):
            if download.address == address:
                cause = tr("A cache may hold the old file, a plugin may make its own, or the folder is another site's.")
            else:
                cause = tr("It redirects to {address}.", address=download.address)
            yield tr("{address} serves something else. {cause}", address=address, cause=cause)
