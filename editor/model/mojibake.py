"""Text in UTF-8 that was read in another encoding, such as `cafÃ©` for `café`, and the way back."""

import re
from collections.abc import Mapping
from functools import lru_cache

from editor.model.markup import FORBIDDEN

_RUN = re.compile(r"[^\x00-\x7f]+")
_BEYOND_REPAIR = re.compile("\ufffd|[\x80-\x9f]|[ÂÃ][\xa0-\xbfŒœŠšŸŽž€]|â€")
# Western programs read each byte as in Latin-1, Windows-1252 or ISO 8859-15, which never give one letter to two bytes.
_WESTERN_BYTES = [
    {ord(letter): byte for byte in range(0x80, 0x100) for letter in bytes([byte]).decode(encoding, "ignore")}
    for encoding in ("windows-1252", "iso-8859-15")
]
_UNLIKE_A_WORD = "ÂÃÄÅÎÏÐÑ"  # as the first of two characters. Other pairs, such as the Czech `Úš`, are real.


def garbled_runs(text: str, encoding: str) -> dict[str, str]:
    """What each run of characters outside ASCII stands for, if this text was UTF-8 but for a few stray bytes.

    One such byte makes a whole file pass for another encoding. The stray bytes themselves are taken as Windows-1252.
    """
    as_bytes = {run: run.encode(encoding, "replace") for run in set(_RUN.findall(text))}
    in_utf8 = {run: meant for run, data in as_bytes.items() if (meant := _from_utf8(data))}
    if len(in_utf8) * 2 < len(as_bytes):
        return {}
    meanings = {run: in_utf8.get(run) or data.decode("windows-1252", "replace") for run, data in as_bytes.items()}
    garbled = {run: meant for run, meant in meanings.items() if run != meant}
    trimmed = {run.strip(): meant for run, meant in garbled.items() if run.strip()}  # as a table's cell has them
    return trimmed | garbled


def restored(text: str, known: Mapping[str, str]) -> str:
    """The text as it was meant, going by its file's `garbled_runs`, or else by what Western programs do."""
    return text if text.isascii() else _RUN.sub(lambda run: known.get(run[0]) or _from_western(run[0]), text)


def is_garbled(text: str, known: Mapping[str, str]) -> bool:
    return not text.isascii() and (bool(_BEYOND_REPAIR.search(text)) or restored(text, known) != text)


@lru_cache(maxsize=4096)
def _from_western(run: str) -> str:
    if not "Â" <= run[0] <= "ô" or (len(run) == 2 and run[0] not in _UNLIKE_A_WORD):
        return run
    for bytes_by_letter in _WESTERN_BYTES:
        as_latin1 = run.translate(bytes_by_letter)
        if max(as_latin1) <= "\xff" and (meant := _from_utf8(as_latin1.encode("latin-1"))):
            return meant
    return run


def _from_utf8(data: bytes) -> str | None:
    try:
        text = data.decode()
    except UnicodeDecodeError:
        return None
    return None if FORBIDDEN.search(text) else text
