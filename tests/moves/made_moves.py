"""Made-up moves of a shop, a blog and a Korean site, of any size, with their answers."""

import random
from collections import Counter
from itertools import accumulate, product
from typing import NamedTuple
from urllib.parse import quote

from editor.model.values.page_key import page_key
from editor.moves.pairing.pairer import Pairing

COLOURS = ["red", "blue", "green", "black", "white", "grey", "navy", "pink"]
STOP_WORDS = ["the", "a", "of", "and", "to", "in", "how", "for", "with", "your"]
PARTICLES = ["", "", "을", "의", "에서", "하기"]


class MadeMove(NamedTuple):
    old: dict[str, str]  # the title of each URL
    new: dict[str, str]
    answers: dict[str, str | None]  # None for a page that has no successor

    def pairing(self, *, titled=True):
        titles = [{page_key(url): title for url, title in side.items()} if titled else {} for side in self[:2]]
        return Pairing(list(self.old), list(self.new), titles)

    def score(self, *, titled=True):
        """Percentages: right, right of the sure, sure, and sure though the page has no successor."""
        pairing = self.pairing(titled=titled)
        pairs = {page.url: pair for page, pair in (pairing.sure | pairing.likeliest()).items()}
        counts = Counter()
        for url, answer in self.answers.items():
            pair = pairs.get(url)
            is_right, is_sure = bool(pair and pair.new.url == answer), bool(pair and pair.is_sure)
            if answer:
                counts.update(known=1, right=is_right, sure=is_sure, sure_right=is_sure and is_right)
            else:
                counts.update(lost=1, lost_sure=is_sure)
        shares = [("right", "known"), ("sure_right", "sure"), ("sure", "known"), ("lost_sure", "lost")]
        return [100 * counts[part] / max(counts[whole], 1) for part, whole in shares]


class Vocabulary:
    """Made-up words, of which a few are common and most are rare."""

    def __init__(self, chance, syllables, size, lengths=(2, 3, 4)):
        self.chance = chance
        self._words = ["".join(chance.choices(syllables, k=chance.choice(lengths))) for _ in range(size)]
        self._weights = list(accumulate(1 / (rank + 5) for rank in range(size)))
        self._used = set()

    def phrase(self, length):
        while (words := tuple(self.chance.choices(self._words, cum_weights=self._weights, k=length))) in self._used:
            pass
        self._used.add(words)
        return list(words)


def latin_words(chance, pages):
    return Vocabulary(chance, list(map("".join, product("bdfgklmnprtvz", "aeiou"))), 200 + pages // 4)


def made(pages, chance):
    """From (old URL, old title, new URL, new title). A tenth of the pages are dropped, and a tenth are new."""
    move = MadeMove({}, {}, {})
    for old, old_title, new, new_title in pages:
        fate = chance.random()
        if fate > 0.1:
            move.old[old], move.answers[old] = old_title, new if fate > 0.2 else None
        if fate <= 0.1 or fate > 0.2:
            move.new[new] = new_title
    return move


def shop(size, seed=1):
    """From categories and ids to a flat list. Products come in colours, and a fifth are renamed."""
    chance = random.Random(seed)
    words = latin_words(chance, size)
    categories = ["/".join(words.phrase(2)) for _ in range(size // 40 + 2)]
    pages = []
    while len(pages) < size:
        name, category = words.phrase(3), chance.choice(categories)
        renamed = [*name[:2], *words.phrase(2)[:1]] if chance.random() < 0.2 else name
        for colour in chance.sample(COLOURS, chance.choice([1, 1, 2, 4])):
            was, now = [*name, colour], [*renamed, colour]
            old = f"https://shop.test/{category}/{1000 + len(pages)}-{'-'.join(was)}.html"
            new = f"https://shop.test/products/{'-'.join(now)}"
            pages.append((old, f"{' '.join(was).title()} - Old Shop", new, f"{' '.join(now).title()} | New Shop"))
    return made(pages[:size], chance)


def blog(size, seed=1):
    """From dated addresses to another host. A third of the names lose their small words, and some titles change."""
    chance = random.Random(seed)
    words = latin_words(chance, size)
    pages = []
    for _ in range(size):
        chief = words.phrase(chance.randint(2, 5))
        title = [part for word in chief for part in (*chance.sample(STOP_WORDS, chance.randint(0, 1)), word)]
        slug = chief if chance.random() < 0.33 else title
        new_title = [*chief, *words.phrase(2)] if chance.random() < 0.15 else title
        day = f"{chance.randint(2012, 2025)}/{chance.randint(1, 12):02}"
        old, new = f"http://diary.test/{day}/{'-'.join(title)}.html", f"https://shop.test/blog/{'-'.join(slug)}/"
        pages.append((old, " ".join(title), new, " ".join(new_title)))
    return made(pages, chance)


def korean_site(size, seed=1):
    """Half are a board's numbered posts, which get names. Half have names, and some lose their particles."""
    chance = random.Random(seed)
    words = Vocabulary(chance, [chr(code) for code in range(0xAC00, 0xD7A4, 37)], 200 + size // 4, (2, 2, 3))
    pages = []
    for number in range(size):
        nouns = words.phrase(chance.randint(2, 4))
        title = [noun + chance.choice(PARTICLES) for noun in nouns]
        new_title = nouns if chance.random() < 0.25 else title
        path = f"/bbs/board.php?bo_table=news&wr_id={number}" if number % 2 else quote(f"/안내/{'_'.join(title)}")
        new = "https://shop.test" + quote(f"/{'소식' if number % 2 else '배우기'}/{'-'.join(new_title)}/")
        pages.append((f"https://shop.test{path}", f"{' '.join(title)} :: 씨앗 가게", new, " ".join(new_title)))
    return made(pages, chance)


def reworded_shop(size, seed=1):
    """The slowest kind: every page has a new name and a new title, so each must be looked for by its words."""
    chance = random.Random(seed)
    words = latin_words(chance, size)
    pages = []
    for number in range(size):
        was = words.phrase(4)
        now = [*was[1:], *words.phrase(2)[:1]]
        old, new = f"https://shop.test/c{number % 90}/{'-'.join(was)}", f"https://shop.test/p/{'-'.join(now)}"
        pages.append((old, " ".join(was), new, " ".join(now)))
    return made(pages, chance)


def renamed_folder(size, seed=1):
    """The quickest kind."""
    chance = random.Random(seed)
    words = latin_words(chance, size)
    names = (words.phrase(4) for _ in range(size))
    site = "https://shop.test"
    pages = ((f"{site}/guides/{'-'.join(n)}", " ".join(n), f"{site}/learn/{'-'.join(n)}", " ".join(n)) for n in names)
    return made(pages, chance)
