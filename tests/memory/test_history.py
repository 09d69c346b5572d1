"""Which versions stay, and the stored form of it all."""

import gzip
import hashlib
import json

from editor.cli.main import main
from editor.memory import history as stored_history
from editor.memory.history import History, Version
from tests.support import SITE, entry, sitemap, write_text

DAY, NOON = 86_400, 1_710_244_800


def test_earlier_days_are_thinned_to_their_last_version_before_the_oldest_goes(monkeypatch):
    times = [NOON, NOON + DAY, NOON + DAY + 60, NOON + 2 * DAY, NOON + 2 * DAY + 60]
    history = History(
        versions=[Version(number, time, 1, True, {"a": str(number)}) for number, time in enumerate(times)]
    )
    left = []
    for most in (4, 3):
        monkeypatch.setattr(stored_history, "MOST_VERSIONS", most)
        history.thin()
        left.append([version.number for version in history.versions])
    assert left == [[0, 2, 3, 4], [2, 3, 4]]


def test_version_1_of_the_store_is_read(home, tmp_path):
    write_text(path := tmp_path / "sitemap.xml", sitemap("/a", "/b", "/tag/c"))
    old = sitemap("/old").encode()
    digest, folder = hashlib.sha256(old).hexdigest()[:32], home / "sitemaps" / "0123456789abcdef"
    (folder / "versions").mkdir(parents=True)
    (folder / "versions" / f"{digest}.gz").write_bytes(gzip.compress(old))
    place = {
        "host": "shop.test",
        "sitemap": {"location": str(path.resolve()), "sample": [1]},
        "is_an_index": False,
        "is_saved": True,
    }
    version = {"number": 7, "time": NOON, "urls": 1, "is_saved": True, "files": {"sitemap.xml": digest}}
    history = {"version": 1, "places": [place], "versions": [version], "sizes": {digest: 99}, "last_seen": None}
    edits = {
        "version": 1,
        "rules": [
            {"table": {"operation": "delete", "where": "tag"}, "pages": 2, "seen": [1], "time": NOON},
            {"table": {"operation": "set", "field": "changefreq", "value": "daily"}, "is-on": False},
        ],
        "pages": [
            {"url": f"{SITE}/a", "now": {"priority": "0.9"}, "time": NOON},
            {"url": f"{SITE}/b", "action": "delete", "is-on": False},
            {"url": f"{SITE}/new", "action": "add", "now": {"loc": f"{SITE}/new"}, "after": f"{SITE}/a"},
        ],
        "namespaces": {},
    }
    for name, content in (("history.json", history), ("edits.json", edits)):
        write_text(folder / name, json.dumps(content))
    assert main(["edit", str(path), "--reapply", "-o", str(path)]) == 0
    assert path.read_text("utf-8") == sitemap(entry("/a", priority="0.9"), "/new", "/b")
    assert main(["history", str(path), "--restore", "7", "-o", str(path)]) == 0
    assert path.read_bytes() == old
