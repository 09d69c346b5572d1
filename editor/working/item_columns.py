"""How many images, videos and news items each row has, and its languages."""

from collections.abc import Sequence
from functools import partial

from editor.base.progress import Progress, no_progress
from editor.model.entry import Entry
from editor.model.extensions import items
from editor.model.extensions.elements import links_of
from editor.model.extensions.item_kinds import ITEM_KINDS, ItemKind
from editor.model.values.language_codes import X_DEFAULT
from editor.working.derived_columns import DerivedColumns, Form


def _counts(kind: ItemKind, entries: Sequence[Entry]) -> list[int]:
    return [items.count_in(entry, kind) if entry.extensions else 0 for entry in entries]


def _codes(entries: Sequence[Entry]) -> list[tuple[str, ...]]:
    shared: dict[tuple[str, ...], tuple[str, ...]] = {}
    found = (tuple(link.code for link in links_of(entry)) if _has_links(entry) else () for entry in entries)
    return [shared.setdefault(codes, codes) for codes in found]


def _has_links(entry: Entry) -> bool:
    return bool(entry.extensions) and any("hreflang" in run for run in entry.extensions)


_COUNTS = {name: Form(partial(_counts, kind)) for name, kind in ITEM_KINDS.items()}
_CODES = Form(_codes)


class ItemColumns(DerivedColumns):
    """What the tabs above the table count."""

    def counts(self, kind: ItemKind, progress: Progress = no_progress) -> list[int]:
        return self._column(_COUNTS[kind.name], progress)

    def languages(self, progress: Progress = no_progress) -> list[str]:
        """The codes of all language links, in the order and the spelling of their first use. x-default is last."""
        spellings: dict[str, str] = {}
        for codes in dict.fromkeys(self._column(_CODES, progress)):
            for code in codes:
                spellings.setdefault(code.lower(), code)
        return sorted(spellings.values(), key=lambda code: code.lower() == X_DEFAULT)
