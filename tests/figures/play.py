"""A table with no file, and what can be seen of play there."""

from collections.abc import Mapping
from fnmatch import fnmatchcase

from msgspec import Struct
from msgspec.structs import astuple

from app.formats.rulesets import default_rule_set
from rules.campaign.kinds import RULE_KINDS
from rules.campaign.new import new_campaign
from rules.core.actions import Authority, Done, perform
from rules.core.messages import Message
from rules.core.questions import Roll
from rules.core.state import Change
from rules.core.systems import SYSTEMS
from rules.hexmap.grid import Grid
from rules.house.rule_set import RuleSet
from rules.kingdom.ruleset import Event

DEFAULTS = RuleSet.of(default_rule_set())
SCENES = []


def scene(*patterns):
    """Registers a generator of what is seen, for the cells whose paths start like one of the patterns.

    It takes a `Play` and the default row, or the key, in which the cell lies.
    """

    def register(function):
        SCENES.append((patterns, function))
        return function

    return register


def scenes_for(path):
    return [function for patterns, function in SCENES if any(fnmatchcase(path, f"{p}*") for p in patterns)]


def seen(value):
    """Without the words' arguments, which could repeat a figure that play ignores, or any copy of a rule."""
    assert not isinstance(value, RULE_KINDS), "a scene must not look at the rules themselves"
    if isinstance(value, Message):
        return value.key
    if isinstance(value, Event):
        return value.id
    if isinstance(value, Struct):
        value = astuple(value)
    elif isinstance(value, Mapping):
        value = list(value.items())
    return [seen(each) for each in value] if isinstance(value, list | tuple) else value


class Dice:
    """The given faces first. Then every check passes, or fails, if it can, and any other die shows 2."""

    def __init__(self, faces, lucky):
        self.faces, self.lucky, self.asked = list(faces), lucky, []

    def answer(self, question):
        if not isinstance(question, Roll):
            self.asked.append(len(question.options))
            return 1
        self.asked.append((question.sides, question.passing))
        if self.faces:
            return min(self.faces.pop(0), question.sides)
        if question.passing is None:
            return 2
        wanted = (face for face in range(question.sides, 0, -1) if (face in question.passing) == self.lucky)
        return next(wanted, 1)


class Play:
    def __init__(self, rules=DEFAULTS):
        self._rules = rules

    def begin(self, side=7, systems=SYSTEMS):
        self.state = new_campaign(self._rules.records(), Grid(side, side), "plains", systems)
        return self

    def enter(self, world):
        """Go on from a campaign that was set up under the default rules."""
        pairs = ((world.get(type(record)), record) for record in self._rules.records())
        self.state = world.after(Change(type(new), 0, old, new) for old, new in pairs if old is not new)

    def attempt(self, action, *faces, lucky=True, authority=Authority.RULES):
        """The dice that were asked for, and the changes and journal lines or else the refusal."""
        dice = Dice(faces, lucky)
        self.outcome = outcome = perform(self.state, action, dice, (), authority)
        if not isinstance(outcome, Done):
            return outcome.objections
        self.state = self.state.after(outcome.changes)
        return dice.asked, [change.after for change in outcome.changes], outcome.entries

    def preview(self, action, lucky=True):
        state = self.state
        result, self.state = self.attempt(action, lucky=lucky), state
        return result

    def force(self, action, *faces, lucky=True):
        return self.attempt(action, *faces, lucky=lucky, authority=Authority.OVERRIDE)

    def do(self, action, *faces, authority=Authority.RULES):
        result = self.attempt(action, *faces, authority=authority)
        assert isinstance(self.outcome, Done), (action, self.outcome)
        return result

    def set_up(self, action):
        return self.do(action, authority=Authority.SETUP)
