"""A post's text in a forum's markup, and in parts."""

import re
from random import Random

import pytest
from markdown_it import MarkdownIt

from app.formats.markup import MARKUPS, forum_length, inert, publish, split

TEXT = "# Year\n\n## Deeds\n\n**Anna** gives a ball.\nIt is 2 * 3 [b]grand.\n* one\n• two\n\n### End"


def number(index, count):
    return f"({index}/{count})"


@pytest.mark.parametrize(
    ("markup", "expected"),
    [
        (
            "plain",
            "=== Year ===\n\n— Deeds —\n\nAnna gives a ball.\nIt is 2 * 3 [b]grand.\n• one\n• two\n\nEnd",
        ),
        (
            "markdown",
            "# Year\n\n## Deeds\n\n**Anna** gives a ball.  \nIt is 2 \\* 3 \\[b\\]grand.\n\n"
            "- one\n- two\n\n### End",
        ),
        (
            "bbcode",
            "[b][u]Year[/u][/b]\n\n[b][u]Deeds[/u][/b]\n\n[b]Anna[/b] gives a ball.\n"
            "It is 2 * 3 [\u200bb]grand.\n[list]\n[*]one\n[*]two\n[/list]\n\n[b]End[/b]",
        ),
    ],
)
def test_headings_lists_and_bold_words(markup, expected):
    assert publish(TEXT, markup) == expected


def test_any_text_made_inert_comes_out_as_it_went_in():
    random = Random(1)
    for _ in range(500):
        text = "".join(
            random.choices(["*", "**", "\\", "#", "•", " ", "a", "_", "{}", "-", "1.", "<i>"], k=6)
        )
        text = text.strip() or "a"
        assert publish(inert(text), "plain") == text
        assert publish(f"**{inert(text)}** x", "bbcode") == f"[b]{text}[/b] x"
        _, inline, _ = MarkdownIt().parse(publish(inert(text), "markdown"))
        assert [(each.type, each.content) for each in inline.children] == [("text", text)]


@pytest.mark.parametrize("markup", MARKUPS)
def test_parts_fit_the_limit_keep_every_letter_and_close_their_tags(markup):
    random = Random(2)
    for _ in range(25):
        lines = []
        for _ in range(random.randint(1, 12)):
            words = random.choices(
                ["ж", "жук.", "🏰ж", "ж_ж", "**ж ж**", "ж" * 250], [9, 3, 1, 1, 2, 0.1], k=150
            )
            mark = random.choice(["", "\n", "• ", "\n## "])
            lines.append(mark + " ".join(words[: random.choice((1, 5, 150))]))
        text, limit = "\n".join(lines), random.choice((200, 333, 1000))
        parts = split(text, markup, limit, number)
        assert max(map(forum_length, parts)) <= limit
        assert "".join(parts).count("ж") == text.count("ж")
        for part in parts:
            assert all(part.count(f"[{tag}]") == part.count(f"[/{tag}]") for tag in ("b", "u", "list"))
            assert part.count("**") % 2 == 0


def test_a_part_ends_between_paragraphs_and_never_with_a_heading():
    text = "\n\n".join(f"## Head {n}\n\n{'word ' * 14}end{n}." for n in range(9))
    parts = split(text, "plain", 230, number)
    assert len(parts) == 5 and all(re.fullmatch(r"(?s)— Head.*end\d\.\n\n\(\d/5\)", each) for each in parts)
    assert split(text, "plain", 0, number) == split(text, "plain", 5000, number) == [publish(text, "plain")]


def test_a_long_paragraph_is_cut_after_a_sentence():
    first, *_ = split("A sentence of some length. " * 30, "plain", 200, number)
    assert first.endswith("length.\n\n(1/5)")
