"""lxml decides whether text is well-formed XML. Entities and the network stay off."""

from lxml import etree


class Damage(Exception):
    """The text needs repair: it is ill-formed, or well-formed in a way that hides entries."""

    def __init__(self, reason: str, line: int) -> None:
        super().__init__(reason)
        self.reason, self.line = reason, line


class _NoTree:
    def close(self) -> None:
        """A target that takes no events makes lxml check without building anything."""


def check_well_formed(text: str) -> None:
    parser = etree.XMLParser(  # type: ignore[call-overload]
        target=_NoTree(), encoding="utf-8", resolve_entities=False, no_network=True, huge_tree=True
    )
    try:
        etree.fromstring(text.encode("utf-8", "surrogatepass"), parser)
    except etree.XMLSyntaxError as error:
        raise Damage(error.msg, error.lineno or 1) from error
    # Without a tree these raise nothing: an undeclared prefix, and an entity that an unread DTD might declare.
    for entry in parser.error_log:
        if entry.type_name == "WAR_UNDECLARED_ENTITY" or entry.level >= etree.ErrorLevels.ERROR:
            raise Damage(entry.message, entry.line)


def is_namespace(text: str) -> bool:
    try:
        etree.Element(f"{{{text}}}any")
    except ValueError:
        return False
    return True


def parse_tree(text: str) -> etree._Element:
    if "<!ENTITY" in text and (doctype := text.find("<!DOCTYPE")) >= 0:
        raise Damage("The file declares entities of its own.", text.count("\n", 0, doctype) + 1)
    parser = etree.XMLParser(encoding="utf-8", resolve_entities=False, no_network=True)
    try:
        return etree.fromstring(text.encode("utf-8", "surrogatepass"), parser)
    except etree.XMLSyntaxError as error:
        raise Damage(error.msg, error.lineno or 1) from error
