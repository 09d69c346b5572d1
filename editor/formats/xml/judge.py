"""lxml decides whether text is well-formed XML. Entities and the network stay off."""

from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager

from lxml import etree

from editor.base.progress import Cancelled, Progress

# lxml needs the interpreter for each error that it reports, so beside a busy reader a damaged file takes it long.
_WORTH_A_THREAD = 2**25


class Damage(Exception):
    """The text needs repair: it is ill-formed, or well-formed in a way that hides entries."""

    def __init__(self, reason: str, line: int) -> None:
        super().__init__(reason)
        self.reason, self.line = reason, line


class _NoTree:
    def close(self) -> None:
        """A target that takes no events makes lxml check without building anything."""


@contextmanager
def judged_meanwhile(text: str, progress: Progress) -> Iterator[Progress]:
    """Checks the text, a long one while the caller reads it. If it is ill-formed, that verdict wins.

    lxml is several times quicker than the reader, and the Progress that is yielded stops a reader it has overruled.
    """
    with ThreadPoolExecutor(1) as pool:
        verdict = pool.submit(_first_fault, text.encode("utf-8", "surrogatepass"))

        def obey() -> None:
            if fault := verdict.result():
                raise Damage(*fault)

        def watching(fraction: float) -> None:
            if verdict.done():
                obey()
            progress(fraction)

        if len(text) < _WORTH_A_THREAD:
            obey()
        try:
            yield watching
        except Cancelled:
            raise
        except Exception:
            obey()
            raise
        obey()


def _first_fault(data: bytes) -> tuple[str, int] | None:
    """The message and line of the first fault. It isn't raised: a Future would keep the reader's frames alive."""
    parser = etree.XMLParser(  # type: ignore[call-overload]
        target=_NoTree(), encoding="utf-8", resolve_entities=False, no_network=True, huge_tree=True
    )
    try:
        etree.fromstring(data, parser)
    except etree.XMLSyntaxError as error:
        return error.msg, error.lineno or 1
    # Without a tree these raise nothing: an undeclared prefix, and an entity that an unread DTD might declare.
    for entry in parser.error_log:
        if entry.type_name == "WAR_UNDECLARED_ENTITY" or entry.level >= etree.ErrorLevels.ERROR:
            return entry.message, entry.line
    return None


def is_well_formed(data: bytes) -> bool:
    return _first_fault(data) is None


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
