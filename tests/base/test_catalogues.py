"""Every text of the program is in every catalogue. `python3 packaging/dev.py translations` brings them up to date."""

import ast
from pathlib import Path
from string import Formatter

import pytest
from babel.messages.catalog import Catalog
from catalogues import TRANSLATED, catalogue_of, compiled, faults_in, messages_in_the_source

from editor.base.translation import CATALOGUES


@pytest.mark.parametrize("code", TRANSLATED)
def test_a_catalogue_is_complete_and_compiled(code):
    catalogue = catalogue_of(code)
    assert list(faults_in(catalogue, messages_in_the_source())) == []
    assert compiled(catalogue) == (CATALOGUES / f"{code}.mo").read_bytes()


def test_each_kind_of_gap_is_found():
    template, catalogue = Catalog(), Catalog("ko")
    for text in ("Missing", "Empty", "Row {row}", ("{count} URL", "{count} URLs"), "Right"):
        template.add(text)
    for text, translation in {"Empty": "", "Row {row}": "{line}행", "Right": "맞음", "Old": "옛것"}.items():
        catalogue.add(text, translation)
    catalogue.add(("{count} URL", "{count} URLs"), ("URL 여러 개",))
    assert list(faults_in(catalogue, template)) == [
        "Not translated: Missing",
        "Not translated: Empty",
        "Other placeholders: Row {row}",
        "Other placeholders: {count} URL",
        "No longer used: Old",
    ]


def test_text_for_translation_is_literal_and_has_its_values():
    faults = []
    for path in (Path(__file__).parents[2] / "editor").rglob("*.py"):
        for call in ast.walk(ast.parse(path.read_text("utf-8"))):
            if isinstance(call, ast.Call) and (forms := {"tr": 1, "trn": 2}.get(getattr(call.func, "id", ""))):
                given = {keyword.arg for keyword in call.keywords}
                texts = [getattr(text, "value", None) for text in call.args[:forms]]
                if not all(isinstance(text, str) for text in texts):
                    faults.append((path.name, call.lineno))
                elif {name for text in texts for _, name, *_ in Formatter().parse(text) if name} | {
                    "count"
                } != given | {"count"}:
                    faults.append((path.name, texts))
    assert faults == []
