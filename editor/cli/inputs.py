"""How commands read their input, from the disk or from the web."""

from editor.base.errors import SitemapError
from editor.base.words import counted
from editor.cli.flags import Location
from editor.cli.notes import naming, say
from editor.files.file_opener import open_file
from editor.files.file_set import FileSet
from editor.formats.common.read_result import Misread, ReadOptions

_REPAIRS_LISTED = 20


def read(path: Location, options: ReadOptions, *, children: bool = False) -> FileSet:
    opened = read_quietly(path, options, children=children)
    for notice in opened.notices:
        say(f"{path}: {notice}")
    return opened


def read_quietly(path: Location, options: ReadOptions, *, children: bool) -> FileSet:
    with naming(path):
        return _fetch(path, options, children) if isinstance(path, str) else open_file(path, options, children=children)


def _fetch(address: str, options: ReadOptions, children: bool) -> FileSet:
    from editor.cli.prompts import connected
    from editor.web.discovery import open_address

    opened = connected(lambda client, progress: open_address(client, address, options, progress, children=children))
    if not children and len(opened.members) > 1:
        raise SitemapError(
            f"The site has {len(opened.members):,} sitemap files. Name one, such as {opened.members[0].label}."
        )
    return opened


def read_whole(path: Location, options: ReadOptions, *, children: bool = False) -> FileSet:
    """Reads like `read`, but refuses a file whose encoding is in doubt. For commands that write what they read."""
    opened = read(path, options, children=children)
    for member in opened.members:
        if member.reading.misread:
            raise SitemapError(about_misreading(member.label, member.reading.misread))
    return opened


def about_misreading(label: str, misread: Misread) -> str:
    return f"{label}: {misread.in_words} If that is right, add --encoding {misread.likely[0].lower()}."


def read_and_tell(path: Location, options: ReadOptions, *, children: bool = False) -> FileSet:
    """Reads files that are about to be rewritten, and lists their repairs: the first of each kind at least."""
    opened = read_whole(path, options, children=children)
    for member in opened.members:
        file, reading = member.label, member.reading
        kinds: set[str] = set()
        for number, repair in enumerate(reading.repairs):
            if number < _REPAIRS_LISTED or repair.kind not in kinds:
                say(f"{file}:{repair.line}: repair {repair.kind}: {repair.message}")
            kinds.add(repair.kind)
        if len(reading.repairs) > _REPAIRS_LISTED:
            say(f"{file}: {counted(len(reading.repairs), 'repair')} in all. `sitemap-cli check` lists them.")
    return opened
