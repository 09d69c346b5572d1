"""When two URLs are one page."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from editor.model.values.page_key import Detail, page_key, page_keys, similar_page_key


@pytest.mark.parametrize(
    "spellings",
    [
        ["https://b%C3%BCcher.TEST", "https://bücher.test/"],
        ["https://a.test/상품", "https://a.test/%EC%83%81%ED%92%88", "https://a.test/%ec%83%81품"],
        ["https://a.test/", "https://a.test", "HTTPS://A.Test:443"],
        ["http://a.test/?a", "http://a.test:80?a"],
        [
            "https://bücher.test/a",
            "https://xn--bcher-kva.test/a",
            "https://XN--BCHER-KVA.test/a",
            "https://BÜCHER.test/a",
        ],
        ["https://a.test/~a-b", "https://a.test/%7e%61%2Db"],
        ["https://a.test/a b|c", "https://a.test/a%20b%7Cc"],
        ["https://a.test/a%2Fb%FC", "https://a.test/a%2fb%fc"],
        ["https://a.test/100%", "https://a.test/100%25"],
        ["/상품?q=é", "/%EC%83%81%ED%92%88?q=%C3%A9"],
    ],
)
def test_spellings_of_one_page(spellings):
    assert len(set(map(page_key, spellings))) == 1


def test_pages_that_differ():
    paths = ["/a/b", "/a%2Fb", "/a%252Fb", "/a/b/", "/A/b", "/a/b?", "/a/b%3F", "/a/b#c", "/a/b%23c", "/a\\b", "/a%5Cb"]
    paths += [
        "/?a=1&b",
        "/?a=1%26b",
        "/?a%3D1&b",
        "/?a+b",
        "/?a%2Bb",
        "/?a%20b",
        "/%FC",
        "/%FD",
        "/ü",
        "/xn--tda",
        "/%00",
    ]
    origins = ["https://a.test", "http://a.test", "https://www.a.test", "https://a.test:80", "https://xn--a-.a.test"]
    keys = [page_key(origin + path) for origin in origins for path in paths]
    assert len(set(keys)) == len(keys)


def test_what_is_probably_one_page():
    alike = ["https://a.test/é/", "http://www.a.test/%C3%A9", "https://a.test/é/index.html"]
    others = ["https://b.test/é/", "https://a.test/É/", "https://a.test/é/?a", "https://a.test/é%2F"]
    assert len(set(map(similar_page_key, alike))) == 1
    assert len(set(map(similar_page_key, [alike[0], *others]))) == 1 + len(others)
    assert len({similar_page_key(url, Detail.SLASH) for url in alike}) == len(alike)


ANY_URL = st.builds(
    str.__add__,
    st.sampled_from(
        ["https://a.test/"] * 6 + ["https://a.test", "https://A.test/", "http://a/", "https://xn--tda.test/", ""]
    ),
    st.lists(
        st.sampled_from([*"ab/?é", "%", "%C3", "%A9", "%2f", "%41", "2", "%20", "%25", "%3d", "%0A", "=", "\n"]),
        max_size=4,
    ).map("".join),
)


@given(st.lists(st.none() | ANY_URL, max_size=4))
def test_many_at_once_give_the_same_keys_and_a_key_is_its_own_key(locs):
    keys = list(page_keys(locs))
    assert keys == list(map(page_key, locs)) == list(map(page_key, keys))


@given(
    st.sampled_from(["https://a.test:8443/", "https://a.test:443/", "HTTP://xn--tda.test/", "https://a..test/"]),
    st.lists(ANY_URL.map(lambda url: url.rpartition(".test")[2]), min_size=1, max_size=4),
)
def test_so_do_many_that_begin_alike(start, rests):
    locs = [start + rest for rest in rests]
    assert list(page_keys(locs)) == list(map(page_key, locs))
