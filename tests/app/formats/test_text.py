"""Bytes to text, where a few names stand among English keywords."""

import pytest

from app.formats.text import decoded

WESTERN = ["Château", "Frösche", "Île de Ré", "España", "São João", "Café", "Straße", "Été", "“Old” mill"]
RUSSIAN = ["ЯР", "Лес", "Мост", "Тихая заводь", "Корчма «Ёж»", "ЗАМОК", "Город N"]
SIGNS = ["№5", "→", "ÅÄÖ", "🏰", "日本の城", "plain"]
UNICODE = ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32")
HEXES = "".join(f"{column:02}{row:02} green forest\n" for column in range(2, 30) for row in range(1, 30))
FILES = ('0101 sea "{}"\n', '[calendar]\nmonths = ["{}"]', HEXES[:3000] + '0101 sea "{}"\n' + HEXES[3000:])


@pytest.mark.parametrize(
    ("encoding", "names"),
    [("cp1252", WESTERN), ("cp1251", RUSSIAN), *((each, WESTERN + RUSSIAN + SIGNS) for each in UNICODE)],
)
def test_a_name_keeps_its_letters_in_a_small_file_and_a_large_one(encoding, names):
    texts = [(name, file.format(name)) for name in names for file in FILES]
    assert [name for name, text in texts if decoded(text.encode(encoding)).text != text] == []


@pytest.mark.parametrize("encoding", ["utf-16", "utf-16-le", "utf-16-be"])
def test_a_letter_of_four_bytes_may_stand_at_the_end_of_the_sample(encoding):
    for place in range(2044, 2050):
        text = f"{HEXES[:place]}🏰{HEXES}"
        assert decoded(text.encode(encoding)) == (text, "")


def test_a_lone_dash_is_read_in_either_code_page():
    assert decoded(b"# Ours \x97 all of it\n").text == "# Ours — all of it\n"


def test_zero_letters_are_not_text():
    assert decoded(b"SQLite format 3\0\0\0\0\0\1") is None
