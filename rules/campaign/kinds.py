"""Every kind of record that a campaign may hold. The names are part of the file format."""

from rules.core.calendar import Calendar, CalendarRules
from rules.core.joins import Corruption, JoinRules
from rules.core.modifiers import Modifier
from rules.core.people import Laurels, Person
from rules.core.realms import Realm
from rules.core.records import Counters, Record
from rules.core.remarks import Remark
from rules.core.systems import Systems
from rules.core.tallies import Tally
from rules.court import records as court
from rules.court.ruleset import CourtRules
from rules.hexmap.grid import Grid
from rules.hexmap.kinds import MAP_KINDS
from rules.hexmap.records import MapRules
from rules.kingdom import records as kingdom
from rules.kingdom.ruleset import KingdomRules
from rules.morale import records as morale
from rules.war import records as war

RULE_KINDS: tuple[type[Record], ...] = (
    CalendarRules,
    MapRules,
    KingdomRules,
    CourtRules,
    war.WarRules,
    morale.MoraleRules,
    JoinRules,
)

REQUIRED_KINDS: tuple[type[Record], ...] = (*RULE_KINDS, Systems, Calendar, Grid)

_ALL: tuple[type[Record], ...] = (
    *REQUIRED_KINDS,
    Counters,
    Realm,
    Person,
    Modifier,
    Tally,
    Remark,
    *MAP_KINDS,
    kingdom.Kingdom,
    kingdom.Turn,
    kingdom.Government,
    kingdom.FarmLayer,
    kingdom.City,
    kingdom.Feature,
    kingdom.Army,
    kingdom.Asset,
    kingdom.SlotItem,
    kingdom.Valuable,
    kingdom.Omen,
    kingdom.Trouble,
    kingdom.Orders,
    kingdom.MonthEnd,
    Laurels,
    Corruption,
    court.Crown,
    court.Courtier,
    court.Portrait,
    court.Post,
    court.BudgetLine,
    court.LedgerLine,
    court.Movement,
    court.Order,
    court.Motion,
    court.YearEnd,
    war.War,
    war.Clash,
    war.Banner,
    morale.Battle,
    morale.Unit,
    morale.FieldCheck,
    morale.Morals,
    morale.Province,
)
KINDS = {kind.kind: kind for kind in _ALL}
