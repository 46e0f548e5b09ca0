"""What the year's post and the private messages say, and what becomes of the GM's edits."""

import pytest

from app.report.edits import digests, merged
from app.report.post import YearPosts
from app.text.words import translator
from rules.campaign.telling import Tell
from rules.court.characters import WriteCharacter
from rules.court.posting import EditPosting, MarkSent, Posting, posting_of
from rules.court.records import Shift
from rules.court.secrets import GM, TABLE, readers
from rules.court.shifts import MakeChanges
from tests.support.forum_year import play_forum_year


@pytest.fixture
def court(new_table, monkeypatch):
    monkeypatch.setattr(translator, "language", "en")
    return play_forum_year(new_table(systems=("court", "war")))


def reader_of(court, name):
    return dict(readers(court.state))[name]


def post(court, reader=TABLE, year=1):
    return YearPosts(court.table.session.file, court.state).post(reader, year)


def plain(court, reader=TABLE, year=1):
    return post(court, reader, year).parts("plain")[0].replace("\u00a0", " ")


def test_each_thing_is_told_once_and_in_its_section(court):
    court.end_year()
    opening, *rest = plain(court).split("\n\n— ")
    sections = dict(each.split(" —\n", 1) for each in rest)
    assert opening == "=== Year 1 in review ===\n\nThe winter was long.\n\nNobody mourned it."
    expected = {
        "The realm": [
            "A failed harvest.\nOutcome: standard of living −20, contentment −3.",
            "The docks burn down.\nOutcome: prestige −2.",
            "income +19; interest −2",
        ],
        "The council": [
            "Raise the tolls.\n",
            "Votes: for 1 (Anna); against 1 (Old Havel).\nOutcome: contentment −2",
        ],
        "Deeds": [
            "Anna — Give a ball.\nPassed: 16 against 11 (rolled 12, −1 difficulty, +3 Charming, +2 time).\n"
            "All the town came.\nOutcome: Anna — influence at court +5."
        ],
        "Wars": [
            "Valdor 19 (rolled 14, +5",
            "Valdor 22 (rolled 11, +6",
            "Korvath 14 (rolled 10, +4",
            "by 8",
            "Korvath 16",
        ],
        "Movements": ["strength 50 (mass protest).\nIts demands: Bread."],
        "Deaths and departures": ["Drago falls in battle.", "Old Havel dies."],
        "Valdor at the end of year 1": ["• Prestige: 48", "• King: Oswin"],
    }
    assert list(sections) == list(expected)
    for title, lines in expected.items():
        assert [
            line for line in lines if (line in sections[title], plain(court).count(line)) != (True, 1)
        ] == []
    assert [word for word in ("spy", "Burn the", "embezzl", "77") if word in plain(court)] == []
    assert all(word in plain(court, GM) for word in ("GM's eyes only", "spy", "Burn the", "embezzl"))


def test_an_old_year_has_the_sheets_of_its_own_end(court):
    court.end_year()
    first, message = plain(court), plain(court, reader_of(court, "Kim"))
    court.table.do(MakeChanges((Shift("state", court.id, "prestige", 9), Shift("person", 1, "funds", 30))))
    court.movement(name="The Latecomers")
    court.end_year()
    assert (plain(court), plain(court, reader_of(court, "Kim"))) == (first, message)
    assert "Prestige: 57, +9 in the year" in plain(court, year=2) and "Latecomers" in plain(court, year=2)


def test_a_message_has_its_player_s_secrets_and_nothing_public(court):
    own, other = (plain(court, reader_of(court, name)) for name in ("Kim", "Lee"))
    assert all(each in own for each in ("Burn the docks", "embezzling 4", "really holds 16", "funds: 13"))
    assert [word for word in ("ball", "winter", "burn down", "Boris", "spy", "Prestige") if word in own] == []
    assert "no secret news" in other and "Boris\n• Player: Lee" in other and "really" not in other


def test_an_edit_outlasts_later_news_and_loses_what_is_hidden_afterwards(court, monkeypatch):
    before = post(court)
    text = before.text.replace("A failed harvest.", "Hail flattened the wheat.") + "\n\nOrders by Friday."
    court.table.do(before.edit(TABLE, 1, text))
    assert post(court) == before._replace(text=text, edited=True)
    court.table.do(court.now("action", 2, 1, text="Drill the guard"), 15)
    court.table.do(Tell("order", 1, secret=True))
    monkeypatch.setattr(translator, "language", "ru")
    after = plain(court)
    assert post(court).overtaken and after.endswith("Orders by Friday.")
    assert "Hail flattened" in after and "A failed harvest" not in after and "Give a ball" not in after
    assert after.index("— Deeds —") < after.index("Drill the guard") < after.index("— Wars —")
    assert "Hail" not in plain(court, reader_of(court, "Kim")) + plain(court, GM)
    court.table.do(post(court).edit(TABLE, 1, post(court).fresh))
    assert not court.state.all(Posting)


@pytest.mark.parametrize(
    ("edited", "fresh", "expected"),
    [
        ("A c", "a b c d", "A c d"),
        ("c a b", "a b", "a b"),
        ("a B c", "a b x c", "a B x c"),
        ("a B c", "a c", "a B c"),
        ("X", "a b c d", "X d"),
        ("a X b c", "a n c", "a X n c"),
    ],
)
def test_merging(edited, fresh, expected):
    edited, fresh, expected = (each.replace(" ", "\n") for each in (edited, fresh, expected))
    assert merged(digests("a\nb\nc"), edited, fresh) == expected


def test_a_tick_and_an_edit_are_one_player_s_in_one_year(court):
    table, kim = court.table, reader_of(court, "Kim")
    table.do(MarkSent(1, tuple(kim.characters)))
    table.do(EditPosting(1, tuple(kim.characters), "Dear Kim"))
    table.do(WriteCharacter(court.id, "Her double", "Kim"))
    table.refused(MarkSent(2, ()), "out_of_range")
    table.refused(EditPosting(1, (), "a\n" * 600_000), "too_long")
    court.end_year()
    found = [
        posting_of(court.state, year, reader.characters)
        for year, reader in ((1, reader_of(court, "Kim")), (2, kim), (1, reader_of(court, "Lee")), (1, TABLE))
    ]
    assert (found[0].sent, found[0].lines, found[1:]) == (True, ("Dear Kim",), [None] * 3)
