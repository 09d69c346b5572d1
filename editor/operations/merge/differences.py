"""What one side changed, found by comparing two states of a document. So no kind of edit can be overlooked."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from itertools import compress
from operator import ne

from editor.model.document import Document
from editor.model.edits import after, remove_rows
from editor.model.entry import Entry, column
from editor.operations.merge import aspects
from editor.operations.merge.page_edit import Aspect, Copy, PageEdit, Values, entries_by_key, keys_of

_Pair = tuple[Entry | None, Entry | None, Copy | None]  # a row before and after


def edits_between(base: Document, ours: Document, displaced: Mapping[str, Values] | None = None) -> list[PageEdit]:
    """The edits that lead from `base` to `ours`, which have the same files.

    Pages are matched by their keys. Only a row whose page is gone and whose new URL is new has had its URL changed, so
    no edit's result is another's starting point. `displaced` has the values of pages that `base` lacks, by their keys,
    though the other side will list them.
    """
    displaced = displaced or {}
    touched = set(keys_of(set(base.entries).symmetric_difference(ours.entries)))
    olds, news = entries_by_key(base, touched), entries_by_key(ours, touched)
    newcomers = {rows[0].id: key for key, rows in news.items() if key and key not in olds}
    for key, rows in olds.items():
        new_key = newcomers.get(rows[0].id)
        if len(rows) == 1 and key not in news and new_key and new_key not in displaced:
            news[key] = news.pop(new_key)
    pairs = {key: list(_paired(olds.get(key, []), news.get(key, []))) for key in olds | news}

    deleted = sorted(base.rows_by_id[old.id] for rows in pairs.values() for old, new, _ in rows if old and not new)
    thinned = after(
        base, remove_rows(base, deleted)
    )  # a deleted row's comments pass on, which is no edit of their heir
    compared = (*aspects.CONTENT, "markup") if is_reordered(base, ours) else (*aspects.CONTENT, *aspects.SPELLING)
    edits = list(_frame_edits(base, ours))
    for key, of_the_page in pairs.items():
        for old, new, copy in of_the_page:
            if old and new:
                edits += _changes(thinned, thinned.entries[thinned.rows_by_id[old.id]], ours, new, copy, compared)
            elif old:
                was = aspects.texts_of(base, old, (*aspects.CONTENT, "file"))
                edits.append(PageEdit(old.loc or "", "delete", was, after=_url_above(base, old), copy=copy))
            elif new:
                was, now = displaced.get(key, {}), _values_of_a_new_page(ours, new)
                edits.append(PageEdit(new.loc or "", "add", was, now, _url_above(ours, new)))
    return edits


def has_more_duplicates(base: Document, ours: Document) -> bool:
    old, new = Counter(keys_of(base.entries)), Counter(keys_of(ours.entries))
    return any(count > max(old[key], 1) for key, count in new.items())


def is_reordered(base: Document, ours: Document) -> bool:
    """Whether rows that stayed in their files have another order."""
    old, new = (list(zip(column(one.entries, "id"), column(one.entries, "file"), strict=True)) for one in (base, ours))
    shared = set(old).intersection(new)
    return [place for place in old if place in shared] != [place for place in new if place in shared]


def _paired(olds: Sequence[Entry], news: Sequence[Entry]) -> Iterator[_Pair]:
    """Pairs the rows of one page. A page that the user has listed once more is no edit to make again."""
    if len(olds) <= 1:
        yield next(iter(olds), None), next(iter(news), None), None
        return
    news, ids = news[: len(olds)], set(column(news, "id"))
    likeliest = sorted(range(1, len(olds) + 1), key=lambda nth: olds[nth - 1].id not in ids)
    staying = {nth: nth_after for nth_after, nth in enumerate(sorted(likeliest[: len(news)]), 1)}
    for nth, old in enumerate(olds, 1):
        nth_after = staying.get(nth, 0)
        yield old, news[nth_after - 1] if nth_after else None, Copy(nth, len(olds), nth_after, len(news))


def _changes(
    base: Document, old: Entry, ours: Document, new: Entry, copy: Copy | None, compared: tuple[Aspect, ...]
) -> Iterator[PageEdit]:
    if old.file != new.file:
        compared = (*aspects.CONTENT, "file")  # it has taken on the style of its new file
    for aspect in compress(compared, map(ne, _parts_of(old, compared), _parts_of(new, compared))):
        was, now = aspects.texts_of(base, old, (aspect,)), aspects.texts_of(ours, new, (aspect,))
        if was != now:
            above = _url_above(ours, new) if aspect == "file" else ""
            yield PageEdit(old.loc or "", "change", was, now, above, copy)


def _parts_of(entry: Entry, compared: tuple[Aspect, ...]) -> list[object]:
    """What each aspect's text is made from, which is quicker to compare than the text."""
    return [entry.layout if aspect == "markup" else getattr(entry, aspect) for aspect in compared]


def _values_of_a_new_page(document: Document, entry: Entry) -> Values:
    """Its spelling is left out where that is the file's usual one."""
    frame = document.frame_of(entry)
    usual: Values = {"markup": aspects.markup_of(frame.layout), "gap": frame.gap}
    values = aspects.texts_of(document, entry, (*aspects.CONTENT, *aspects.SPELLING, "file"))
    return {aspect: text for aspect, text in values.items() if usual.get(aspect) != text}


def _url_above(document: Document, entry: Entry) -> str:
    row = document.rows_by_id[entry.id]
    above = document.entries[row - 1]
    return (above.loc or "") if row and above.file == entry.file else ""


def _frame_edits(base: Document, ours: Document) -> Iterator[PageEdit]:
    for number, (old, new) in enumerate(zip(base.files, ours.files, strict=True)):
        for aspect in aspects.FRAME:
            was, now = getattr(old.frame, aspect), getattr(new.frame, aspect)
            if was != now:
                yield PageEdit(aspects.name_of(ours, number), "frame", {aspect: was}, {aspect: now})
