from rules.core.people import Person
from rules.core.tallies import RemoveTally, StepTally, Tally, WriteTally


def write_tally(pick):
    tallies, people = pick.state.all(Tally), pick.state.all(Person)
    if tallies and pick.flag():
        old = pick.one(tallies)
        owner = (old.realm, old.person, old.id)
    elif people and pick.flag():
        person = pick.one(people)
        owner = (person.realm, person.id, 0)
    else:
        owner = (pick.realm(), pick.number(0, 0), pick.number(0, 0))
    return WriteTally(owner[0], pick.text(), pick.number(-5, 5), pick.flag(), *owner[1:])


GENERATORS = {
    WriteTally: write_tally,
    StepTally: lambda pick: StepTally(pick.id(pick.state.all(Tally)), pick.number(-2, 2)),
    RemoveTally: lambda pick: RemoveTally(pick.id(pick.state.all(Tally))),
}
WEIGHTS = {RemoveTally: 0.3}


def prepare(table):
    table.do(WriteTally(1, "Fame", 3))
