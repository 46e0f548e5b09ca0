from rules.core.calendar import this_year
from rules.court.posting import EditPosting, MarkSent
from rules.court.secrets import TABLE, readers


def addressed(kind):
    def make(pick):
        reader = pick.one((TABLE, *(each for _, each in readers(pick.state))))
        year = pick.number(1, this_year(pick.state))
        return pick.make(kind, year=year, people=tuple(sorted(reader.characters)))

    return make


GENERATORS = {kind: addressed(kind) for kind in (EditPosting, MarkSent)}
