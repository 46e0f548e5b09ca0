from rules.campaign.month import AdvanceMonth, NextStep
from rules.campaign.realms import DissolveRealm
from rules.core.dates import ChooseSystems, SetCalendar
from rules.core.people import ABILITIES, Person, WritePerson
from rules.core.realms import EditRealm
from rules.core.systems import SYSTEMS

GENERATORS = {
    AdvanceMonth: lambda pick: AdvanceMonth(),
    NextStep: lambda pick: NextStep(pick.realm()),
    DissolveRealm: lambda pick: DissolveRealm(pick.realm()),
    ChooseSystems: lambda pick: ChooseSystems(pick.some(SYSTEMS)),
    EditRealm: lambda pick: EditRealm(pick.realm(), pick.text(), pick.text("#12AB34"), pick.flag()),
    SetCalendar: lambda pick: SetCalendar(
        pick.number(1, 5),
        pick.number(0, 11),
        tuple(pick.text() for _ in range(pick.one((0, 2, 12, 13)))),
        pick.number(0, 31),
    ),
    WritePerson: lambda pick: WritePerson(
        pick.realm(),
        pick.text(),
        pick.flag(),
        {ability: pick.number(-2, 6) for ability in pick.some(ABILITIES)},
        pick.id(pick.state.all(Person)) if pick.flag() else 0,
    ),
}
WEIGHTS = {NextStep: 10, AdvanceMonth: 2, DissolveRealm: 0.15}
