"""Each secret has its own audience, and the one filter gives each reader what they know."""

import msgspec
import pytest
from msgspec.structs import replace

from rules.campaign.dealings import PlaceBanner
from rules.campaign.players import CONCEALABLE, Knowledge, players_view
from rules.campaign.realms import DissolveRealm
from rules.campaign.remarks import WriteRemark
from rules.campaign.telling import Tell, TellTrait
from rules.core.audiences import GM_ALONE, Occurrence
from rules.core.journal import Entry, Secrecy
from rules.core.messages import msg
from rules.core.people import STRANGER, Person, WritePerson
from rules.core.systems import SYSTEMS
from rules.core.tallies import WriteTally
from rules.court.characters import WriteCharacter
from rules.court.council import DecideMotion
from rules.court.money import Pay
from rules.court.orders import AttachConsequences
from rules.court.purses import Purse
from rules.court.records import Courtier, Crown, LedgerLine, Movement, Order, Shift, Trait
from rules.court.secrets import GM, TABLE, readers
from rules.court.shifts import MakeChanges
from rules.hexmap.annotating import PutLabel, PutMarker
from rules.hexmap.annotations import Label, Marker
from rules.hexmap.edits import NoteHex
from rules.hexmap.fog import Fog
from rules.hexmap.grid import Grid
from rules.hexmap.revealing import PaintFog
from rules.key.records import HexSite
from rules.key.sites import WriteSite
from rules.kingdom.cities import FoundCity
from rules.kingdom.construction import Build
from rules.kingdom.founding import FoundKingdom
from rules.kingdom.government import Appoint
from rules.kingdom.grants import AssignHexes, PlaceFeature
from rules.kingdom.omens import ChooseEvent
from rules.kingdom.records import City, Lot
from rules.kingdom.ruleset import figures
from rules.kingdom.sheet import city_population, headline, stat_total
from rules.kingdom.town_planning import DescribeBuilding
from rules.morale.records import Command
from rules.war.marching import MoveBanner
from rules.war.records import Host
from rules.war.resolving import FightOn
from rules.war.wars import MakePeace
from tests.support.court import Court, Field, declare, lay_out, newest
from tests.support.secrets import set_scene
from tests.support.words import render

HUSH = "Hush"


class Scene(Court):
    """Kim plays Anna, who holds an office, and Lee plays Boris."""

    def __init__(self, table):
        set_scene(table)
        super().__init__(table, "Tarn", realm=1, funds=20, army=30)
        self.anna, self.boris = self.add("Anna", player="Kim", funds=9), self.add("Boris", player="Lee")
        self.office(self.anna)
        self.at = table.state.get(Grid).hex_at

    def knowledge(self, player=None):
        return Knowledge(self.state, dict(readers(self.state))[player] if player else TABLE)

    def lines(self, player=None):
        return [render(entry.message) for entry in self.knowledge(player).lines(self.table.journal())]

    def all_known(self, player=None):
        knowledge = self.knowledge(player)
        records = [knowledge.campaign.all(kind) for kind in list(knowledge.campaign.tables)]
        return msgspec.json.encode([records, knowledge.lines(self.table.journal())]).decode()

    def who_knows(self, word=HUSH):
        return [player or "all" for player in (None, "Kim", "Lee") if word in self.all_known(player)]

    def npc(self, name=HUSH, audience=GM_ALONE, **values):
        self.table.do(WriteCharacter(self.id, name, npc=True, values=values, audience=audience))
        return newest(self.table, Person).id


@pytest.fixture
def scene(new_table):
    return Scene(new_table(grid=Grid(16, 12), systems=SYSTEMS))


def an_order(scene):
    scene.table.do(scene.now("action", scene.npc("Clerk", None), text=HUSH, secret=True), 15)


def a_banner(scene):
    scene.table.set_up(PlaceBanner(Court(scene.table, HUSH, npc=True).id, "army", scene.at(2, 2)))


def a_change(scene):
    scene.table.do(MakeChanges((Shift("state", 1, "funds", -3),), HUSH, secret=True))


def a_note_on_a_building(scene):
    city, lot = newest(scene.table, City).id + 1, Lot("smith", 0, 0)
    scene.table.set_up(AssignHexes(1, (scene.at(1, 5),)))
    scene.table.set_up(FoundCity(1, scene.at(1, 5), "Keep"))
    scene.table.set_up(Build(1, city, 0, lot))
    scene.table.do(DescribeBuilding(1, city, 0, lot, notes=HUSH))


SECRETS = {
    "person": Scene.npc,
    "tally": lambda scene: scene.table.do(WriteTally(1, HUSH, 3, secret=True)),
    "remark": lambda scene: scene.table.do(WriteRemark(0, HUSH, secret=True)),
    "occurrence": a_change,
    "hex_note": lambda scene: scene.table.do(NoteHex(scene.at(3, 11), "", HUSH)),
    "marker": lambda scene: scene.table.do(PutMarker(Marker(0, scene.at(2, 2), "lair", HUSH))),
    "label": lambda scene: scene.table.do(PutLabel(Label(0, scene.at(2, 2), HUSH))),
    "feature": lambda scene: scene.table.do(PlaceFeature(scene.at(1, 2), "cave", HUSH, secret=True)),
    "site": lambda scene: scene.table.do(WriteSite(HexSite(0, scene.at(2, 2), HUSH, feature="cave"))),
    "omen": lambda scene: scene.table.do(
        ChooseEvent(1, replace(figures(scene.state).events.table[0], name=HUSH))
    ),
    "movement": lambda scene: scene.movement(name=HUSH, secret=True),
    "ledger_line": a_change,
    "order": an_order,
    "banner": a_banner,
    "premises": a_note_on_a_building,
}


@pytest.mark.parametrize("kind", CONCEALABLE)
def test_any_secret_is_told_to_one_then_to_all_and_hidden_again_and_each_step_is_undone(scene, kind):
    SECRETS[kind](scene)
    table, things = scene.table, scene.state.all(CONCEALABLE[kind])
    key = [each for each in things if each.audience.secret][-1].key
    known = [scene.who_knows()]
    for secret, told in ((True, (scene.boris,)), (False, ()), (True, ())):
        table.do(Tell(kind, key, secret, told))
        known.append(scene.who_knows())
    assert known == [[], ["Lee"], ["all", "Kim", "Lee"], []]
    for expected in known[-2::-1]:
        table.undo()
        assert scene.who_knows() == expected


def test_telling_writes_a_line_for_those_who_learn_of_it_but_not_through_the_fog(scene):
    scene.table.do(PlaceFeature(scene.at(12, 2), "cave", HUSH, secret=True))
    scene.table.do(Tell("feature", 1, True, (scene.boris,)))
    assert scene.lines("Lee")[-1] == f"It becomes known: Hush, Cave, in hex {render(scene.at(12, 2))}"
    scene.table.do(Tell("feature", 1))
    assert HUSH not in scene.all_known()
    scene.table.do(PaintFog((scene.at(12, 2),), Fog.EXPLORED))
    assert HUSH in scene.all_known()


def test_what_cannot_be_told_is_refused(scene):
    scene.table.refused(Tell("city", 1), "never_secret")
    scene.table.refused(Tell("tally", 9), "missing")
    scene.table.refused(Tell("person", scene.anna, secret=True), "secret_player")
    scene.table.refused(Tell("person", scene.npc(), True, (99,)), "missing")
    scene.table.refused(TellTrait(scene.anna, "Brave"), "no_trait")


def test_a_public_consequence_of_a_secret_deed_tells_neither_who_nor_why(scene):
    scene.table.do(scene.now("action", scene.anna, text=HUSH, secret=True), 15)
    burnt = (Shift("state", 1, "funds", -4),)
    scene.table.do(AttachConsequences(scene.last_order.id, False, burnt, "The granary burns"))
    assert scene.who_knows() == ["Kim"] and scene.last_order.plan.secret
    assert scene.lines()[-2:] == ["The granary burns", "Tarn: Funds\u00a0−4 (consequence)"]
    knowledge = scene.knowledge()
    links = [
        each.secrecy
        for each in (*knowledge.lines(scene.table.journal())[-2:], *knowledge.campaign.all(LedgerLine))
    ]
    assert set(links) == {Secrecy()} and knowledge.campaign.get(Crown, 1).funds == 16


def test_each_consequence_of_a_public_deed_has_its_own_audience(scene):
    scene.table.do(scene.now("action", scene.anna, text="A ball"), 15)
    for words, told in (("For the doer", None), ("For Lee", (scene.boris,)), ("For the GM", ())):
        scene.table.do(AttachConsequences(scene.last_order.id, True, (), words, told))
    known = [scene.who_knows(each) for each in ("A ball", "For the doer", "For Lee", "For the GM")]
    assert known == [["all", "Kim", "Lee"], ["Kim"], ["Lee"], []]
    scene.table.do(Tell("occurrence", newest(scene.table, Occurrence).id))
    assert players_view(scene.state).all(Order)[-1].words == ("For the GM",)


def test_a_failed_theft_is_known_but_its_text_is_not(scene):
    scene.table.do(scene.now("theft", scene.anna, 1, amount=2, text=HUSH), 1)
    assert scene.who_knows() == ["Kim"] and scene.lines()[-2].startswith("Anna — embezzling 2: d20")


def test_a_secret_debt_is_not_in_a_public_loans_roll(scene):
    scene.table.do(MakeChanges((Shift("state", 1, "debt", 7301),), secret=True))
    scene.table.do(scene.now("loan", scene.anna, amount=4), 1)
    assert "7305" in repr(scene.last_order) and scene.who_knows("7305") == []


def test_the_gms_secret_words_do_not_reach_a_movements_founder(scene):
    scene.table.do(scene.now("found", scene.anna, 0, amount=1, secret=True, name="Cabal"))
    scene.table.do(
        MakeChanges((Shift("movement", newest(scene.table, Movement).id, "strength", 5),), HUSH, True)
    )
    assert scene.who_knows() == []


@pytest.mark.parametrize("at_first", [True, False])
def test_a_secret_trait_counts_in_a_roll_without_its_name(scene, at_first):
    def write(*traits):
        scene.table.do(WriteCharacter(1, "Anna", "Kim", traits=traits, person=scene.anna))

    write(Trait(HUSH, 3, secret=at_first))
    scene.table.do(scene.now("action", scene.anna), 8)
    scene.table.do(TellTrait(scene.anna, HUSH, True, (scene.boris,)))
    roll = players_view(scene.state).all(Order)[-1].result
    assert roll.passed and [(render(part.label), part.value) for part in roll.total.parts[1:]] == [
        ("Unseen circumstances", 3)
    ]
    assert scene.who_knows() == ["Lee"] and not players_view(scene.state).get(Courtier, scene.anna).traits
    if at_first:
        write()
        assert HUSH not in scene.all_known("Kim")


def test_a_secret_npc_in_office_is_a_stranger_and_the_sheet_still_adds_up(scene):
    table, king = scene.table, scene.add_king()
    table.do(WritePerson(1, HUSH, abilities={"int": 4, "str": 5}, audience=GM_ALONE))
    spy = newest(table, Person).id
    scene.office(spy, council=True)
    table.set_up(Appoint(1, "treasurer", spy))
    table.do(DecideMotion(1, "Peace", 1, {spy: "aye"}))
    table.do(Pay(scene.purse, Purse(1, spy), 2))
    view = players_view(scene.state)
    assert scene.who_knows() == [] and view.get(Person, spy).name == STRANGER and view.find(Person, king)
    assert [each.value for each in headline(view, 1)] == [each.value for each in headline(scene.state, 1)]
    assert scene.lines()[-1] == "Tarn: Funds\u00a0−2 (Paid to A stranger)"
    table.do(WritePerson(1, "Another name", person=spy))
    assert scene.who_knows() == scene.who_knows("Another name") == []
    table.do(Tell("person", spy))
    assert scene.who_knows() == [] and "Tarn: Funds\u00a0−2 (Paid to Another name)" in scene.lines()


def test_a_secret_foreigners_name_outlasts_their_realm_in_no_line(scene):
    abroad = Court(scene.table, "Norr", npc=True)
    scene.table.do(WriteCharacter(abroad.id, HUSH, npc=True, audience=GM_ALONE))
    scene.table.do(Pay(scene.purse, Purse(abroad.id, newest(scene.table, Person).id), 2))
    scene.table.do(DissolveRealm(abroad.id))
    assert scene.who_knows() == []


@pytest.mark.parametrize(
    ("kind", "make"),
    [
        ("person", lambda scene: scene.npc(audience=None, funds=3)),
        ("feature", lambda scene: scene.table.do(PlaceFeature(scene.at(1, 2), "cave", HUSH))),
        ("tally", lambda scene: scene.table.do(WriteTally(1, HUSH))),
        ("movement", lambda scene: scene.table.do(scene.now("found", scene.boris, 1, name=HUSH), 20)),
    ],
)
def test_what_is_hidden_later_leaves_the_old_lines_and_the_past(scene, kind, make):
    """Format 1 wrote such lines for every NPC and feature."""
    make(scene)
    past = scene.state
    assert HUSH in " ".join(scene.lines())
    scene.table.do(Tell(kind, newest(scene.table, CONCEALABLE[kind]).id, secret=True))
    earlier = scene.knowledge().earlier(past)
    assert HUSH not in scene.all_known() + repr([earlier.all(each) for each in list(earlier.tables)])
    assert HUSH in repr(Knowledge(scene.state, GM).earlier(past).all(CONCEALABLE[kind]))


def test_a_secret_feature_has_no_effect_until_all_know_of_it(scene):
    kind = next(each for each in figures(scene.state).features if each.stats.get("loyalty"))
    before = stat_total(scene.state, 1, "loyalty").value
    scene.table.do(PlaceFeature(scene.at(1, 2), kind.id, secret=True))
    assert (
        stat_total(scene.state, 1, "loyalty").value == before
        and not figures(players_view(scene.state)).features
    )
    scene.table.do(Tell("feature", 1))
    assert stat_total(scene.state, 1, "loyalty").value == before + kind.stats["loyalty"]
    assert figures(players_view(scene.state)).features == (kind,)


def test_of_an_explored_foreign_city_only_the_size_is_known(scene):
    table, place = scene.table, scene.at(2, 8)
    table.set_up(FoundKingdom("Norr", ("economy", "stability"), 50, "#5b4b9e", npc=True))
    for action in (
        AssignHexes(2, (place,)),
        FoundCity(2, place, "Norrby"),
        Build(2, 2, 0, Lot("temple", 0, 0)),
    ):
        table.set_up(action)
    view = players_view(scene.state)
    known, true = (each.get(City, 2) for each in (view, scene.state))
    assert "temple" not in repr(known)
    assert city_population(view, known).value == city_population(scene.state, true).value > 0


def test_nothing_is_known_of_an_unmet_states_accounts_marches_wars_or_battles(scene):
    table, enemy = scene.table, Court(scene.table, "Norr", npc=True, army=20, funds=7301)
    far = Court(table, HUSH, npc=True, army=20, funds=7301)
    war = declare(table, [enemy.id], [1])
    Field(table, sides=(Command("Red", 1), Command("Blue", enemy.id))).deploy("Pikes", 1, (0, 0))
    before = scene.lines()
    assert "A war" in before[-3] and "Pikes" in before[-1]
    table.do(PlaceBanner(enemy.id, "army", scene.at(2, 2)))
    table.do(MoveBanner(1, scene.at(3, 3)))
    Field(table, sides=(Command(HUSH, enemy.id), Command(HUSH))).deploy(HUSH, 0, (0, 0))
    clash = lay_out(table, [Host(enemy.id)], [Host(far.id)])
    table.do(FightOn(clash))
    table.do(FightOn(clash), 3, 9)
    assert [line for line in scene.lines()[len(before) :] if "A war" not in line] == []
    assert scene.who_knows() == scene.who_knows("7301") == []
    table.do(MakePeace(war))
    assert "A war" in scene.lines()[-1]


def test_a_line_of_format_1_follows_its_order(scene):
    scene.table.do(scene.now("action", scene.anna, text=HUSH, secret=True), 15)
    stored = msgspec.to_builtins(scene.table.journal()[-1])
    del stored["occurrence"]
    line = msgspec.convert(stored, Entry)
    assert (scene.knowledge().lines([line]), len(scene.knowledge("Kim").lines([line]))) == ([], 1)
    scene.table.do(Tell("order", scene.last_order.id))
    assert [each.secret for each in scene.knowledge().lines([line])] == [False]


def test_format_1_sent_the_gms_secret_reason_to_a_founder_and_it_is_taken_out(scene):
    words = msg("journal.shift", name="Cabal", why=HUSH, what="Strength", by=5)
    line = Entry(0, 1, words, ruling=True, secret=True, topic="court", people=(scene.anna,))
    (known,) = scene.knowledge("Kim").lines([line])
    assert render(known.message).startswith("Cabal: Strength") and HUSH not in render(known.message)


def test_of_a_foreign_deed_the_players_read_what_the_gm_addresses_to_them(scene):
    abroad = Court(scene.table, "Norr", npc=True)
    scene.table.do(abroad.now("action", abroad.add("Olaf", npc=True), text=HUSH), 15)
    order, poorer = scene.last_order.id, (Shift("state", abroad.id, "funds", -7301),)
    scene.table.do(AttachConsequences(order, True, (), "A spy's report", (scene.boris,)))
    scene.table.do(AttachConsequences(order, False, poorer, "A blockade"))
    assert (scene.who_knows("A spy's report"), scene.who_knows("A blockade")) == (["Lee"], [])
    declare(scene.table, [abroad.id], [1])
    assert len(scene.who_knows("A blockade")) == 3 and scene.who_knows() == scene.who_knows("7301") == []


def test_the_traits_of_a_secret_npc_are_not_named_in_a_public_roll(scene):
    scene.table.do(WriteCharacter(1, "A spy", npc=True, traits=(Trait(HUSH, -2),), audience=GM_ALONE))
    scene.table.do(scene.now("action", newest(scene.table, Person).id), 15)
    assert scene.lines()[-1].startswith("A stranger — A deed: d20") and scene.who_knows() == []
