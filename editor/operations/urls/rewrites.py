"""Operations that rewrite URLs."""

import re
from collections.abc import Iterator
from dataclasses import replace
from fnmatch import fnmatchcase
from itertools import chain, filterfalse, islice
from typing import Literal
from urllib.parse import quote, unquote_plus

from editor.base.errors import SitemapError
from editor.base.patterns import lazy_pattern
from editor.base.progress import batches
from editor.base.translation import tr
from editor.base.words import quoted, shortened
from editor.model.change import Change
from editor.model.edits import replace_entries, replace_frame
from editor.model.entry import Entry, column, with_column
from editor.model.markup import as_value, escape
from editor.model.values import urls
from editor.model.values.page_key import decoded, with_letters_decoded, without_punycode
from editor.model.values.url_parameters import TRACKING
from editor.model.values.url_replacement import Replacement, replaced, replaced_by_letters
from editor.operations.operation import Operation, Outcome, Run
from editor.operations.scope import Scope
from editor.query.user_pattern import UserPattern

_FILE_NAME = lazy_pattern(r"\.(?=\d?[a-z])[a-z\d]{1,5}/*\Z", re.I)
_URL_PARTS = lazy_pattern(r"((?:(?:[a-zA-Z]+:)?//[^/?#]*)?)([^?#]*)(\?[^#]*)?(#.*)?", re.S)
_STYLESHEET = lazy_pattern(r"<\?xml-stylesheet[^<>]*>")
# Where an address begins in an extension or a stylesheet line. A namespace stands in none of these places.
_AFTER = "|".join(f"(?<={text})" for text in ("loc>", "license>", "[\"']>", "href=.", "href = .", "info=."))
_ADDRESS_START = rf"""[>"'](?=[\s/hH<])(?:{_AFTER})\s*+(?:<!\[CDATA\[\s*+)?"""


class FindAndReplace(Operation, tag="replace"):
    """Replaces text, or the matches of a regular expression, in URLs."""

    find: str
    replacement: str = ""
    pattern: bool = False
    match_case: bool = True

    def __post_init__(self) -> None:
        if not self.find:
            raise SitemapError(tr("Type the text to find."))
        self._compiled(self.find)

    @property
    def title(self) -> str:
        return tr("Replace {find}", find=quoted(self.find, 30))

    def plan(self, run: Run) -> Outcome:
        def new_locs() -> Iterator[str | None]:
            for locs in batches(run.values("loc"), run.progress):
                for old, new in zip(locs, self.replaced_in([loc or "" for loc in locs]), strict=True):
                    yield old if not old or new == old else as_value(new)

        return Outcome(run.setting("loc", new_locs()))

    def replaced_in(self, locs: list[str]) -> list[str]:
        """Replaces in each URL. Letters match whether percent-encoded or not. Typed % codes are tried as is first."""
        if self.match_case and not self.pattern and "%" not in "".join([self.find, *locs]):
            return [loc.replace(self.find, self.replacement) for loc in locs]
        letters = urls.readable(self.find) if self.pattern else with_letters_decoded(self.find)
        by_letters = self._search(letters, list(map(with_letters_decoded, locs)))
        as_typed = self._search(self.find, locs) if "%" in self.find else [[]] * len(locs)
        return [
            replaced(loc, exact) if exact else replaced_by_letters(loc, found)
            for loc, exact, found in zip(locs, as_typed, by_letters, strict=True)
        ]

    def _search(self, find: str, texts: list[str]) -> list[list[Replacement]]:
        template = self.replacement if self.pattern else self.replacement.replace("\\", "\\\\").replace("$", r"\x24")
        return list(self._compiled(find).replacements_in(texts, template))

    def _compiled(self, find: str) -> UserPattern:
        return UserPattern(find if self.pattern else re.escape(find), match_case=self.match_case)


class RenameFolder(Operation, tag="rename-folder"):
    """Renames a folder in the paths of the pages in it, and of the folder's own page."""

    old: str
    new: str

    def __post_init__(self) -> None:
        if not self.old.strip("/ "):
            raise SitemapError(tr("Give the folder to rename, such as /blog/."))
        if not self.new.strip() or re.search(r"[?#]|://", self.new):
            raise SitemapError(tr("Give the folder's new path alone, such as /news/."))

    @property
    def title(self) -> str:
        return tr("Rename the folder {folder}", folder=shortened(self.old, 40))

    def plan(self, run: Run) -> Outcome:
        def renamed(loc: str | None) -> str | None:
            url = urls.split(loc)
            names = url.path.split("/")[1:] if url else []
            if url is None or list(map(decoded, names[: len(old)])) != old:
                return loc
            return str(url._replace(path="/" + "/".join(new + names[len(old) :])))

        old = decoded(self.old.strip("/ ")).split("/")
        new = [quote(name, safe="%:@!$&'()*+,;=") for name in self.new.strip().split("/") if name]
        if list(map(decoded, new)) == old:
            return Outcome(Change())
        return Outcome(run.rewriting("loc", renamed))


class MoveSite(Operation, tag="move-site"):
    """Gives a site's addresses another scheme, host or base path, in extensions too."""

    old: str  # without a scheme it matches both http and https; '' stands for relative addresses
    new: str

    def __post_init__(self) -> None:
        if self.old and urls.site_address(self.old) is None:
            raise SitemapError(tr("{old} is not a web address.", old=quoted(self.old)))
        if urls.site_address(self.new) is None:
            raise SitemapError(tr("Give the new address, such as https://www.example.com."))

    @property
    def title(self) -> str:
        return tr("Move site to {new}", new=shortened(self._new, 40))

    @property
    def _new(self) -> str:
        return urls.site_address(self.new) or ""

    def plan(self, run: Run) -> Outcome:
        document = run.document
        if run.scope.is_every_page:
            run = replace(run, scope=Scope.these_rows(run.working.all_rows))  # the index moves with its pages
        entry_batches = (document.at(rows) for rows in batches(run.rows, run.progress))
        if any(column(document.entries, "extensions")):
            moved = (entry for batch in entry_batches for entry in self._moved(batch))
            change = replace_entries(document, run.rows, moved)
        else:
            change = run.setting("loc", (loc for batch in entry_batches for loc in self._moved_urls(batch)))
        files = {*column(document.at(run.rows), "file")} if self.old else ()  # a relative stylesheet stays relative
        for file in files:
            frame = document.files[file].frame
            head = _STYLESHEET.sub(lambda line: self._in_markup(line[0]), frame.head)
            change += replace_frame(document, file, replace(frame, head=head))
        return Outcome(change)

    def _moved_urls(self, entries: list[Entry]) -> list[str | None]:
        """The entries' URLs after the move. They are joined with NUL, which no text holds, so one search does all."""
        joined = "\0".join(["", *(loc or "" for loc in column(entries, "loc"))])
        moved = re.sub(rf"\0{self._old_base()}", "\0" + self._new.replace("\\", r"\\"), joined).split("\0")[1:]
        return [*moved] if all(moved) else [loc or entry.loc for loc, entry in zip(moved, entries, strict=True)]

    def _moved(self, entries: list[Entry]) -> list[Entry]:
        joined = "\0".join([run for entry in entries for run in entry.extensions])
        runs = iter(self._in_markup(joined).split("\0"))
        extensions = [tuple(islice(runs, len(own))) for own in column(entries, "extensions")]
        return with_column(with_column(entries, "loc", self._moved_urls(entries)), "extensions", extensions)

    def _in_markup(self, markup: str) -> str:
        # The split drops each old base, and keeps the markup that leads up to it as every second part.
        parts = re.split(rf"({_ADDRESS_START}){self._old_base()}", markup)
        new_base = escape(self._new)
        parts[1::2] = [lead + new_base for lead in parts[1::2]]
        return "".join(parts)

    def _old_base(self) -> str:
        """A pattern for the beginning of the addresses that move."""
        old, new = urls.split(urls.site_address(self.old)), urls.split(self._new)
        if old is None or new is None:
            return "(?=/(?!/))"
        scheme = old.scheme if "://" in self.old else "https?"
        port = "" if ":" in old.authority.rpartition("]")[2] else "(?::80|:443)?"
        ends = r"""(?=[/?#<\]"'\s\0]|\Z)"""
        # When a site moves into a folder of its own, addresses that are already in that folder stay.
        goes_deeper = len(decoded(new.path)) > len(decoded(old.path))
        arrived = f"(?!{new.scheme}://{_any_host(new)}{_any_path(new)}{ends})" if goes_deeper else ""
        # `//host/…` goes with either scheme, so only a new host or path concerns it.
        optional = "?" if (old.authority, old.path) != (new.authority, new.path) else ""
        return rf"{arrived}(?i:(?:{scheme}:){optional}//{_any_host(old)}){port}{_any_path(old)}{ends}"


def _any_host(url: urls.Url) -> str:
    """A pattern for the URL's host, in punycode or not."""
    spellings = dict.fromkeys([urls.in_punycode(url.authority), without_punycode(url.authority)])
    return f"(?:{'|'.join(map(re.escape, spellings))})"


def _any_path(url: urls.Url) -> str:
    """A pattern for the URL's path, with each letter percent-encoded or not."""
    patterns = []
    for character in re.findall(r"%[0-9A-F]{2}|.", decoded(url.path)):
        code = "".join(f"%{byte:02X}" for byte in character.encode())
        if decoded(code) == character:
            patterns.append(f"(?:{re.escape(character)}|(?i:{code}))")
        else:
            patterns.append(f"(?i:{re.escape(character)})")
    return "".join(patterns)


class TidyUrls(Operation, tag="tidy-urls"):
    """Evens out final slashes, and strips parameters, fragments and index files."""

    trailing_slash: Literal["keep", "add", "remove"] = "keep"
    tracking: bool = False
    parameters: list[str] = []  # noqa: RUF012 (a Struct copies an empty default)
    fragments: bool = False
    index_files: bool = False

    @property
    def title(self) -> str:
        return tr("Tidy URLs")

    def plan(self, run: Run) -> Outcome:
        locs = chain.from_iterable(batches(run.values("loc"), run.progress))
        return Outcome(run.setting("loc", (loc and (self._tidied(loc) or loc) for loc in locs)))

    def _tidied(self, loc: str) -> str:
        origin, path, query, fragment = next(_URL_PARTS.finditer(loc)).groups("")
        if not origin and not path.startswith("/"):
            return loc
        if self.index_files:
            path = urls.without_index_file(path)
        if self.trailing_slash == "add" and not path.endswith("/") and not _FILE_NAME.search(path):
            path += "/"
        elif self.trailing_slash == "remove" and path:
            path = path.rstrip("/") or "/"
        pairs = query[1:].split("&")
        if (kept := list(filterfalse(self._is_unwanted, pairs))) != pairs:
            query = "?" + "&".join(kept) if kept else ""
        return origin + path + query + ("" if self.fragments else fragment)

    def _is_unwanted(self, pair: str) -> bool:
        name = unquote_plus(pair.partition("=")[0])
        is_chosen = any(fnmatchcase(name.lower(), chosen.lower()) for chosen in self.parameters)
        return is_chosen or bool(self.tracking and TRACKING.fullmatch(name))
