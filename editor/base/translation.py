"""Text for people, in their language. Give whole sentences as literals, with `{names}` for what varies."""

import gettext

_catalogue = gettext.translation("sitemap-editor", fallback=True)


def tr(message: str, **values: object) -> str:
    return _catalogue.gettext(message).format(**_spelt(values))


def trn(singular: str, plural: str, count: int, **values: object) -> str:
    """The form that suits `count`, which the text may hold as `{count}`."""
    return _catalogue.ngettext(singular, plural, count).format(**_spelt({"count": count, **values}))


def _spelt(values: dict[str, object]) -> dict[str, object]:
    return {name: f"{value:,}" if isinstance(value, int) else value for name, value in values.items()}
