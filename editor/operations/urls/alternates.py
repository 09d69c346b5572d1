"""Operations on language alternates."""

from itertools import chain

from editor.base.errors import SitemapError
from editor.base.progress import batches
from editor.base.translation import tr
from editor.base.words import quoted
from editor.checks.rules.extensions.language_sets import relink
from editor.model.extensions.edits import replace_extended, with_links
from editor.model.values import urls
from editor.model.values.language_codes import X_DEFAULT, is_language_code
from editor.model.values.page_key import page_key
from editor.operations.operation import Operation, Outcome, Run
from editor.working.working_copy import WorkingCopy


class GenerateAlternates(Operation, tag="generate-alternates"):
    """Links the language versions of each page, which are those whose URLs differ only in how they begin."""

    languages: dict[str, str]  # code -> a folder such as /de/, or a host
    default: str = ""  # the code of the version that is x-default too

    def __post_init__(self) -> None:
        if len(self.languages) < 2:
            raise SitemapError(tr("Name at least two languages, such as en=/ de=/de/."))
        for code, base in self.languages.items():
            if not is_language_code(code):
                raise SitemapError(tr("{code} is not a language code. Write it like de or pt-BR.", code=quoted(code)))
            if not base.startswith("/") and urls.site_address(base) is None:
                raise SitemapError(
                    tr("Give {code} a folder such as /{code}/, or a host such as {code}.example.com.", code=code)
                )
        if self.default and self.default not in self.languages:
            raise SitemapError(tr("{default} is not among the languages.", default=quoted(self.default)))

    @property
    def title(self) -> str:
        return tr("Generate language alternates")

    def plan(self, run: Run) -> Outcome:
        document, bases = run.document, self._bases(run.working.site)
        versions_of = _versions(run.working, set(bases.values()))
        mended = {}
        for row in chain.from_iterable(batches(run.rows, run.progress)):
            versions = versions_of.get(row, {})
            if len(versions) > 1:
                hrefs = {code: versions[base] for code, base in bases.items() if base in versions}
                if self.default in hrefs:
                    hrefs[X_DEFAULT] = hrefs[self.default]
                entry = document.entries[row]
                mended[row] = with_links(entry, document.frame_of(entry), hrefs)
        alone = len(run.rows) - len(mended)
        notes = [tr("Rows with no other version listed stay as they are: {alone}.", alone=alone)] if alone else []
        return Outcome(replace_extended(document, mended), notes)

    def _bases(self, site: str | None) -> dict[str, str]:
        """Maps each language code to the prefix of its pages' keys."""
        origin = urls.origin_of(site) or ""
        scheme = origin.partition(":")[0] or "https"

        def in_full(base: str) -> str:
            if base.startswith("/"):
                return origin + base
            return base if "://" in base else f"{scheme}://{base}"

        return {code: page_key(in_full(base)).rstrip("/") for code, base in self.languages.items()}


class UpdateLinks(Operation, tag="update-links"):
    """Points language alternates at their pages' new URLs, and removes those to pages that are gone."""

    urls_now: dict[str, str]  # '' for a page that is gone

    @property
    def title(self) -> str:
        return tr("Update language links")

    def plan(self, run: Run) -> Outcome:
        renames = {old: new or None for old, new in self.urls_now.items()}
        return Outcome(relink(run.document, run.working.checker.links.linking_to(renames), renames))


def _versions(working: WorkingCopy, bases: set[str]) -> dict[int, dict[str, str]]:
    """For each row under one of the bases, the URL that its page has under each base."""
    longest_first = sorted(bases, key=len, reverse=True)
    by_rest: dict[str, dict[str, str]] = {}
    versions_of = {}
    keys, texts = working.urls.keys, working.urls.texts
    for row in working.document.main_rows:
        key = keys[row]
        for base in longest_first:
            rest = key[len(base) :]
            if key and key.startswith(base) and rest[:1] in ("", "/", "?"):
                versions_of[row] = by_rest.setdefault(rest.removeprefix("/"), {})
                versions_of[row].setdefault(base, texts[row])
                break
    return versions_of
