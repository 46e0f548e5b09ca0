from rules.campaign.players import CONCEALABLE
from rules.campaign.telling import Tell, TellTrait
from rules.court.records import Courtier


def tell(pick):
    things = [kind for kind in CONCEALABLE.values() if pick.state.all(kind)]
    if pick.odd() or not things:
        return pick.make(Tell)
    thing = pick.one(pick.state.all(pick.one(things)))
    return pick.make(Tell, kind=thing.kind, key=thing.key)


def tell_trait(pick):
    traits = [(sheet.person, trait.name) for sheet in pick.state.all(Courtier) for trait in sheet.traits]
    if pick.odd() or not traits:
        return pick.make(TellTrait)
    person, trait = pick.one(traits)
    return pick.make(TellTrait, person=person, trait=trait)


GENERATORS = {Tell: tell, TellTrait: tell_trait}
WEIGHTS = {Tell: 3}
