"""The kinds that the journal can be narrowed to. A line may be of several."""

from app.storage.journal import Term
from rules.core.remarks import TOPIC


def keys(table: str, names: str) -> set[Term]:
    return {("key", f"{table}.{name}") for name in names.split()}


def _topics(*topics: str) -> set[Term]:
    return {("topic", topic) for topic in topics}


KINDS: dict[str, set[Term]] = {
    "remarks": _topics(TOPIC),
    "events": keys(
        "journal",
        "event foreseen trouble trouble_ended event_missed effect played_out event_set event_dropped "
        "event_revealed event_chosen event_written",
    ),
    "land": keys("deed", "claimed annexed road farm")
    | keys(
        "journal",
        "abandoned hex_lost lost_with_it cut_off route_unfinished hexes_given hexes_taken farms_given "
        "farms_taken feature",
    ),
    "cities": keys("deed", "city free_town district built upgraded")
    | keys(
        "journal",
        "site_takes site_ready side city_renamed city_removed capital demolished destroyed slots_filled",
    ),
    "money": keys(
        "journal",
        "treasury purse overdrawn no_taxes gold_kept valuable_added budget_line rate season_taxes surcharges",
    ),
    "unrest": keys("journal", "unrest anarchy_began anarchy_ended hex_lost revolt risen")
    | keys("journal", "movement_founded movement_edited movement_stage movement_dissolved"),
    "people": keys(
        "journal",
        "person_added person_edited person_removed appointed vacated slain crowned now_active now_retired "
        "now_dead replaced exposed post fell laurels",
    ),
    "government": keys("journal", "founded appointed vacated slain focus roller edict edict_ordered orders"),
    "dice": keys(
        "journal",
        "dice check check_with_unrest check_in_anarchy event_check foreseen morale opposed survived fell "
        "revolt no_revolt",
    ),
    "court": _topics("court"),
    "war": _topics("war"),
    "morale": _topics("battle", "morale"),
    "map": keys(
        "journal",
        "painted erased marked unmarked line_drawn line_removed noted generated pasted region_moved resized "
        "writing_cropped renumbered terrain_added terrain_edited placed changed_on_map shown hidden rumour "
        "rumour_ended fog tracing_removed",
    ),
    "rulings": {("mark", "ruling")},
}
