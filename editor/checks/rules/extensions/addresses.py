"""Makes a rule for pages' URLs cover the addresses of their images, videos and language alternates too."""

from collections.abc import Collection, Iterator
from dataclasses import replace

from editor.checks.rules.extensions.prefilter import PLAIN_EXTENSIONS
from editor.checks.rules.rule import Context, Fix, Rule
from editor.model.entry import Entry
from editor.model.extensions.edits import readdressed
from editor.model.extensions.elements import Extensions, parse
from editor.model.severity import Severity
from editor.model.values import urls
from editor.model.values.mojibake import is_garbled

# Rules that don't cover extensions. Media may be on another site. The other rules here either have a counterpart
# for extensions, or come from the schema for `loc`.
_FOR_PAGES_ALONE = ("url-other-site", "url-missing", "url-not-absolute", "url-unreadable-character", "url-too-short")


def covering_extensions(rule: Rule) -> Rule:
    def find(found: Collection[Extensions], context: Context) -> Iterator[Extensions]:
        return (extensions for extensions in found if _faulty_among(extensions, rule, context))

    if "loc" not in rule.finders or rule.severity is Severity.NOTE or rule.name in _FOR_PAGES_ALONE:
        return rule
    return replace(
        rule,
        finders={**rule.finders, "extensions": find},
        prefilters=(*rule.prefilters, PLAIN_EXTENSIONS),
        fixes=tuple(_covering_extensions(fix, rule) for fix in rule.fixes),
    )


def faulty_addresses(entry: Entry, rule: Rule, context: Context) -> list[str]:
    """The addresses in the entry's extensions that a rule for URLs objects to."""
    if not entry.extensions or "loc" not in rule.finders:
        return []
    return _faulty_among(parse(entry, context.frame_of(entry)), rule, context)


def _faulty_among(extensions: Extensions, rule: Rule, context: Context) -> list[str]:
    return list(dict.fromkeys(rule.finders["loc"](extensions.absolute_addresses, context)))


def _covering_extensions(fix: Fix, rule: Rule) -> Fix:
    """Extends a fix to mend each address in extensions as if it were a page's URL. An image never deletes a row."""

    def has_a_faulty_url(entry: Entry, context: Context) -> bool:
        return bool(entry.loc and list(rule.finders["loc"]([entry.loc], context)))

    def mend(entry: Entry, context: Context) -> Entry | None:
        assert fix.mend
        result = fix.mend(entry, context) if has_a_faulty_url(entry, context) else entry
        if result is None:
            return None
        faulty = (address for address in faulty_addresses(result, rule, context) if not is_garbled(address))
        pages = {address: fix.mend(entry._replace(loc=address, extensions=()), context) for address in faulty}
        mended = {address: page.loc for address, page in pages.items() if page and page.loc != address}
        return readdressed(result, context.frame_of(result), mended.get) if mended else result

    def needs_a_person(entry: Entry, context: Context) -> bool:
        addresses = faulty_addresses(entry, rule, context)
        if not fix.safe and any(_is_another_hosts(address, entry) for address in addresses):
            return True
        pages = [entry._replace(loc=address) for address in addresses]
        pages += [entry] if has_a_faulty_url(entry, context) else []
        return any(fix.needs_a_person(page, context) for page in pages) if fix.needs_a_person else False

    return replace(fix, mend=mend, needs_a_person=needs_a_person)


def _is_another_hosts(address: str, entry: Entry) -> bool:
    """Whether the address is on another public host than the entry.

    A CDN or a player may need exactly what looks like a fault, such as a double slash or `#t=30`.
    """
    host = urls.host_of(address)
    return host != urls.host_of(entry.loc) and not urls.is_local(host)
