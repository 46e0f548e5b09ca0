"""A state's figures at the end of each year."""

from rules.core.calendar import this_year
from rules.core.people import people_of
from rules.core.state import State
from rules.court.records import PERSON_FIELDS, STATE_FIELDS, Crown, YearEnd
from rules.court.sheets import sheet_of


def year_figures(state: State, realm: int) -> YearEnd:
    crown = state.get(Crown, realm)
    sheets = (sheet_of(state, person.id) for person in people_of(state, realm))
    people = tuple((each.person, {field: getattr(each, field) for field in PERSON_FIELDS}) for each in sheets)
    return YearEnd(realm, this_year(state), {field: getattr(crown, field) for field in STATE_FIELDS}, people)


def yearly_history(state: State, realm: int) -> list[YearEnd]:
    past = [end for end in state.all(YearEnd) if end.realm == realm and end.year < this_year(state)]
    return [*past, year_figures(state, realm)]
