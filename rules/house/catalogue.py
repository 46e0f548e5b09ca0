"""Every figure, table and switch of the rule set, in the order of the rule book.

A figure is named by `figure.<path>` in the message catalogues, and a column of a table by `column.<row's
class>.<field>`. What kind of value each holds comes from the records' annotations; see `shapes`.
"""

from typing import Any, Literal, NamedTuple, TypeAlias

from rules.core.messages import Message, msg
from rules.house.rule_set import Place, RuleSet, place_of, value_at

Origin: TypeAlias = Literal["original", "ruling", "companion", "house"]

# The figures, or groups of them, that have a remark under `figure_note.<path>`.
NOTED = (
    "kingdom.sheet.consumption_floor",
    "kingdom.upkeep.debt_before_loss",
    "kingdom.land.road_prices",
    "kingdom.land.farm_prices",
    "kingdom.cities.sites",
    "kingdom.cities.corners_adjacent",
    "kingdom.limits",
    "kingdom.events.table",
    "kingdom.government.offices",
    "kingdom.items",
    "court.tags",
    "court.scales",
    "war.exact_average",
    "war.round_each_share",
    "morale.everyone_checks",
    "morale.may_retreat_unchecked",
    "join.points_a_fund",
)


class Figure(NamedTuple):
    path: str  # as in an exported file, and from `RuleSet` down
    rules: tuple[str, ...]  # the ids of the rules that read it
    origin: Origin  # of its default

    @property
    def place(self) -> Place:
        return place_of(self.path)

    @property
    def name(self) -> Message:
        return msg(f"figure.{self.path}")

    @property
    def note(self) -> Message | None:
        noted = (path for path in (self.path, self.path.rpartition(".")[0]) if path in NOTED)
        return next((msg(f"figure_note.{path}") for path in noted), None)

    def value(self, rules: RuleSet) -> Any:
        return value_at(rules, self.place)

    def origin_in(self, rules: RuleSet, defaults: RuleSet) -> Origin:
        """Whatever differs from the default is a house rule."""
        return self.origin if self.value(rules) == self.value(defaults) else "house"


class Chapter(NamedTuple):
    part: str
    id: str
    figures: tuple[Figure, ...]

    @property
    def name(self) -> Message:
        return msg(f"house.chapter.{self.id}")


def _under(prefix: str, origin: Origin = "original", /, **rules: str) -> tuple[Figure, ...]:
    return tuple(Figure(f"{prefix}.{field}", tuple(ids.split()), origin) for field, ids in rules.items())


def _chapter(part: str, name: str, *runs: tuple[Figure, ...]) -> Chapter:
    return Chapter(part, name, sum(runs, ()))


CHAPTERS = (
    _chapter(
        "kingdom",
        "sheet",
        _under("kingdom.founding", picks="K1", bonus="K1", treasury="K2", presets="K2"),
        _under("kingdom.sheet", base_dc="K3", dc_a_hex="K3", people_a_hex="K4", hex_consumption="K5"),
        _under("kingdom.sheet", district_consumption="K5", farm_relief="K5"),
        _under("kingdom.sheet", "ruling", consumption_floor="K5"),
        _under("kingdom.sheet", die="K6", natural_failure="K6", natural_success="K6", anarchy="K8"),
    ),
    _chapter(
        "kingdom",
        "upkeep",
        _under("kingdom.upkeep", calm="K11", surplus="K11", bad_margin="K11", bad_unrest="K11"),
        _under("kingdom.upkeep", debt_unrest="K12"),
        _under("kingdom.upkeep", "ruling", debt_before_loss="K12"),
        _under("kingdom.upkeep", loss_unrest="K14"),
    ),
    _chapter(
        "kingdom",
        "government",
        _under("kingdom.government", "companion", offices="K15"),
        _under("kingdom.government", "house", hireling_modifier="K15", hireling_names="K15"),
    ),
    _chapter(
        "kingdom",
        "land",
        _under("kingdom", "companion", limits="K29"),
        _under("kingdom.land", claim_price="K16", abandon_unrest="K17", abandon_city_unrest="K17"),
        _under("kingdom.land", "companion", annex_unrest="K16"),
        _under("kingdom.land", road_price="K19", road_prices="K19", river_percent="K19"),
        _under("kingdom.land", trail_percent="K19", least_road_price="K19"),
        _under("kingdom.land", "companion", road_bonuses="K9 K19"),
        _under("kingdom.land", farm_prices="K20"),
        _under("kingdom", "companion", features="K9"),
    ),
    _chapter(
        "kingdom",
        "cities",
        _under("kingdom.cities", "companion", sites="K18", district_side="K18", people_a_block="K4 K18"),
        _under("kingdom.cities", "companion", base_value="K18", discount_percent="K18"),
        _under("kingdom.cities", "companion", rebuild_percent="K18", destroyed_unrest="K18"),
        _under("kingdom.cities", "ruling", corners_adjacent="K18"),
        _under("kingdom.cities", "house", names="K18"),
    ),
    _chapter("kingdom", "buildings", _under("kingdom.cities", "companion", buildings="K18")),
    _chapter("kingdom", "edicts", _under("kingdom", "companion", edicts="K21")),
    _chapter(
        "kingdom",
        "income",
        _under("kingdom.income", gold_a_deposit="K22", dearest_deposit="K22 K24", gold_a_withdrawal="K23"),
        _under("kingdom.income", withdrawal_unrest="K23", withdrawal_dc="K23", failure_unrest="K23"),
        _under("kingdom.income", sales_a_district="K24"),
        _under("kingdom", items="K24 K13"),
        _under("kingdom.income", tax_divisor="K25"),
    ),
    _chapter(
        "kingdom",
        "events",
        _under("kingdom.events", die="K26", chance="K26", chance_after_quiet="K26"),
        _under("kingdom.events", "house", effect_months="K27"),
        _under("kingdom.events", "companion", table="K27"),
    ),
    _chapter(
        "kingdom",
        "steward",
        _under("kingdom.steward", "house", reserve="K28", safe_odds="K28", calm_unrest="K28"),
        _under("kingdom.steward", "house", sale_odds="K28", road_divisor="K28"),
        _under("kingdom.steward", "house", trouble_unrest="K28", hexes_a_district="K28"),
    ),
    _chapter(
        "court",
        "actions",
        _under("court.actions", time="C2", least_time="C2"),
        _under("court.actions", "ruling", order_time="C2 C16"),
        _under("court.actions", die="C3", target="C3", per_time="C3"),
        _under("court.actions", "house", comfortable="C3"),
        _under("court", "house", tags="C4"),
    ),
    _chapter(
        "court",
        "standing",
        _under("court.scales", aristocracy="C6", commons="C6", troops="C6", influence="C7"),
        _under("court.actions", "house", standing_from="C7", standing_step="C7", standing_most="C7"),
    ),
    _chapter(
        "court",
        "state",
        _under("court.scales", contentment="C9", change="C10"),
        _under("court.state", "house", high="C10"),
        _under("court.scales", living="C11"),
        _under("court.state", "house", large_swing="C11"),
        _under("court.scales", prestige="C12"),
        _under("court.state", "house", turmoil_prestige="C12"),
    ),
    _chapter(
        "court",
        "council",
        _under("court.council", "house", heaviest="C13", overrule_contentment="C13"),
        _under("court.council", "house", overrule_aristocracy="C13", free_dismissals="C14"),
        _under("court.council", "house", dismissal_prestige="C14", dismissal_contentment="C14"),
        _under("court.council", "house", dismissal_aristocracy="C14"),
        _under("court", "house", posts="C14"),
    ),
    _chapter(
        "court",
        "money",
        _under("court.money", loan_time="C15", debt_a_penalty="C15"),
        _under("court.money", "house", loan_tag="C15"),
        _under("court.money", debt_an_interest="C17", theft_base="C18", theft_a_fund="C18"),
        _under("court.money", "house", theft_tag="C18"),
    ),
    _chapter(
        "court",
        "movements",
        _under("court.movements", "house", strength="C20", drift="C20", trends="C20"),
        _under("court.movements", "house", answers="C21", fading="C21"),
        _under("court.movements", "house", comfortable="C22", push="C22", push_a_fund="C22", tag="C22"),
    ),
    _chapter(
        "war",
        "clash",
        _under("war", stakes="W1", colonial_stake="W1", die="W2 W4 W5 W7"),
        _under("war", "ruling", clashes_a_year="W1"),
        _under("war", "house", tags="W3"),
        _under("war", "ruling", exact_average="W3"),
        _under("war", home_bonus="W4", power_a_point="W5", winner_percent="W6"),
        _under("war", "ruling", round_each_share="W6"),
        _under("war", time="W7", deadly_face="W7"),
        _under("war", "house", prestige_a_stake="C12", miles_a_hex="W12", farthest_march="W12"),
    ),
    _chapter(
        "war",
        "forces",
        _under("war", recovery="W8", funds_a_power="W8 W9", contentment_a_power="W8 W9"),
        _under("war", power_an_upkeep="W10", home_war_percent="W11", colonial_percents="W11"),
        _under("war", sea_war_percent="W11", sea_rival_percent="W11"),
    ),
    _chapter(
        "morale",
        "battle",
        _under("morale", die="M1", target="M1", natural_failure="M1", natural_success="M1"),
        _under("morale", failure_levels="M2", cornered_levels="M3"),
        _under("morale", "ruling", everyone_checks="M2", may_retreat_unchecked="M3", enemies_shaken="M4"),
        _under("morale", "house", record_bonuses="M5"),
        _under("morale", unproven="M6"),
        _under("morale", "house", readiness="M10", fight_die="M10"),
    ),
    _chapter(
        "morale",
        "corruption",
        _under("morale", seasons_a_level="M7"),
        _under("morale", "ruling", highest_corruption="M7", consecutive="M7", morale_a_level="M7"),
        _under("morale", "house", tax_percent="M8"),
        _under("join", "house", tax_cuts="M8"),
        _under("morale", decay_from="M8"),
        _under("morale", "house", decay_percent="M8"),
        _under("morale", revolt_from="M8"),
        _under("morale", "house", revolt_die="M8", revolt_face="M8"),
        _under("morale", "ruling", highest_ideology="M9"),
        _under("morale", aggressive_from="M9", purge_percent="M9"),
    ),
    _chapter("world", "terrains", _under("map", "house", terrains="J2")),
    _chapter("world", "calendar", _under("calendar", "house", months="J1", months_a_season="J1")),
    _chapter(
        "world",
        "joins",
        _under("join", "house", one_army="J4", home_by_hex="J5", records_from_wars="J6"),
        _under("join", "house", provinces_on_map="J7", cut_other_taxes="J8", points_a_fund="J9"),
    ),
)
FIGURES = {figure.path: figure for chapter in CHAPTERS for figure in chapter.figures}


def figures_of(rule: str) -> tuple[Figure, ...]:
    """What a rule reads, by its id."""
    return tuple(figure for figure in FIGURES.values() if rule in figure.rules)


def figure_at(place: Place) -> Figure | None:
    """The figure that a place lies in."""
    paths = (".".join(map(str, place[:depth])) for depth in range(len(place) + 1))
    return next((FIGURES[path] for path in paths if path in FIGURES), None)
