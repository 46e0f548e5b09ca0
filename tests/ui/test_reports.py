"""Reports and printable sheets."""

import re
import shutil
import subprocess
from base64 import b64decode
from contextlib import closing
from html.parser import HTMLParser
from random import Random

import pytest
from PySide6.QtGui import QImage

from app.cli import main
from app.dice import AppDice
from app.errors import UserError
from app.export import report
from app.export.writers import job_for
from app.report import drawings
from app.report.charts import scale_marks
from app.report.compose import compose
from app.report.periods import PARTS, Period, Scope
from app.session import Session
from app.text.words import translator
from rules.campaign.remarks import WriteRemark
from rules.core.calendar import now
from rules.core.realms import EditRealm
from rules.core.tallies import WriteTally
from rules.court.orders import GiveOrder
from rules.court.secrets import GM, TABLE
from rules.hexmap.edits import MarkHexes, NoteHex
from rules.hexmap.grid import Grid
from rules.kingdom.grants import PlaceFeature
from rules.kingdom.records import Kingdom
from rules.kingdom.rulings import SetValues
from rules.morale.law import SetMorals, WriteProvince
from rules.war.records import Clash, Host
from rules.war.resolving import FightOn
from tests.support.court import Court, Field, lay_out
from tests.support.secrets import SECRET, plant_secrets, set_scene
from tests.ui import faults

ALL = Scope(parts=frozenset(PARTS))
needs_poppler = pytest.mark.skipif(not shutil.which("pdftotext"), reason="needs pdftotext")


class Page(HTMLParser):
    def __init__(self, path):
        super().__init__()
        self.tags, self.addresses, self.words = set(), [], []
        self.feed(path.read_text("utf-8"))

    def handle_starttag(self, tag, attributes):
        self.tags.add(tag)
        self.addresses += [value for name, value in attributes if name in ("src", "href")]

    def handle_data(self, data):
        self.words.append(data)

    @property
    def text(self):
        return " ".join(" ".join(self.words).split())


def pages(path):
    text = subprocess.run(["pdftotext", path, "-"], capture_output=True, check=True).stdout.decode()
    return [" ".join(page.split()) for page in text.split("\f")[:-1]]


@pytest.fixture(autouse=True)
def small_map(qapp, monkeypatch, untranslated):
    monkeypatch.setattr(translator, "language", "en")
    monkeypatch.setattr(drawings, "MAP_SIDE", 500)
    yield
    assert not untranslated


def written(session, name, players=False, scope=ALL):
    path = session.file.path.with_name(name)
    report.write(job_for(session, path, TABLE if players else GM, scope=scope))
    return path


@pytest.fixture
def plotted(new_table):
    """A secret of every kind, and the players' report from before there were any."""
    table = new_table(systems=("map", "kingdom", "court", "war", "morale"))
    set_scene(table)
    court = Court(table, "Tarn", realm=1)
    anna = court.add("Anna")
    table.do(WriteRemark(0, "Open entry"))
    before = written(table.session, "before.html", players=True).read_bytes()
    plant_secrets(table)
    Court(table, f"{SECRET} empire", npc=True, realm=2, funds=7).add(f"{SECRET} spy")
    court.movement(name=f"{SECRET} cabal", secret=True)
    for action in (
        GiveOrder(court.plan("action", anna, text=f"{SECRET} poisoning", secret=True)),
        WriteRemark(0, f"{SECRET} entry", secret=True, of_realm=1),
        WriteTally(1, f"{SECRET} counter", 3, secret=True),
        SetMorals(2, -1, 2),
        WriteProvince(2, f"{SECRET} province", 100),
    ):
        table.set_up(action)
    return table, before


def test_secrets_change_not_a_byte_of_a_players_report(plotted):
    table, before = plotted
    theirs = written(table.session, "players.html", players=True)
    assert [word for word in Page(theirs).words if SECRET in word] == []
    assert theirs.read_bytes() == before and "Open entry" in Page(theirs).text
    own = Page(written(table.session, "gm.html")).text
    secrets = ("empire", "city", "plague", "spy", "cabal", "poisoning", "entry", "counter", "province")
    assert [each for each in secrets if f"{SECRET} {each}" not in own] == []


@needs_poppler
def test_no_secret_is_in_a_players_pdf(plotted):
    theirs, own = (
        " ".join(pages(written(plotted[0].session, "r.pdf", players))) for players in (True, False)
    )
    assert SECRET not in theirs and "Open entry" in theirs and f"{SECRET} poisoning" in own


def test_the_page_stands_alone_and_a_users_text_stays_text(table, monkeypatch):
    set_scene(table)
    nasty = "</style><script>&amp;{{ 7*7 }}"
    table.do(EditRealm(1, nasty, "#b3392f", False))
    table.do(WriteRemark(0, '<img src="x" onerror=y>'))
    list(table.session.advance(2, AppDice(Random(1))))
    monkeypatch.setenv("LANGUAGE", "en")
    out = table.path.with_name("out.html")
    assert main(["export", str(table.path), str(out), "--players"]) == 0
    page = Page(out)
    assert nasty in page.text and '<img src="x" onerror=y>' in page.text
    assert page.tags.isdisjoint({"script", "link", "iframe"}) and not re.search(
        r"https?:|url\(", out.read_text("utf-8")
    )
    pictures = [each.partition(",")[2] for each in page.addresses if not each.startswith("#")]
    assert len(pictures) == 7  # the map, its legend, four charts and a district
    assert not any(QImage.fromData(b64decode(each)).isNull() for each in pictures)


def test_a_past_month_has_the_figures_and_the_lines_of_its_time(table):
    set_scene(table)
    ends = []
    for month in range(3):
        table.set_up(SetValues(1, {"treasury": 100 * (month + 1)}))
        list(table.session.advance(1, AppDice(Random(month))))
        ends.append(table.state.get(Kingdom, 1).treasury)
    table.do(EditRealm(1, "Later name", "#b3392f", False))
    for month in range(3):
        table.do(WriteRemark(month, f"Written afterwards {month}"))
    made = compose(job_for(table.session, table.path, scope=Scope(Period("February", range(1, 2)))))
    treasury = made.sheets[0].tiles[0]
    assert made.title == "Tarn" and treasury[1:] == (str(ends[1]), f"{ends[1] - ends[0]:+} in the period")
    assert [annal.date for annal in made.annals] == ["February, year 1"]
    assert [deed.text for each in made.annals[0].doings for deed in each.deeds if deed.own] == [
        "Written afterwards 1"
    ]


def test_the_brief_account_adds_up_to_the_journal(demo_file, tmp_path):
    with closing(Session.open(demo_file, writable=False)) as session:
        entries = [entry for _, entry in session.file.entries(9999)]
        brief, whole = (
            [deed.text for annal in made.annals for each in annal.doings for deed in each.deeds]
            for part in ("events", "every_line")
            for made in [compose(job_for(session, tmp_path / "r.html", scope=Scope(parts=frozenset({part}))))]
        )
        assert len(whole) == len(entries) - now(session.campaign)  # the headings say that a month began
    claims = sum(int(n) for text in brief for n in re.findall(r"(\d+) hex(?:es)? claimed", text))
    assert claims == sum(bool(re.search(r"Hex \S+ claimed", text)) for text in whole) > 20
    assert len(brief) < len(whole) / 2


def test_the_players_read_both_sides_of_their_own_war(new_table):
    table = new_table(systems=("court", "war"))
    Court(table, "Valdor", army=40), Court(table, "Ostmark", npc=True, army=30)
    clash, dice = lay_out(table, [Host(1)], [Host(2)]), AppDice(Random(2))
    while table.state.get(Clash, clash).stage != "done":
        table.session.play(FightOn(clash), dice)
    story = table.state.get(Clash, clash).story
    text = Page(written(table.session, "r.html", players=True)).text
    assert any(line.realm == 2 and line.amount for line in story)
    assert [line for line in story if " ".join(translator.say(line.message).split()) not in text] == []


@pytest.mark.parametrize("systems", [("map",), ("court",), ("war",), ("morale",)])
def test_any_mix_of_systems_has_a_report(new_table, systems):
    table = new_table(systems=systems)
    if systems != ("map",):
        Court(table).add("Anna")
        Field(table).deploy("Pikes", 0, (0, 0))
    translator.language = "ru"
    text = Page(written(table.session, "r.html", players=True)).text
    assert ("Карта" in text, "Престиж" in text) == ("map" in systems, systems[0] in ("court", "war"))
    assert written(table.session, "r.pdf").read_bytes().startswith(b"%PDF")


@needs_poppler
def test_what_is_longer_than_a_page_goes_on_overleaf(table):
    set_scene(table)
    for number in range(90):
        table.session.play(WriteTally(1, f"Counter{number}x", number))
    table.do(WriteRemark(0, " ".join(f"word{number}🏰" for number in range(1900))))
    text = " ".join(
        pages(written(table.session, "r.pdf", scope=Scope(parts=frozenset({"sheets", "events"}))))
    )
    assert sorted(map(int, re.findall(r"word(\d+)", text))) == [*range(1900)]
    assert sorted(map(int, re.findall(r"Counter(\d+)x", text))) == sorted([*range(90)] * 2)


@pytest.mark.parametrize("name", ["r.html", "r.pdf"])
def test_cancelling_at_any_point_leaves_the_old_file(table, name):
    set_scene(table)
    path, calls = table.path.with_name(name), []
    report.write(job_for(table.session, path, progress=lambda *call: calls.append(call), scope=Scope()))
    path.write_text("old")
    for allowed in (0, len(calls) - 1):
        left = iter(range(allowed))

        def progress(done, total, left=left):
            if next(left, None) is None:
                raise InterruptedError

        with pytest.raises((InterruptedError, UserError)):
            report.write(job_for(table.session, path, progress=progress, scope=Scope()))
        assert path.read_text() == "old" and not list(path.parent.glob("*.part"))
    with pytest.raises(UserError, match="export_over_campaign"):
        report.write(job_for(table.session, table.path, scope=Scope()))


@pytest.mark.parametrize(
    ("least", "most", "marks"),
    [(0, 0, [0, 1, 2, 3, 4]), (12, 47, [0, 10, 20, 30, 40, 50]), (-7, 130, [-50, 0, 50, 100, 150])],
)
def test_a_chart_s_scale_is_round_and_takes_in_zero(least, most, marks):
    assert list(scale_marks(least, most)) == marks


def test_the_window_writes_a_year_s_report_for_the_players(demo):
    demo.click("page_chronicle", "make_report")
    demo.fill(span="year", part_map=False)
    assert [*faults.clipped(demo), *faults.nameless(demo)] == []
    demo.submit(period=demo.find("period").values[-1])
    assert "Year 1 " in demo.dialog.selectedFiles()[0] and "players" in demo.dialog.selectedFiles()[0]
    demo.pick_file(demo.folder / "year.html")
    text = Page(demo.folder / "year.html").text
    assert "December, year 1" in text and "year 2" not in text and "Greywatch" not in text
    assert "year.html" in demo.report


@needs_poppler
def test_the_window_prints_the_sheet_in_view_and_never_a_rival_s_for_the_players(demo):
    demo.tab("cities")
    demo.command("print_sheets")
    demo.fill(reader=GM)
    assert demo.text("subject") == "City: Alderford" and ("kingdom", 2) in demo.find("subject").values
    demo.fill(reader=TABLE)
    assert ("kingdom", 2) not in demo.find("subject").values
    demo.submit(subject=("all", 1))
    demo.pick_file(demo.folder / "sheets.pdf")
    printed = pages(demo.folder / "sheets.pdf")
    starts = [page.split()[0] for page in printed]
    assert starts[:4] == ["KINGDOM", "CAPITAL", "STATE", "PLAYER"]
    assert "Popularity" in printed[3] and "Purse" not in printed[3] and "printer" not in " ".join(printed)


def test_the_report_tells_of_marks_features_and_notes(table):
    at = table.state.get(Grid).hex_at
    for action in (
        MarkHexes((at(1, 0), at(1, 1), at(1, 2), at(3, 2)), "explored"),
        MarkHexes((at(1, 1),), "cleared"),
        NoteHex(at(1, 1), "Owl Rock", "A hermit", "name"),
        PlaceFeature(at(1, 1), "cave", "The Maw"),
        PlaceFeature(at(5, 5), "landmark", "Far Spire"),
    ):
        table.set_up(action)
    gm, players = (Page(written(table.session, "land.html", each)).text for each in (False, True))
    for text in (gm, players):
        assert "Explored hexes 4 02.01–02.03, 04.03 Cleared hexes 1 02.02" in text
        assert "02.02 · Owl Rock Plains Explored · Cleared The Maw · Cave" in text
    assert [(words in gm, words in players) for words in ("A hermit", "Far Spire")] == [(True, False)] * 2
