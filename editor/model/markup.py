"""The XML syntax that reading, repairing and editing share."""

import re
from collections.abc import Callable, Iterator

from editor.base.patterns import lazy_pattern

SPACE = " \t\r\n"  # to XML, a no-break space is text
BYTE_ORDER_MARK = "\ufeff"
NAME = r"[^\W0-9][\w.:-]*+"
ATTRIBUTES = rf"""(?:[ \t\r\n]++{NAME}[ \t\r\n]*+=[ \t\r\n]*+(?:"[^"<]*+"|'[^'<]*+'))*+[ \t\r\n]*+"""
COMMENT = r"<!--[^-]*+(?:-(?!->)[^-]*+)*+-->"
CDATA = r"<!\[CDATA\[[^\]]*+(?:\](?!\]>)[^\]]*+)*+\]\]>"
INSTRUCTION = r"<\?(?s:.*?)\?>"
BLANK_GAP = rf"[ \t\r\n]*+(?:(?:{COMMENT}|<\?[^<>]*+(?<=\?)>)[ \t\r\n]*+)*+"  # may stand between entries
TAG = rf"<(?P<end>/)?(?P<name>{NAME})(?P<attributes>{ATTRIBUTES})(?P<empty>/)?>"

TOKEN = lazy_pattern(rf"{TAG}|(?P<remark>{COMMENT}|{INSTRUCTION})|(?P<text>(?:[^<]++|{CDATA})++)")

# What may stand before the root. A DOCTYPE with an internal subset doesn't match.
PROLOG = rf"(?:{BYTE_ORDER_MARK})?(?:[ \t\r\n]++|{COMMENT}|(?>{INSTRUCTION})|<!DOCTYPE[^>\[]*+>)*+"
ROOT = lazy_pattern(f"{PROLOG}(?P<tag>{TAG})")
ATTRIBUTE = lazy_pattern(rf"""\s*+(?P<name>{NAME})\s*=\s*(?P<quote>["'])(?P<value>.*?)(?P=quote)""", re.S)
FORBIDDEN = lazy_pattern("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")

_ESCAPES = {"&": "&amp;", "<": "&lt;", ">": "&gt;", "'": "&apos;", '"': "&quot;", "\r": "&#13;"}
_CHARACTERS = {escape: character for character, escape in _ESCAPES.items()}
_SPELT = lazy_pattern(rf"(&[#\w]+;|{CDATA}|{COMMENT}|{INSTRUCTION})")


def escape(value: str) -> str:
    for character, spelt in _ESCAPES.items():
        if character in value:
            value = value.replace(character, spelt)
    return value


def unescape(content: str) -> str:
    """The text that well-formed content without child elements stands for."""
    if "\r" in content:
        content = content.replace("\r\n", "\n").replace("\r", "\n")
    if "<" not in content and content.count("&") == content.count("&amp;"):
        return content.replace("&amp;", "&")
    parts = _SPELT.split(content)
    meanings = {spelt: _text_of(spelt) for spelt in set(parts[1::2])}
    parts[1::2] = [meanings[spelt] for spelt in parts[1::2]]
    return "".join(parts)


def _text_of(spelt: str) -> str:
    if spelt.startswith("&#"):
        return chr(int(spelt[3:-1], 16) if spelt[2] == "x" else int(spelt[2:-1]))
    if spelt.startswith("&"):
        return _CHARACTERS.get(spelt, spelt)
    return spelt[9:-3] if spelt.startswith("<![") else ""


def as_value(text: str) -> str | None:
    """Typed or imported text as a field holds it: trimmed, writable as XML, absent when blank."""
    return FORBIDDEN.sub("", text).strip(SPACE) or None


def byte_length(text: str) -> int:
    return len(text) if text.isascii() else len(text.encode())


def declared_namespaces(tag: str) -> dict[str, str]:
    """Prefix -> namespace for the declarations in a start tag. The default namespace has the prefix ''."""
    if "xmlns" not in tag:
        return {}
    return {
        attribute["name"][6:]: unescape(attribute["value"])
        for attribute in ATTRIBUTE.finditer(tag)
        if attribute["name"].partition(":")[0] == "xmlns"
    }


def with_attribute(tag: str, name: str, value: str) -> str:
    """A start tag with one attribute set."""
    for attribute in ATTRIBUTE.finditer(tag):
        if attribute["name"] == name:
            return tag[: attribute.start("value")] + escape(value) + tag[attribute.end("value") :]
    end = len(tag.rstrip("/>" + SPACE))
    return f'{tag[:end]} {name}="{escape(value)}"{tag[end:]}'


def with_namespace(tag: str, prefix: str, namespace: str) -> str:
    return with_attribute(tag, f"xmlns:{prefix}" if prefix else "xmlns", namespace)


def uses_prefix(text: str, prefix: str) -> bool:
    """Whether an element or an attribute has the prefix. Text that merely looks like one counts too."""
    return f"{prefix}:" in text and bool(re.search(rf"[<\s]{re.escape(prefix)}:[\w.-]+[\s/>=]", text))


def nodes(fragment: str) -> Iterator[str]:
    """The whole elements, comments and texts that a well-formed fragment consists of."""
    depth = start = 0
    for token in TOKEN.finditer(fragment):
        if token["name"] and not token["empty"]:
            depth += -1 if token["end"] else 1
        if not depth:
            yield fragment[start : token.end()]
            start = token.end()


def without_nodes(fragment: str, is_unwanted: Callable[[str], object]) -> str:
    """Removes the unwanted nodes, each with the white space before it, so that no blank line is left."""
    kept = ""
    for node in nodes(fragment):
        if is_unwanted(node):
            trailing_space = node[len(node.rstrip(SPACE)) :]
            kept = kept.rstrip(SPACE) + trailing_space
        else:
            kept += node
    return kept


def is_text(node: str) -> bool:
    return not node.startswith("<") or node.startswith("<![")


def tag_name(node: str) -> str:
    """The name of an element, prefix included; '' for any other node."""
    token = TOKEN.match(node)
    return (token and token["name"]) or ""


def split_space(text: str) -> tuple[str, str, str]:
    """Leading white space, what is between, trailing white space."""
    start = len(text) - len(text.lstrip(SPACE))
    end = max(start, len(text.rstrip(SPACE)))
    return text[:start], text[start:end], text[end:]


def last_line_break(space: str) -> str:
    """White space from its last line break on: the indentation without the blank lines before it."""
    start = space.rfind("\n")
    if start < 0:
        return space
    return space[start - 1 :] if space.endswith("\r", 0, start) else space[start:]


def line_end_of(text: str) -> str:
    """The line end that a text uses, going by its beginning."""
    return "\r\n" if "\r\n" in text[:4096] else "\n"
