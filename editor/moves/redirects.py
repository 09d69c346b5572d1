"""Which redirects may be made. Chains are flattened, and what would do harm is refused."""

from collections.abc import Collection, Mapping
from typing import NamedTuple, Self

from editor.base.translation import tr
from editor.model.values import urls
from editor.model.values.page_key import page_key

Targets = Mapping[str, str | None]  # by the old URL. None is for a page that is gone for good.


class Redirects(NamedTuple):
    """Redirects that each arrive in one hop, and the reasons for those that were refused."""

    targets: dict[str, str | None]
    refused: dict[str, str]

    @classmethod
    def of(cls, wanted: Targets, existing: Collection[str]) -> Self:
        """`existing` has the page keys of the new site. Of two redirects from one page, the later counts."""
        refused: dict[str, str] = {}
        allowed: dict[str, tuple[str, str | None]] = {}
        for source, target in wanted.items():
            if not urls.origin_of(source) or (target and not urls.origin_of(target)):
                refused[source] = tr("It is not a full URL, or its target isn't.")
            elif "#" in source:
                refused[source] = tr("A server never sees what follows a #.")
            elif (key := _key_of_the_request(source)) in existing or page_key(source) in existing:
                refused[source] = tr("The page still exists.")
            else:
                allowed[key] = source, target
        ends = _ends_of({key: target for key, (_, target) in allowed.items()})
        refused |= {source: tr("It leads into a loop.") for key, (source, _) in allowed.items() if key not in ends}
        return cls({source: ends[key] for key, (source, _) in allowed.items() if key in ends}, refused)


def _key_of_the_request(url: str) -> str:
    return page_key(url.partition("#")[0].removesuffix("?"))


def _ends_of(targets: Targets) -> dict[str, str | None]:
    """Where each chain ends. A page that leads into a loop is left out."""
    ends: dict[str, str | None] = {}
    looping: set[str] = set()
    for start in targets:
        trail: dict[str, None] = {}
        key, end = start, None
        while key in targets and key not in ends and key not in looping and key not in trail:
            trail[key], end = None, targets[key]
            key = _key_of_the_request(end or "")
        if key in trail or key in looping:
            looping.update(trail)
        else:
            ends |= dict.fromkeys(trail, ends.get(key, end))
    return ends
