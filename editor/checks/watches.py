"""A Watch follows one subject through a document's entries, and knows which of them each rule objects to."""

from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Sequence
from itertools import chain, compress
from typing import Any, TypeVar, cast

from editor.checks.rules.rule import Context, Rule, Screen, Subject
from editor.model.entry import Entry, Part, column
from editor.model.extensions import news_among, parse

T = TypeVar("T")


class Watch(ABC):
    """Asks the finders of the rules that read its subject. The Checker has one for each subject."""

    def __init__(self, subject: Subject, rules: Iterable[Rule]) -> None:
        self.subject = subject
        self.hits: dict[Rule, set[int]] = {rule: set() for rule in rules if subject in rule.finders}
        self._by_screen: dict[Screen | None, list[Rule]] = {}
        for rule in (rule for rule in self.hits if not rule.of_blanks):
            screen = next((screen for screen in rule.screens if screen.subject == subject), None)
            self._by_screen.setdefault(screen, []).append(rule)

    @abstractmethod
    def add(self, entries: Sequence[Entry], context: Context) -> None: ...

    def remove(self, entries: Sequence[Entry]) -> None:
        for ids in filter(None, self.hits.values()):
            ids.difference_update(column(entries, "id"))

    def _objections(self, items: Collection[T], context: Context) -> Iterator[tuple[Rule, Iterable[T]]]:
        """Each rule with the items that it objects to. A rule without a screen is asked about them all."""
        for screen, rules in self._by_screen.items():
            suspects = screen.suspects(items, context) if screen else items
            if not suspects:
                continue
            if not screen or not screen.kinds:
                yield from self._ask(rules, suspects, context)
                continue
            kinds = list(screen.kinds(suspects, context))
            samples = dict(zip(kinds, suspects, strict=True))
            kind_of = {sample: kind for kind, sample in samples.items()}
            for rule, found in self._ask(rules, samples.values(), context):
                if faulty_kinds := set(map(kind_of.__getitem__, found)):
                    yield rule, compress(suspects, map(faulty_kinds.__contains__, kinds))

    def _ask(self, rules: list[Rule], items: Collection[Any], context: Context) -> Iterator[tuple[Rule, Iterable[Any]]]:
        return ((rule, rule.finders[self.subject](items, context)) for rule in rules)


class EntryWatch(Watch):
    """Gives its rules whole entries."""

    def add(self, entries: Sequence[Entry], context: Context) -> None:
        for rule, found in self._objections(entries, context):
            self.hits[rule].update(column(found, "id"))


class ExtensionWatch(EntryWatch):
    """Gives its rules the parsed extensions of entries, and counts news articles."""

    def __init__(self, subject: Subject, rules: Iterable[Rule]) -> None:
        super().__init__(subject, rules)
        self.news: Counter[int] = Counter()  # the articles in each file

    def add(self, entries: Sequence[Entry], context: Context) -> None:
        if extended := list(compress(entries, column(entries, "extensions"))):
            self.news.update(column(news_among(extended), "file"))
            super().add(extended, context)

    def remove(self, entries: Sequence[Entry]) -> None:
        super().remove(entries)
        if self.news.total():
            self.news.subtract(column(news_among(entries), "file"))

    def _ask(self, rules: list[Rule], items: Collection[Any], context: Context) -> Iterator[tuple[Rule, Iterable[Any]]]:
        parsed = [parse(entry, context.frame_of(entry)) for entry in items]
        return ((rule, [one.entry for one in found]) for rule, found in super()._ask(rules, parsed, context))


class ValueWatch(Watch):
    """Gives its rules the values of one field, or the gaps. A value that many entries have is checked once."""

    def add(self, entries: Sequence[Entry], context: Context) -> None:
        values = self._values_of(entries)
        distinct: Collection[str | None] = values if self.subject == "loc" else set(values)  # URLs seldom repeat
        blanks = [] if all(distinct) else [blank for blank in ("", None) if blank in distinct]
        filled = list(filter(None, distinct)) if blanks else distinct
        of_blanks = [rule for rule in self.hits if rule.of_blanks and blanks]
        for rule, found in chain(self._ask(of_blanks, blanks, context), self._objections(filled, context)):
            if bad := set(found):
                self.hits[rule].update(compress(column(entries, "id"), map(bad.__contains__, values)))

    def _values_of(self, entries: Sequence[Entry]) -> list[str | None]:
        return list(column(entries, cast(Part, self.subject)))


class TallyWatch(ValueWatch):
    """Also counts one value, for the rules about a file in which all are the same."""

    def __init__(self, subject: Subject, rules: Iterable[Rule]) -> None:
        super().__init__(subject, rules)
        self._counted: str | None = None
        self._count = 0

    def count_of(self, value: str, entries: Sequence[Entry]) -> int:
        """How many of all the entries have it. The count is kept current until another value is asked about."""
        if value != self._counted:
            self._counted, self._count = value, self._values_of(entries).count(value)
        return self._count

    def add(self, entries: Sequence[Entry], context: Context) -> None:
        super().add(entries, context)
        if self._counted:
            self._count += self._values_of(entries).count(self._counted)

    def remove(self, entries: Sequence[Entry]) -> None:
        super().remove(entries)
        if self._counted:
            self._count -= self._values_of(entries).count(self._counted)
