"""The systems' declarations against the source, the catalogues and one another."""

from collections import Counter

from app.text.translator import PLACEHOLDER, catalogue
from rules.campaign.kinds import DECLARED, KINDS
from rules.campaign.players import players_entries
from rules.campaign.systems import GAME_SYSTEMS
from rules.core.draft import Draft
from rules.core.lines import LINES
from rules.core.messages import msg
from rules.core.records import Record
from rules.core.systems import SYSTEMS
from tests.support.actions import concrete_actions
from tests.support.secrets import set_scene


def descendants(kind):
    return {each for child in kind.__subclasses__() for each in (child, *descendants(child))}


def test_every_kind_of_record_is_declared_once():
    concrete_actions()  # imports every module of the rules
    written = {
        each for each in descendants(Record) if "kind" in vars(each) and each.__module__[:6] == "rules."
    }
    assert written == set(DECLARED)
    assert len(KINDS) == sum(len(system.kinds) for system in GAME_SYSTEMS)


def test_every_system_that_can_be_switched_on_is_listed():
    assert [system.name for system in GAME_SYSTEMS if hasattr(system, "name")] == list(SYSTEMS)


def test_the_journal_s_lines_are_those_of_the_catalogue_each_declared_once():
    words = catalogue("en")
    assert {key for key in words if key.startswith(("journal.", "deed."))} <= set(LINES) <= set(words)
    assert {key for kind in LINES.values() for key in (kind.short, kind.summed) if key} <= set(words)
    names = Counter(name for system in GAME_SYSTEMS for names in system.lines for name in names.split())
    assert names.total() == len(LINES)


def test_a_line_is_marked_with_a_die_just_if_it_shows_a_face():
    words = catalogue("en")
    showing = {key for key in LINES if "face" in (each[0] for each in PLACEHOLDER.findall(words[key]))}
    assert showing == {key for key, kind in LINES.items() if "die" in kind.marks}


def test_a_line_goes_to_its_declared_audience_and_an_undeclared_one_to_the_gm(table):
    set_scene(table)
    draft = Draft(table.state)
    for key in ("journal.capital", "journal.overdrawn", "journal.not_declared"):
        draft.log(1, msg(key, name="by default"))
    draft.log(1, msg("journal.capital", name="hushed up"), secret=True)
    draft.log(1, msg("journal.overdrawn", name="let out"), secret=False)
    assert [entry.secret for entry in draft.entries] == [False, True, True, True, False]
    assert players_entries(table.state, draft.entries) == [draft.entries[0], draft.entries[4]]
