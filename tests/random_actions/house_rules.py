from rules.campaign.house_rules import ChangeRules
from rules.house.catalogue import all_figures
from rules.house.rule_set import rule_set_of
from tests.support.house import mutated


def change_rules(pick):
    """No table is emptied, because the other generators draw from them. `tests.fuzz.rule_sets` does that."""
    old = rule_set_of(pick.state)
    new = mutated(old, pick.random)
    return ChangeRules(old if any(figure.value(new) == () for figure in all_figures().values()) else new)


GENERATORS = {ChangeRules: change_rules}
WEIGHTS = {ChangeRules: 0.5}
