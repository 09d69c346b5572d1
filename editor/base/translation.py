"""Text for people, in their language. Give whole sentences as literals, with `{names}` for what varies.

Text is English until `use_language` is called, which only the window does. Modules hold some text as constants, so it
must be called before they are imported.
"""

import gettext
import re
from pathlib import Path

CATALOGUES = Path(__file__).with_name("catalogues")
ENGLISH = "en"
LANGUAGES = {ENGLISH: "English", "ko": "한국어"}  # each named in its own language

_catalogue = gettext.NullTranslations()


def use_language(code: str) -> None:
    global _catalogue
    if code == ENGLISH:
        _catalogue = gettext.NullTranslations()
    else:
        with (CATALOGUES / f"{code}.mo").open("rb") as file:
            _catalogue = gettext.GNUTranslations(file)


def language() -> str:
    return _catalogue.info().get("language", ENGLISH)


def tr(message: str, /, **values: object) -> str:
    return _catalogue.gettext(message).format(**_with_thousands_separators(values))


def trn(singular: str, plural: str, count: int, /, **values: object) -> str:
    """The form that suits `count`, which the text may hold as `{count}`."""
    return _catalogue.ngettext(singular, plural, count).format(**_with_thousands_separators({"count": count, **values}))


def without_mnemonic(text: str) -> str:
    """`&File` gives `File`, and `파일(&F)` gives `파일`."""
    return re.sub(r"\(&\w\)|&(.)", r"\1", text)


def _with_thousands_separators(values: dict[str, object]) -> dict[str, object]:
    return {name: f"{value:,}" if isinstance(value, int) else value for name, value in values.items()}
