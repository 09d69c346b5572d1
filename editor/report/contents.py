"""What a report says, whatever its subject and its format."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import datetime
from typing import NamedTuple

from editor.base.translation import tr
from editor.base.version import VERSION
from editor.model.severity import Severity
from editor.report.topics import Topic

FIRST_STEPS = 3


class Figure(NamedTuple):
    """One of the large numbers at the top of a report."""

    number: int
    meaning: str
    severity: Severity | None = None


class Step(NamedTuple):
    """One thing to do first."""

    title: str
    advice: str


@dataclass(frozen=True)
class Report:
    """The report on a sitemap, an audit or a move."""

    kind: str
    subject: str
    source: str  # the file or files that it is about
    verdict: str
    figures: Sequence[Figure]
    parts: Mapping[str, Sequence[Topic]]  # by their headings
    first_steps: Sequence[Step]
    caveats: Sequence[str] = ()  # what the reader must know before trusting the verdict
    remarks: Sequence[str] = ()
    changes: Sequence[str] = ()  # since the last audit, in sentences
    charts: Mapping[str, Mapping[str, int]] = field(default_factory=dict)

    @property
    def subtitle(self) -> str:
        return f"{self.source} · {datetime.now().astimezone():%Y-%m-%d}"

    @property
    def credit(self) -> str:
        return tr("Made with Sitemap Editor {version}.", version=VERSION)

    @property
    def topics(self) -> list[Topic]:
        """The problems, the gravest first, and then what is fixed."""
        return gravest_first(topic for topics in self.parts.values() for topic in topics)

    @property
    def problems(self) -> list[Topic]:
        return [topic for topic in self.topics if topic.severity is not None]


def gravest_first(topics: Iterable[Topic]) -> list[Topic]:
    return sorted(topics, key=lambda topic: (topic.severity is None, -(topic.severity or 0)))


def total_of(topics: Iterable[Topic], severity: Severity) -> int:
    return sum(topic.size for topic in topics if topic.severity is severity)


def steps_for(problems: Iterable[Topic]) -> list[Step]:
    return [Step(f"{topic.title} ({topic.size:,})", topic.advice) for topic in gravest_first(problems)][:FIRST_STEPS]
