"""Telling a secret to chosen players or to all, and hiding a thing again."""

from msgspec.structs import replace

from rules.campaign.players import CONCEALABLE, players_view, secret_title
from rules.core.actions import Action
from rules.core.audiences import Concealable, tidy_audience
from rules.core.draft import Draft
from rules.core.hexes import Hex
from rules.core.journal import Secrecy
from rules.core.messages import Message, Phrase, msg
from rules.core.people import Person, require_npc
from rules.core.refusals import ImpossibleError
from rules.core.state import State
from rules.court.orders import set_deed_audience
from rules.court.records import Courtier, Order, Trait
from rules.court.secrets import audience_now
from rules.key.records import HexSite
from rules.key.sites import settle_feature

TOPIC = "told"


def _announce(draft: Draft, realm: int, line: Message, before: Secrecy, after: Secrecy) -> None:
    """Those who learn of it are told so. That it is hidden, only the GM is."""
    news = Secrecy(after.secret, tuple(each for each in after.people if each not in before.people))
    if before.secret and (news.people or not news.secret):
        with draft.known_to(news):
            draft.log(realm, line)
    elif after != before:
        draft.log(realm, msg("journal.made_secret", what=line.args["what"]))


def trait_title(state: State, person: int, trait: Trait) -> Phrase:
    return msg("secret.trait", name=state.get(Person, person).name, trait=trait.name, by=trait.modifier)


class Tell(Action, frozen=True):
    """Set who knows of a record: everyone, or if it is `secret`, the players of the characters `told`."""

    topic = TOPIC
    kind: str  # the record's
    key: int | Hex
    secret: bool = False
    told: tuple[int, ...] = ()

    def apply(self, draft: Draft) -> None:
        if self.kind not in CONCEALABLE:
            raise ImpossibleError("refusal.never_secret", kind=self.kind)
        old, audience = draft.get(CONCEALABLE[self.kind], self.key), tidy_audience(self.secret, self.told)
        assert isinstance(old, Concealable)
        for person in audience.people:
            draft.get(Person, person)
        before = audience_now(draft, old.audience)
        if isinstance(old, Person) and audience.secret:
            require_npc(old)
        new = (
            set_deed_audience(draft, old, audience)
            if isinstance(old, Order)
            else draft.put(old.told_to(audience))
        )
        if isinstance(new, HexSite) and isinstance(old, HexSite):
            settle_feature(draft, new, old)
        line = msg("journal.told", what=secret_title(draft, new), kind=self.kind, key=self.key)
        is_on_map = isinstance(getattr(new, "hex", None), Hex)
        if is_on_map and not audience.secret and not players_view(draft).find(type(new), new.key):
            draft.log(0, msg("journal.told_in_fog", what=line.args["what"]))
        elif not (isinstance(new, Order) and new.result is None):  # it is known once it is carried out
            _announce(draft, getattr(new, "realm", 0), line, before, new.audience)


class TellTrait(Action, frozen=True):
    """The same for a character's trait."""

    topic = TOPIC
    person: int
    trait: str
    secret: bool = False
    told: tuple[int, ...] = ()

    def apply(self, draft: Draft) -> None:
        sheet, audience = draft.get(Courtier, self.person), tidy_audience(self.secret, self.told)
        old = next((each for each in sheet.traits if each.name == self.trait), None)
        if old is None:
            raise ImpossibleError("refusal.no_trait", name=self.trait)
        for person in audience.people:
            draft.get(Person, person)
        traits = tuple(each.told_to(audience) if each is old else each for each in sheet.traits)
        draft.put(replace(sheet, traits=traits))
        what = trait_title(draft, self.person, old)
        line = msg("journal.trait_told", what=what, person=self.person, trait=old.name)
        _announce(draft, draft.get(Person, self.person).realm, line, old.audience, audience)
