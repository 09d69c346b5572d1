"""The language that an address names."""

from editor.model.values.language_codes import is_language_code

_LONGEST_CODE = len("zh-hant-tw")


def language_in(*names: str) -> str:
    """That of the first name that is a code such as `de` or `en-gb`, or '' if none is."""
    return next((name[:2] for name in names if len(name) <= _LONGEST_CODE and is_language_code(name)), "")


def unmarked_language(old: set[str], new: set[str]) -> str | None:
    """The language that one site names and the other doesn't, as when `/about` becomes `/en/about` beside `/de/`."""
    lost, gained = old - new, new - old
    if len(lost) == len(gained) == 1 and "" in lost | gained:
        return max(lost | gained)
    return None
