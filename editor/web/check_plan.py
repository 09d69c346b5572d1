"""Which pages a live check will ask, and of which hosts. This needs no network."""

from collections import Counter
from collections.abc import Iterable

from editor.base.translation import tr, trn
from editor.model.entry import Entry
from editor.model.extensions.elements import links_of
from editor.model.values import urls
from editor.model.values.page_key import page_key
from editor.site.page_store import PageStore
from editor.site.verdict import STATE_TITLES, UNDECIDED, State, verdict_of

_HOSTS_NAMED = 8


def to_check(locs: Iterable[str | None], known: PageStore) -> list[str]:
    """The pages to request, each once: those not asked yet, then those whose verdict was undecided."""
    first_spellings: dict[str, str] = {}
    for loc in filter(None, locs):
        if urls.origin_of(loc):
            first_spellings.setdefault(page_key(loc), loc)
    verdicts = {loc: known.verdict_of(loc) for loc in first_spellings.values()}
    again = [loc for loc, verdict in verdicts.items() if verdict and verdict.state in UNDECIDED]
    return [loc for loc, verdict in verdicts.items() if verdict is None] + again


def alternates_of(entries: Iterable[Entry]) -> list[str]:
    """The addresses of the entries' language versions, which are requested too."""
    return list(dict.fromkeys(href for entry in entries if entry.extensions for _, href in links_of(entry)))


def announcement(pages: list[str], most_named: int | None = _HOSTS_NAMED) -> str:
    hosts = Counter(map(urls.host_name, pages))
    named = hosts.most_common(most_named)
    names = ", ".join(trn("{host} ({count} page)", "{host} ({count} pages)", count, host=host) for host, count in named)
    if others := len(hosts) - len(named):
        names = trn("{names} and {count} more host", "{names} and {count} more hosts", others, names=names)
    return tr(
        "This will contact {names}, and any host that a page redirects to or names as its canonical.", names=names
    )


def wanting_a_login(pages: PageStore) -> str | None:
    """The origin whose every page asked for a password."""
    codes: dict[str | None, set[int | None]] = {}
    for page in pages:
        codes.setdefault(urls.origin_of(page.url), set()).add(verdict_of(page).code)
    return next((origin for origin, seen in codes.items() if seen - {None} == {401}), None)


def summary(states: Counter[State]) -> str:
    parts = [f"{title}: {states[state]:,}." for state, title in STATE_TITLES.items() if states[state]]
    return " ".join([trn("Checked {count} page.", "Checked {count} pages.", states.total()), *parts])
