"""The language that the window speaks now."""

from fractions import Fraction

from app.i18n import Translator
from rules.core.messages import Argument, msg
from rules.core.refusals import Objection

translator = Translator("en")


def say(what: Argument) -> str:
    return translator.say(what)


def tr(key: str, /, **args: Argument) -> str:
    return translator.say(msg(key, **args))


def signed(value: int) -> str:
    return translator.number(value, signed=True)


def percent(odds: Fraction) -> str:
    """Exact for a d20 or a d100; any other die is rounded and marked so."""
    hundredths = odds * 100
    return f"{'' if hundredths.denominator == 1 else '≈'}{round(hundredths)}%"


def reason(objection: Objection) -> str:
    if objection.rule:
        return tr("refusal.by_rule", rule=objection.rule, reason=objection.reason)
    return say(objection.reason)
