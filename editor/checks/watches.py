"""A Watch follows one subject through a document's entries, and knows which of them each rule objects to."""

from collections import Counter
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from itertools import compress
from typing import Literal, Protocol

from editor.checks.rule import Context, Rule, Subject
from editor.checks.rules import extension_rules
from editor.model.entry import Entry, column
from editor.model.extensions import Extensions, count_of
from editor.model.protocol import Field

Hits = Mapping[Rule, set[int]]  # the ids of the entries that break each rule
Screen = Callable[[Iterable[str | None], Context], set[str]]


class Watch(Protocol):
    subject: Subject

    @property
    def hits(self) -> Hits: ...

    def add(self, entries: Sequence[Entry], context: Context) -> None: ...

    def remove(self, entries: Sequence[Entry]) -> None: ...


class _Asking:
    """Asks the rules' own finders."""

    def __init__(self, subject: Subject, rules: Iterable[Rule]) -> None:
        self.subject = subject
        self.hits: Hits = {rule: set() for rule in rules if subject in rule.finders}

    def remove(self, entries: Sequence[Entry]) -> None:
        for ids in filter(None, self.hits.values()):
            ids.difference_update(column(entries, "id"))

    def _ask(self, suspects: Collection[Entry | Extensions], context: Context) -> None:
        for rule, ids in self.hits.items() if suspects else ():
            ids.update(found.id for found in rule.finders[self.subject](suspects, context))


class EntryWatch(_Asking):
    def __init__(
        self, subject: Subject, rules: Iterable[Rule], suspects: Callable[[Sequence[Entry], Context], Sequence[Entry]]
    ) -> None:
        super().__init__(subject, rules)
        self._suspects = suspects

    def add(self, entries: Sequence[Entry], context: Context) -> None:
        self._ask(self._suspects(entries, context), context)


class ExtensionWatch(_Asking):
    def __init__(self, rules: Iterable[Rule]) -> None:
        super().__init__("extensions", rules)
        self.news: Counter[int] = Counter()  # the articles in each file

    def add(self, entries: Sequence[Entry], context: Context) -> None:
        found = extension_rules.suspects(entries, context)
        self.news.update(one.entry.file for one in found if count_of(one.entry, "news"))
        self._ask(found, context)

    def remove(self, entries: Sequence[Entry]) -> None:
        super().remove(entries)
        if self.news.total():
            self.news.subtract(entry.file for entry in entries if count_of(entry, "news"))


class ValueWatch(_Asking):
    """Each distinct value is checked once, and only if the screen can't clear it."""

    def __init__(self, part: Field | Literal["gap"], rules: Iterable[Rule], screen: Screen | None = None) -> None:
        super().__init__(part, rules)
        self._part, self._screen = part, screen

    def add(self, entries: Sequence[Entry], context: Context) -> None:
        values = list(column(entries, self._part))
        distinct = self._distinct(values)
        suspects = self._screen(distinct, context) if self._screen else set(filter(None, distinct))
        blanks = () if all(distinct) else [blank for blank in ("", None) if blank in distinct]
        for rule, ids in self.hits.items():
            asked = blanks if rule.of_blanks else suspects
            if asked and (bad := set(rule.finders[self.subject](asked, context))):
                ids.update(compress(column(entries, "id"), map(bad.__contains__, values)))

    def _distinct(self, values: list[str | None]) -> Collection[str | None]:
        return values if self._part == "loc" else set(values)


class TallyWatch(ValueWatch):
    """Also counts each value, for the rules about a file in which all are the same."""

    def __init__(self, field: Field, rules: Iterable[Rule], screen: Screen | None = None) -> None:
        super().__init__(field, rules, screen)
        self.tally: Counter[str | None] = Counter()

    def remove(self, entries: Sequence[Entry]) -> None:
        super().remove(entries)
        for value, amount in Counter(column(entries, self._part)).items():
            self.tally[value] -= amount
            if not self.tally[value]:
                del self.tally[value]

    def _distinct(self, values: list[str | None]) -> Collection[str | None]:
        self.tally.update(values)
        return set(values)
