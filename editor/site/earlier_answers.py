"""Reads what version 1 of the two resume files kept of a page: a verdict, where they now keep the facts."""

from typing import NamedTuple

from editor.site.page_record import Directive, PageRecord


class AnswerVersion1(NamedTuple):
    """One page of such a file."""

    state: str
    code: int | None = None
    detail: str = ""
    target: str | None = None
    modified: str | None = None

    def as_record(self, url: str) -> PageRecord:
        """A record that gives the same verdict."""
        page = PageRecord(url, self.code, modified=self.modified)
        match self.state:
            case "redirect":
                page.redirect = self.target
            case "loop":
                page.redirect = url
            case "canonical":
                page.canonical = self.target
            case "noindex":
                page.directives = (Directive("header" if "X-Robots-Tag" in self.detail else "tag", "noindex"),)
            case "blocked":
                page.trouble, page.cause = "blocked", self.detail
            case "unknown":
                page.trouble, page.cause = "no-answer", self.detail
        return page
