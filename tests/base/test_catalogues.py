"""Every text of the program is in every catalogue. `python3 packaging/dev.py translations` brings them up to date."""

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
