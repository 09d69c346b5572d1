"""A Watch follows one subject through a document's entries, and knows which of them each rule objects to."""

from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Sequence
from itertools import chain, compress
from typing import TypeVar, cast

from editor.checks.rules.rule import Context, Rule, Screen, Subject
from editor.model.entry import Entry, Part, column
from editor.model.extensions import Extensions, count_of, parse

T = TypeVar("T")


class Watch(ABC):
    """Asks the finders of the rules that read its subject. The Checker has one for each subject."""

    def __init__(self, subject: Subject, rules: Iterable[Rule]) -> None:
        self.subject = subject
        self.hits: dict[Rule, set[int]] = {rule: set() for rule in rules if subject in rule.finders}
        self._by_screen: dict[Screen | None, list[Rule]] = {}
        for rule in self.hits:
            screen = rule.screen if rule.screen and rule.screen.subject == subject else None
            self._by_screen.setdefault(screen, []).append(rule)

    @abstractmethod
    def add(self, entries: Sequence[Entry], context: Context) -> None: ...

    def remove(self, entries: Sequence[Entry]) -> None:
        for ids in filter(None, self.hits.values()):
            ids.difference_update(column(entries, "id"))

    def _screened(self, items: Collection[T], context: Context) -> Iterator[tuple[list[Rule], Collection[T]]]:
        """Each group of rules, with the items that their screen can't clear. Rules without one get them all."""
        for screen, rules in self._by_screen.items():
            yield rules, screen.suspects(items, context) if screen else items

    def _ask(self, rules: list[Rule], suspects: Collection[Entry | Extensions], context: Context) -> None:
        if suspects:
            for rule in rules:
                self.hits[rule].update(found.id for found in rule.finders[self.subject](suspects, context))


class EntryWatch(Watch):
    """Gives its rules whole entries."""

    def add(self, entries: Sequence[Entry], context: Context) -> None:
        for rules, suspects in self._screened(entries, context):
            self._ask(rules, suspects, context)


class ExtensionWatch(Watch):
    """Gives its rules the parsed extensions of entries, and counts news articles."""

    def __init__(self, subject: Subject, rules: Iterable[Rule]) -> None:
        super().__init__(subject, rules)
        self.news: Counter[int] = Counter()  # the articles in each file

    def add(self, entries: Sequence[Entry], context: Context) -> None:
        extended = list(compress(entries, column(entries, "extensions")))
        self.news.update(_files_of_articles(extended))
        for rules, suspects in self._screened(extended, context):
            self._ask(rules, [parse(entry, context.frame_of(entry)) for entry in suspects], context)

    def remove(self, entries: Sequence[Entry]) -> None:
        super().remove(entries)
        if self.news.total():
            self.news.subtract(_files_of_articles(entries))


class ValueWatch(Watch):
    """Gives its rules the values of one field, or the gaps. A value that many entries have is checked once."""

    def add(self, entries: Sequence[Entry], context: Context) -> None:
        values = self._values_of(entries)
        distinct: Collection[str | None] = values if self.subject == "loc" else set(values)  # URLs seldom repeat
        blanks = [] if all(distinct) else [blank for blank in ("", None) if blank in distinct]
        filled = list(filter(None, distinct)) if blanks else distinct
        for rules, suspects in self._screened(filled, context):
            for rule in rules:
                asked = blanks if rule.of_blanks else suspects
                if asked and (bad := set(rule.finders[self.subject](asked, context))):
                    self.hits[rule].update(compress(column(entries, "id"), map(bad.__contains__, values)))

    def _values_of(self, entries: Sequence[Entry]) -> list[str | None]:
        return list(column(entries, cast(Part, self.subject)))


class TallyWatch(ValueWatch):
    """Also counts each value, for the rules about a file in which all are the same."""

    def __init__(self, subject: Subject, rules: Iterable[Rule]) -> None:
        super().__init__(subject, rules)
        self.tally: Counter[str | None] = Counter()

    def add(self, entries: Sequence[Entry], context: Context) -> None:
        super().add(entries, context)
        self.tally.update(self._values_of(entries))

    def remove(self, entries: Sequence[Entry]) -> None:
        super().remove(entries)
        for value, amount in Counter(self._values_of(entries)).items():
            self.tally[value] -= amount
            if not self.tally[value]:
                del self.tally[value]


def _files_of_articles(entries: Sequence[Entry]) -> list[int]:
    """The file of each entry that is a news article."""
    if "news" not in "".join(chain.from_iterable(column(entries, "extensions"))):
        return []
    return [entry.file for entry in entries if count_of(entry, "news")]
