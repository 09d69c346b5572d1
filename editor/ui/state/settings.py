"""What the program remembers between runs, and where."""

import json
import os
import re
from collections.abc import Callable, Collection
from pathlib import Path
from typing import Any, get_args
from urllib.parse import quote, unquote

from PySide6.QtCore import QByteArray, QSettings

from editor.base.data_folder import data_folder
from editor.base.translation import LANGUAGES
from editor.model.values.urls import host_name, is_absolute, origin_of
from editor.ui.state.languages import SYSTEM
from editor.ui.style.theme import Theme

VERSION = 1
_RECENT_FILES = 10
_SHOWN = QByteArray(b"shown")


class Settings:
    """Reads and writes `settings.ini`. Its keys are a stored format."""

    def __init__(self) -> None:
        self._store = QSettings(str(data_folder() / "settings.ini"), QSettings.Format.IniFormat)
        if not self._store.contains("version"):
            self._store.setValue("version", VERSION)

    @property
    def recent_files(self) -> list[Path]:
        return [Path(name) for name in self._texts("recent")]

    def add_recent(self, path: Path) -> None:
        names = dict.fromkeys([str(path), *self._texts("recent")])
        self._set_texts("recent", list(names)[:_RECENT_FILES])

    def clear_recent(self) -> None:
        self._store.remove("recent")

    def forget(self, sites: Collection[str], subjects: Collection[str]) -> None:
        """Removes all that is kept about these origins, and about these paths, addresses, accounts and servers."""

        def is_theirs(subject: str) -> bool:
            is_a_path = not is_absolute(subject)
            return subject in subjects or (
                os.path.realpath(subject) in subjects if is_a_path else origin_of(subject) in sites
            )

        for key in self._store.allKeys():
            if is_theirs(unquote(key.partition("/")[2], errors="surrogateescape")):
                self._store.remove(key)
        if any(re.search(rf'[/"]{re.escape(host_name(site))}[/"]', self.last_new_crawl) for site in sites):
            self.last_new_crawl = ""
        self._set_texts("recent", [name for name in self._texts("recent") if not is_theirs(name)])

    def layout(self, name: str) -> QByteArray:
        value = self._store.value(f"layout/{name}")
        return value if isinstance(value, QByteArray) else QByteArray()

    def set_layout(self, name: str, state: QByteArray) -> None:
        self._store.setValue(f"layout/{name}", state)
        self._store.sync()

    def is_shown(self, name: str, *, usually: bool = False) -> bool:
        """Whether a part of the window is switched on."""
        return self.layout(name) == _SHOWN if self._store.contains(f"layout/{name}") else usually

    def set_shown(self, name: str, shown: bool) -> None:
        self.set_layout(name, _SHOWN if shown else QByteArray())

    @property
    def language(self) -> str:
        stored = self._text("layout", "language")
        return stored if stored in LANGUAGES else SYSTEM

    @language.setter
    def language(self, choice: str) -> None:
        self._set_text("layout", "language", choice)

    @property
    def theme(self) -> Theme:
        stored = self._text("layout", "theme")
        return next((theme for theme in get_args(Theme) if theme == stored), "system")

    @theme.setter
    def theme(self, theme: Theme) -> None:
        self._set_text("layout", "theme", theme)

    @property
    def redirect_format(self) -> str:
        return self._text("layout", "redirect-format")

    @redirect_format.setter
    def redirect_format(self, name: str) -> None:
        self._set_text("layout", "redirect-format", name)

    def site_of(self, path: Path | None) -> str | None:
        return self._text("site", path) or None

    def set_site_of(self, path: Path, site: str | None) -> None:
        self._set_text("site", path, site)

    def address_of(self, path: Path | None) -> str | None:
        return self._text("address", path) or None

    def set_address_of(self, path: Path, address: str | None) -> None:
        self._set_text("address", path, address)

    def key_file_of(self, account: str) -> str:
        return self._text("key-file", account)

    def set_key_file_of(self, account: str, path: str) -> None:
        self._set_text("key-file", account, path)

    def fingerprint_of(self, server: str) -> str:
        return self._text("fingerprint", server)

    def set_fingerprint_of(self, server: str, fingerprint: str) -> None:
        self._set_text("fingerprint", server, fingerprint)

    @property
    def last_new_crawl(self) -> str:
        """What New from Site was last given, as JSON."""
        return self._text("crawl", None)

    @last_new_crawl.setter
    def last_new_crawl(self, request: str) -> None:
        self._set_text("crawl", None, request)

    def hand_over(self, group: str, take: Callable[[str, str], object]) -> None:
        """Passes each address and text that a group has to `take`, and forgets it once that has not raised."""
        for key in self._store.allKeys():
            if key.startswith(f"{group}/http"):
                address = unquote(key.partition("/")[2], errors="surrogateescape")
                take(address, self._text(group, address))
                self._store.remove(key)

    @property
    def connections(self) -> int | None:
        return self._number("check", "connections") or None

    @connections.setter
    def connections(self, count: int) -> None:
        self._set_text("check", "connections", str(count))

    @property
    def fitted_height(self) -> int:
        """The bottom panel's height as the program last set it. Any other height was set by the user."""
        return self._number("layout", "fitted-height")

    @fitted_height.setter
    def fitted_height(self, height: int) -> None:
        self._set_text("layout", "fitted-height", str(height))

    def ignored_rules(self, site: str | None) -> list[str]:
        return self._texts(_key("ignored-rules", site))

    def set_ignored_rules(self, site: str | None, names: Collection[str]) -> None:
        self._set_texts(_key("ignored-rules", site), sorted(names))

    def is_dismissed(self, source: Path | str | None) -> bool:
        """Whether the user has dismissed the notice about this file's generator."""
        return bool(self._texts(_key("generator-dismissed", source)))

    def dismiss(self, source: Path | str | None) -> None:
        self._set_texts(_key("generator-dismissed", source), ["yes"])

    def is_a_template(self, path: Path | None) -> bool:
        """Whether the user has said that this file's front matter is intended."""
        return bool(self._text("template", path))

    def mark_as_a_template(self, path: Path | None) -> None:
        self._set_text("template", path, "yes")

    def _number(self, group: str, name: str) -> int:
        return int(stored[:6]) if (stored := self._text(group, name)).isdecimal() else 0

    def _text(self, group: str, subject: object) -> str:
        return next(iter(self._texts(_key(group, subject))), "")

    def _set_text(self, group: str, subject: object, text: str | None) -> None:
        self._set_texts(_key(group, subject), [text] if text else [])

    def _texts(self, key: str) -> list[str]:
        """Lists are stored as JSON, because QSettings reads a list of one back as a string."""
        try:
            value: Any = json.loads(str(self._store.value(key, "[]")))
        except ValueError:
            return []
        return [text for text in value if isinstance(text, str)] if isinstance(value, list) else []

    def _set_texts(self, key: str, texts: list[str]) -> None:
        self._store.setValue(key, json.dumps(texts))
        self._store.sync()


def _key(group: str, subject: object) -> str:
    return f"{group}/{quote(str(subject), safe='', errors='surrogateescape')}"
