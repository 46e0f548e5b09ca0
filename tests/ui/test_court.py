import pytest
from PySide6.QtGui import QColor, QImage

from rules.core.calendar import this_year
from rules.core.dates import SetCalendar
from rules.core.people import Person
from rules.core.realms import Realm
from rules.court.characters import WriteCharacter
from rules.court.records import Crown, Motion, Movement, Order, Portrait
from rules.court.sheets import sheet_of
from rules.kingdom.turn import SetPhase
from tests.ui.yearly import new_campaign, open_line, tab


def crown(gm, realm=1):
    return gm.state.get(Crown, realm)


def end_year(gm):
    before = gm.state
    gm.click("end_year")
    listed = [line.text() for line in gm.all("change")]
    assert gm.state is before
    gm.submit()
    return "\n".join(listed).replace("\u00a0", " ")


@pytest.fixture
def court(gm):
    """The template, with the player's character Anna, who is person 2."""
    new_campaign(gm, "court", template=True)
    gm.arrange(WriteCharacter(1, "Anna", "Kim", values={"funds": 3}))
    return gm


def test_three_years_with_a_loan_an_exposed_theft_an_overruled_council_and_a_revolt(gm):
    new_campaign(gm, "court")
    assert [gm.all(f"page_{page}") != [] for page in ("map", "kingdom", "court", "war_table")] == [
        False,
        False,
        True,
        False,
    ]
    assert gm.text("date") == "Year 1"
    gm.click("found_state")
    gm.submit(name="Valdor", funds=12, debt=10, army=40, army_surcharge=1)
    gm.click("add_line")
    gm.submit(name="Taxes", amount=9)
    tab(gm, "court", "characters")
    for name, player in (("Oswin", "Kim"), ("Bela", "Lee"), ("Cato", "Max")):
        gm.click("add_character", "add_trait")
        gm.submit(name=name, player=player, trait_0="Thrifty", modifier_0=2, tag_0="finance")
    tab(gm, "court", "council")
    gm.fill(king=1, post_1=2, post_2=3)

    tab(gm, "court", "money")
    gm.click("borrow")
    gm.fill(person=2, amount=6, time=3)
    assert gm.text("odds") == "8 or more, 65%"
    gm.dice.faces = [8]
    gm.submit()
    assert (gm.text("value_funds"), gm.text("value_debt")) == ("18", "16")
    tab(gm, "court", "movements")
    gm.click("add_movement")
    gm.submit(name="The League", demands="Bread", strength=65, drift=10)
    assert "Funds −3 (Interest)" in end_year(gm)
    assert (crown(gm).funds, this_year(gm.state)) == (19, 2)

    tab(gm, "court", "orders")
    gm.click("give_order")
    gm.submit(kind="theft", person=3, amount=5)
    gm.restart()
    tab(gm, "court", "orders")
    gm.click("resolve_2_other_dice")
    gm.submit(die=14)
    assert "Cato is caught" in gm.report and crown(gm).funds == 19
    gm.click("attach_2", "add_shift")
    gm.submit(words="The court whispers", by_0=-10)
    assert sheet_of(gm.state, 3).influence == 15
    tab(gm, "court", "council")
    gm.click("put_motion")
    gm.fill(text="A salt tax", weight=2, vote_2="aye", vote_3="nay", will="overrule")
    assert (gm.find("by_0").value(), gm.find("by_1").value()) == (-2, -4)
    gm.submit(by_0=-5)
    assert (gm.state.get(Motion, 1).verdict, crown(gm).contentment, sheet_of(gm.state, 1).aristocracy) == (
        "overruled",
        45,
        21,
    )
    end_year(gm)

    tab(gm, "court", "movements")
    gm.click("intimidate_1")
    gm.dice.faces = [3]
    gm.submit()
    assert gm.state.get(Movement, 1).strength == 90
    before = gm.state
    assert "revolt" in end_year(gm)
    gm.click("undo")
    assert gm.state == before
    gm.click("redo", "rise_1")
    gm.submit(army=15)
    assert (crown(gm, 2).faction, crown(gm, 2).army, crown(gm).prestige, gm.text("date")) == (
        True,
        15,
        45,
        "Year 4",
    )
    tab(gm, "court", "history")
    assert list(gm.find("tabs").currentWidget().curves["funds"].yData) == [19, 20, 21, 21]


def test_the_action_dialog_proposes_traits_and_shows_the_odds_live(court):
    tab(court, "court", "characters")
    open_line(court, "roster", 2)
    court.click("edit_character", "add_trait")
    court.submit(trait_0="Charming", modifier_0=3, tag_0="society", influence=45)
    court.click("order")
    assert (court.find("trait_0").isChecked(), court.text("odds")) == (False, "11 or more, 50%")
    court.fill(text="Give a ball", tag="society")
    assert (court.find("trait_0").isChecked(), court.text("odds")) == (True, "8 or more, 65%")
    court.fill(time=4, comfortable=3, difficulty=-5, standing="influence")
    assert court.text("odds") == "9 or more, 60%"
    court.submit()
    assert "1 order" in court.find("roster").currentIndex().data()
    tab(court, "court", "orders")
    court.dice.faces = [9]
    court.click("resolve_all")
    assert (court.state.get(Order, 1).result.passed, sheet_of(court.state, 2).time) == (True, 2)


@pytest.mark.parametrize(
    ("fields", "reason"),
    [
        ({"kind": "travel", "time": 7}, "needs 7 time and has 6 free (rule C2)"),
        ({"kind": "theft", "amount": 3}, "holds no major office (rule C18)"),
        ({"kind": "theft", "amount": 11}, "the funds are 10 (rule C18)"),
    ],
)
def test_a_bad_order_gets_its_reason_and_may_be_overridden(court, fields, reason):
    before = court.state
    court.command("give_order")
    court.fill(person=2, **fields)
    assert reason in court.text("status") and not court.find("ok").isEnabled() and court.state is before
    court.click("override")
    assert len(court.state.all(Order)) == 1


def test_a_typed_die_out_of_range_changes_nothing(court):
    before = court.state
    court.command("give_order")
    court.submit(person=2, text="Try", now=True, typed=True)
    court.submit(die=21)
    assert "from 1 to 20" in court.text("status")
    court.click("cancel")
    assert court.state is before


def test_a_costly_dismissal_shows_its_price_first(court):
    tab(court, "court", "council")
    for holder in (1, 2, 1, 2):
        court.fill(post_1=holder)
    assert "Dismissing The King" in court.text()
    court.click("cancel")
    assert court.find("post_1").value() == 1
    court.fill(post_1=2)
    court.submit()
    assert (crown(court).prestige, crown(court).contentment) == (49, 49)


def test_a_state_with_no_kingdom_can_be_renamed(court):
    tab(court, "court", "state")
    court.click("edit_realm")
    court.submit(name="Navarre")
    assert court.find("realm").currentText() == "Navarre"


def choose_portrait(gm, path):
    tab(gm, "court", "characters")
    gm.click("portrait")
    gm.pick_file(path)


@pytest.mark.parametrize(("name", "kind"), [("face.png", "png"), ("Лицо 1.PNG", "jpeg"), ("face", "bmp")])
def test_a_portrait_is_read_by_its_content_and_kept_in_the_file(court, name, kind):
    picture = QImage(300, 900, QImage.Format.Format_RGB32)
    picture.fill(QColor("red"))
    assert picture.save(str(court.folder / name), kind)
    choose_portrait(court, court.folder / name)
    (court.folder / name).unlink()
    court.restart()
    kept = QImage.fromData(court.state.get(Portrait, 2).jpeg)
    assert (kept.width(), kept.height(), kept.pixelColor(9, 9).red() > 240) == (256, 256, True)


@pytest.mark.parametrize("fault", ["text", "cut short", "drawing", "many bytes", "many pixels"])
def test_an_unreadable_or_huge_portrait_is_refused(court, fault):
    path, before = court.folder / "face.png", court.state
    side = 8000 if fault == "many pixels" else 400
    picture = QImage(side, side, QImage.Format.Format_Mono)
    picture.fill(0)
    picture.save(str(path))
    whole, drawing = path.read_bytes(), b'<svg xmlns="http://www.w3.org/2000/svg" width="9" height="9"/>'
    path.write_bytes(
        {
            "text": b"Anna",
            "cut short": whole[:60],
            "drawing": drawing,
            "many bytes": whole + bytes(41 << 20),
        }.get(fault, whole)
    )
    choose_portrait(court, path)
    assert ("too large" if fault.startswith("many") else "not a picture") in court.text()
    assert court.state is before


def test_a_character_is_replaced_retired_and_dies(court):
    tab(court, "court", "characters")
    court.click("replace")
    court.submit(name="Boris", stays=False)
    court.click("die_now")
    open_line(court, "roster", 1)
    court.click("retire")
    assert [person.status for person in court.state.all(Person)] == ["retired", "retired", "dead"]
    assert crown(court).king == 0


def test_with_a_kingdom_the_years_end_is_listed_when_december_is_over(demo):
    demo.arrange(SetCalendar(2, 11), SetPhase(1, "event"))
    while not demo.dialog:
        demo.click("next")
    assert "Army upkeep" in demo.text()
    demo.click("cancel", "next")
    assert this_year(demo.state) == 2
    demo.submit()
    assert demo.text("date") == "1 January, year 3"


def test_switching_a_system_off_hides_it_and_loses_nothing(demo):
    before = demo.state.all(Crown)
    tab(demo, "court", "money")
    for on in (False, True):
        demo.command("systems")
        demo.submit(system_court=on)
        assert bool(demo.all("page_court")) is on
    assert demo.state.all(Crown) == before


def test_founding_a_kingdom_on_the_template_renames_its_state(gm):
    gm.command("new")
    gm.fill(ground="plains", system_court=True)
    gm.submit(template=True, path=gm.folder / "both")
    gm.command("found")
    assert gm.text("name") == gm.state.get(Realm, 1).name
    gm.submit(name="Valdor")
    assert (gm.game.kingdom, gm.state.get(Realm, 1).name) == (1, "Valdor")
