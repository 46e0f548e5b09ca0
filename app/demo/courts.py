"""States and their courts, for the demo and for the court's starting template."""

from typing import Any

from app.demo.story import Entry, Story
from rules.core.people import Person
from rules.core.realms import Realm
from rules.core.records import find_row
from rules.court import rolls
from rules.court.characters import ANY_TAG, WriteCharacter
from rules.court.council import DecideMotion, Reshuffle, council_of
from rules.court.money import WriteBudgetLine
from rules.court.movements import WriteMovement
from rules.court.orders import AttachConsequences, GiveOrder
from rules.court.purses import Purse
from rules.court.records import Movement, Order, Plan, Shift, Trait, Vote
from rules.court.ruleset import figures, scale_of
from rules.court.sheets import posts_of
from rules.court.states import CrownKing, FoundState


class Courts(Story):
    def _within_scales(self, values: Entry) -> dict[Any, int]:
        return {field: scale_of(self.state, field).clamp(value) for field, value in values.items()}

    def _known_tag(self, tag: str) -> str:
        return tag if tag == ANY_TAG or find_row(figures(self.state).tags, tag) else ""

    def _character(self, realm: int, entry: Entry) -> None:
        known, npc = self.person_named(entry), "player" not in entry
        traits = tuple(
            Trait(self.words(trait), trait["modifier"], self._known_tag(trait["tag"]))
            for trait in entry.get("traits", ())
        )
        player, values = self.words(entry, "player"), self._within_scales(entry.get("values", {}))
        self.do(WriteCharacter(realm, self.words(entry), player, npc, values, traits, person=known))
        person = known or self.state.all(Person)[-1].id
        if entry.get("king"):
            self.do(CrownKing(realm, person))
        if "post" in entry and entry["post"] < len(posts := posts_of(self.state, realm)):
            self.do(Reshuffle(posts[entry["post"]].id, person))
        for line in entry.get("budget", ()):
            self.do(WriteBudgetLine(Purse(realm, person), self.words(line), line["amount"]))

    def begin(self) -> None:
        for entry in self.plan["states"]:
            known, npc = self.realm_named(entry), entry.get("npc", False)
            surcharges = entry.get("army_surcharge", 0), entry.get("navy_surcharge", 0)
            self.do(
                FoundState(
                    self.words(entry),
                    self._within_scales(entry["values"]),
                    surcharges,
                    entry["colour"],
                    npc,
                    usual_posts=not npc,
                    realm=known,
                )
            )
            realm = known or self.state.all(Realm)[-1].id
            for line in entry.get("budget", ()):
                self.do(WriteBudgetLine(Purse(realm), self.words(line), line["amount"]))
            for character in entry.get("people", ()):
                self._character(realm, character)
            for each in entry.get("movements", ()):
                self.do(
                    WriteMovement(
                        realm,
                        self.words(each),
                        each["estate"],
                        self.words(each, "demands"),
                        scale_of(self.state, "strength").clamp(each["strength"]),
                        each["drift"],
                    )
                )

    def _order(self, entry: Entry) -> None:
        people = self.plan["states"][0]["people"]
        person = self.person_named(people[entry["who"]])
        comfortable, tag = rolls.usual_terms(self.state, entry["kind"])
        tag = self._known_tag(entry.get("tag", tag))
        plan = Plan(
            entry["kind"],
            person,
            entry["time"],
            self.words(entry, "text"),
            entry.get("secret", False),
            difficulty=entry.get("difficulty", 0),
            comfortable=comfortable,
            tag=tag,
            traits=rolls.proposed_traits(self.state, person, tag),
            amount=entry.get("amount", 0),
            movement=self.state.all(Movement)[0].id,
        )
        given = len(self.state.all(Order))
        self.do(GiveOrder(plan, now=entry.get("now", False)), needed=False)
        order = next(iter(self.state.all(Order)[given:]), None)
        if "words" in entry and order and order.result and order.result.passed:
            self.do(
                AttachConsequences(
                    order.id,
                    plan.secret,
                    (Shift("person", person, "influence", 3),),
                    self.words(entry, "words"),
                )
            )

    def open_year(self) -> None:
        """Some orders are resolved and some wait, so that there is a year to finish."""
        realm, motion = self.realm_named(self.plan["states"][0]), self.plan["motion"]
        members = council_of(self.state, realm)
        votes: dict[int, Vote] = {
            each.id: "aye" if index < motion["ayes"] else "nay" for index, each in enumerate(members)
        }
        self.do(DecideMotion(realm, self.words(motion, "text"), motion["weight"], votes), needed=False)
        for entry in self.plan["orders"]:
            self._order(entry)
