"""A file of redirects that is ready to be written, and what there is to say about it."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import starmap
from pathlib import Path
from typing import NamedTuple

from editor.base.errors import SitemapError
from editor.base.progress import Progress, batches, no_progress, stage
from editor.base.translation import tr, trn
from editor.base.words import quoted
from editor.files.disk import read_bytes, stamp_of
from editor.files.file_source import FileSource, sources_at
from editor.files.guarded_write import write_files
from editor.formats.redirects.block import LONGEST_LIST_LINE, ServerFile, list_line
from editor.formats.redirects.rule import RedirectFormat, Rule
from editor.model.values import urls
from editor.model.values.page_key import Detail, page_key, page_keys, similar_page_key
from editor.moves.folder_rules import with_folder_rules
from editor.moves.page_rules import PageRules
from editor.moves.redirects import Redirects, Targets

_TWINS = Detail.SCHEME | Detail.WWW


class RedirectPlan(NamedTuple):
    """The redirects that are wanted, with the pages that they must leave alone."""

    targets: Targets
    existing: Sequence[str]  # every address that is known of the new site
    unsettled: Sequence[str] = ()  # the old pages that get no redirect now, and keep one that the file has
    withdrawn: Sequence[str] = ()  # those of them for which the user wants none
    is_of_a_whole_site: bool = True  # or else a folder may have pages that are not known, and gets no rule

    def redirects(self) -> Redirects:
        return Redirects.of(self.targets, set(page_keys(self.existing)))


class RedirectFile:
    """The content for one path. An earlier move's redirects in that file stay, unless this one says otherwise."""

    def __init__(
        self, plan: RedirectPlan, kind: RedirectFormat, path: Path | None = None, progress: Progress = no_progress
    ) -> None:
        """Without a `path`, it shows what a new file would hold."""
        self.kind, self.path, self._stamp = kind, path, stamp_of(path) if path else None
        around = self._file_that_is_there()
        earlier = _still_in_force(around.redirects, plan)
        wanted = {**earlier, **plan.targets}
        self.refused: dict[str, str] = {}
        self.targets: Targets = wanted
        self.rules = list(starmap(Rule, wanted.items()))
        if kind.is_for_a_server:
            self.content = self._for_a_server(plan._replace(targets=wanted), around, progress)
        else:
            self.content = kind.text_of(self.rules).encode()
        self._kept = earlier.keys() & self.targets.keys()
        self._removed = _without(around.redirects, wanted)
        pages = (target.partition("#")[0] for target in self.targets.values() if target)
        self._unlisted = _without(pages, plan.existing)

    @property
    def summary(self) -> str:
        gone = sum(target is None for target in self.targets.values())
        what = trn("{count} redirect", "{count} redirects", len(self.targets))
        sentences = [trn("{what}, in {count} rule.", "{what}, in {count} rules.", len(self.rules), what=what)]
        if gone:
            sentences.append(trn("{count} answers 410.", "{count} of them answer 410.", gone))
        if self._kept:
            sentences.append(
                trn("{count} was in the file already.", "{count} were in the file already.", len(self._kept))
            )
        return " ".join(sentences)

    @property
    def remarks(self) -> Iterator[str]:
        """What the user should look into."""
        if self._removed:
            yield trn(
                "{count} earlier redirect is removed, from {example}. Its page is listed again, or you withdrew it.",
                "{count} earlier redirects are removed, as from {example}. "
                "Their pages are listed again, or you withdrew them.",
                len(self._removed),
                example=_example(self._removed),
            )
        if self._unlisted:
            yield trn(
                "{count} redirect leads to a page that the new sitemap lacks: {example}.",
                "{count} redirects lead to pages that the new sitemap lacks, such as {example}.",
                len(self._unlisted),
                example=_example(self._unlisted),
            )
        yield from about_refusals(self.refused)
        yield from self.kind.remarks_on(self.content.decode(errors="replace"))

    def write(self, sources: Sequence[FileSource] = (), along_with: Mapping[Path, list[bytes]] | None = None) -> None:
        """Writes it and the other files, or none of them."""
        assert self.path
        refuse_a_source(self.path, sources)
        write_files({**(along_with or {}), self.path: [self.content]}, as_seen={self.path: self._stamp})

    def _for_a_server(self, plan: RedirectPlan, around: ServerFile, progress: Progress) -> bytes:
        redirects = plan.redirects()
        others = [*plan.existing, *_without([*plan.unsettled, *around.spared], plan.targets)]
        pages = PageRules(redirects.targets, others, stage(progress, 0.1, 0.5))
        rules = (rule for batch in batches(pages.rules, stage(progress, 0.5, 1)) for rule in batch)
        obstacles = {rule.source: obstacle for rule in rules if (obstacle := self._obstacle_to(rule))}
        self.refused = redirects.refused | pages.refused | obstacles
        self.rules = [rule for rule in pages.rules if rule.source not in obstacles]
        self.targets = {rule.source: rule.target for rule in self.rules}
        if self.kind.has_folder_rules and plan.is_of_a_whole_site:
            own_rules = around.above + around.below
            self.rules = with_folder_rules(self.rules, pages.sources.values(), pages.spared, own_rules)
        text = self.kind.text_of(self.rules)
        if not self.kind.has_a_block:
            return text.encode()
        decided = {source: plan.targets[source] for source in redirects.targets}
        return around.with_rules(text, decided, _without(pages.pages_in_the_way(), filter(None, decided.values())))

    def _file_that_is_there(self) -> ServerFile:
        if not (self.kind.has_a_block and self.path and self.path.is_file()):
            return ServerFile.of(b"")
        try:
            found = ServerFile.of(read_bytes(self.path))
            if found.below and not (found.has_a_block or self.kind.shares_its_file):
                raise SitemapError(tr("It holds other settings. Give the redirects a file of their own."))
        except SitemapError as refusal:
            raise SitemapError(f"{self.path}: {refusal}") from refusal
        return found

    def _obstacle_to(self, rule: Rule) -> str | None:
        if self.kind.has_a_block and len(list_line(rule.source, rule.target)) > LONGEST_LIST_LINE:
            return tr("The address is too long.")
        return self.kind.obstacle_to(rule)


def refuse_a_source(path: Path, sources: Sequence[FileSource]) -> None:
    if sources_at([path], sources):
        raise SitemapError(tr("{path}: That is one of the two sitemaps. Choose another name.", path=path))


def about_refusals(refused: Mapping[str, str]) -> Iterator[str]:
    """A sentence for each reason."""
    by_reason = defaultdict(list)
    for source, reason in refused.items():
        by_reason[reason].append(source)
    for reason, sources in by_reason.items():
        yield trn(
            "{count} redirect is refused, from {example}. {reason}",
            "{count} redirects are refused, as from {example}. {reason}",
            len(sources),
            example=_example(sources),
            reason=reason,
        )


def _example(addresses: Sequence[str]) -> str:
    return quoted(urls.readable(addresses[0]), 120)


def _still_in_force(earlier: Targets, plan: RedirectPlan) -> Targets:
    """Without those that the plan replaces, and those from a page that is back, be it by https or with `www`."""
    if not earlier:
        return {}
    replaced = set(page_keys([*plan.targets, *plan.withdrawn, *plan.existing]))
    listed = {similar_page_key(url, _TWINS) for url in plan.existing}

    def is_back(source: str, target: str | None) -> bool:
        twin = similar_page_key(source, _TWINS)
        return twin in listed and twin != similar_page_key(target, _TWINS)

    return {old: new for old, new in earlier.items() if page_key(old) not in replaced and not is_back(old, new)}


def _without(addresses: Iterable[str], others: Iterable[str]) -> list[str]:
    """The addresses that are not the same page as one of the others."""
    candidates = list(addresses)
    unwanted = set(page_keys(list(others))) if candidates else set()
    return [url for url, key in zip(candidates, page_keys(candidates), strict=True) if key not in unwanted]
