"""What a reader knows of the court: its sheets, its books, its deeds and their lines."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator

from msgspec.structs import replace

from rules.core.amounts import Amount
from rules.core.audiences import Occurrence
from rules.core.declaration import Viewpoint
from rules.core.journal import Entry, Secrecy
from rules.core.messages import Argument, Message, Phrase, msg
from rules.core.people import Person, hidden_people
from rules.core.records import Record
from rules.core.state import State, derived
from rules.core.veils import reworded
from rules.court.records import (
    BudgetLine,
    Courtier,
    Crown,
    LedgerLine,
    Motion,
    Movement,
    Order,
    StateField,
    Trait,
    YearEnd,
)
from rules.court.rolls import SECRET_TRAIT
from rules.court.secrets import Reader, audience_now

UNSEEN = msg("secret.circumstance")
UNNAMED = msg("secret.movement")


def _trait(state: State, person: Argument | None, name: Argument | None) -> Trait | None:
    sheet = state.find(Courtier, person) if isinstance(person, int) else None
    return next((trait for trait in sheet.traits if trait.name == name), None) if sheet else None


@derived(Courtier, Person)
def _hidden_traits(state: State, characters: frozenset[int]) -> set[str]:
    """The names that no trait known to the reader has. A secret NPC's are all unknown."""
    hidden = hidden_people(state, characters)
    traits = [(sheet.person, trait) for sheet in state.all(Courtier) for trait in sheet.traits]
    known = {
        each.name for person, each in traits if person not in hidden and each.audience.includes(characters)
    }
    return {each.name for _, each in traits} - known


@derived(Movement)
def _hidden_movements(state: State, characters: frozenset[int]) -> set[tuple[int, str]]:
    """By realm and name."""
    known = {(each.realm, each.name) for each in state.all(Movement) if each.audience.includes(characters)}
    return {(each.realm, each.name) for each in state.all(Movement)} - known


def _roll(amount: Amount, viewpoint: Viewpoint) -> Amount:
    """The sum stands, but a secret trait is not named in it, nor the debt that a lender weighed."""
    today, label = viewpoint.today, amount.label
    if isinstance(label, Message) and label.key == SECRET_TRAIT:
        trait = _trait(today, label.args.get("person"), label.args.get("name"))
        if not (trait and viewpoint.knows(trait)):
            return Amount(UNSEEN, amount.value, per=amount.per)
    elif (
        amount.rule in ("C4", "C5")
        and isinstance(label, str)
        and label in _hidden_traits(today, viewpoint.characters)
    ):
        return Amount(UNSEEN, amount.value, per=amount.per)
    parts = () if amount.rule == "C15" else tuple(_roll(part, viewpoint) for part in amount.parts)
    return replace(amount, parts=parts)


def _without_text(words: Phrase) -> Phrase:
    if not isinstance(words, Message):
        return words
    if words.key == "order.with_text" and isinstance(deed := words.args.get("deed"), Message):
        return deed
    return Message(
        words.key,
        {
            name: _without_text(each) if isinstance(each, Message) else each
            for name, each in words.args.items()
        },
    )


def _unnamed(words: Phrase, names: set[tuple[int, str]], realm: int) -> Phrase:
    """For the title of a deed, or a payment, that is about a movement which has since been hidden."""
    if not (names and isinstance(words, Message)):
        return words
    args = {
        name: _unnamed(each, names, realm) if isinstance(each, Message) else each
        for name, each in words.args.items()
    }
    if isinstance(name := args.get("name"), str) and (realm, name) in names:
        args["name"] = UNNAMED
    return Message(words.key, args)


def _is_only_caught(order: Order | None, viewpoint: Viewpoint) -> bool:
    """C18: a failed theft becomes known, but not what its order said."""
    failed = order and order.plan.kind == "theft" and order.result and not order.result.passed
    return bool(order and failed and viewpoint.characters.isdisjoint(order.plan.doers))


def _without_gms_words(entry: Entry) -> Entry:
    """Format 1 addressed any change of a secret movement to its founder, with the GM's secret reason."""
    is_loose = entry.secret and entry.ruling and not (entry.order or entry.occurrence)
    if not (
        is_loose and entry.message.key == "journal.shift" and isinstance(entry.message.args.get("why"), str)
    ):
        return entry
    return replace(entry, message=Message(entry.message.key, {**entry.message.args, "why": msg("cause.gm")}))


def retold(state: State, viewpoint: Viewpoint, entries: Iterable[Entry]) -> Iterator[Entry]:
    movements = _hidden_movements(state, viewpoint.characters)
    for entry in map(_without_gms_words, entries):
        args, words = entry.message.args, entry.message
        if words.key == "journal.trait_told":
            trait = _trait(state, args.get("person"), args.get("trait"))
            hidden = args.get("person") in hidden_people(state, viewpoint.characters)
            if hidden or (trait and not viewpoint.knows(trait)):
                continue
        number = args.get("key") if args.get("kind") == Order.kind else entry.order
        order = state.find(Order, number) if number and isinstance(number, int) else None
        told: Phrase = _without_text(words) if _is_only_caught(order, viewpoint) else words
        if movements and not audience_now(state, entry.secrecy).secret:
            if isinstance(name := args.get("name"), str) and (entry.realm, name) in movements:
                continue
            told = _unnamed(told, movements, entry.realm)
        assert isinstance(told, Message)
        amount = entry.amount and _roll(entry.amount, viewpoint)
        yield entry if told is words and not amount else replace(entry, message=told, amount=amount)


def _order(state: State, viewpoint: Viewpoint, order: Order, unheard: Counter[str]) -> Order:
    plan, title, result = order.plan, order.title, order.result
    if _is_only_caught(order, viewpoint):
        plan, title = replace(plan, text=""), _without_text(title)
    hidden = set() if plan.secret else _hidden_movements(state, viewpoint.characters)
    if (movement := state.find(Movement, plan.movement)) and hidden and not viewpoint.knows(movement):
        plan = replace(plan, movement=0, name="", text=plan.text * (plan.kind != "found"))
    ticked = (_trait(viewpoint.today, plan.person, name) for name in plan.traits)
    plan = replace(
        plan,
        opposes=0,
        traits=tuple(trait.name for trait in ticked if trait and viewpoint.knows(trait)),
        told=viewpoint.own_part(Secrecy(plan.secret, plan.told)).people,
    )
    if plan.person in hidden_people(state, viewpoint.characters):
        plan = replace(plan, traits=())
    if result and result.total:
        result = replace(result, total=reworded(_roll(result.total, viewpoint), viewpoint.veil.over))
    words = tuple((Counter(order.words) - unheard).elements())
    title = viewpoint.veil.over(_unnamed(title, hidden, order.realm))
    return replace(order, plan=plan, title=title, result=result, words=words)


def _orders(state: State, viewpoint: Viewpoint) -> Iterator[Order]:
    """An open order is known only to the one who gave it."""
    unheard: dict[int, Counter[str]] = {}
    for each in state.all(Occurrence):
        if not viewpoint.knows(each):
            unheard.setdefault(each.order, Counter())[each.words] += 1
    for order in state.all(Order):
        is_own = not viewpoint.characters.isdisjoint((order.plan.person, order.plan.patron))
        if order.realm in viewpoint.realms and (viewpoint.knows(order) if order.result else is_own):
            yield _order(state, viewpoint, order, unheard.get(order.id, Counter()))


def _ledger(state: State, viewpoint: Viewpoint) -> Iterator[LedgerLine]:
    reader, hidden = Reader(viewpoint.characters), hidden_people(state, viewpoint.characters)
    movements = _hidden_movements(state, viewpoint.characters)
    for line in state.all(LedgerLine):
        if line.realm in viewpoint.realms and line.person not in hidden and reader.knows(state, line.secrecy):
            secrecy = viewpoint.own_part(audience_now(state, line.secrecy))
            label = viewpoint.veil.over(
                line.label if secrecy.secret else _unnamed(line.label, movements, line.realm)
            )
            is_same = label is line.label and secrecy == line.secrecy
            yield line if is_same else replace(line, label=label, secrecy=secrecy)


def _books(lines: Iterable[LedgerLine]) -> dict[StateField, int]:
    """A purse as its known lines add up: a hidden theft leaves no gap."""
    own = list(lines)
    return {"funds": sum(line.funds for line in own), "debt": sum(line.debt for line in own)}


def _courtier(viewpoint: Viewpoint, sheet: Courtier, lines: Iterable[LedgerLine]) -> Courtier:
    """The purse, the time left and the attempt at a loan are for its own player; the notes, for nobody."""

    def is_known(trait: Trait) -> bool:
        return viewpoint.knows(trait) and viewpoint.knows(
            _trait(viewpoint.today, sheet.person, trait.name) or trait
        )

    traits = tuple(viewpoint.own_copy(each) for each in sheet.traits if is_known(each))
    sheet = replace(sheet, traits=traits, notes="")
    if sheet.person in viewpoint.characters:
        return sheet
    return replace(sheet, time=0, borrowed=False, **_books(lines))


def known(state: State, viewpoint: Viewpoint) -> Iterator[Record]:
    ours, own, hidden = viewpoint.realms, viewpoint.characters, hidden_people(state, viewpoint.characters)
    purses: dict[tuple[int, int], list[LedgerLine]] = defaultdict(list)
    for line in _ledger(state, viewpoint):
        purses[line.realm, line.person].append(line)
        yield line
    for crown in state.all(Crown):
        if crown.realm in ours:
            yield replace(crown, financier_asked=False, **_books(purses[crown.realm, 0]))
    for sheet in state.all(Courtier):
        if (person := state.get(Person, sheet.person)).realm in ours and person.id not in hidden:
            yield _courtier(viewpoint, sheet, purses[person.realm, person.id])
    for end in state.all(YearEnd):
        if end.realm in ours:
            books = _books(line for line in purses[end.realm, 0] if line.year <= end.year)
            yield replace(end, state={**end.state, **books}, people=())
    yield from (each for each in state.all(BudgetLine) if each.realm in ours and each.person in {0, *own})
    for movement in state.all(Movement):
        if movement.realm in ours and viewpoint.knows(movement):
            yield replace(viewpoint.own_copy(movement), founder=movement.founder * (movement.founder in own))
    for motion in state.all(Motion):
        if motion.realm in ours:
            yield replace(
                motion, votes=tuple((viewpoint.veil.over(name), vote) for name, vote in motion.votes)
            )
    yield from _orders(state, viewpoint)
