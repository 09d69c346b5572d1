"""The one pattern that cuts an entry into holes and the markup around them. Here the holes are in braces:

    <url><loc>{https://shop.test/}</loc><!--{ note }-->{<image:image>…</image:image>}</url>

The pattern is lax, since lxml has checked the text and the markup is parsed strictly later: see `skeletons.py`.
"""

import re

from editor.formats.common import limits
from editor.formats.xml.entry_reader import REMARK, is_own_namespace
from editor.formats.xml.tag_names import OWN_NAMES
from editor.model.frame import Frame
from editor.model.markup import BLANK_GAP, CDATA, COMMENT
from editor.model.protocol import FIELDS

TAG_END = r"(?:>|\s[^<>]*+(?<!/)>)"  # of a start tag, after its name
_SPACE = r"[ \t\r\n]*+"
_MOST_HOLES = 6  # beyond the bare values

# What a hole holds: a value, a comment's text, or a run of extensions.
_BARE_VALUE = r"[^< \t\r\n][^<]*+(?<![ \t\r\n\]>])"
_VALUE = r"(?<!<!--)(?:[^<]+(?<![ \t\r\n\]>])|(?=</))"  # without the end of its CDATA and the space after it
_COMMENT_TEXT = r"(?<=<!--)[^-]*+(?:-(?!-)[^-]*+)*+"

# An extension, after its prefix. Google's may hold elements, and any other must hold none.
_NESTING = "(?:image|video|news|PageMap|geo|codesearch)"
_INNER_TAG = rf"<[^/!?]|</(?!(?:[^:>]*+:|){_NESTING}[\s>])|{CDATA}|{COMMENT}"
_MOST_TAGS = 2 * (limits.MAX_DEPTH - 1)  # so that nothing nested deeper than the limit gets by
_TREE = rf"""{_NESTING}(?: xmlns[:a-z0-9]*+="[^"]*+"|)>[^<]*+(?:(?:{_INNER_TAG})[^<]*+){{0,{_MOST_TAGS}}}+</[^>]*+>"""
_LEAF = rf"(?!{'|'.join(OWN_NAMES)})[^>]*+>(?:(?<=/>)(?={_SPACE}<)|[^<]*+</[^>]*+>)"
_EXTENSION_NAMESPACE = r"http://www\.(?:google\.com/schemas/sitemap-[a-z]++/[0-9]\.[0-9]|w3\.org/1999/xhtml)"


def entry_pattern(frame: Frame) -> str:
    """The pattern's groups are the gap, then markup and hole in turn, the closing markup, and a trailing comment."""
    own, entry = re.escape(frame.prefix), re.escape(frame.prefix + frame.kind.entry_tag)
    start_tag, extension_start = f"<{entry}{TAG_END}", _extension_start(frame)

    # The markup before a hole closes the last element, or opens the entry, and then opens the next one.
    end_tag = rf"</(?!{entry}[\s>])[^>]*+>"
    empty_elements = rf"(?:<{own}[a-z]++ ?/>[^<]*+)*+"
    closing = rf"[^<]*+(?:(?:{end_tag}|{start_tag})[^<]*+|){empty_elements}"
    up_to_a_value = rf"<{own}[a-z]++{TAG_END}(?:(?=</)|{_SPACE}(?:<!\[CDATA\[{_SPACE}|)(?![<\]]))"
    opening = f"(?:(?={extension_start})|<!--|{up_to_a_value})"
    hole = f"(?>{_VALUE}|{_COMMENT_TEXT}|(?:{_SPACE}{extension_start}(?:{_TREE}|{_LEAF}))++)"
    any_holes = _up_to(_MOST_HOLES, f"({closing}{opening})({hole})")

    # Most entries begin with bare values. Cutting those takes half as long without all the alternatives.
    bare_values = _up_to(len(FIELDS), f"(<[^<]*+<{own}[lcp][a-z]*+>)({_BARE_VALUE})")
    nothing_more = f"(?=</[^<]*+</{entry}>)"
    whole_entry = f"(?={start_tag}){bare_values}(?:{nothing_more}|{any_holes})({closing}</{entry}>)"
    return f"({BLANK_GAP}){whole_entry}({REMARK}|)"


def _extension_start(frame: Frame) -> str:
    """A `<` and a prefix that isn't the sitemap's own. Without a prefix, an extension names its namespace."""
    ours = [re.escape(prefix) for prefix, uri in frame.namespaces.items() if is_own_namespace(uri, frame)]
    prefixed = rf"(?!(?:{'|'.join(ours)}):)[\w.-]++:"
    unprefixed = rf'(?=\w++(?: [a-z]++="[^"]*+")*? xmlns="(?!{re.escape(frame.namespace)}"){_EXTENSION_NAMESPACE}")'
    return f"<(?:{prefixed}|{unprefixed})"


def _up_to(most: int, pattern: str) -> str:
    """Matches the pattern up to `most` times. It is written out, since a repeated group keeps only its last match."""
    return f"(?:{pattern}" * most + "|)" * most
