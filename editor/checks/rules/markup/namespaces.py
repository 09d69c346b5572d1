"""Rules for the namespace of a sitemap's own elements."""

import re

from editor.base.translation import tr
from editor.checks.rules.markup.prefilter import PLAIN_MARKUP
from editor.checks.rules.rule import Context, Fix, Rule, where
from editor.model.entry import Entry
from editor.model.frame import Frame
from editor.model.layout import Child, Layout, Role
from editor.model.protocol import FIELDS, NAMESPACE, OLD_NAMESPACE
from editor.model.severity import Severity


def _in_the_namespace(entry: Entry, context: Context) -> Entry:
    layout, prefix = entry.layout, context.frame_of(entry).prefix

    def respelt(markup: str) -> str:
        own = rf"<(/?)(?:[\w.-]+:)?((?:url|sitemap|{'|'.join(FIELDS)})\b)"
        return re.sub(r"""\s+xmlns\s*=\s*(?:"[^"]*"|'[^']*')""", "", re.sub(own, rf"<\1{prefix}\2", markup))

    def respelt_child(child: Child) -> Child:
        if child.role is not Role.FIELD:
            return child
        return child._replace(opening=respelt(child.opening), closing=respelt(child.closing), read_as=None)

    children = tuple(map(respelt_child, layout.children))
    start_tag, end_tag = respelt(layout.start_tag), respelt(layout.end_tag)
    return entry._replace(layout=Layout(start_tag, children, layout.end_lead, end_tag, layout.remark))


def _upgraded(frame: Frame) -> Frame:
    return frame.in_namespace(NAMESPACE)


RULES = (
    Rule(
        "namespace-old",
        Severity.WARNING,
        tr("File uses Google's old 0.84 format"),
        tr("Today's search engines expect protocol 0.9, which has the same elements."),
        fixes=(Fix("upgrade", tr("Upgrade to 0.9"), reframe=_upgraded, safe=True),),
        in_file=lambda facts: facts.file.frame.namespace == OLD_NAMESPACE,
    ),
    Rule(
        "namespace-wrong",
        Severity.ERROR,
        tr("Namespace is wrong or missing"),
        tr("It must be exactly {namespace}, declared once on the root element.", namespace=NAMESPACE),
        {"entry": where(lambda entry: entry.layout.outside_namespace)},
        (Fix("correct", tr("Use the 0.9 namespace"), _in_the_namespace, _upgraded, safe=True),),
        in_file=lambda facts: facts.file.frame.namespace not in (NAMESPACE, OLD_NAMESPACE),
        prefilters=(PLAIN_MARKUP,),
    ),
)
