"""Subject checks. Each checks one subject in a document's entries, and records which entries each rule flags."""

from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Sequence
from itertools import chain
from typing import Any, TypeVar, cast

from editor.checks.rules.rule import Context, Prefilter, Rule, Subject
from editor.model.entry import Entry, Part, column
from editor.model.extensions.elements import news_among, parse

T = TypeVar("T")


class SubjectCheck(ABC):
    """Runs the finders of the rules that read its subject. The Checker has one for each subject."""

    def __init__(self, subject: Subject, rules: Iterable[Rule]) -> None:
        self.subject = subject
        self.hits: dict[Rule, set[int]] = {rule: set() for rule in rules if subject in rule.finders}
        self._by_prefilter: dict[Prefilter | None, list[Rule]] = {}
        for rule in (rule for rule in self.hits if not rule.of_blanks):
            prefilter = next((prefilter for prefilter in rule.prefilters if prefilter.subject == subject), None)
            self._by_prefilter.setdefault(prefilter, []).append(rule)

    @abstractmethod
    def add(self, entries: Sequence[Entry], context: Context) -> None: ...

    def remove(self, entries: Sequence[Entry]) -> None:
        for ids in filter(None, self.hits.values()):
            ids.difference_update(column(entries, "id"))

    def _objections(self, items: Collection[T], context: Context) -> Iterator[tuple[Rule, Iterable[T]]]:
        """Yields each rule with the items that it objects to. A rule without a prefilter is given all the items."""
        for prefilter, rules in self._by_prefilter.items():
            suspects = prefilter.suspects(items, context) if prefilter else items
            if not suspects:
                continue
            if not prefilter or not prefilter.kinds:
                yield from self._ask(rules, suspects, context)
                continue
            kinds = list(prefilter.kinds(suspects, context))
            samples = dict(zip(kinds, suspects, strict=True))
            kind_of = {sample: kind for kind, sample in samples.items()}
            for rule, found in self._ask(rules, samples.values(), context):
                if faulty_kinds := {kind_of[sample] for sample in found}:
                    yield rule, [item for item, kind in zip(suspects, kinds, strict=True) if kind in faulty_kinds]

    def _ask(self, rules: list[Rule], items: Collection[Any], context: Context) -> Iterator[tuple[Rule, Iterable[Any]]]:
        return ((rule, rule.finders[self.subject](items, context)) for rule in rules)


class EntryCheck(SubjectCheck):
    """Gives its rules whole entries."""

    def add(self, entries: Sequence[Entry], context: Context) -> None:
        for rule, found in self._objections(entries, context):
            self.hits[rule].update(column(found, "id"))


class ExtensionCheck(EntryCheck):
    """Gives its rules the parsed extensions of entries, and counts news articles."""

    def __init__(self, subject: Subject, rules: Iterable[Rule]) -> None:
        super().__init__(subject, rules)
        self.news: Counter[int] = Counter()  # the articles in each file

    def add(self, entries: Sequence[Entry], context: Context) -> None:
        if extended := [entry for entry in entries if entry.extensions]:
            self.news.update(column(news_among(extended), "file"))
            super().add(extended, context)

    def remove(self, entries: Sequence[Entry]) -> None:
        super().remove(entries)
        if self.news.total():
            self.news.subtract(column(news_among(entries), "file"))

    def _ask(self, rules: list[Rule], items: Collection[Any], context: Context) -> Iterator[tuple[Rule, Iterable[Any]]]:
        parsed = [parse(entry, context.frame_of(entry)) for entry in items]
        return ((rule, [one.entry for one in found]) for rule, found in super()._ask(rules, parsed, context))


class ValueCheck(SubjectCheck):
    """Gives its rules the values of one field, or the gaps. A value that many entries have is checked once."""

    def add(self, entries: Sequence[Entry], context: Context) -> None:
        values = self._values_of(entries)
        distinct: Collection[str | None] = values if self.subject == "loc" else set(values)  # URLs seldom repeat
        blanks = [] if all(distinct) else [blank for blank in ("", None) if blank in distinct]
        filled = list(filter(None, distinct)) if blanks else distinct
        of_blanks = [rule for rule in self.hits if rule.of_blanks and blanks]
        for rule, found in chain(self._ask(of_blanks, blanks, context), self._objections(filled, context)):
            if bad := set(found):
                self.hits[rule].update([entry.id for entry, value in zip(entries, values, strict=True) if value in bad])

    def _values_of(self, entries: Sequence[Entry]) -> list[str | None]:
        return list(column(entries, cast(Part, self.subject)))


class TallyCheck(ValueCheck):
    """Also counts the entries that have one given value, for the rules about all values being the same."""

    def __init__(self, subject: Subject, rules: Iterable[Rule]) -> None:
        super().__init__(subject, rules)
        self._counted: str | None = None
        self._count = 0

    def count_of(self, value: str, entries: Sequence[Entry]) -> int:
        """How many of the document's entries have this value. The count is kept current until another is asked for."""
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
