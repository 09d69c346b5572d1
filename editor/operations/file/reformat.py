"""Lays out a one-line or ragged file with one element on each line. Only white space between tags changes."""

from dataclasses import replace
from functools import cache

from editor.base.progress import Progress, batches, no_progress
from editor.base.translation import tr
from editor.model.change import Change
from editor.model.document import Document
from editor.model.edits import replace_entries, replace_frame
from editor.model.frame import Frame
from editor.model.layout import Child, Layout, Role
from editor.model.markup import SPACE, TOKEN, is_text, line_end_of, nodes
from editor.operations.operation import Operation, Outcome, Run


class Reformat(Operation, tag="reformat"):
    """Puts each element of every file on a line of its own."""

    @property
    def title(self) -> str:
        return tr("Reformat")

    def plan(self, run: Run) -> Outcome:
        return Outcome(reformat(run.document, run.progress))


def reformat(document: Document, progress: Progress = no_progress) -> Change:
    return sum((_reformat_file(document, file, progress) for file in document.present_files), Change())


def _reformat_file(document: Document, file: int, progress: Progress) -> Change:
    frame, rows = document.files[file].frame, document.rows_of(file)
    newline = line_end_of(frame.gap)
    unit = "\t" if "\t" in frame.gap else "  "
    outer, inner = newline + unit, newline + 2 * unit

    @cache
    def gap(text: str) -> str:
        return _one_to_a_line(text, outer) + outer

    @cache
    def layout(old: Layout) -> Layout:
        children = tuple(_tidy_child(child, inner) for child in old.children)
        if (children, outer) == (old.children, old.end_lead):
            return old
        return replace(old, children=children, end_lead=outer)

    entries = [
        entry._replace(
            gap=gap(entry.gap),
            layout=layout(entry.layout),
            extensions=tuple(_indented(run, inner, unit) for run in entry.extensions),
        )
        for batch in batches(document.at(rows), progress)
        for entry in batch
    ]
    change = replace_entries(document, rows, entries)
    return change + replace_frame(document, file, _tidy_frame(frame, newline, outer, inner))


def _tidy_frame(frame: Frame, newline: str, outer: str, inner: str) -> Frame:
    head = frame.head.replace("?><", f"?>{newline}<").replace("--><", f"-->{newline}<")
    is_tidy = (frame.gap, frame.layout.child_lead, frame.layout.end_lead) == (outer, inner, outer)
    return replace(
        frame,
        head=head + newline if head.endswith(">") else head,
        tail=_one_to_a_line(frame.tail, outer) + newline if frame.end_tag else "",
        foot=frame.foot.rstrip(SPACE) + newline,
        gap=outer,
        layout=frame.layout if is_tidy else Layout.regular(frame.kind, frame.prefix, inner, outer),
    )


def _tidy_child(child: Child, lead: str) -> Child:
    if child.role is Role.REMARK and child.lead == " ":
        return child  # a comment about the element on its line
    if child.role is Role.FIELD and not child.cdata:
        return child._replace(lead=lead, opening=child.opening.rstrip(SPACE), closing=child.closing.lstrip(SPACE))
    return child._replace(lead=lead)


def _one_to_a_line(fragment: str, lead: str) -> str:
    return "".join(lead + node.strip(SPACE) for node in nodes(fragment) if node.strip(SPACE))


def _indented(run: str, lead: str, unit: str) -> str:
    return lead.join(_indented_element(node, lead, unit) for node in nodes(run) if node.strip(SPACE))


def _indented_element(node: str, lead: str, unit: str) -> str:
    """An element that holds text stays as it is, since its white space may matter."""
    start = TOKEN.match(node)
    if not start or not start["name"] or start["empty"] or node.count("<") == 2:
        return node
    end = node.rindex("</")
    content = node[start.end() : end]
    if any(is_text(child) and child.strip(SPACE) for child in nodes(content)):
        return node
    return f"{start[0]}{lead}{unit}{_indented(content, lead + unit, unit)}{lead}{node[end:]}"
