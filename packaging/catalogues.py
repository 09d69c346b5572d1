"""Brings each language's catalogue up to date with the source, compiles it, and says what is left to translate."""

import ast
import sys
from collections.abc import Iterator
from io import BytesIO
from operator import attrgetter
from pathlib import Path
from string import Formatter

from babel.messages.catalog import Catalog, Message
from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po, write_po

from editor.base.translation import CATALOGUES, ENGLISH, LANGUAGES

SOURCE = Path(__file__).resolve().parent.parent / "editor"
TRANSLATED = [code for code in LANGUAGES if code != ENGLISH]
_FORMS = {"tr": 1, "trn": 2}


def messages_in_the_source() -> Catalog:
    template = Catalog()
    for path in sorted(SOURCE.rglob("*.py")):
        calls = [node for node in ast.walk(ast.parse(path.read_bytes())) if isinstance(node, ast.Call)]
        for call in sorted(calls, key=attrgetter("lineno", "col_offset")):
            if forms := _FORMS.get(ast.unparse(call.func)):
                texts = tuple(map(ast.literal_eval, call.args[:forms]))  # it refuses text that isn't a literal
                template.add(texts if forms > 1 else texts[0], locations=[(path.relative_to(SOURCE).as_posix(), 0)])
    return template


def catalogue_of(code: str) -> Catalog:
    if not (path := CATALOGUES / f"{code}.po").exists():
        return Catalog(code, project="Sitemap Editor", header_comment="", fuzzy=False)
    with path.open("rb") as file:
        return read_po(file)


def compiled(catalogue: Catalog) -> bytes:
    write_mo(data := BytesIO(), catalogue)
    return data.getvalue()


def faults_in(catalogue: Catalog, template: Catalog) -> Iterator[str]:
    for wanted in (message for message in template if message.id):
        english = _forms(wanted.id)
        found = catalogue.get(english[0])
        if found is None or found.fuzzy or _forms(found.id) != english or not all(_forms(found.string)):
            yield f"Not translated: {english[0]}"
        elif _placeholders(_forms(found.string)[-1]) != _placeholders(english[-1]):
            yield f"Other placeholders: {english[0]}"
        elif any(not _placeholders(form) <= _placeholders(english[-1]) for form in _forms(found.string)):
            yield f"An unknown placeholder: {english[0]}"
    yield from (f"No longer used: {message.id}" for message in catalogue if _is_unused(message, template))


def _is_unused(message: Message, template: Catalog) -> bool:
    return bool(message.id) and _forms(message.id)[0] not in template


def _forms(text: str | tuple[str, ...] | list[str] | None) -> tuple[str, ...]:
    return (text or "",) if text is None or isinstance(text, str) else tuple(text)


def _placeholders(text: str) -> set[str]:
    return {name for _, name, _, _ in Formatter().parse(text) if name is not None}


def main() -> int:
    template, faults = messages_in_the_source(), []
    for code in TRANSLATED:
        catalogue = catalogue_of(code)
        catalogue.update(template, no_fuzzy_matching=True, update_creation_date=False)
        with (CATALOGUES / f"{code}.po").open("wb") as file:
            write_po(file, catalogue, width=120, ignore_obsolete=True, include_lineno=False)
        (CATALOGUES / f"{code}.mo").write_bytes(compiled(catalogue_of(code)))
        faults += [f"{code}: {fault}" for fault in faults_in(catalogue, template)]
    print(*faults, f"Left to do: {len(faults):,}", sep="\n")
    return int(bool(faults))


if __name__ == "__main__":
    sys.exit(main())
