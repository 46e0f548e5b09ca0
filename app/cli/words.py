"""The commands' words, in the language that the environment asks for."""

from app.text.translator import Translator, system_language
from rules.core.messages import Argument, msg


def tell(key: str, **args: Argument) -> str:
    return Translator(system_language()).say(msg(key, **args))
