"""Operations on language alternates."""

from editor.base.errors import SitemapError
from editor.base.progress import batches
from editor.base.words import quoted
from editor.checks.language_sets import DEFAULT, relink
from editor.checks.rules.hreflang_rules import is_language_code
from editor.model import urls
from editor.model.extension_edits import alternates, appended, edited, link_xml, replace_extended, with_attributes
from editor.model.extensions import Link, parse
from editor.operations.operation import Operation, Outcome, Run


class GenerateAlternates(Operation, tag="generate-alternates"):
    """Pages that differ only in how their address begins are versions of each other."""

    languages: dict[str, str]  # code -> a folder such as /de/, or a host
    default: str = ""  # the code of the version that is x-default too

    def __post_init__(self) -> None:
        if len(self.languages) < 2:
            raise SitemapError("Name at least two languages, such as en=/ de=/de/.")
        for code, base in self.languages.items():
            if not is_language_code(code):
                raise SitemapError(f"{quoted(code)} is not a language code. Write it like de or pt-BR.")
            if not base.startswith("/") and urls.site_address(base) is None:
                raise SitemapError(f"Give {code} a folder such as /{code}/, or a host such as {code}.example.com.")
        if self.default and self.default not in self.languages:
            raise SitemapError(f"{quoted(self.default)} is not among the languages.")

    @property
    def title(self) -> str:
        return "Generate language alternates"

    def plan(self, run: Run) -> Outcome:
        document, site = run.document, urls.origin_of(run.working.site) or ""
        scheme = site.partition(":")[0] or "https"
        bases = {
            code: (site + base if base.startswith("/") else base if "://" in base else f"{scheme}://{base}").rstrip("/")
            for code, base in self.languages.items()
        }
        longest_first = sorted(set(bases.values()), key=len, reverse=True)
        versions: dict[str, dict[str, str]] = {}  # what follows the base -> base -> URL
        homes: dict[str, str] = {}
        for loc in filter(None, run.working.urls.texts[document.main_rows.start :]):
            if base := next(
                (base for base in longest_first if loc.startswith(base) and loc[len(base) :][:1] in "/?"), None
            ):
                homes[loc] = loc[len(base) :].removeprefix("/")
                versions.setdefault(homes[loc], {}).setdefault(base, loc)
        mended = {}
        for row in (row for batch in batches(run.rows, run.progress) for row in batch):
            entry = document.entries[row]
            found = versions[homes[entry.loc]] if entry.loc in homes else {}
            if len(found) > 1:
                hrefs = {code: found[base] for code, base in bases.items() if base in found}
                hrefs |= {DEFAULT: hrefs[self.default]} if self.default in hrefs else {}
                frame = document.frame_of(entry)
                present = {link.code.lower(): element for element, link in alternates(parse(entry, frame))}
                edits = [
                    with_attributes(entry, present[code.lower()], href=href)
                    for code, href in hrefs.items()
                    if code.lower() in present
                ]
                missing = [
                    link_xml(frame, Link(code, href)) for code, href in hrefs.items() if code.lower() not in present
                ]
                mended[row] = appended(edited(entry, edits), missing)
        alone = len(run.rows) - len(mended)
        return Outcome(
            replace_extended(document, mended),
            [f"Rows with no other version listed stay as they are: {alone:,}."] * bool(alone),
        )


class UpdateLinks(Operation, tag="update-links"):
    urls_now: dict[str, str]  # '' for a page that is gone

    @property
    def title(self) -> str:
        return "Update language links"

    def plan(self, run: Run) -> Outcome:
        renames = {old: new or None for old, new in self.urls_now.items()}
        return Outcome(relink(run.document, run.working.checker.alternates.linking_to(renames), renames))
