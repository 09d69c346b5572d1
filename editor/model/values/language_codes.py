"""The codes that say which language, and perhaps which country, an alternate is for."""

import re
from functools import lru_cache

from editor.base.patterns import lazy_pattern

X_DEFAULT = "x-default"  # the version for everyone else
# Countries' codes that are often written for their languages.
LANGUAGE_OF_COUNTRY = {"jp": "ja", "cn": "zh", "cz": "cs", "dk": "da", "gr": "el", "ua": "uk"}
# The language registry also has regions that are no country, which Google ignores.
_CODE = lazy_pattern(r"[a-z]{2}(?:-[a-z]{4})?(?:-(?!uk|eu|ez|un|aa|zz|q[m-z]|x)[a-z]{2})?", re.I | re.A)


@lru_cache(maxsize=1024)
def is_language_code(code: str) -> bool:
    if not _CODE.fullmatch(code):
        return code.lower() == X_DEFAULT
    from langcodes import tag_is_valid

    return tag_is_valid(code)
