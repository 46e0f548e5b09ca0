"""Taking secret characters' names out of words that are otherwise known."""

from collections.abc import Callable

from msgspec.structs import replace

from rules.core.amounts import Amount
from rules.core.audiences import Alias
from rules.core.messages import Argument, Listing, Message, Phrase, Text
from rules.core.people import STRANGER, Person, hidden_people
from rules.core.realms import Realm
from rules.core.state import State, derived


class Veil(dict[str | Text, Phrase]):
    """Names, and what is said in their places."""

    def hides(self, name: Argument | None) -> bool:
        return isinstance(name, str | Text) and self.get(name) == STRANGER

    def over(self, words: Phrase) -> Phrase:
        if not self:
            return words
        if isinstance(words, Message):
            return self.over_message(words)
        if isinstance(words, Listing):
            return Listing(tuple(map(self._over_argument, words.items)))
        return self.get(words, words)

    def over_message(self, message: Message) -> Message:
        return Message(message.key, {name: self._over_argument(each) for name, each in message.args.items()})

    def _over_argument(self, what: Argument) -> Argument:
        return what if isinstance(what, int | tuple) else self.over(what)


def reworded(amount: Amount, reword: Callable[[Phrase], Phrase]) -> Amount:
    parts = tuple(reworded(part, reword) for part in amount.parts)
    return replace(amount, label=reword(amount.label), parts=parts)


@derived(Person, Alias, Realm)
def veil_of(state: State, characters: frozenset[int]) -> Veil:
    """Lines give names, not ids. So a secret courtier hides a namesake too, but a foreigner does not."""
    hidden, people = hidden_people(state, characters), state.all(Person)
    if not (hidden or state.all(Alias)):
        return Veil()
    ours = {realm.id: realm.name for realm in state.all(Realm) if not realm.npc}
    at_home = [each.name for each in people if each.id not in hidden and each.realm in ours]
    in_use = {name for name in (*at_home, *ours.values()) if isinstance(name, str | Text)}
    veil = Veil()
    for alias in state.all(Alias):
        if isinstance(alias.name, str | Text) and alias.name not in in_use:
            person = state.find(Person, alias.of_person)
            veil[alias.name] = person.name if person and person.id not in hidden else STRANGER
    for person in people:
        name = person.name
        if (
            person.id in hidden
            and isinstance(name, str | Text)
            and (person.realm in ours or name not in in_use)
        ):
            veil[name] = STRANGER
    return veil
