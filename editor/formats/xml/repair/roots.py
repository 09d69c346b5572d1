"""One root element around all the entries, which declares every prefix that they use."""

import re
from collections.abc import Iterator
from urllib.parse import quote

from editor.base.patterns import lazy_pattern
from editor.base.translation import tr
from editor.formats.xml.judge import is_namespace
from editor.formats.xml.loose_urls import loose_urls
from editor.formats.xml.repair.patches import BLANK, Patch, Source, Tag
from editor.formats.xml.tag_names import ENTRY_NAMES, ROOT_NAMES, meant
from editor.model.markup import ATTRIBUTES, BYTE_ORDER_MARK, NAME, declared_namespaces, with_namespace
from editor.model.protocol import NAMESPACE, USUAL_NAMESPACES, Kind
from editor.model.values.urls import ends_like_a_sitemap

_PROLOG = lazy_pattern(rf"{BYTE_ORDER_MARK}?(?:[{BLANK}]++|<\?[^<>]*+>)*+")
_PREFIX = lazy_pattern(r"<([^\W\d][\w.-]*+):|\s([^\W\d][\w.-]*+):[\w.-]++\s*+=(?=[^<>]{0,4000}+>)")
_DECLARED = lazy_pattern(r"""xmlns:([\w.-]++)\s*=\s*["']([^"'<>&]++)["']""")
_NAMESPACE = lazy_pattern(r"""xmlns(?::[\w.-]++)?\s*+=\s*+(["'])((?:(?!\1)[^<])*+)\1""")
_LOC = lazy_pattern(r"[<:]loc>")
_MAY_BE_MISSING = tr("Entries may be missing.")


def one_root(source: Source) -> Iterator[Patch]:
    markup = source.markup
    start = next(_PROLOG.finditer(markup)).end()
    end = max(start, len(markup.rstrip(BLANK)))
    tags = _root_tags(source, start)
    starts = [tag for tag in tags if not tag.is_end]
    name = source.prefix + _kind(source, starts).value
    root = _merged_root(name, starts, source.prefix)
    if not tags or tags[0].start > start or tags[0].is_end:
        missing = tr(
            "<{name}> was missing at the start and was added. {may_be_missing}",
            name=name,
            may_be_missing=_MAY_BE_MISSING,
        )
        yield Patch(start, start, root + source.newline, "cut-off", missing)
        yield from _fragment(source, start, end, tr("The remains of a cut-off entry were removed."))
    elif (first := tags.pop(0)).text != root:
        if first.is_empty and first.end >= end:
            return
        yield Patch(
            first.start,
            first.end,
            root,
            "root",
            tr("The root element was made to fit its entries, as <{name}>.", name=name),
        )
    if not tags or tags[-1].end < end or not tags[-1].is_end:
        if any(tag.is_end for tag in tags):
            yield Patch(end, end, f"{source.newline}</{name}>")
        else:
            missing = tr(
                "The file ends without </{name}>: it may be cut off, even within its last value. {may_be_missing}",
                name=name,
                may_be_missing=_MAY_BE_MISSING,
            )
            yield Patch(end, end, f"{source.newline}</{name}>", "cut-off", missing)
    elif (last := tags.pop()).name != name:
        name_start = last.start + len("</")
        yield Patch(
            name_start,
            name_start + len(last.name),
            name,
            "root",
            tr("</{name}> was changed to </{other_name}>.", name=last.name, other_name=name),
        )
    yield from _inner_roots(source, tags, end)


def _inner_roots(source: Source, tags: list[Tag], end: int) -> Iterator[Patch]:
    root_start = re.compile(rf"<{source.names(ROOT_NAMES)}")
    for tag, following in zip(tags, [*(tag.start for tag in tags[1:]), end], strict=False):
        message = tr(
            "A <{end}{name}> among the entries was removed, so that they form one list.",
            end="/" if tag.is_end else "",
            name=tag.name,
        )
        is_rootless = tag.is_end and not root_start.match(source.markup, following)
        if is_rootless and _LOC.search(source.markup, tag.end, following):
            message = tr(
                "Entries follow </{name}>, and were kept. Check them: "
                "they may be the tail of an older, longer file that this one was written over.",
                name=tag.name,
            )
        yield source.removal(tag.start, tag.end, "root", message)
        if tag.is_end:
            yield from _fragment(source, tag.end, following, tr("Text after the end of a sitemap was removed."))


def _root_tags(source: Source, start: int) -> list[Tag]:
    """The start and end tags of every root. An unknown first tag counts as a misspelt root."""
    names = source.names(ROOT_NAMES)
    first = source.tag_at(start)
    if first and not first.is_end and not re.fullmatch(source.names(), first.name):
        names += f"|{re.escape(first.name)}(?![\\w.:-])"
    found = (source.tag_at(match.start()) for match in re.finditer(f"</?(?:{names})", source.markup))
    return [tag for tag in found if tag]


def _kind(source: Source, roots: list[Tag]) -> Kind:
    """The file's kind. An index stays an index unless it lists nearly only pages; otherwise any <url> means pages."""
    named = Kind((roots and meant(roots[0].name.rpartition(":")[2], ROOT_NAMES)) or Kind.URLSET.value)
    pages, sitemaps = (
        len(re.findall(rf"<{source.names([kind.entry_tag])}{ATTRIBUTES}>", source.markup))
        for kind in (Kind.URLSET, Kind.INDEX)
    )
    if named is Kind.INDEX:
        found = re.finditer(rf"<{source.names(['loc'])}>\s*+([^<\s]*+)", source.markup)
        locs = (source.text_of(match, 1) for match in found)
        if max(sitemaps, sum(map(ends_like_a_sitemap, locs))) * 4 >= pages + sitemaps:
            return Kind.INDEX
    if pages:
        return Kind.URLSET
    return Kind.INDEX if sitemaps else named


def _merged_root(name: str, roots: list[Tag], prefix: str) -> str:
    if not roots:
        return with_namespace(f"<{name}>", prefix[:-1], NAMESPACE)
    attributes = roots[0].text.removeprefix(f"<{roots[0].name}").removesuffix(">").removesuffix("/")
    root = f"<{name}{attributes}>"
    declared = declared_namespaces(root)
    for other in roots[1:]:
        for other_prefix, namespace in declared_namespaces(other.text).items():
            if other_prefix not in declared and len(declared) < 100:
                root = with_namespace(root, other_prefix, namespace)
                declared[other_prefix] = namespace
    return root


def _fragment(source: Source, start: int, end: int, message: str) -> Iterator[Patch]:
    """Removes what precedes the next entry, unless a whole URL is in it."""
    entry = re.compile(rf"<{source.names((*ENTRY_NAMES, 'loc'))}|</?{source.names(ROOT_NAMES)}|\Z")
    end = next(entry.finditer(source.markup, start, end)).start()
    start, end = source.content_start(start, end), source.content_end(start, end)
    fragment = source.markup[start:end]
    leads_an_entry = fragment.startswith("<") and not re.search(rf"</{source.names(ENTRY_NAMES)}|<\?|<script", fragment)
    holds_url = any(loose_urls(re.sub(rf"<{NAME}:[^<>]*>[^<]*|<[^<>]*>", "\n", fragment)))
    if fragment and not holds_url and not leads_an_entry:
        yield source.removal(start, end, "text-outside-root", message)


def inner_declarations(source: Source) -> Iterator[Patch]:
    if "?" in source.markup:
        start = next(_PROLOG.finditer(source.markup)).end()
        for match in re.compile(r"<\?(?i:xml)(?![\w-])[^<>]*+>").finditer(source.markup, start):
            begins = match.start() - 1 if source.markup.endswith(BYTE_ORDER_MARK, 0, match.start()) else match.start()
            yield source.removal(begins, match.end(), "declaration", tr("A second XML declaration was removed."))


def malformed_namespaces(source: Source) -> Iterator[Patch]:
    for match in _NAMESPACE.finditer(source.markup):
        namespace = source.text_of(match, 2)
        if namespace and not is_namespace(namespace):
            mended = "".join(namespace.split())
            mended = mended if is_namespace(mended) else quote(mended, safe="")
            yield Patch(
                *match.span(2), mended, "namespace", tr("A namespace held characters that an address can't have.")
            )


def undeclared_prefixes(source: Source) -> Iterator[Patch]:
    root = source.root()
    if not root:
        return
    tag = root.text
    used = {match[match.lastindex or 0] for match in _PREFIX.finditer(source.markup)}
    missing = sorted(used - {"xml", "xmlns", *declared_namespaces(tag)})[:100]
    declared = {match[1]: source.text_of(match, 2) for match in _DECLARED.finditer(source.markup)}
    known = {source.prefix[:-1]: NAMESPACE} | USUAL_NAMESPACES | declared
    for prefix in missing:
        tag = with_namespace(tag, prefix, known.get(prefix, f"urn:undeclared:{prefix}"))
    if missing:
        message = tr(
            "The root now declares the prefixes that were used without a namespace: {names}.", names=", ".join(missing)
        )
        yield Patch(root.start, root.end, tag, "undeclared-prefix", message)
