"""The names that people and tools give to columns."""

import re
import unicodedata
from typing import Literal

from editor.model.protocol import Field

# Besides the fields: the columns of a crawl export, and `date` and `maybe_status`, which depend on the other data.
Meaning = (
    Field
    | Literal["images", "alternates", "date", "maybe_status"]
    | Literal["status", "content_type", "indexable", "noindex", "why_not", "redirect"]
    | Literal["meta_robots", "robots_header", "canonical"]
)

# Within a meaning, an earlier name wins when a table has several.
_NAMES: dict[Meaning, str] = {
    "loc": "loc|url|urls|address|page url|url loc|full url|page address|location|top pages|landing page|permalink|"
    "page path and screen class|page path|page location|landing page + query string|page|pages|link|links|path|uri|"
    "adresse|die häufigsten seiten|seite|dirección|página|páginas principales|pages les plus populaires|indirizzo|"
    "endereço|adres|адрес|주소|网址",
    "lastmod": "lastmod|last modified|last modified date|last modification|date modified|modified|modified date|"
    "modified at|last updated|last update|updated|updated at|last change|last changed|post modified|zuletzt geändert|"
    "letzte änderung|geändert|änderungsdatum|dernière modification|última modificación|ultima modifica|"
    "última modificação|laatst gewijzigd|дата изменения|수정일|最終更新日",
    "changefreq": "changefreq|change frequency|frequency|freq|update frequency|häufigkeit|änderungshäufigkeit|"
    "fréquence|frecuencia|frequenza|frequência|frequentie|частота|변경 빈도|更新頻度",
    "priority": "priority|prio|page priority|sitemap priority|priorität|priorité|prioridad|priorità|prioridade|"
    "prioriteit|приоритет|우선순위|優先度",
    "status": "status code|http status code|http status|http code|code http|statuscode|código de respuesta",
    "maybe_status": "status|response code|response status|response|code|statut|estado",
    "meta_robots": "meta robots 1|meta robots|robots meta|robots meta tag|robots",
    "robots_header": "x-robots-tag 1|x-robots-tag",
    "canonical": "canonical link element 1|canonical link element|canonical url|canonical link|canonical|rel canonical",
    "content_type": "content type|content|mime type|type de contenu|inhaltstyp|tipo de contenido",
    "indexable": "indexability|is indexable page|is indexable|indexable|indexable status|indexabilité|"
    "indexierbarkeit|indexabilidad",
    "noindex": "noindex|is noindex",
    "why_not": "indexability status|statut d'indexabilité|indexierbarkeitsstatus",
    "redirect": "final redirect url|redirect url|redirect uri|redirects to|url de redirection|weiterleitungs-url",
    "images": "images",
    "alternates": "alternates",
    "date": "date|datum|fecha|data",
}
_TITLE_NAMES = (
    "title 1|title|page title|title tag|meta title|seo title|post title|titel 1|titel|seitentitel|titre 1|titre|"
    "título 1|título|titolo|заголовок|제목|타이틀|タイトル|标题|h1-1|h1|name"
)


def _key(name: str) -> str:
    """Letters and digits only, without case, accents or a remark in brackets."""
    plain = unicodedata.normalize("NFKD", re.sub(r"\(.*\)", "", name[:80]).casefold())
    return "".join(filter(str.isalnum, plain))


_MEANINGS: dict[str, tuple[Meaning, int]] = {
    _key(name): (meaning, rank) for meaning, names in _NAMES.items() for rank, name in enumerate(names.split("|"))
}


def named_columns(header: list[str]) -> dict[Meaning, list[int]]:
    """The columns whose names we know, by meaning, the likeliest first."""
    known = [(*found, column) for column, name in enumerate(header) if (found := _MEANINGS.get(_key(name)))]
    columns: dict[Meaning, list[int]] = {}
    for meaning, _, column in sorted(known):
        columns.setdefault(meaning, []).append(column)
    return columns


def title_column(header: list[str]) -> int | None:
    """The column of the pages' titles. It is no Meaning, since it doesn't help to tell that a row is a header."""
    keys = list(map(_key, header))
    return next((keys.index(key) for key in map(_key, _TITLE_NAMES.split("|")) if key in keys), None)
