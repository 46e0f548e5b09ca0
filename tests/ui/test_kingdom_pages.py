"""Government, edicts, items, armies and events."""

from rules.core.people import people_of
from rules.kingdom.cities import FoundCity
from rules.kingdom.construction import Build
from rules.kingdom.government import Appoint
from rules.kingdom.records import Government, Kingdom, Lot, Omen, SlotItem, Trouble
from rules.kingdom.turn import SetPhase


def figure(gm, name):
    return int(gm.text(f"strip_{name}").replace("−", "-").rstrip(" !"))


def add_hero(gm):
    gm.tab("government")
    gm.click("add_person")
    gm.submit(name="Hero", str=6, cha=2)
    return people_of(gm.state, 1)[-1].id


def test_an_office_shows_its_bonus_and_penalty_before_the_appointment(realm):
    hero = add_hero(realm)
    assert realm.find("office_general").itemText(1) == "+6  Hero"
    assert "If vacant: Stability −4" in realm.text("tabs")
    realm.fill(office_general=0)
    vacant = figure(realm, "stability")
    assert "Vacant: Stability −4" in realm.text("tabs")
    realm.fill(office_general=hero, roller_economy="general")
    assert figure(realm, "stability") == vacant + 10
    realm.click("next")
    assert "Who rolls: Hero (General)" in realm.text("turn")


def test_a_refused_appointment_goes_back(realm):
    hero = add_hero(realm)
    general = realm.text("office_general")
    realm.click("next")
    realm.fill(office_general=hero)
    assert "K15" in realm.report and realm.text("office_general") == general


def test_the_rulers_focus_moves_the_bonus(realm):
    realm.tab("government")
    loyalty = figure(realm, "loyalty")
    realm.click("focus_ruler_loyalty", "focus_ruler_loyalty")
    assert figure(realm, "loyalty") > loyalty
    assert realm.find("focus_ruler_loyalty").isChecked() and not realm.find("focus_ruler_economy").isChecked()


def test_the_calendar_takes_the_groups_own_months(realm):
    realm.click("date")
    realm.submit(month=2, year=4711, month_2="Thaw", day=15)
    assert realm.text("date") == "Thaw, year 4711"
    realm.tab("government")
    assert "day 15" in realm.text("tabs")


def test_an_edict_does_what_its_preview_said(realm):
    realm.click("edicts")
    before, preview = figure(realm, "economy"), realm.text("preview_taxation_heavy")
    realm.click("taxation_heavy")
    assert figure(realm, "economy") == before + 3
    assert f"Economy {before} → {before + 3}" in preview


def test_armies_and_alliances_are_on_the_sheet(realm):
    consumption, loyalty = figure(realm, "consumption"), figure(realm, "loyalty")
    realm.tab("sheet")
    realm.click("add_army")
    realm.submit(name="Guard", upkeep=3)
    realm.click("add_asset")
    realm.submit(name="Treaty", loyalty=2)
    assert (figure(realm, "consumption"), figure(realm, "loyalty")) == (consumption + 3, loyalty + 2)
    realm.click("remove_army_1", "remove_asset_1")
    assert (figure(realm, "consumption"), figure(realm, "loyalty")) == (consumption, loyalty)


def test_gold_goes_in_and_out(realm):
    realm.click("next", "deposit")
    realm.type("9000\n")
    assert (figure(realm, "treasury"), realm.state.get(Kingdom, 1).gold_kept) == (202, 1000)
    realm.click("withdraw")
    realm.fill(points=3, typed=True)
    assert "%" in realm.text("odds")
    realm.click("ok")
    realm.type("1\n")
    assert (figure(realm, "treasury"), figure(realm, "unrest")) == (199, 4)


def test_slots_fill_in_upkeep_and_items_are_sold(realm):
    realm.arrange(
        FoundCity(1, realm.hex(3, 4), "Keep"),
        FoundCity(1, realm.hex(6, 4), "Port"),
        Build(1, 1, 0, Lot("shrine", 0, 0)),
        Build(1, 2, 0, Lot("shrine", 0, 0)),
        SetPhase(1, "upkeep"),
    )
    realm.dice.faces = [20]
    realm.click("next", "next", "sales")
    assert "1 of 1 slot filled" in realm.text("market")
    realm.click("add_valuable")
    realm.submit(name="Torc", gold=4000)
    treasury = figure(realm, "treasury")
    realm.click("give_valuable_1")
    realm.fill(market=2)
    assert "%" in realm.text("sell_slot_item_2")
    realm.dice.faces = [20]
    realm.click("sell_slot_item_2")
    assert figure(realm, "treasury") == treasury + 1 + 2
    assert [item.city for item in realm.state.all(SlotItem)] == [1]
    assert "Sales: 1 of 2" in realm.text("tabs")


def chronicle(gm):
    gm.click("page_chronicle")
    model = gm.find("journal").model()
    return "\n".join(model.index(row).data() for row in range(model.rowCount()))


def test_a_foreseen_event_is_hidden_until_revealed(realm):
    realm.dice.faces = [20, 1, 5]
    realm.click("next", "next", "next")
    assert realm.state.get(Omen, 1).event.id == "bandits"
    assert "Bandits" not in realm.text() + chronicle(realm)
    realm.fill(secrets=True)
    assert "Bandits" in chronicle(realm)
    realm.fill(secrets=False)
    realm.tab("events")
    assert not realm.all("omen")
    realm.click("peek")
    assert realm.text("omen") == "Bandits"
    realm.tab("sheet")
    realm.tab("events")
    assert not realm.all("omen")
    realm.click("peek", "reveal")
    assert "Bandits" in chronicle(realm)


def test_an_event_is_swapped_rewritten_and_played(realm):
    realm.tab("events")
    realm.click("choose_feud", "choose_boom")
    assert realm.text("omen") == "Economic boom" and not realm.find("omen").visibleRegion().isEmpty()
    realm.click("rewrite")
    realm.fill(amount_0="many")
    assert not realm.find("ok").isEnabled() and realm.text("status")
    realm.submit(name="Windfall", amount_0=7)
    realm.click("play")
    assert figure(realm, "treasury") == 207 and not realm.all("omen")


def test_the_gm_writes_a_lasting_event_and_ends_it(realm):
    realm.tab("events")
    realm.click("write_event", "add_step", "remove_0", "add_step")
    realm.fill(name="Wolves", check="loyalty", lasting=True, kind_1="unrest", when_1="failed", amount_1=2)
    realm.submit(amount_2=-5)
    realm.click("choose_own_18")
    realm.dice.faces = [1]
    realm.click("play")
    assert (figure(realm, "unrest"), figure(realm, "treasury")) == (2, 195)
    realm.click("end_1")
    assert not realm.state.all(Trouble)


def test_an_attempt_on_a_player_character_is_played_at_the_table(realm):
    hero = add_hero(realm)
    seats = realm.state.get(Government, 1).seats
    realm.arrange(*(Appoint(1, office, 0) for office in seats), Appoint(1, "ruler", hero))
    realm.tab("events")
    realm.click("choose_assassination", "play")
    state = realm.state
    assert "Hero" in realm.text()
    realm.press("Return")
    assert realm.dialog and realm.state is state
    realm.click("option_2")
    assert not realm.state.get(Government, 1).seats


def test_the_chronicle_reads_on_as_it_scrolls(demo):
    first = chronicle(demo)
    journal = demo.find("journal")
    journal.scrollToBottom()
    demo.settle()
    assert chronicle(demo).startswith(first) and len(chronicle(demo)) > len(first)
    demo.fill(find_realm=1)
    assert {entry.realm for _, entry in journal.model().lines} == {1}


def test_the_turn_leads_a_young_kingdom_to_its_first_city_and_building(realm):
    realm.click("hint_found_city")
    assert realm.game.view.tool == "city"
    realm.arrange(FoundCity(1, realm.hex(3, 4), "Firsthold"))
    realm.click("hint_build")
    assert realm.game.view.places["kingdom"] == "cities" and not realm.all("hint_found_city")
    realm.arrange(Build(1, 1, 0, Lot("house", 0, 0)))
    assert not realm.all("hint_build")
