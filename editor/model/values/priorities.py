"""Priority values. They stay text in an Entry, so that `0.80` and `high` survive."""

import re
from decimal import Decimal

from editor.base.patterns import lazy_pattern

DEFAULT = Decimal("0.5")
_DECIMAL = lazy_pattern(r"[+-]?(?:\d+\.?\d*|\.\d+)", re.A)


def number(text: str | None) -> Decimal | None:
    """The value of a decimal as the schema spells them, in range or not."""
    return Decimal(text) if text and _DECIMAL.fullmatch(text) else None


def valid(text: str | None) -> Decimal | None:
    value = number(text)
    return value if value is not None and 0 <= value <= 1 else None


def effective(text: str | None) -> Decimal | None:
    """What a search engine takes it for: 0.5 when unset, None when it isn't valid."""
    return valid(text) if text else DEFAULT


def with_point(text: str) -> str:
    """`0,8` as `0.8`. Anything else stays, and so does `1,000`, which may be a thousand."""
    pointed = text.replace(",", ".")
    return pointed if number(pointed) is not None and not re.fullmatch(r"[1-9]\d*,\d{3}", text) else text


def spelt(value: Decimal, places: int = 6) -> str:
    """A number brought into range and written cleanly: `0.3`, `0.25`, `1.0`."""
    whole, _, fraction = f"{round(min(max(Decimal(0), value), Decimal(1)), places):f}".partition(".")
    return f"{whole}.{fraction.rstrip('0') or '0'}"
