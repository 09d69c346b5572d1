"""lxml decides whether text is well-formed XML. Entities and the network stay off."""

from lxml import etree

from editor.base.progress import Progress, no_progress
from editor.base.translation import tr
from editor.formats.common.utf8_text import line_at

_BLOCK = 2**18


class Damage(Exception):
    """The text needs repair: it is ill-formed, or well-formed in a way that hides entries."""

    def __init__(self, reason: str, line: int) -> None:
        super().__init__(reason)
        self.reason, self.line = reason, line


class _NoTree:
    def close(self) -> None:
        """A target that takes no events makes lxml check without building anything."""


def require_well_formed(data: bytes, progress: Progress = no_progress) -> None:
    parser = etree.XMLParser(  # type: ignore[call-overload]
        target=_NoTree(), encoding="utf-8", resolve_entities=False, no_network=True, huge_tree=True
    )
    try:
        for start in range(0, len(data), _BLOCK):
            progress(start / len(data))
            parser.feed(data[start : start + _BLOCK])
        parser.close()
    except etree.XMLSyntaxError as error:
        raise Damage(error.msg, error.lineno or 1) from None
    # Without a tree these raise nothing: an undeclared prefix, and an entity that an unread DTD might declare.
    for entry in parser.feed_error_log:
        if entry.type_name == "WAR_UNDECLARED_ENTITY" or entry.level >= etree.ErrorLevels.ERROR:
            raise Damage(entry.message, entry.line)


def is_well_formed(data: bytes) -> bool:
    try:
        require_well_formed(data)
    except Damage:
        return False
    return True


def is_namespace(text: str) -> bool:
    try:
        etree.Element(f"{{{text}}}any")
    except ValueError:
        return False
    return True


def parse_tree(data: bytes) -> etree._Element:
    if b"<!ENTITY" in data and (doctype := data.find(b"<!DOCTYPE")) >= 0:
        raise Damage(tr("The file declares entities of its own."), line_at(data, doctype))
    parser = etree.XMLParser(encoding="utf-8", resolve_entities=False, no_network=True)
    try:
        return etree.fromstring(data, parser)
    except etree.XMLSyntaxError as error:
        raise Damage(error.msg, error.lineno or 1) from error
