"""`hexcrown add` with characters and orders."""

from contextlib import closing

import pytest

from app.cli import main
from app.formats.sheets.cells import read_cells
from app.formats.sheets.characters import CHARACTERS
from app.formats.sheets.columns import find_headers
from app.formats.sheets.orders import ORDERS
from app.formats.sheets.template import write_template
from app.session import Session
from app.text.translator import LANGUAGES
from rules.core.journal import Secrecy
from rules.core.people import Person
from rules.court.characters import WriteCharacter
from rules.court.records import Courtier, Order, Trait
from tests.support.court import Court
from tests.support.words import render

CAST = """name,player,title,aristocracy,commons,troops,influence,funds,debt,traits,notes
Anna,Kim,Duchess,40,30,20,55,-3,2,"Charming +3 (diplomacy); Coward -2 (command, secret)",A spy
Boris,KIM,,,,,,9,,,
Clerk,,,,,,,,,Thrifty +1 (finance),
"""
CAST_IN_RUSSIAN = """Двор, 1774 год;;;

Имя;Игрок;Титул;Популярность среди аристократии;Народ;ВОЙСКА;Влияние;Личные средства;Долг;Черты;Заметки
Anna;Kim;Duchess;40;30;20;55;−3;2;+3 Charming (Дипломатия), Coward (−2, командование войсками, тайная);A spy
;;;
 Boris ;kim;;—;;;;9;;;
Clerk;НПС;;;;;;;;Thrifty: 1 (деньги и займы);
"""


class Desk:
    """A campaign with a foreign power first, the players' state and a movement."""

    def __init__(self, table, capsys):
        Court(table, "Abroad", npc=True)
        court = Court(table)
        court.movement()
        table.do(WriteCharacter(court.id, "Mask", npc=True, audience=Secrecy(True)))
        table.close()
        self.path, self._capsys = table.path, capsys

    def add(self, kind, text, status=0):
        """All that the command says."""
        (sheet := self.path.with_name("sheet.csv")).write_text(text, "utf-8")
        before = self.state
        assert main(["add", str(self.path), kind, str(sheet)]) == status, self._capsys.readouterr()
        assert status == 0 or self.state == before
        return "".join(self._capsys.readouterr()).splitlines()

    @property
    def state(self):
        with closing(Session.open(self.path, writable=False)) as session:
            return session.campaign


@pytest.fixture
def desk(new_table, capsys, monkeypatch):
    monkeypatch.setenv("LANGUAGE", "en")
    return Desk(new_table(systems=("court",)), capsys)


@pytest.mark.parametrize(
    "text", [CAST, CAST_IN_RUSSIAN, f"```csv\n{CAST}```\n", CAST.replace("55", "5.5E+01")]
)
def test_characters_come_into_the_players_realm_as_one_step(desk, text):
    before = desk.state
    assert desk.add("characters", text) == ["New characters: 3 (NPCs among them: 1). Updated: 0."]
    state = desk.state
    assert [(p.name, p.realm, p.npc) for p in state.all(Person)[1:]] == [
        ("Anna", 2, False),
        ("Boris", 2, False),
        ("Clerk", 2, True),
    ]
    traits = (Trait("Charming", 3, "diplomacy"), Trait("Coward", -2, "command", True))
    assert state.all(Courtier) == (
        Courtier(2, 40, 30, 20, 55, 6, -3, 2, "Kim", traits, title="Duchess", notes="A spy"),
        Courtier(3, 25, 25, 25, 25, 6, 9, player="Kim"),
        Courtier(4, 25, 25, 25, 25, 6, traits=(Trait("Thrifty", 1, "finance"),)),
    )
    with closing(Session.open(desk.path)) as session:
        session.travel(back=True)
        assert session.campaign == before


def test_a_known_name_is_updated_and_what_the_sheet_leaves_out_stays(desk):
    desk.add("characters", CAST)
    said = desk.add("characters", "name;funds;traits;title\nANNA;5;coward −3;\nClerk;;-\nMask;1\nBorsi")
    assert said[-1] == "These names are new, so their characters are added: Borsi."
    anna, state = desk.state.get(Courtier, 2), desk.state
    assert (anna.funds, anna.influence, anna.player, anna.title, anna.notes) == (
        5,
        55,
        "Kim",
        "Duchess",
        "A spy",
    )
    assert anna.traits == (Trait("Coward", -3, "command", True),) and not state.get(Courtier, 4).traits
    assert state.get(Person, 2).name == "Anna" and state.get(Person, 1).secret


def test_every_wrong_character_is_reported_and_nothing_changes(desk):
    text = "name,player,influence,debt,traits\nAnna,,101,-1,Brave\nanna,,,,Sly +1 (cards)\nMask,Kim\n,Lee"
    assert [line.partition(":")[0] for line in desk.add("characters", text, 1)] == [
        "Row 2, column C (influence)",
        "Row 2, column D (debt)",
        "Row 2, column E (traits)",
        "Row 3, column A (name)",
        "Row 3, column E (traits)",
        "Row 4, column B (player)",
        "Row 5, column A (name)",
        "hexcrown",
    ]


@pytest.mark.parametrize(
    "text",
    [
        "character,text,time,kind,secret,difficulty,amount,target,tag\n"
        'Anna,"A ball.\n\nAnd ""supper"".",3,,yes,-2,,,diplomacy\nBoris,,2,personal loan,no,,4,,\n'
        "Anna,Wine,2,talk,,,,Boris,\nBoris,Pay the League,0,help,,,1,,\nAnna,Salt Guild,1,found,,,,,",
        "Персонаж\tПриказ\tВремя\tТип приказа\tТайно\tСложность\tСумма\tС кем\tВид действия\n"
        'anna\t"A ball.\r\n\r\nAnd ""supper""."\t3\tДействие\tда\t−2\t\t\tДипломатия\n'
        "Boris\t\t2\tличный заем\tнет\t\t4\n"
        "Anna\tWine\t\tразговор\t\t\t\tboris\nBoris\tPay the League\t0\tПомочь движению\t\t\t1\n"
        "Anna\tSalt Guild\t1\tСоздать движение",
    ],
)
def test_orders_of_each_shape_wait_on_their_usual_terms(desk, text):
    desk.add("characters", CAST)
    assert desk.add("orders", text) == ["5 orders from 2 characters."]
    ball, loan, talk, help_, found = (order.plan for order in desk.state.all(Order) if not order.result)
    assert (ball.text, ball.time, ball.secret, ball.difficulty) == ('A ball.\n\nAnd "supper".', 3, True, -2)
    assert (ball.kind, ball.comfortable, ball.traits) == ("action", 2, ("Charming",))
    assert (loan.kind, loan.person, loan.amount, loan.for_state, loan.secret) == ("loan", 3, 4, False, False)
    assert (talk.partner, talk.time, help_.movement, help_.amount, found.name) == (3, 0, 1, 1, "Salt Guild")


def test_wrong_orders_are_reported_with_the_rules_that_forbid_them(desk):
    desk.add("characters", CAST)
    rows = [
        "Anna,Ride,4",
        "Anna,Hunt,3",
        "Ann,Sing,1",
        f"Boris,{'a' * 20_001},x",
        "Boris,,1,theft,2",
        "Boris,Go,1,fly",
    ]
    assert desk.add("orders", "\n".join(["character,text,time,kind,amount", *rows]), 1)[:-1] == [
        "Row 3, column C (time): Anna needs 3 time and has 2 free (rule C2)",
        'Row 4, column A (character): no character in play is called "Ann"',
        "Row 5, column B (text): the text has 20,001 characters, and the limit is 20,000",
        'Row 5, column C (time): "x" is not a whole number',
        "Row 6, column A (character): Boris holds no major office (rule C18)",
        "Row 6, column E (amount): That takes 2, and the funds are 0 (rule C18)",
        'Row 7, column D (kind): "fly" is not a kind of order, as action, talk, travel, loan and theft are',
    ]


def test_a_sheet_added_twice_and_an_idle_amount_are_pointed_out(desk):
    desk.add("characters", CAST)
    desk.add("orders", "character,text,time\nAnna,Ride,1")
    _, again, idle = desk.add("orders", "character,text,time,amount\nAnna,Ride,1,5")
    assert "already waiting" in again and idle.endswith("not read in row 2.")


def test_a_campaign_with_no_court_says_so(table, capsys, monkeypatch):
    monkeypatch.setenv("LANGUAGE", "en")
    table.close()
    (sheet := table.path.with_name("cast.csv")).write_text(CAST)
    assert main(["add", str(table.path), "characters", str(sheet)]) == 1
    assert "no court" in capsys.readouterr().err


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize("kind", [CHARACTERS, ORDERS])
def test_each_template_has_every_column_and_no_secret_name(desk, kind, language):
    desk.add("characters", CAST)
    template, path = kind.template(desk.state, 2), desk.path.with_name("template.xlsx")
    write_template(path, kind, template, lambda words: render(words, language))
    (tab,) = find_headers(read_cells(path), kind.columns)
    assert list(tab.keys.values()) == [column.key for column in kind.columns]
    assert template.choices.get("character") in (None, ["Anna", "Boris", "Clerk"])
