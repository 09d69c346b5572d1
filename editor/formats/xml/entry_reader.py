"""Reads any one entry of well-formed text, token by token, into its values and its Layout."""

import re
from typing import NoReturn

from editor.base.patterns import lazy_pattern
from editor.base.translation import tr
from editor.formats.common import limits
from editor.formats.xml.judge import Damage
from editor.formats.xml.loose_urls import IN_ATTRIBUTE, is_one_url, loose_urls
from editor.formats.xml.tag_names import may_name_a_page
from editor.model.entry import Entry, new_ids
from editor.model.frame import Frame
from editor.model.layout import Child, Layout, Role, Spellings, with_all_fields, with_extensions
from editor.model.markup import (
    CDATA,
    COMMENT,
    SPACE,
    TOKEN,
    declared_namespaces,
    split_space,
    unescape,
)
from editor.model.protocol import FIELDS, SITEMAP_LIKE_NAMESPACE

Token = re.Match[str]

_STRUCTURE = frozenset({"urlset", "sitemapindex", "url", "sitemap", "loc"})
REMARK = r"[ \t]*+<!--[^-\r\n]*+(?:-(?!->)[^-\r\n]*+)*+-->(?=[ \t]*+[\r\n])"
_REMARK = lazy_pattern(REMARK)
_PADDING = lazy_pattern(rf"(?:[ \t\r\n]++|{COMMENT})*+")
_ONE_CDATA = lazy_pattern(r"<!\[CDATA\[((?:(?!\]\]>).)*+)\]\]>", re.S)
_SECTIONS = lazy_pattern(rf"{CDATA}|({COMMENT})")
_LEAF = lazy_pattern(r"<[^<>]*>(.*)</[^<>]*>", re.S)


class CutShort(Exception):
    """The text ends before the entry does."""


class EntryReader:
    """Reads the entries of one file, however each is spelt. The scanner makes it."""

    def __init__(self, frame: Frame) -> None:
        self.frame, self._text = frame, ""
        self._fields: tuple[str, ...] = frame.kind.fields
        self._layouts: dict[tuple[object, ...], Layout] = {}
        self.loose_urls: set[str] = set()  # the URLs found between the entries

    def read(self, text: str) -> tuple[Entry | Token, int]:
        """Returns the first entry with its gap, or else the root's end tag, and its end offset. May raise CutShort."""
        self._text, position = text, 0
        while not (token := self._token(position))["end"]:
            if self._is_entry(token):
                return self._entry(token, text[: token.start()])
            position = self._skip(token)
        return token, token.end()

    def _entry(self, start: Token, gap: str) -> tuple[Entry, int]:
        """The entry that begins with this tag, and where it ends."""
        scope = self._scope(start, self.frame.namespaces)
        outside = self._is_outside(start, scope)
        children: list[Child] = []
        values: dict[str, str] = {}
        extensions: list[list[str]] = []
        position, lead, end_tag = start.end(), "", ""
        while not start["empty"] and not end_tag:
            token = self._token(position)
            position = token.end()
            if token["text"]:
                lead, stray, following = split_space(token["text"])
                if stray:
                    children.append(Child(Role.TEXT, "", lead, stray))
                    lead = following
                continue
            if token["end"]:
                end_tag = token[0]
                continue
            if token["remark"]:
                children.append(Child(Role.REMARK, "", lead, token[0]))
            elif (name := self._own_name(token, scope)) is None:
                position = self._element_end(token, frozenset())
                if children and children[-1].role is Role.EXTENSIONS:
                    extensions[-1] += lead, self._text[token.start() : position]
                else:
                    children.append(Child(Role.EXTENSIONS, "", lead))
                    extensions.append([self._text[token.start() : position]])
            else:
                outside = outside or self._is_outside(token, self._scope(token, scope))
                child, position = self._own_child(token, name, lead, values)
                children.append(child)
            lead = ""
        self._check_for_hidden_url(children, values, start)
        remark = match[0] if (match := _REMARK.match(self._text, position)) else ""
        layout = self._layout(start, children, lead, end_tag, remark, outside)
        loc, lastmod, changefreq, priority = map(values.get, FIELDS)
        runs = tuple(map("".join, extensions))
        entry = Entry(new_ids(1)[0], loc, lastmod, changefreq, priority, runs, layout, gap, 0)
        return entry, position + len(remark)

    def _token(self, position: int) -> Token:
        token = TOKEN.match(self._text, position)
        if token is None or (token["text"] and token.end() == len(self._text)):
            raise CutShort
        return token

    def _is_entry(self, token: Token) -> bool:
        return self._own_name(token, self.frame.namespaces) == self.frame.kind.entry_tag

    def _skip(self, token: Token) -> int:
        """Returns the end of a node between entries. Raises Damage if the node hides an entry."""
        if token["text"] and "://" in token["text"]:
            self.loose_urls.update(url[0] for url in loose_urls(token["text"]))
        if token[0].startswith("<?") and "<loc>http" in token[0]:
            self._damaged(tr("Code prints an entry."), token.start())
        if not token["name"]:
            return token.end()
        name = self._own_name(token, self.frame.namespaces)
        if name is not None and name.lower() in _STRUCTURE:
            self._damaged(tr("<{name}> is out of place.", name=token["name"]), token.start())
        end = self._element_end(token, _STRUCTURE if name is not None else frozenset({"url"}))
        if name is not None and _hides_page(name, self._text[token.start() : end]):
            self._damaged(tr("<{name}> holds a URL.", name=token["name"]), token.start())
        return end

    def _own_child(self, token: Token, name: str, lead: str, values: dict[str, str]) -> tuple[Child, int]:
        """Reads a child in the sitemap's namespace, and returns it with its end. A field's value goes into `values`."""
        if name not in self._fields:
            if name.lower() in _STRUCTURE or name.lower() in self._fields:
                self._damaged(tr("<{name}> is out of place or misspelt.", name=token["name"]), token.start())
            end = self._element_end(token, frozenset({"url"}))
            return Child(Role.UNKNOWN, name, lead, self._text[token.start() : end]), end
        content, end = self._content(token)
        element = self._text[token.start() : end]
        value = unescape(content).strip(SPACE)
        if "<![CDATA[" in value and "</" in content:
            self._damaged(tr("A CDATA section is not closed."), token.start())
        if name in values:
            if name == "loc" and value and value != values[name]:
                self._damaged(tr("An entry holds two URLs."), token.start())
            return Child(Role.REPEAT, name, lead, element), end
        values[name] = value
        child = _field_child(token, name, lead, content, element)
        if child.holding(value) != lead + element:
            child = child._replace(read_as=Spellings({value: element}))
        return child, end

    def _content(self, start: Token) -> tuple[str, int]:
        token = start
        while not start["empty"] and not token["end"]:
            token = self._token(token.end())
            if (token["name"] and not token["end"]) or token[0].startswith("<?php"):
                self._damaged(tr("<{name}> holds markup.", name=start["name"]), token.start())
        return self._text[start.end() : token.start()], token.end()

    def _element_end(self, start: Token, must_not_hold: frozenset[str]) -> int:
        token, depth = start, 0 if start["empty"] else 1
        while depth:
            token = self._token(token.end())
            if token["end"]:
                depth -= 1
            elif token["name"]:
                if token["name"].removeprefix(self.frame.prefix).lower() in must_not_hold:
                    self._damaged(
                        tr("<{name}> is inside <{other_name}>.", name=token["name"], other_name=start["name"]),
                        token.start(),
                    )
                depth += not token["empty"]
                limits.check_depth(depth)
        return token.end()

    def _check_for_hidden_url(self, children: list[Child], values: dict[str, str], start: Token) -> None:
        if not values.get("loc"):
            tags = [start[0], *(child.opening for child in children)]
            if any(map(IN_ATTRIBUTE.match, tags)):
                self._damaged(tr("An entry's URL is in an attribute."), start.start())
        for child in children:
            in_text = child.role is Role.TEXT and any(loose_urls(child.opening.replace("loc>", "\n")))
            may_replace_loc = child.role is Role.UNKNOWN and "loc" not in values
            if in_text or (may_replace_loc and _hides_page(child.name, child.opening)):
                self._damaged(tr("An entry's URL is not in <loc>."), start.start())

    def _layout(
        self, start: Token, children: list[Child], end_lead: str, end_tag: str, remark: str, outside: bool
    ) -> Layout:
        """The entry's Layout. It has a place for every field and for extensions, so entries that lack some share it."""
        name = start["name"]
        complete = with_all_fields(children, self.frame.kind.fields, name[: name.find(":") + 1])
        if not end_tag:
            layout = Layout(start[0][:-2] + ">", complete, end_lead, f"</{name}>", remark, outside, bare=start[0])
        else:
            layout = Layout(start[0], with_extensions(complete), end_lead, end_tag, remark, outside)
        return self._layouts.setdefault((start[0], layout.children, end_lead, end_tag, remark), layout)

    def _own_name(self, token: Token, scope: dict[str, str]) -> str | None:
        """The local name of a start tag that is meant as the sitemap's own; None for any other token."""
        if not token["name"] or token["end"]:
            return None
        prefix, _, local = token["name"].rpartition(":")
        ours = is_own_namespace(self._scope(token, scope).get(prefix, ""), self.frame)
        return local if ours or (not prefix and local == self.frame.kind.entry_tag) else None

    def _is_outside(self, token: Token, scope: dict[str, str]) -> bool:
        prefix = token["name"].rpartition(":")[0]
        redeclared = scope is not self.frame.namespaces and scope.get(prefix) != self.frame.namespaces.get(prefix)
        return redeclared or scope.get(prefix, "") != self.frame.namespace

    @staticmethod
    def _scope(token: Token, outer: dict[str, str]) -> dict[str, str]:
        return outer | declared_namespaces(token[0]) if token["attributes"] else outer

    def _damaged(self, reason: str, position: int) -> NoReturn:
        raise Damage(reason, self._text.count("\n", 0, position) + 1)


def is_own_namespace(namespace: str, frame: Frame) -> bool:
    """Whether its elements are meant as the sitemap's own."""
    return namespace in ("", frame.namespace) or bool(SITEMAP_LIKE_NAMESPACE.fullmatch(namespace))


def _hides_page(name: str, element: str) -> bool:
    """Whether an unknown element looks like a <loc> by another name."""
    leaf = _LEAF.fullmatch(element)
    if not leaf or not may_name_a_page(name):
        return False
    return is_one_url(leaf[1]) or bool(re.match(r"\s*<loc>", leaf[1]))


def _field_child(start: Token, field: str, lead: str, content: str, element: str) -> Child:
    """A field's element with a hole for the value. Padding, comments and CDATA around the value stay."""
    if start["empty"]:
        return Child(Role.FIELD, field, lead, start[0][:-2] + ">", f"</{start['name']}>")
    end_tag = element[len(start[0]) + len(content) :]
    if not content.strip(SPACE):
        return Child(Role.FIELD, field, lead, start[0], end_tag)
    before = padding[0] if (padding := _PADDING.match(content)) else ""
    _, value, after = split_space(content[len(before) :])
    if section := _ONE_CDATA.fullmatch(value):
        left, _, right = split_space(section[1])
        return Child(Role.FIELD, field, lead, f"{start[0]}{before}<![CDATA[{left}", f"{right}]]>{after}{end_tag}", True)
    comments = "".join(_SECTIONS.findall(value)) if "<" in value else ""
    return Child(Role.FIELD, field, lead, start[0] + before, comments + after + end_tag)
