"""The words of paths and titles, in any script. No list of words is used, so no language is favoured."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import chain

from editor.base.patterns import lazy_pattern

Words = tuple[str, ...]

_LONGEST_TEXT = 300
_STEM_LENGTH = 6
_FEWEST_TITLES = 3
# Not \w, which would cut Hindi and Thai words at their vowel signs. The signs of `C++` and `C#` are part of them.
_WORD = lazy_pattern(
    r"[^\x00-/:-@\[-`{-\xbf\u2000-\u2bff\u3000-\u3004\u3008-\u3020\u30fb\ud800-\udfff]++(?:[+#]++(?!\w))?"
)
_CAMEL_HUMP = lazy_pattern(r"(?<=[a-z]{2})(?=[A-Z][a-z])")
_ACCENTED = lazy_pattern(r"[\xe0-\u024f\u1e00-\u1eff]|(?<=i)\u0307")
# Thai, Lao, Khmer, Japanese and Chinese have no spaces, and Korean joins its particles and compounds.
_UNSPACED = lazy_pattern(r"([\u0e00-\u0eff\u1780-\u17ff\u3040-\u9fff\uac00-\ud7a3]+)")
_TITLE_DIVIDER = lazy_pattern(r" [-–—|·•»:]{1,2} |\|")


def words_in(text: str) -> Words:
    """Without case and accents, so that `Café-Crème` and `cafe creme` have the same."""
    text = text[:_LONGEST_TEXT].lower()
    if not text.isascii():
        text = _ACCENTED.sub(_without_accents, unicodedata.normalize("NFKC", text).casefold())
    return tuple(_WORD.findall(text))


def _without_accents(letter: re.Match[str]) -> str:
    return "".join(part for part in unicodedata.normalize("NFD", letter[0]) if not unicodedata.combining(part))


def apart_at_capitals(name: str) -> str:
    """`Red-Shoes` for `RedShoes`."""
    return name if name.islower() else _CAMEL_HUMP.sub("-", name)


def terms_of(words: Iterable[str]) -> set[str]:
    return set(chain.from_iterable(map(_terms_of_a_word, words)))


def is_a_phrase(words: Sequence[str]) -> bool:
    """Whether there is enough of it to be more than a common label, such as `api` or `page-2`."""
    return len(terms_of(word for word in words if len(word) > 1 and not word.isdigit())) > 1


@lru_cache(maxsize=2**17)
def _terms_of_a_word(word: str) -> tuple[str, ...]:
    """What its other forms have too: its start, or each two neighbouring letters in a script without spaces."""
    terms = []
    for place, part in enumerate(_UNSPACED.split(word)):
        if place % 2:
            terms += [part[at : at + 2] for at in range(len(part) - 1)] or [part]
        elif any(map(str.isdigit, part)) or len(part) <= 3:
            terms.append(part)
        else:
            terms.append(part.removesuffix("s")[:_STEM_LENGTH])
    return tuple(filter(None, terms))


def without_the_site_name(titles: Sequence[str]) -> list[str]:
    """The titles without a first or last part that many of them share, as in `Roses | The Garden Shop`."""
    divided = [_TITLE_DIVIDER.split(title) for title in titles]
    ends = Counter(end for parts in divided if len(parts) > 1 for end in (parts[0], parts[-1]))
    least = max(_FEWEST_TITLES, sum(map(bool, titles)) / 3)
    site_names = {end for end, count in ends.items() if count >= least}
    if not site_names:
        return list(titles)
    return [" – ".join(part for part in parts if part not in site_names) or parts[0] for parts in divided]
