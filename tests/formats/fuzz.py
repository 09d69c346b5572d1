"""Feeds the readers mutated files: `python -m tests.formats.fuzz SECONDS [SAMPLE...]`.

Every input must be refused with a message, or open, be checked, be fixed, and save as XML that needs no repair.
"""

import gzip
import random
import sys
import tempfile
import time
import traceback
from pathlib import Path

from editor.base.errors import SitemapError
from editor.checks.checker import Checker
from editor.files.file_reader import read_file
from editor.formats import loader, writer
from editor.formats.common.read_result import ReadOptions
from editor.formats.format_list import WRITERS
from editor.operations.file.reformat import reformat
from tests.formats.xml.repair.damage import DAMAGES, intact_sitemap
from tests.support import SITE, document_of, entry, fix_unsafely

PIECES = [
    *(bytes([byte]) for byte in b"<>&/\"';,:=\n\r\t\0\xff#%{?!- "),
    *b"<!-- --> <![CDATA[ ]]> <?php ?> &#xD800; &#0;".split(),
    *b"<url> </url> <loc> </loc> <sitemap> </urlset> <a:b> <url/>".split(),
]
SLOW_SECONDS = 5


def built_in_samples(chance):
    document = document_of(entry("/a", "2024-05-01", "daily", "0.5"), "/b")
    item = f"<item><link>{SITE}/a</link><pubDate>Sat, 13 Dec 2025 10:54:11 GMT</pubDate></item>"
    feed = f"<rss><channel>{item}</channel></rss>"
    samples = [feed.encode(), *(b"".join(writer.file_chunks(document, target)) for target in list(WRITERS))]
    for damage in DAMAGES.values():
        samples.append(damage(intact_sitemap(chance)[0], chance).encode())
    return [*samples, gzip.compress(samples[1], mtime=0)]


def mutated(data, chance):
    for _ in range(chance.randint(1, 6)):
        start = chance.randint(0, len(data))
        end = start + chance.choice([0, 0, 1, 1, 3, 12, 60])
        elsewhere = chance.randint(0, len(data))
        data = data[:start] + chance.choice([b"", chance.choice(PIECES), data[elsewhere : elsewhere + 30]]) + data[end:]
    return data


def opens(path):
    try:
        document = read_file(path, ReadOptions(site=SITE, date_order="dmy")).reading.document
    except SitemapError as refusal:
        assert str(refusal)
        return False
    checker = Checker(document)
    assert document.files[0].size == len(writer.xml_bytes(document))
    assert_needs_no_repair(document)
    checker.apply(fix_unsafely(checker, "dmy"))
    checker.apply(reformat(document))
    assert_needs_no_repair(document)
    return True


def assert_needs_no_repair(document):
    try:
        again = loader.load_text(writer.xml_bytes(document).decode())
    except SitemapError as refusal:
        assert "template" in str(refusal)  # its last literal URL may have been deleted
    else:
        assert again.repairs == []
        assert len(again.document.entries) == len(document.entries)


def main(seconds, paths):
    chance = random.Random()
    samples = built_in_samples(chance) + [data for path in paths if len(data := Path(path).read_bytes()) < 20_000]
    folder = Path(tempfile.mkdtemp(prefix="fuzz-"))
    runs = opened = faults = 0
    end = time.monotonic() + seconds
    while (start := time.monotonic()) < end:
        path = folder / "input"
        path.write_bytes(mutated(chance.choice(samples), chance))
        runs += 1
        try:
            opened += opens(path)
            assert time.monotonic() - start < SLOW_SECONDS, "slow"
        except BaseException:
            faults += 1
            print(path.rename(folder / str(runs)), *traceback.format_exc().splitlines()[-5:], sep=" | ")
    print(f"{runs} inputs, {opened} opened, {faults} faults")
    return int(bool(faults))


if __name__ == "__main__":
    sys.exit(main(float(sys.argv[1]), sys.argv[2:]))
