"""A year with something for every section of a post."""

from rules.campaign.people import SetStatus
from rules.campaign.remarks import WriteRemark
from rules.core.calendar import now
from rules.court.council import DecideMotion
from rules.court.money import WriteBudgetLine
from rules.court.orders import AttachConsequences
from rules.court.records import Shift, Trait
from rules.court.shifts import MakeChanges
from rules.war.records import Host
from rules.war.resolving import FightOn
from tests.support.court import Court, lay_out


def play_forum_year(table):
    """Kim plays Anna, Lee plays Boris and Max the king."""
    court = Court(table, funds=20, debt=10, army=60, contentment=70, change=20)
    abroad = Court(table, "Korvath", npc=True, funds=77, army=40)
    anna = court.add("Anna", player="Kim", funds=9, traits=(Trait("Charming", 3),))
    boris = court.add("Boris", player="Lee", traits=(Trait("Born commander", 5, "command"),))
    court.add_king(player="Max")
    elder, drago = court.add("Old Havel", npc=True), abroad.add("Drago", npc=True)
    for person in (anna, elder):
        court.office(person, council=True)
    league = court.movement(40)
    table.do(WriteBudgetLine(court.purse, "Taxes", 19))
    table.do(WriteRemark(now(table.state), "The winter was long.\n\nNobody mourned it."))
    table.do(WriteRemark(now(table.state), "The queen is a spy", secret=True))
    harvest = Shift("state", court.id, "living", -20), Shift("state", court.id, "contentment", -3)
    table.do(MakeChanges(harvest, "A failed harvest"))
    table.do(DecideMotion(court.id, "Raise the tolls", 2, {anna: "aye", elder: "nay"}, "overrule"))
    table.do(court.now("action", anna, 3, text="Give a ball", difficulty=-1), 12)
    ball = court.last_order.id
    table.do(court.now("action", anna, 1, text="Burn the docks", secret=True), 15)
    fire = Shift("state", court.id, "prestige", -2)
    table.do(AttachConsequences(court.last_order.id, False, (fire,), "The docks burn down"))
    table.do(court.now("theft", anna, 1, amount=4, text=""), 20)
    table.do(AttachConsequences(ball, False, (Shift("person", anna, "influence", 5),), "All the town came."))
    table.do(court.now("help", boris, 2, movement=league, text=""), 18)
    clash = lay_out(table, [Host(court.id, boris)], [Host(abroad.id, drago)], (200, 100))
    for dice in ((), (14, 9), (11, 10), (), (7, 1)):
        table.do(FightOn(clash), *dice)
    table.do(SetStatus(elder, "dead"))
    return court
