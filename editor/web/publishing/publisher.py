"""Publishing a Release, confirming it, and taking it back."""

from collections.abc import Iterator
from contextlib import suppress
from typing import NamedTuple

from editor.formats.saving import PartlyWritten, is_code
from editor.formats.unpacking import unpack
from editor.model.words import counted
from editor.model.work import Cancelled, Progress, Refusal, in_stages, stage, unobserved
from editor.web.client import Client
from editor.web.indexnow import changed_pages
from editor.web.publishing.destination import Destination
from editor.web.publishing.history import History, Publication
from editor.web.publishing.release import Release
from editor.web.publishing.stores import Store
from editor.web.robots import fetch_robots, sitemap_line


class Confirmation(NamedTuple):
    is_served: bool
    message: str
    about_robots: str  # '' if robots.txt names the sitemap


def publish(release: Release, store: Store, destination: Destination, progress: Progress) -> str:
    """The files that it replaces are kept first. Those that are the same already are left alone."""
    files = {upload.name: upload.data for upload in release.uploads}
    present = {name: store.read(name, part) for name, part in in_stages(files, stage(progress, 0, 0.3))}
    due = {name: data for name, data in files.items() if data != present[name]}
    if not due:
        return f"{destination} has these files already, so nothing was uploaded."
    for name in due:
        if is_code(present[name] or b""):
            raise Refusal(f"“{name}” on the site holds template or server code, and is never overwritten.")
    history, pages = History(release.address), changed_pages(release.differences or ())
    publication = history.add(str(destination), {name: present[name] for name in due}, pages)
    try:
        store.put(due, stage(progress, 0.3, 1))
    except PartlyWritten as failure:
        raise Refusal(f"{failure} Publish again, or roll back.") from failure
    except (Refusal, Cancelled):
        history.drop(publication)
        raise
    history.trim()
    with suppress(Refusal):  # it is published, whatever becomes of this note
        history.note_changed(pages)
    return f"Published {counted(len(due), 'file')} to {destination}."


def roll_back(publication: Publication, store: Store, progress: Progress) -> str:
    """Files that it added go last, when no index lists them any more."""
    history = History(publication.address)
    restored = history.replaced_by(publication)
    store.put(restored, progress)
    added = [name for name, existed in reversed(publication.files.items()) if not existed]
    for name in added:
        if store.read(name, unobserved) is not None:
            store.remove(name)
    history.drop(publication)
    history.note_changed(publication.pages)
    said = f"The site is as it was before {publication.when}: put back {counted(len(restored), 'file')}"
    return said + (f", and removed {len(added):,}." if added else ".")


def confirm(client: Client, release: Release, progress: Progress) -> Confirmation:
    fault = next(_faults(client, release, progress), "")
    robots = fetch_robots(client, release.address)
    if robots.trouble:
        about_robots = f"robots.txt could not be read. {robots.trouble} It should have this line: "
    else:
        about_robots = "" if robots.names(release.address) else "robots.txt does not name the sitemap. Add this line: "
    return Confirmation(
        not fault,
        fault or f"{release.address} serves what was published.",
        about_robots and about_robots + sitemap_line(release.address),
    )


def _faults(client: Client, release: Release, progress: Progress) -> Iterator[str]:
    for (_, address, data), part in in_stages(release.uploads[::-1], progress):
        try:
            served = unpack(client.download(address, part).data).data
        except Refusal as refusal:
            yield f"{address} can't be fetched. {refusal} Check that the folder is the one that serves this address."
        else:
            if served != unpack(data).data:
                yield (
                    f"{address} serves something else. "
                    "A cache may hold the old file, a plugin may make its own, or the folder is another site's."
                )
