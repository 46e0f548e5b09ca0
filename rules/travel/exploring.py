"""T8 to T10: the days that a hex takes to explore, and what they bring."""

from rules.core.amounts import Amount, total
from rules.core.draft import Draft
from rules.core.hexes import Hex
from rules.core.messages import msg
from rules.core.state import State
from rules.hexmap.edits import set_mark
from rules.hexmap.records import marked
from rules.key.records import HexSite, dangers_at, is_difficult, unfound_at
from rules.key.sites import find_site
from rules.travel.chance import skill_check
from rules.travel.countries import country_at
from rules.travel.records import Exploration, Party, speed_of
from rules.travel.ruleset import figures


def exploring_hours(state: State, party: Party) -> Amount:
    """Those that are left for the hex in which it believes it is."""
    rules, hex, speed = figures(state), party.supposed, speed_of(state, party)
    country, columns = country_at(state, hex), sorted(rules.exploring, key=lambda row: row.least)
    effort = country.revised_effort if rules.revised_efforts else country.effort
    own = max(sum(row.least <= speed for row in columns) - 1, 0)
    days, slower = (
        getattr(columns[max(index, 0)], effort) for index in (own, own - is_difficult(state, hex))
    )
    parts = [
        Amount(
            msg("hours.exploring_days", country=country.name, speed=speed, n=days),
            days * rules.day_hours,
            "T8",
        ),
        Amount(msg("hours.difficult"), (slower - days) * rules.day_hours, "T8"),
    ]
    whole, begun = total(msg("hours.exploring", hex=hex), parts, "T8"), state.find(Exploration, hex)
    return whole.plus([Amount(msg("hours.spent"), -min(begun.hours, whole.value), "T8")]) if begun else whole


def find_landmarks(draft: Draft, hex: Hex) -> list[HexSite]:
    return [find_site(draft, site) for site in unfound_at(draft, hex, "landmark")]


def _is_noticed(draft: Draft, party: Party, site: HexSite) -> bool:
    purpose = msg("travel.search", skill=site.skill or msg("travel.usual_skill"), site=site.title)
    bonus, dc = Amount(msg("party.search"), party.search, "T10"), Amount(purpose, site.dc, "T10")
    return skill_check(draft, party, purpose, bonus, dc)


def finish_exploring(draft: Draft, party: Party, hours: Amount) -> list[HexSite]:
    """Gives the sites that are found."""
    hex, experience = party.hex, figures(draft).experience
    is_new = not marked(draft, hex, "explored")
    set_mark(draft, [hex], "explored", present=True)
    if not dangers_at(draft, hex):
        set_mark(draft, [hex], "cleared", present=True)
    key = "journal.hex_explored" if is_new and experience else "journal.hex_searched"
    draft.log(0, msg(key, name=party.name, hex=hex, n=experience), hex, amount=hours, tone="good")
    plain = [
        *find_landmarks(draft, hex),
        *(find_site(draft, each) for each in unfound_at(draft, hex, "standard")),
    ]
    hidden = unfound_at(draft, hex, "hidden")
    return [*plain, *(find_site(draft, site) for site in hidden if _is_noticed(draft, party, site))]
