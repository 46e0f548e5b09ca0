import pytest

from rules.core.people import laurels_of
from rules.morale.board import BlockCell, EndBattle, MoveUnit, WriteUnit, neighbours, units_of
from rules.morale.checks import WriteGeneral, morale_roll, unit_roll
from rules.morale.fighting import CallCheck, Fight, fight_odds, replay
from rules.morale.law import SetMorals
from rules.morale.records import Battle, Cell, Command
from tests.support.court import Field
from tests.support.table import keys

PASS, FAIL = 6, 1


@pytest.fixture
def skirmish(new_table):
    """Makes a board on which "loser" at C3 faces "winner" at D3."""

    def make(readiness=3, **switches):
        rules = {f"morale_rules.{name}": value for name, value in switches.items()}
        field = Field(new_table(systems=("morale",), house_rules=rules))
        loser, winner = field.deploy("loser", 0, (2, 2), readiness), field.deploy("winner", 1, (3, 2))
        return field, Fight(winner, loser, loser)

    return make


@pytest.mark.parametrize(("modifier", "needs"), [(0, 4), (1, 3), (2, 2), (9, 2), (-1, 5), (-2, 6), (-9, 6)])
def test_m1_the_face_needed(table, modifier, needs):
    assert morale_roll(table.state, "", Command("", modifier=modifier)).passing == tuple(range(needs, 7))


def test_m2_the_gm_may_call_for_a_check_and_a_failure_costs_a_level(skirmish):
    field, _ = skirmish()
    for face, readiness in ((PASS, 3), (FAIL, 2)):
        field.table.do(CallCheck(field.ids["winner"]), face)
        assert (field["winner"].readiness, field["winner"].cell) == (readiness, (3, 2))


def test_m2_switch_the_winner_checks_too_and_a_retreating_unit_once_more(skirmish):
    field, fight = skirmish(everyone_checks=True)
    field.table.do(fight, FAIL, 1, FAIL, FAIL)
    assert (field["loser"].readiness, field["loser"].cell, field["winner"].readiness) == (1, (2, 1), 2)


def test_m3_the_loser_holds_on_a_pass_and_otherwise_retreats_where_its_owner_says(skirmish):
    field, fight = skirmish()
    field.table.do(fight, PASS)
    assert (field["loser"].readiness, field["loser"].cell) == (3, (2, 2))
    field.table.do(fight, FAIL, 3)
    assert field.table.asked[1].places == ((2, 1), (1, 2), (2, 3))
    assert (field["loser"].readiness, field["loser"].cell) == (2, (2, 3))
    field.table.refused(fight, "not_neighbours", rule="M3")


@pytest.mark.parametrize(("readiness", "left"), [(3, 1), (2, 0)])
def test_m3_being_cornered_costs_another_level(skirmish, readiness, left):
    field, fight = skirmish(readiness)
    for cell in ((2, 1), (1, 2), (2, 3)):
        field.table.do(BlockCell(field.id, Cell(*cell)))
    assert "cornered" in keys(field.table.do(fight, FAIL))
    assert (field["loser"].readiness, field["loser"].cell) == (left, (2, 2) if left else None)


@pytest.mark.parametrize("cell", [(3, 2), (1, 1), (0, 2), (2, 1), (2, 2)])
def test_m3_an_illegal_retreat_is_refused(skirmish, cell):
    field, fight = skirmish()
    field.table.do(BlockCell(field.id, Cell(2, 1)))
    field.table.refused(Fight(fight.first, fight.second, fight.loser, Cell(*cell)), "bad_retreat")


def test_m3_switch_the_owner_may_retreat_instead_of_checking(skirmish):
    field, fight = skirmish(may_retreat_unchecked=True)
    field.table.do(fight, 1, PASS)
    field.table.do(fight, 2, 2)
    assert (field["loser"].readiness, field["loser"].cell) == (3, (1, 2))


def test_m4_the_cascade_goes_in_order_is_one_step_and_can_be_replayed(skirmish):
    field, fight = skirmish(1)
    for name, cell, readiness in (
        ("west", (1, 2), 1),
        ("north", (2, 1), 1),
        ("corner", (1, 1), 3),
        ("south", (2, 3), 1),
    ):
        field.deploy(name, 0, cell, readiness)
    before = field.table.state
    done = field.table.do(fight, FAIL, FAIL, FAIL, PASS, FAIL, FAIL)
    assert [roll.purpose.args["name"] for roll in field.table.asked] == [
        "loser",
        "north",
        "west",
        "south",
        "corner",
        "corner",
    ]
    assert [field[name].readiness for name in field.ids] == [0, 3, 0, 0, 1, 1]
    frames = list(replay(units_of(before, field.id), done.entries))
    assert frames[0][2] == units_of(before, field.id) and frames[-1][2] == units_of(
        field.table.state, field.id
    )
    field.table.undo()
    assert field.table.state == before


def test_m4_switch_the_enemy_is_shaken_too(skirmish):
    field, fight = skirmish(1, enemies_shaken=True)
    field.table.do(fight, FAIL, FAIL)
    assert field["winner"].readiness == 2


@pytest.mark.parametrize(
    ("dice", "loser"), [((3, 4), None), ((3, 3, PASS), "loser"), ((1, 3, PASS), "winner")]
)
def test_a_rolled_fight_adds_readiness_and_a_tie_has_no_loser(skirmish, dice, loser):
    field, fight = skirmish(2)
    assert [odds * 36 for odds in fight_odds(field.table.state, field["winner"], field["loser"])] == [21, 10]
    done = field.table.do(Fight(fight.first, fight.second), *dice)
    assert [e.message.args["name"] for e in done.entries if e.message.key == "journal.lost_fight"] == [
        loser
    ] * bool(loser)


def test_m5_m6_and_m7_add_up_and_ending_a_battle_writes_the_records(new_table):
    table = new_table(systems=("morale",))
    table.do(SetMorals(0, corruption=2, realm_name="Qi"))
    table.do(WriteGeneral(1, "Veteran", 4, 1))
    table.do(WriteGeneral(1, "Novice", 0, 3))
    field = Field(table, sides=(Command("Red", 1, 1, 1), Command("Blue", 0, 2)))
    field.deploy("red", 0, (0, 0), modifier=-3)
    field.deploy("blue", 1, (1, 0))
    parts = {
        name: [part.value for part in unit_roll(table.state, field[name]).bonus.parts] for name in field.ids
    }
    assert parts == {"red": [2, -2, 1, -3], "blue": [-3]}
    table.do(EndBattle(field.id, 1))
    assert [
        (each.wins, each.losses) for each in (laurels_of(table.state, 1), laurels_of(table.state, 2))
    ] == [(4, 2), (1, 3)]
    table.refused(EndBattle(field.id, 0), "battle_over")


def test_boards_of_hexes_and_impassable_cells(table):
    field = Field(table, hexes=True)
    battle = table.state.get(Battle, field.id)
    assert neighbours(battle, Cell(2, 2)) == [(1, 1), (2, 1), (1, 2), (3, 2), (1, 3), (2, 3)]
    assert neighbours(battle, Cell(4, 1)) == [(4, 0), (3, 1), (4, 2)]
    unit = field.deploy("one", 0, (0, 0))
    table.do(BlockCell(field.id, Cell(1, 0)))
    table.refused(MoveUnit(unit, Cell(1, 0)), "impassable")
    table.refused(MoveUnit(unit, Cell(5, 0)), "impassable")
    table.refused(WriteUnit(field.id, 1, Cell(0, 0)), "cell_taken")
    table.refused(BlockCell(field.id, Cell(0, 0)), "cell_taken")
