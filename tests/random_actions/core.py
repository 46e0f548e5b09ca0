from rules.campaign.month import AdvanceMonth, NextStep
from rules.campaign.realms import DissolveRealm
from rules.core.dates import SetCalendar

GENERATORS = {
    SetCalendar: lambda pick: SetCalendar(
        pick.number(1, 5),
        pick.number(0, 11),
        tuple(pick.text() for _ in range(pick.one((0, 2, 12, 13)))),
        pick.number(0, 31),
    ),
}
WEIGHTS = {NextStep: 10, AdvanceMonth: 2, DissolveRealm: 0.15}
