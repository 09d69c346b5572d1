"""Rules for images, and for the addresses, namespaces and limits of all extensions."""

from collections.abc import Collection, Iterator
from dataclasses import replace

from editor.base.patterns import lazy_pattern
from editor.base.translation import tr
from editor.checks.rules.extensions.builders import identical_repeats, lacking, objecting_to, removing
from editor.checks.rules.extensions.prefilter import PLAIN_EXTENSIONS
from editor.checks.rules.hidden_addresses import holds_an_address
from editor.checks.rules.rule import Context, Fix, Rule, where
from editor.model.entry import Entry
from editor.model.extensions.edits import Splice, edited, markup_of, readdressed
from editor.model.extensions.elements import Element, Extensions, family_of, parse
from editor.model.frame import Frame
from editor.model.markup import declared_namespaces, escape, tag_name, with_namespace
from editor.model.pages import sites
from editor.model.protocol import MAX_IMAGES, MAX_VIDEO_TAGS, USUAL_NAMESPACES
from editor.model.severity import Severity
from editor.model.values import urls

_DEPRECATED = {
    "image": ("caption", "geo_location", "title", "license"),
    "video": ("category", "gallery_loc", "price", "tvshow"),
}


_without_address = lacking("image", "loc")
_START_TAG = lazy_pattern(r"<[^<>]*xmlns[^<>]*>")


def _over_the_limit(extensions: Extensions) -> list[Element]:
    tags = [tag for video in extensions.of("video") for tag in video.named("tag")[MAX_VIDEO_TAGS:]]
    return [*extensions.of("image")[MAX_IMAGES:], *extensions.of("news")[1:], *tags]


def _relative_addresses(extensions: Extensions) -> list[str]:
    return [address for _, address in extensions.addresses if urls.origin_of(address) is None]


def _made_absolute(entry: Entry, context: Context) -> Entry:
    site = urls.origin_of(entry.loc) or context.site
    return readdressed(entry, context.frame_of(entry), lambda address: sites.made_absolute(address, site))


def _may_start_from_the_page(entry: Entry, context: Context) -> bool:
    """Whether a relative address is ambiguous: `tea.jpg` may be in the page's folder or at the top of the site."""
    addresses = _relative_addresses(parse(entry, context.frame_of(entry)))
    is_in_a_folder = urls.path_of(entry.loc).count("/") > 1
    return is_in_a_folder and any(not text.startswith("/") and not sites.begins_with_a_host(text) for text in addresses)


def _with_image_locs(entry: Entry, context: Context) -> Entry:
    """Moves an address that an image has as its own text, or in an attribute, into a loc element."""

    def mended(image: Element) -> Iterator[Splice]:
        addresses = list(filter(holds_an_address, [image.text, *image.attributes.values()]))
        if len(addresses) == 1 and not image.children and len(image.attributes) + bool(image.text) == 1:
            name = tag_name(image.start_tag)
            loc = name.removesuffix("image") + "loc"
            start_tag = f"<{name}>"
            for prefix, namespace in declared_namespaces(image.start_tag).items():
                start_tag = with_namespace(start_tag, prefix, namespace)
            yield image, f"{start_tag}<{loc}>{escape(addresses[0])}</{loc}></{name}>"

    images = _without_address(parse(entry, context.frame_of(entry)))
    return edited(entry, (splice for image in images for splice in mended(image)))


def _repeats_in_images(extensions: Extensions) -> list[Element]:
    repeats = []
    for image in extensions.of("image"):
        firsts: dict[str, Element] = {}
        repeats += [part for part in image.children if firsts.setdefault(part.name, part) is not part]
    return repeats


def _with_an_image_for_each_address(entry: Entry, context: Context) -> Entry:
    """Splits an image with several locs, but only if it holds nothing else: a title could belong to any of them."""

    def split(image: Element) -> str:
        end_tag = f"</{tag_name(image.start_tag)}>"
        return entry.layout.child_lead.join(image.start_tag + markup_of(entry, loc) + end_tag for loc in image.children)

    images = parse(entry, context.frame_of(entry)).of("image")
    plain = (image for image in images if not image.text and "<!--" not in markup_of(entry, image))
    with_several_locs = (image for image in plain if len(image.named("loc")) == len(image.children) > 1)
    return edited(entry, ((image, split(image)) for image in with_several_locs))


def _deprecated(extensions: Extensions) -> list[Element]:
    return [
        part
        for element in extensions.elements
        for part in element.children
        if part.name in _DEPRECATED.get(element.family or "", ())
    ]


def _corrected(tag: str, *, by_prefix: bool = True) -> str:
    """A start tag with the right namespace for each extension that it declares."""
    for prefix, namespace in declared_namespaces(tag).items():
        if (family := family_of(prefix if by_prefix else "", namespace)) and namespace != USUAL_NAMESPACES[family]:
            tag = with_namespace(tag, prefix, USUAL_NAMESPACES[family])
    return tag


def _correcting(name: str, label: str, *, by_prefix: bool) -> Fix:
    def in_markup(markup: str) -> str:
        return _START_TAG.sub(lambda tag: _corrected(tag[0], by_prefix=by_prefix), markup)

    def mend(entry: Entry, _: Context) -> Entry:
        layout, start_tag = entry.layout, in_markup(entry.layout.start_tag)
        layout = layout if start_tag == layout.start_tag else replace(layout, start_tag=start_tag)
        return entry._replace(extensions=tuple(map(in_markup, entry.extensions)), layout=layout)

    def reframe(frame: Frame) -> Frame:
        return replace(frame, root_tag=in_markup(frame.root_tag))

    return Fix(name, label, mend, reframe, safe=not by_prefix)


def _wrongly_declared(found: Collection[Extensions], _: Context) -> Iterator[Extensions]:
    for extensions in found:
        tags = _START_TAG.findall(extensions.entry.layout.start_tag + "".join(extensions.entry.extensions))
        if any(_corrected(tag) != tag for tag in tags):
            yield extensions


RULES = (
    Rule(
        "extension-namespace",
        Severity.ERROR,
        tr("Namespace of an extension is wrong"),
        tr("Search engines ignore images, videos, news and alternates unless it is exact."),
        {"extensions": _wrongly_declared},
        (
            _correcting("respell", tr("Correct its spelling"), by_prefix=False),
            _correcting("by-prefix", tr("Go by the prefix"), by_prefix=True),
        ),
        in_file=lambda facts: _corrected(facts.file.frame.root_tag) != facts.file.frame.root_tag,
        prefilters=(PLAIN_EXTENSIONS,),
    ),
    Rule(
        "extension-url",
        Severity.ERROR,
        tr("Image, video or alternate has no full web address"),
        tr("It must begin with https:// or http:// and a site's name."),
        {"extensions": where(_relative_addresses)},
        (Fix("complete", tr("Complete the address"), _made_absolute, needs_a_person=_may_start_from_the_page),),
        prefilters=(PLAIN_EXTENSIONS,),
        pick=lambda extensions: [part for part, address in extensions.addresses if urls.origin_of(address) is None],
    ),
    objecting_to(
        "image-incomplete",
        Severity.ERROR,
        tr("Image has no address"),
        tr("Each image needs a loc."),
        _without_address,
        Fix("add-loc", tr("Put its address in a loc"), _with_image_locs),
        remove=tr("Remove the image"),
        prefilters=(PLAIN_EXTENSIONS,),
    ),
    objecting_to(
        "image-repeated",
        Severity.ERROR,
        tr("Image has a tag twice"),
        tr("Each address needs an image of its own."),
        _repeats_in_images,
        Fix("remove-identical", tr("Remove identical repeats"), removing(identical_repeats("image")), safe=True),
        Fix("split", tr("Make an image of each address"), _with_an_image_for_each_address),
        remove=tr("Keep the first"),
        prefilters=(PLAIN_EXTENSIONS,),
    ),
    objecting_to(
        "extension-limit",
        Severity.ERROR,
        tr("Page has too many images, tags or news parts"),
        tr("A page may have 1,000 images and one news part, and a video 32 tags."),
        _over_the_limit,
        remove=tr("Remove the last ones"),
        prefilters=(PLAIN_EXTENSIONS,),
    ),
    objecting_to(
        "extension-deprecated",
        Severity.NOTE,
        tr("Image or video has tags that Google no longer reads"),
        tr("Captions, image titles, licences, categories and prices do no harm."),
        _deprecated,
        remove=tr("Remove them"),
        prefilters=(PLAIN_EXTENSIONS,),
    ),
)
