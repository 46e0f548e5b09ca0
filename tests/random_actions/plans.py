from rules.core.state import Campaign
from rules.hexmap.records import hexes_of
from rules.kingdom.cities import AddDistrict, FoundCity
from rules.kingdom.construction import Build, BuildWall, Demolish, Upgrade
from rules.kingdom.government import IssueEdict
from rules.kingdom.holdings import cities_of
from rules.kingdom.plans import editing
from rules.kingdom.plans.projects import sketch
from rules.kingdom.plans.records import SLOTS, Agenda
from rules.kingdom.records import BORDERS, Kingdom, Lot
from rules.kingdom.ruleset import figures
from rules.kingdom.territory import AbandonHex, ClaimHex, claim_candidates
from rules.kingdom.works import BuildFarm, BuildRoad


def plannable(pick, realm, state: Campaign):
    """An action that is likely to suit the realm as it is in `state`."""
    land, edict = hexes_of(state, realm), pick.one(figures(state).edicts)
    makers = [
        *2 * [lambda: ClaimHex(realm, pick.hex(claim_candidates(state, realm)))],
        *2 * [lambda: BuildRoad(realm, pick.hex(land), leaves=pick.one((None, pick.hex(land))))],
        lambda: BuildFarm(realm, pick.hex(land)),
        lambda: IssueEdict(realm, pick.text(edict.id), pick.row(edict.levels)),
        lambda: FoundCity(realm, pick.hex(land), pick.text()),
        lambda: AbandonHex(realm, pick.hex(land)),
    ]
    if cities := cities_of(state, realm):
        city = pick.one(cities)
        index = pick.random.randrange(len(city.districts))
        place = realm, city.id, index
        makers += [
            *4 * [lambda: Build(*place, pick.value(Lot, "lot"))],
            lambda: BuildWall(*place, "city_wall", pick.one(BORDERS)),
            lambda: AddDistrict(*place, pick.one(BORDERS)),
        ]
        if lots := city.districts[index].lots:
            makers.append(lambda: pick.one((Upgrade, Demolish))(*place, pick.one(lots)))
    return pick.one(makers)()


def _add(pick):
    kingdoms, slot = [each.realm for each in pick.state.all(Kingdom)], pick.one(SLOTS)
    if not kingdoms or pick.odd():
        return pick.make(editing.AddToPlan)
    realm = pick.one(kingdoms)
    return editing.AddToPlan(realm, slot, (plannable(pick, realm, sketch(pick.state, realm, slot).state),))


def _of_a_list(kind):
    def make(pick):
        lists = [(each.realm, *held) for each in pick.state.all(Agenda) for held in each.lists.items()]
        if not lists or pick.odd():
            return pick.make(kind)
        realm, slot, projects = pick.one(lists)
        index = {"index": pick.number(0, len(projects) - 1)} if "index" in kind.__struct_fields__ else {}
        return pick.make(kind, realm=realm, slot=slot, **index)

    return make


def prepare(table):
    realm = table.state.all(Kingdom)[-1].realm
    claims = tuple(ClaimHex(realm, hex) for hex in claim_candidates(table.state, realm)[-2:])
    table.override(editing.AddToPlan(realm, "a", claims))


GENERATORS = {
    editing.AddToPlan: _add,
    **{
        kind: _of_a_list(kind)
        for kind in (
            editing.TakeFromPlan,
            editing.MoveUpInPlan,
            editing.ClearPlan,
            editing.CopyPlan,
            editing.CommitPlan,
        )
    },
}
WEIGHTS = {editing.AddToPlan: 3, editing.ClearPlan: 0.3, editing.CopyPlan: 0.3}
