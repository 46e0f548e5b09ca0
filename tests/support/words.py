"""Rendering that fails where the app's own would show a key or a placeholder."""

from app.text.translator import LANGUAGES, PLACEHOLDER, Translator, catalogue
from rules.core.actions import Asked, Refused
from rules.core.lines import LINES
from rules.core.messages import Message, Text
from rules.core.questions import Choice


class StrictTranslator(Translator):
    def say(self, what):
        if isinstance(what, Text):
            assert what.en and what.ru, what
        if isinstance(what, Message):
            template = catalogue(self.language).get(what.key)
            assert template, f"no {self.language} line for {what.key}"
            assert not set("{}") & set(PLACEHOLDER.sub("", template)), f"a stray brace in {what.key}"
            for name, style, forms in PLACEHOLDER.findall(template):
                assert name in what.args, f"{what.key} in {self.language} leaves {name} unfilled"
                if style or forms:
                    assert isinstance(what.args[name], int), f"{what.key} needs a number for {name}"
        return super().say(what)


_TRANSLATORS = {language: StrictTranslator(language) for language in LANGUAGES}


def render(phrase, language="en"):
    """The phrase in one language, once it has been seen to render in all."""
    return {code: translator.say(phrase) for code, translator in _TRANSLATORS.items()}[language]


def assert_amount_reads(amount):
    """Every line of a breakdown renders, and every line with parts is their sum."""
    assert render(amount.label), amount
    if amount.parts:
        assert amount.exact == sum(part.exact for part in amount.parts), amount
    for part in amount.parts:
        assert_amount_reads(part)


def assert_question_reads(question):
    if isinstance(question, Choice):
        assert all(render(phrase) for phrase in (question.prompt, *question.options)), question
        return
    assert render(question.purpose), question
    render(question.roller)
    for amount in filter(None, (question.bonus, question.target)):
        assert_amount_reads(amount)


def assert_outcome_reads(outcome):
    if isinstance(outcome, Refused):
        assert outcome.objections and all(render(objection.reason) for objection in outcome.objections)
        return
    if isinstance(outcome, Asked):
        assert_question_reads(outcome.question)
    else:
        assert render(outcome.title)
    for entry in outcome.entries:
        assert render(entry.message), entry
        assert entry.message.key in LINES, f"no system declares {entry.message.key}"
        if entry.amount:
            assert_amount_reads(entry.amount)
