"""A table of old and new addresses, as decisions about a move."""

from collections import defaultdict
from collections.abc import Container, Iterable, Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from editor.base.errors import SitemapError
from editor.base.translation import tr, trn
from editor.base.words import quoted
from editor.formats.file_format import Loaded
from editor.formats.redirects.table import GONE
from editor.formats.tables.table import Row, Table, is_address
from editor.model.pages.sites import made_absolute
from editor.model.values.page_key import page_key, page_keys, similar_page_key
from editor.moves.decisions import Decision, DecisionChange
from editor.moves.pairing.page import Page
from editor.moves.redirect_file import about_refusals
from editor.moves.redirects import Redirects
from editor.moves.site_move import SiteMove
from editor.operations.exchange.url_list import url_list_of

_WORDS_FOR_GONE = (GONE, f"{GONE} gone", "gone")
_NOWHERE = "/gone-for-good.invalid"


class ImportedDecisions(NamedTuple):
    """What a table decides, and what the user should know about how it was read."""

    change: DecisionChange
    notes: list[str]


class _Spellings:
    """Finds the page that an address means, though it was typed with another scheme, `www` or final slash."""

    def __init__(self, pages: Iterable[Page], known: Container[str]) -> None:
        self._known = known
        self._pages = defaultdict(list)
        for page in pages:
            self._pages[similar_page_key(page.key)].append(page)

    def meant_by(self, url: str) -> str:
        similar = [] if page_key(url) in self._known else self._pages.get(similar_page_key(url), [])
        return similar[0].url if len(similar) == 1 else url


def decisions_in(loaded: Loaded, move: SiteMove) -> ImportedDecisions:
    """A path on the left is on the old site, and one on the right is on the new. A row with 410 is gone for good."""

    def on_the_old_site(address: str) -> str:
        return old_pages.meant_by(made_absolute(address, move.old.site) or address)

    def on_the_new_site(address: str) -> str:
        return new_pages.meant_by(move.new.public_address(made_absolute(address, move.new.site) or address))

    def is_listed(address: str) -> bool:
        return page_key(on_the_old_site(address)) in known

    known = set(page_keys([*move.old.urls, *move.new.urls]))
    old_pages, new_pages = _Spellings(move.pairing.gone, known), _Spellings(move.pairing.new, known)
    if isinstance(loaded, Table):
        loaded = replace(loaded, rows=list(map(_with_an_address_for_gone, loaded.rows)))
    listed = url_list_of(loaded, is_listed)
    rows = [(on_the_old_site(old), None if new == _NOWHERE else on_the_new_site(new)) for old, new in listed.pairs]
    if not rows:
        raise SitemapError(tr("It has no pairs of an old and a new address. Give it two columns, such as from and to."))
    wanted = dict(rows)
    disputed = {source for source, target in rows if page_key(target) != page_key(wanted[source])}
    refused = dict.fromkeys(sorted(disputed), tr("The table gives it more than one target."))
    wanted = {source: target for source, target in wanted.items() if source not in disputed}
    refused |= Redirects.of({**move.plan().targets, **wanted}, set(page_keys(move.new.urls))).refused
    refused = {source: reason for source, reason in refused.items() if source in wanted or source in disputed}
    decisions: dict[str, Decision | None] = {
        page_key(source): move.decision(source, "redirect" if target else "gone", target or "")
        for source, target in wanted.items()
        if source not in refused
    }
    taken = trn("Took {count} decision.", "Took {count} decisions.", len(decisions))
    blank = sorted(set(map(on_the_old_site, listed.addresses)).difference(source for source, _ in rows))
    notes = [taken, *_about_overruled(decisions, move), *_about_blanks(blank), *about_refusals(refused)]
    return ImportedDecisions(DecisionChange(decisions, {}), [*notes, *_about_strangers(decisions, move)])


def _with_an_address_for_gone(row: Row) -> Row:
    """Makes a row of one address and 410 read like the others. WordPress's plugin has the code in a later column."""
    cells = [text.strip() for text in row]
    code = next((place for place, text in enumerate(cells) if text.lower() in _WORDS_FOR_GONE), None)
    places = [] if code is None else [place for place, text in enumerate(cells) if is_address(text)]
    if code is None or len(places) != 1 or (code > places[0] + 1 and cells[places[0] + 1]):
        return row
    cells[min(code, places[0] + 1)] = _NOWHERE
    return cells


def _about_strangers(decisions: dict[str, Decision | None], move: SiteMove) -> Iterator[str]:
    targets = {page_key(one.target) for one in decisions.values() if one and one.target and not one.was_listed}
    if count := len(targets.difference(decisions, page_keys(move.old.urls))):
        yield trn("{count} target is not in the new sitemap.", "{count} targets are not in the new sitemap.", count)


def _about_overruled(decisions: dict[str, Decision | None], move: SiteMove) -> Iterator[str]:
    if count := sum(move.decisions.pages.get(key, one) != one for key, one in decisions.items()):
        yield trn("{count} replaces an earlier decision.", "{count} replace earlier decisions.", count)


def _about_blanks(addresses: Sequence[str]) -> Iterator[str]:
    if addresses:
        yield trn(
            "{count} line has no target: {example}.",
            "{count} lines have no target, such as {example}.",
            len(addresses),
            example=quoted(addresses[0], 120),
        )
