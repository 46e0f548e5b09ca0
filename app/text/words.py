"""The language that the window speaks now."""

from collections.abc import Iterable
from fractions import Fraction
from typing import Any, TypeVar

from app.text.translator import Translator
from rules.core.amounts import Amount
from rules.core.messages import Argument, exactly, msg
from rules.core.refusals import Objection

T = TypeVar("T")
translator = Translator("en")


def say(what: Argument) -> str:
    return translator.say(what)


def tr(key: str, /, **args: Argument) -> str:
    return translator.say(msg(key, **args))


def signed(value: int) -> str:
    return translator.number(value, signed=True)


def worth(amount: Amount, signed: bool = False) -> str:
    """An amount's number, which in war need not be whole."""
    return translator.number(amount.value, signed) if amount.per == 1 else say(exactly(amount.exact, signed))


def percent(odds: Fraction) -> str:
    """Exact for a d20 or a d100; any other die is rounded and marked so."""
    hundredths = odds * 100
    return f"{'' if hundredths.denominator == 1 else '≈'}{round(hundredths)}%"


def reason(objection: Objection) -> str:
    if objection.rule:
        return tr("refusal.by_rule", rule=objection.rule, reason=objection.reason)
    return say(objection.reason)


def word_options(prefix: str, words: Iterable[T]) -> list[tuple[T, str]]:
    """For a list to choose from: each word with its line in the catalogue."""
    return [(each, tr(f"{prefix}{each}")) for each in words]


def named_options(things: Iterable[Any]) -> list[tuple[Any, str]]:
    """For a list to choose from: records, or rows of a table, by their ids."""
    return [(each.id, say(each.name)) for each in things]
