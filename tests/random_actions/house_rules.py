from rules.campaign.house_rules import ChangeRules
from rules.house.rule_set import rule_set_of
from tests.support.house import mutated

GENERATORS = {ChangeRules: lambda pick: ChangeRules(mutated(rule_set_of(pick.state), pick.random))}
WEIGHTS = {ChangeRules: 0.5}
