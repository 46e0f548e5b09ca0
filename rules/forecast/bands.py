"""What many futures say together."""

from collections.abc import Iterable, Sequence
from fractions import Fraction
from typing import NamedTuple

from rules.core.amounts import percent_up
from rules.forecast.futures import LINES, RISKS, Future


class Percentiles(NamedTuple):
    """The 10th, 25th, 50th, 75th and 90th percentiles. Each is a value that some future reached."""

    low: int
    lower: int
    middle: int
    higher: int
    high: int


Band = Percentiles  # as it was released


class Outlook(NamedTuple):
    futures: int
    bands: dict[str, list[Percentiles]]  # by line: now, and at the end of each month
    struck: dict[str, int]  # by risk: in how many futures

    def chance(self, risk: str) -> Fraction:
        return Fraction(self.struck[risk], self.futures)


def _band(values: Iterable[int]) -> Percentiles:
    ranked = sorted(values)
    return Percentiles(*(ranked[percent_up(len(ranked), percent) - 1] for percent in (10, 25, 50, 75, 90)))


def outlook(futures: Sequence[Future]) -> Outlook:
    months = list(zip(*(future.months for future in futures), strict=True))
    bands = {
        line: [_band(values[index] for values in month) for month in months]
        for index, line in enumerate(LINES)
    }
    return Outlook(len(futures), bands, {risk: sum(risk in each.risks for each in futures) for risk in RISKS})
