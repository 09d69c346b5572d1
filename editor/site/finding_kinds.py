"""The kinds of finding that an audit has, and the words for each. Their names are stored, and are keys of the JSON."""

from typing import Literal, NamedTuple

from editor.base.translation import tr
from editor.model.severity import Severity

Kind = Literal[
    "missing",
    "dead",
    "noindex",
    "blocked",
    "soft_404",
    "unchecked",
    "redirected",
    "non_canonical",
    "broken_links",
    "orphans",
    "missing_titles",
    "duplicate_titles",
    "dates",
    "extras",
]
# These are mended on the site. No edit of the sitemap helps.
FOR_THE_SITE: tuple[Kind, ...] = ("unchecked", "broken_links", "missing_titles", "duplicate_titles")


class Wording(NamedTuple):
    """The words for one kind."""

    title: str
    advice: str
    severity: Severity


WORDING: dict[Kind, Wording] = {
    "missing": Wording(
        tr("Missing from the sitemap"),
        tr("Search engines may index these pages, but the sitemap doesn't list them. Add them."),
        Severity.ERROR,
    ),
    "dead": Wording(
        tr("Dead pages"),
        tr("These are listed, but are gone. Take them out, and mend the links that lead to them."),
        Severity.ERROR,
    ),
    "noindex": Wording(
        tr("Marked noindex"),
        tr("These ask to be left out of search results. Take them out of the sitemap, or remove the noindex."),
        Severity.ERROR,
    ),
    "blocked": Wording(
        tr("Blocked by robots.txt"),
        tr("Google may not read these. Take them out of the sitemap, or allow them in robots.txt."),
        Severity.ERROR,
    ),
    "soft_404": Wording(
        tr("Soft 404s"),
        tr("These answer 200, but look like a “not found” page. If they are gone, let the server answer 404."),
        Severity.WARNING,
    ),
    "unchecked": Wording(
        tr("Failing or not checked"),
        tr("These gave a server error, or no clear answer. Try again later, and ask your host if that lasts."),
        Severity.WARNING,
    ),
    "redirected": Wording(
        tr("Redirected pages"),
        tr("A sitemap should list the address that a redirect leads to."),
        Severity.WARNING,
    ),
    "non_canonical": Wording(
        tr("Not the canonical"),
        tr("These name another page as their canonical. A sitemap should list that one."),
        Severity.WARNING,
    ),
    "broken_links": Wording(
        tr("Broken links"),
        tr("The site links to these addresses, which are gone. Mend the links, or redirect the addresses."),
        Severity.WARNING,
    ),
    "orphans": Wording(
        tr("Orphans"),
        tr("These are listed and alive, but no link leads to them. Link to those that matter, and retire the rest."),
        Severity.NOTE,
    ),
    "missing_titles": Wording(
        tr("Pages without a title"),
        tr("A page's title is its headline in search results. Give each of these pages one."),
        Severity.NOTE,
    ),
    "duplicate_titles": Wording(
        tr("Duplicate titles"),
        tr("These pages share their title, so they look alike in search results. Give each its own."),
        Severity.NOTE,
    ),
    "dates": Wording(
        tr("Dates that differ"),
        tr("Google goes by a sitemap's dates only while they prove true. These pages last changed on another date."),
        Severity.NOTE,
    ),
    "extras": Wording(
        tr("Images and languages"),
        tr("These pages have images or language versions that the sitemap doesn't name."),
        Severity.NOTE,
    ),
}
FIXED = Wording(
    tr("Fixed since the last audit"), tr("An earlier audit found these, and they are in order now."), Severity.NOTE
)
